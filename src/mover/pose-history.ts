// Where a world's colliders were before they last moved, so that a mover can sweep the solids that move into it.
import { withRoom } from '../core/lists.js';
import type { MoverBinding, MoverWorld } from './binding.js';
import type { AnyCollider } from '../world/any-collider.js';

/** A slot's row: the collider's serial, the time of its last move, then its pose now and its pose before that move. */
const SERIAL = 0;
const MOVED_AT = 1;
const POSES = 2;
/** In place of a time: it has not moved since it was added, or it is a character, which keeps out of others itself. */
const NEVER = 0;
const CHARACTER = -1;
/** Nor need the time be known of a motion that every mover has seen. */
const LONG_AGO = 0.5;

/** @internal Time counts the moves of the world's movers. All that a solid does between two of them is one motion. */
export class PoseHistory<C extends AnyCollider> {
  time = 1;
  /** The numbers in a pose: a position, then a rotation matrix row by row. */
  readonly poseLength: number;
  /** Colliders with a height field, which no AABB finds from beneath. Some may have left the world since. */
  readonly terrains: C[] = [];
  private readonly binding: MoverBinding<C, unknown>;
  private readonly world: MoverWorld<C>;
  private readonly rowLength: number;
  private rows = new Float64Array(0);
  private readonly pose: Float64Array;
  /** A monotonic stack of (time, travel): no solid went farther than `travel` in one motion after the entry below. */
  private readonly travels: number[] = [];

  constructor(binding: MoverBinding<C, unknown>, world: MoverWorld<C>) {
    this.binding = binding;
    this.world = world;
    this.poseLength = binding.dimension * (binding.dimension + 1);
    this.rowLength = POSES + 2 * this.poseLength;
    this.pose = new Float64Array(this.poseLength);
    for (const collider of world.proxies.colliders) if (collider !== null) this.note(collider);
    world.proxies.observer = this;
  }

  /** The world calls this for each collider that is new or may have moved. */
  note(collider: C): void {
    const { pose, poseLength } = this;
    if (collider.convex === null && this.binding.hasHeightfield?.(collider) && !this.terrains.includes(collider)) {
      this.terrains.push(collider);
    }
    const row = this.rowLength * collider.slot;
    const now = row + POSES;
    const rows = (this.rows = withRoom(this.rows, row + this.rowLength));
    const serial = this.world.proxies.serials[collider.slot] + 1;
    if (rows[row + SERIAL] !== serial) {
      rows[row + SERIAL] = serial;
      rows[row + MOVED_AT] = NEVER;
    } else if (rows[row + MOVED_AT] !== CHARACTER && this.travelFrom(rows, now, collider) > 0) {
      if (rows[row + MOVED_AT] !== this.time) {
        for (let i = now; i < now + poseLength; i++) rows[i + poseLength] = rows[i];
        rows[row + MOVED_AT] = this.time;
      }
      this.pushTravel(this.travelFrom(rows, now + poseLength, collider));
      for (let i = 0; i < poseLength; i++) rows[now + i] = pose[i];
      return;
    }
    this.binding.writePose(collider, rows, now);
  }

  /** Ends a move, and returns its time. A one-way platform is still swept if a mover drives it, as it lets others in. */
  tick(character: C): number {
    if (this.world.has(character) && character.facing === null) {
      this.rows[this.rowLength * character.slot + MOVED_AT] = CHARACTER;
    }
    return this.time++;
  }

  hasMovedSince(collider: C, time: number): boolean {
    return this.world.has(collider) && this.rows[this.rowLength * collider.slot + MOVED_AT] > time;
  }

  isCharacter(collider: C): boolean {
    return this.rows[this.rowLength * collider.slot + MOVED_AT] === CHARACTER;
  }

