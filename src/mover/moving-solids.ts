// Continuous collision with solids that have moved: each is swept from its earlier pose, and pushes the character.
import type { AnyCollider } from '../world/any-collider.js';
import type { MoveContext } from './move-context.js';
import { Vec } from '../world/vec.js';
import { slide } from './slide.js';

/** A solid that passes the character by more than this many of its diameters in one motion was teleported. */
const LONGEST_SWEEP = 16;

/** @internal Solids, and their poses one after another, as a mover's last move saw them. */
export interface SeenSolids<C> {
  colliders: readonly C[];
  poses: Float64Array;
}

/** @internal A solid's motion, as it bears on the character. */
export interface SolidMotion<C> {
  collider: C;
  /** Where the character would be if it were fixed to the solid. */
  start: Vec;
  /** The longest push that is explained by taking the chord of a turn for its arc. */
  error: number;
}

/** @internal The solids whose next motion could be swept against the character, as a move at `time` saw them. */
export function listNearSolids<C extends AnyCollider>(context: MoveContext<C>, time: number): SeenSolids<C> {
  const { history, world, size } = context;
  const near: C[] = [];
  const reach = LONGEST_SWEEP * size;
  world.proxies.gather(
    pathAabb(context, new Vec(), reach + Math.min(history.travelSince(time), reach), context.aabb),
    near,
  );
  const colliders = near.filter((other) => !history.isCharacter(other));
  const poses = new Float64Array(history.poseLength * colliders.length);
  colliders.forEach((collider, i) => history.writePoseAt(collider, time, poses, history.poseLength * i));
  return { colliders, poses };
}

/**
 * @internal The motions that may have crossed the character's path while its ground took it along `carry`.
 * `since` is the time of its last move, or after a rollback the solids as that move saw them.
 */
export function findSolidMotions<C extends AnyCollider>(
  context: MoveContext<C>,
  carry: Vec,
  since: number | SeenSolids<C>,
): SolidMotion<C>[] {
  const { history, world, candidates, earlierPose } = context;
  const motions: SolidMotion<C>[] = [];
  if (typeof since !== 'number') {
    since.colliders.forEach((collider, i) => {
      if (world.has(collider)) addMotion(context, carry, collider, since.poses, history.poseLength * i, motions);
    });
    return motions.sort((a, b) => world.proxies.serials[a.collider.slot] - world.proxies.serials[b.collider.slot]);
  }
  const travel = Math.min(history.travelSince(since), LONGEST_SWEEP * context.size);
  const count = world.proxies.gather(pathAabb(context, carry, travel, context.aabb), candidates);
  for (let i = 0; i < count; i++) {
    if (!history.hasMovedSince(candidates[i], since)) continue;
    history.writePoseAt(candidates[i], since, earlierPose, 0);
    addMotion(context, carry, candidates[i], earlierPose, 0, motions);
  }
  return motions;
}

function addMotion<C extends AnyCollider>(
  context: MoveContext<C>,
  carry: Vec,
  collider: C,
  poses: Float64Array,
  at: number,
  out: SolidMotion<C>[],
): void {
  const { binding, caster, history, aabb, otherAabb, pose } = context;
  const { dimension } = binding;
  const reach = LONGEST_SWEEP * context.size;
  const travel = history.travelFrom(poses, at, collider);
  if (travel === 0 || collider.sensor) return;
  pathAabb(context, carry, Math.min(travel, reach), aabb);
  binding.writeAabb(collider, otherAabb, 0);
  for (let low = 0, high = dimension; low < dimension; low++, high++) {
    if (aabb[low] > otherAabb[high] || otherAabb[low] > aabb[high]) return;
  }
  const start = toLocal(dimension, poses, at, caster.position);
  binding.toWorld(collider, start);
  const shift = new Vec().set(start).add(caster.position, -1);
  const length = shift.length();
  if (shift.add(carry, -1).length() > reach || !context.allows(collider)) return;
  binding.writePose(collider, pose, 0);
  let turnSquared = 0;
  for (let i = dimension; i < history.poseLength; i++)
    turnSquared += (pose[i] - poses[at + i]) * (pose[i] - poses[at + i]);
  // The matrices of two poses an angle apart differ by sqrt(8) sin(angle / 2), and a chord dips by that sine.
  out.push({ collider, start, error: 1.25 * length * Math.sqrt(turnSquared / 8) });
}

/** A world point in the frame of a stored pose. */
function toLocal(dimension: number, poses: Float64Array, at: number, { x, y, z }: Vec): Vec {
  const offset = [x, y, z];
  const local = [0, 0, 0];
  for (let row = 0; row < dimension; row++) {
    for (let column = 0; column < dimension; column++) {
      local[column] += poses[at + dimension * (row + 1) + column] * (offset[row] - poses[at + row]);
    }
  }
  return new Vec().load(local, 0);
}

/** Writes the AABB of the character along a motion from where its collider is, with a margin and two skins. */
function pathAabb<C extends AnyCollider>(
  { binding, character, skin }: MoveContext<C>,
  motion: Vec,
  margin: number,
  out: Float64Array,
): Float64Array {
  binding.writeAabb(character, out, 0);
  for (let axis = 0; axis < binding.dimension; axis++) {
    const shift = axis === 0 ? motion.x : axis === 1 ? motion.y : motion.z;
    out[axis] += Math.min(shift, 0) - margin - 2 * skin;
    out[binding.dimension + axis] += Math.max(shift, 0) + margin + 2 * skin;
  }
  return out;
}

/**
 * @internal Slides the character by what its ground or a solid did to it. That collider is not in the way, nor are those
 * of the motions that are still to be swept.
 */
export function pushAlong<C extends AnyCollider>(
  context: MoveContext<C>,
  pusher: C,
  push: Vec,
  pending: SolidMotion<C>[],
): void {
  const { caster } = context;
  caster.passes = (other) => other === pusher || pending.some(({ collider }) => collider === other);
  caster.findNearest();
  slide(context, push, true);
  caster.passes = null;
}

/** @internal Sweeps each solid in turn, in its own frame, where it is the character that moves. Empties the list. */
export function sweepSolids<C extends AnyCollider>(context: MoveContext<C>, motions: SolidMotion<C>[]): void {
  const { caster, skin, slack, size } = context;
  const { position } = caster;
  for (let motion; (motion = motions.shift()) !== undefined;) {
    const { collider, start, error } = motion;
    const here = new Vec().set(position);
    const way = new Vec().set(here).add(start, -1);
    if (way.length() <= slack) continue;
    position.set(start);
    caster.passes = (other) => other !== collider;
    // The character does not turn with the solid, and so may start a little inside it.
    const nearest = caster.findNearest();
    const depth = nearest === null ? 0 : -nearest.gap;
    if (nearest !== null && depth > slack) {
      position.add(nearest.normal, depth + skin);
      caster.findNearest();
    }
    if (depth < size / 4) slide(context, way.set(here).add(position, -1), false);
    else position.set(here);
    caster.passes = null;
    const push = way.set(position).add(here, -1);
    position.set(here);
    if (push.length() > error + slack) pushAlong(context, collider, push, motions);
  }
}
