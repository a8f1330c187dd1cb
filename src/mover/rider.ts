// What a mover remembers between moves: all of its state besides its options.
import type { AnyCollider } from '../world/any-collider.js';
import type { MoveContext } from './move-context.js';
import { findSolidMotions, listNearSolids, pushAlong, type SeenSolids, sweepSolids } from './moving-solids.js';
import type { MoverSnapshot } from './results.js';
import { Vec } from '../world/vec.js';

/** The vectors in `state`. First, where the last move ended. */
const POSITION = 0;
/** The point under the feet, in the ground's frame, and where that was in the world. */
const ANCHOR = 3;
const WORLD_ANCHOR = 6;
/** The direction in which the character last went through a gap with no room for its skin; zero in the open. */
const PASSAGE = 9;
/** @internal */
export const RIDER_LENGTH = 12;
const NO_MEMORY = [NaN, NaN, NaN, NaN, NaN, NaN, NaN, NaN, NaN, 0, 0, 0];
/** A snapshot's numbers are the state, the collider's position, whether there is ground, and the solids' poses. */
const HAS_GROUND = RIDER_LENGTH + 3;
const POSES = HAS_GROUND + 1;

/** @internal */
export class Rider<C extends AnyCollider> {
  ground: C | null = null;
  /** One array, since V8 boxes each number field of an object, and a crowd of movers would overflow the cache. */
  readonly state = [...NO_MEMORY];
  /** The history's time at the last move. */
  time = 0;
  /** After a rollback the history tells of another future, so the next move goes by the snapshot. */
  private restored: (SeenSolids<C> & { serials: number[] }) | null = null;

  /** Whether the last move left the character where it is. If not, the caller has placed it. */
  isAt({ x, y, z }: Vec): boolean {
    const { state } = this;
    return state[POSITION] === x && state[POSITION + 1] === y && state[POSITION + 2] === z;
  }

  /** How far its ground has gone since the last move. */
  pendingCarry({ binding, world }: MoveContext<C>, out: Vec): Vec {
    if (this.ground === null || !world.has(this.ground)) return out.assign(0, 0, 0);
    binding.toWorld(this.ground, out.load(this.state, ANCHOR));
    return out.add(new Vec().load(this.state, WORLD_ANCHOR), -1);
  }

  reset(state: ArrayLike<number> = NO_MEMORY, ground: C | null = null, time = 0): void {
    for (let i = 0; i < RIDER_LENGTH; i++) this.state[i] = state[i];
    this.ground = ground;
    this.time = time;
    this.restored = null;
  }

  /**
   * Applies what solids did since the last move: its ground carries the character, and others push it.
   * Leaves the position after the carry alone in `context.carried`.
   */
  follow(context: MoveContext<C>): void {
    const { binding, caster, history, world, up, carry, point } = context;
    const ground = up !== null && this.ground !== null && world.has(this.ground) ? this.ground : null;
    context.passage.load(this.state, PASSAGE);
    carry.set(caster.position, 0);
    if (ground !== null && up !== null) {
      binding.toWorld(ground, carry.load(this.state, ANCHOR));
      context.ground.wasGrounded = true;
      context.ground.height = carry.dot(up);
      carry.add(point.load(this.state, WORLD_ANCHOR), -1);
    }
    const isCarried = ground !== null && carry.dot(carry) > 0 && !ground.sensor && context.allows(ground);
    if (!isCarried && this.restored === null && history.travelSince(this.time) === 0) return;
    if (!isCarried) carry.set(carry, 0);
    let motions = findSolidMotions(context, carry, this.seenSolids(context) ?? this.time);
    if (isCarried) {
      const goal = new Vec().set(caster.position).add(carry);
      pushAlong(context, ground, carry, motions);
      context.carried.set(caster.position);
      // Only if something held the rider back can the ground's own walls have run into it.
      if (goal.add(caster.position, -1).length() <= context.skin) {
        motions = motions.filter(({ collider }) => collider !== ground);
      }
    }
    sweepSolids(context, motions);
  }

  /** Notes how a move ended. */
  remember(context: MoveContext<C>): void {
    const { binding, character, caster, history, passage, up, result, point } = context;
    const { state } = this;
    const ground = (this.ground = result.ground);
    if (context.isTight) {
      const moved = point.set(caster.position).add(context.carried, -1);
      if (moved.length() > context.skin) passage.set(moved, 1 / moved.length());
    } else passage.set(passage, 0);
    passage.store(state, PASSAGE);
    caster.position.store(state, POSITION);
    if (ground !== null && up !== null) {
      binding.locate(character, context.ground.piece, point);
      const height = up.span(caster.position, point);
      binding.toLocal(ground, point.set(caster.position).add(up, height));
      point.store(state, ANCHOR);
      binding.toWorld(ground, point);
      point.store(state, WORLD_ANCHOR);
    }
    this.time = history.tick(character);
    this.restored = null;
  }

  snapshot(context: MoveContext<C>): MoverSnapshot {
    const { ground, state } = this;
    const { x, y, z } = context.caster.position;
    const { colliders, poses } = this.seenSolids(context) ?? listNearSolids(context, this.time);
    const numbers = new Float64Array(POSES + poses.length);
    numbers.set([...state, x, y, z, ground === null ? 0 : 1]);
    numbers.set(poses, POSES);
    return {
      dimension: context.binding.dimension,
      colliders: ground === null ? colliders : [...colliders, ground],
      numbers,
    };
  }

  restore({ binding, character, world }: MoveContext<C>, snapshot: MoverSnapshot): void {
    const { numbers } = snapshot;
    const colliders = [...snapshot.colliders] as C[];
    const head = Array.from(numbers.subarray(0, POSES));
    binding.setPosition(character, new Vec().load(head, RIDER_LENGTH));
    this.reset(head, head[HAS_GROUND] === 1 ? (colliders.pop() as C) : null, this.time);
    const serials = colliders.map((collider) => (world.has(collider) ? world.proxies.serials[collider.slot] : -1));
    this.restored = { colliders, poses: numbers.slice(POSES), serials };
  }

  /** The solids of the restored snapshot. One that was removed and added again since then has been teleported. */
  private seenSolids({ binding, history, world }: MoveContext<C>): SeenSolids<C> | null {
    const { restored } = this;
    restored?.colliders.forEach((collider, i) => {
      if (!world.has(collider) || world.proxies.holds(collider, restored.serials[i])) return;
      restored.serials[i] = world.proxies.serials[collider.slot];
      binding.writePose(collider, restored.poses, history.poseLength * i);
    });
    return restored;
  }
}