  /** Writes a collider's pose as a move at `time` saw it. Of several motions since, only the last is undone. */
  writePoseAt(collider: C, time: number, out: Float64Array, at: number): void {
    const { poseLength } = this;
    const from = this.rowLength * collider.slot + POSES + (this.hasMovedSince(collider, time) ? poseLength : 0);
    for (let i = 0; i < poseLength; i++) out[at + i] = this.rows[from + i];
  }

  /** A bound on how far any solid has gone in one motion since a time. */
  travelSince(time: number): number {
    const { travels } = this;
    let travel = 0;
    for (let top = travels.length; top > 0 && travels[top - 2] > time; top -= 2) travel = travels[top - 1];
    return travel;
  }

  /** A bound on how far any point of a collider is from where it was in an earlier pose. */
  travelFrom(poses: Float64Array, at: number, collider: C): number {
    const { pose, binding } = this;
    binding.writePose(collider, pose, 0);
    let shift = 0;
    let turn = 0;
    for (let i = 0; i < binding.dimension; i++) shift += Math.abs(pose[i] - poses[at + i]);
    for (let i = binding.dimension; i < pose.length; i++) turn += Math.abs(pose[i] - poses[at + i]);
    return shift + turn * collider.geometry.reach;
  }

  /** A time as a snapshot holds it, which is the same however many moves were undone before. 0 stays 0. */
  ageOf(time: number): number {
    return time === 0 ? 0 : this.time + 1 - time;
  }

  timeOf(age: number): number {
    return age === 0 ? 0 : this.time + 1 - age;
  }

  /** For each collider that has ever moved, appends its place in the list and a mark or an age. An age has the earlier pose. */
  write(colliders: readonly C[], since: number, out: number[]): void {
    const { rows, poseLength } = this;
    colliders.forEach(({ slot }, place) => {
      const row = this.rowLength * slot;
      const movedAt = rows[row + MOVED_AT];
      if (movedAt === NEVER) return;
      out.push(place, movedAt === CHARACTER ? CHARACTER : movedAt <= since ? LONG_AGO : this.ageOf(movedAt));
      if (movedAt > since) for (let i = 0; i < poseLength; i++) out.push(rows[row + POSES + poseLength + i]);
    });
  }

  canRead(colliderCount: number, numbers: Float64Array): boolean {
    let at = 0;
    for (; at < numbers.length; at += numbers[at + 1] >= 1 ? 2 + this.poseLength : 2) {
      if (!Number.isInteger(numbers[at]) || numbers[at] < 0 || numbers[at] >= colliderCount) return false;
    }
    return at === numbers.length;
  }

  /** Takes back what `write` gave, once the colliders are where they were then. No age is greater than `oldest`. */
  read(colliders: readonly C[], numbers: Float64Array, oldest: number): void {
    const { rows, poseLength } = this;
    this.time = Math.max(this.time, oldest);
    this.travels.length = 0;
    for (const { slot } of colliders) rows[this.rowLength * slot + MOVED_AT] = NEVER;
    let longest = 0;
    for (let at = 0; at < numbers.length;) {
      const collider = colliders[numbers[at++]];
      const age = numbers[at++];
      const row = this.rowLength * collider.slot;
      rows[row + MOVED_AT] = age < 1 ? age : this.timeOf(age);
      if (age < 1) continue;
      for (let i = 0; i < poseLength; i++) rows[row + POSES + poseLength + i] = numbers[at++];
      longest = Math.max(longest, this.travelFrom(rows, row + POSES + poseLength, collider));
    }
    if (longest > 0) this.pushTravel(longest);
  }

  /** Entries within a factor of two are merged, which keeps the stack short. */
  private pushTravel(travel: number): void {
    const { travels } = this;
    let longest = travel;
    while (travels.length > 0 && travels[travels.length - 1] <= 2 * travel) {
      longest = Math.max(longest, travels.pop() as number);
      travels.pop();
    }
    if (travels.length === 0 || travels[travels.length - 2] !== this.time) travels.push(this.time, longest);
  }
}
