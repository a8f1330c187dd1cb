// A manifold serves for as long as its pieces stay nearly where they were to each other. It is kept in their own frames,
// and only its gaps are measured again. It follows from the relative pose for which it was made, so that is all that a
// snapshot has to hold.
import {
  add,
  angleSquared,
  completeRotation,
  dot,
  dotSpin,
  rotate,
  setIdentity,
  unrotate,
  type Vector,
} from '#dimension/algebra.js';
import { collidePieces } from '#dimension/collide.js';
import { assign, local, reset } from '../../wide/kernel/dialect.js';
import { addMotion, reachSquared } from './motion.js';
import { relativePose } from './poses.js';
import type { BodySim, ContactConstraint, Motion, Pose, Sim } from './records.js';
import { MARGIN, RECYCLE_ANGLE, RECYCLE_DISTANCE, SLOP } from './tolerances.js';

/** Whether two bodies move so little against each other in a frame that no look ahead is needed. */
export function isCalm(sim: Sim, constraint: ContactConstraint, a: BodySim, b: BodySim): boolean {
  const relative = local<Motion>();
  addMotion(relative, b.velocity, a.velocity, -1);
  const most = (RECYCLE_DISTANCE * constraint.unit) / sim.duration;
  const spins = dotSpin(a.velocity.angular, a.velocity.angular) * a.lever * a.lever;
  return reachSquared(relative, b.lever) < most * most && spins < 64 * most * most;
}

/** Makes the constraint's manifold serve from now on. */
export function keepManifold(constraint: ContactConstraint): void {
  const { a, b } = constraint.contact;
  relativePose(constraint.reference, a.body.pose, b.body.pose);
  completeRotation(constraint.reference.rotation);
  constraint.isKept = true;
  constraint.hasLocal = false;
}

/** Whether a kept manifold still serves. If so, this brings it to where the bodies are. */
export function recycleManifold(constraint: ContactConstraint, skin: number): boolean {
  const { a, b } = constraint.contact;
  const { reference, manifold, localManifold } = constraint;
  const poseA = a.body.pose;
  const poseB = b.body.pose;
  const offset = local<Pose>();
  relativePose(offset, poseA, poseB);
  add(offset.position, offset.position, reference.position, -1);
  const most = RECYCLE_DISTANCE * constraint.unit;
  const angle = angleSquared(offset.rotation, reference.rotation);
  if (
    angle > RECYCLE_ANGLE * RECYCLE_ANGLE ||
    dot(offset.position, offset.position) + angle * b.lever * b.lever > most * most
  )
    return false;
  if (!constraint.hasLocal && !findLocalManifold(constraint)) return false;

  const normal = local<Vector>();
  const armA = local<Vector>();
  const armB = local<Vector>();
  rotate(normal, poseA.rotation, localManifold.normal);
  assign(manifold.normal, normal);
  add(armA, poseB.position, poseA.position, -1);
  const apart = dot(normal, armA) - skin;
  for (let i = 0; i < localManifold.count; i++) {
    const point = manifold.points[i];
    rotate(armA, poseA.rotation, localManifold.points[i].armA);
    rotate(armB, poseB.rotation, localManifold.points[i].armB);
    add(armB, armB, normal, -b.radius);
    point.gap = apart + dot(normal, armB) - dot(normal, armA);
    assign(point.armA, armA);
    assign(point.armB, armB);
  }
  return true;
}

/** Arms of `b` are to its core, since a round piece touches along the normal however it has turned. */
function findLocalManifold(constraint: ContactConstraint): boolean {
  const { a, b } = constraint.contact;
  const { reference, manifold, localManifold, unit } = constraint;
  const origin = local<Pose>();
  setIdentity(origin.rotation);
  reset(origin.position);
  localManifold.simplex = manifold.simplex;
  if (!collidePieces(a, origin, b, reference, 2 * MARGIN * unit, SLOP * unit, localManifold)) return false;
  if (localManifold.count !== manifold.count) return false;
  for (let i = 0; i < localManifold.count; i++) {
    const { armB, id } = localManifold.points[i];
    if (id !== manifold.points[i].id) return false;
    add(armB, armB, localManifold.normal, b.radius);
    unrotate(armB, reference.rotation, armB);
  }
  constraint.hasLocal = true;
  return true;
}
