// A body that was placed inside a level of many pieces is pushed by each toward the next, and would stay buried.
import { add, DIMENSION, dot, type Vector } from '#dimension/algebra.js';
import { collidePieces } from '#dimension/collide.js';
import { addressOf, assign, at, local, max, reset, type Run } from '../../wide/kernel/dialect.js';
import { type List, push } from '../../wide/kernel/list.js';
import { DYNAMIC, WHOLE_SHAPE } from '../constants.js';
import { activeConstraint, mayCollide, pieceOf } from './graph.js';
import { nearestGap } from './manifolds.js';
import { loadPiecesNear } from './pairs.js';
import type { Aabb, BodySim, ContactConstraint, Manifold, Piece, Pose, Sim, TreeNode } from './records.js';
import { deactivate } from './row-sets.js';
import { HUGE, MARGIN, SLOP } from './tolerances.js';
import { findLeaves } from './tree.js';

/** A way out is looked for in this many strides along each axis. */
const MOST_STRIDES = 128;

/** If the ground pushes a body both ways, replaces those contacts by one toward the nearest free place. */
export function digOut(sim: Sim, body: BodySim): void {
  const constraints = local<List<ContactConstraint>>();
  constraints.length = 0;
  for (const piece of body.pieces) {
    for (const contact of piece.contacts) {
      const constraint = activeConstraint(contact);
      if (constraint !== null && contact.b === piece && contact.a.body.kind !== DYNAMIC) push(constraints, constraint);
    }
  }
  const direction = local<Vector>();
  const distance =
    isBuried(constraints) || isCornered(sim, body, constraints) ? findWayOut(sim, body, direction) : HUGE;
  body.isPlaced = distance < HUGE;
  if (!body.isPlaced) return;
  sim.hasPlaced = true;
  for (const constraint of constraints) deactivate(sim, constraint);
  const { manifold } = constraints.items[0];
  constraints.items[0].isActive = true;
  constraints.items[0].overlap = distance;
  constraints.items[0].forces[0] = 0;
  assign(manifold.normal, direction);
  manifold.count = 1;
  reset(manifold.points[0].armB);
  manifold.points[0].gap = -distance;
}

function isBuried(constraints: List<ContactConstraint>): boolean {
  for (const deep of constraints) {
    if (deep.overlap < MARGIN * deep.unit) continue;
    for (const other of constraints) {
      if (other.overlap > -SLOP * other.unit && dot(deep.manifold.normal, other.manifold.normal) < -0.5) return true;
    }
  }
  return false;
}

/** Whether the deep contacts together would push a body into other ground, as from a tile into the one below it. */
function isCornered(sim: Sim, body: BodySim, constraints: List<ContactConstraint>): boolean {
  const way = local<Vector>();
  let isDeep = false;
  reset(way);
  for (const constraint of constraints) if (constraint.overlap >= MARGIN * constraint.unit) isDeep = true;
  for (let pass = 0; isDeep && pass < 16; pass++) {
    for (const constraint of constraints) {
      const { normal } = constraint.manifold;
      add(way, way, normal, max(constraint.overlap - dot(way, normal), 0));
    }
  }
  return isDeep && !isFree(sim, body, way, 1);
}

/** The distance to the nearest free place along an axis, with that direction in `out`. Ties go against gravity. */
function findWayOut(sim: Sim, body: BodySim, out: Vector): number {
  const direction = local<Vector>();
  const stride = max(0.5 * body.thickness, 0.1 * body.unit);
  for (let strides = 1; strides <= MOST_STRIDES; strides++) {
    let best = HUGE;
    for (let way = 0; way < 2 * DIMENSION; way++) {
      reset(direction);
      at<Run<number>>(addressOf(direction))[way >> 1] = (way & 1) === 0 ? 1 : -1;
      const fall = dot(direction, sim.gravity);
      if (fall >= best || !isFree(sim, body, direction, strides * stride)) continue;
      best = fall;
      assign(out, direction);
    }
    if (best === HUGE) continue;
    let distance = strides * stride;
    for (let step = 0.5 * stride; step > 0.25 * SLOP * body.unit; step *= 0.5) {
      if (isFree(sim, body, out, distance - step)) distance -= step;
    }
    return distance;
  }
  return HUGE;
}

function isFree(sim: Sim, body: BodySim, direction: Vector, distance: number): boolean {
  const pose = local<Pose>();
  const aabb = local<Aabb>();
  const leaves = local<List<TreeNode>>();
  const obstacles = local<List<Piece>>();
  const manifold = local<Manifold>();
  const slop = SLOP * body.unit;
  assign(pose, body.pose);
  add(pose.position, pose.position, direction, distance);
  for (const piece of body.pieces) {
    add(aabb.min, piece.swept.min, direction, distance);
    add(aabb.max, piece.swept.max, direction, distance);
    leaves.length = 0;
    obstacles.length = 0;
    findLeaves(sim.statics.root, aabb, leaves);
    findLeaves(sim.movers.root, aabb, leaves);
    for (const leaf of leaves) {
      const near = pieceOf(leaf);
      if (near.body.kind === DYNAMIC || near.shape.isSensor || near.shape.isOneWay || piece.shape.isSensor) continue;
      if (!mayCollide(piece, near)) continue;
      if (near.index === WHOLE_SHAPE) loadPiecesNear(sim, near, aabb, obstacles);
      else push(obstacles, near);
    }
    for (const obstacle of obstacles) {
      manifold.simplex = 0;
      if (collidePieces(obstacle, obstacle.body.pose, piece, pose, 0, slop, manifold) && nearestGap(manifold) < -slop)
        return false;
    }
  }
  return true;
}
