// A joint that is far apart, as after one of its bodies was teleported, is mended by moving the bodies. Closing it by
// speed would throw them.
import { add, type Vector } from '#dimension/algebra.js';
import { local, max, min } from '../../wide/kernel/dialect.js';
import { type List, push } from '../../wide/kernel/list.js';
import { otherBody } from './islands.js';
import { isLinear } from './joint-rows.js';
import { aimJoint } from './joints.js';
import { length } from './motion.js';
import { isRigidPin } from './pins.js';
import { placeCenter } from './poses.js';
import type { BodySim, Joint, Sim } from './records.js';

/** In units. */
const FAR = 0.25;
/** A loop of joints that cannot be met would be mended without end. */
const SWEEPS = 4;

/** Mends the joints of the bodies that the user has moved, and those that this draws apart in turn. Call between frames. */
export function mendJoints(sim: Sim): void {
  const moved = local<List<BodySim>>();
  moved.length = 0;
  for (const body of sim.awake) if (body.isPlaced && body.joints.length > 0) push(moved, body);
  for (let i = 0; i < moved.length && i < SWEEPS * sim.awake.length; i++) {
    const body = moved.items[i];
    for (const joint of body.joints) {
      const other = otherBody(joint, body);
      if (mend(joint, body, other) && other.inverseMass > 0) push(moved, other);
    }
  }
}

function isFar(joint: Joint, error: number): boolean {
  return error > FAR * max(joint.a.inverseMass > 0 ? joint.a.unit : 0, joint.b.unit);
}

/** What the user has moved leads, and the other follows if it can. True if anything had to move. */
function mend(joint: Joint, leader: BodySim, other: BodySim): boolean {
  const { a, b } = joint;
  const offset = local<Vector>();
  const follower = other.inverseMass > 0 ? other : leader;
  const sign = follower === b ? -1 : 1;
  let hasMoved = false;
  if (follower.inverseMass === 0) return false;
  aimJoint(joint, 0);
  add(offset, b.pose.position, a.pose.position, -1);
  add(offset, offset, joint.armB, 1);
  add(offset, offset, joint.armA, -1);
  if (joint.isPinned && isRigidPin(joint) && isFar(joint, length(offset))) {
    shift(follower, offset, sign);
    hasMoved = true;
  }
  for (let i = 0; i < joint.rowCount; i++) {
    const row = joint.rows[i];
    const error = row.value - min(max(row.value, row.lower), row.upper);
    if (!isLinear(row) || !isFar(joint, Math.abs(error))) continue;
    shift(follower, row.jacobian.linear, sign * error);
    hasMoved = true;
  }
  return hasMoved;
}

function shift(body: BodySim, direction: Vector, distance: number): void {
  add(body.origin, body.origin, direction, distance);
  placeCenter(body);
}
