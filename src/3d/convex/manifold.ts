// Gathers contact points from any number of pairs of pieces, and boils each region of contact down to four.
import { IndexList, withRoom } from '../../core/lists.js';
import type { ManifoldOf } from '../../core/results.js';
import { cross, dot, fill, load, Scratch, store, subtract, type Vector } from '../math/vector.js';
import type { Penetration } from './penetration.js';

/** Normals whose cosine is above this are those of one surface, even if it was stored as 32-bit floats. */
const SAME_NORMAL = 1 - 1e-10;
/** A later point must be better by this factor, so that tremors do not choose among equals anew on every frame. */
const CLEARLY_BETTER = 1.01;
/** A point is x, y, z, its depth, its id and the index of its region. A region is a normal and a tolerance. */
const POINT = 6;
const REGION = 4;

/** Stirs a number into a hash. Ids stay below 2^30, which engines keep as small integers. */
export function mixId(hash: number, value: number): number {
  const stirred = Math.imul(Math.imul(hash, 0x2c1b3c6d) ^ (value + 0x3c6ef372), 0x297a2d39);
  return (stirred ^ (stirred >>> 15)) & 0x3fffffff;
}

export class Manifolds {
  /** Points this far apart still count. */
  margin = NaN;
  /** Tells one pair of pieces from another in the ids. */
  salt = 0;
  /** The depth of the next point to be added. */
  depth = NaN;
  private points: Float64Array = new Float64Array(16 * POINT);
  private regions: Float64Array = new Float64Array(4 * REGION);
  private pointEnd = 0;
  private regionEnd = 0;
  private region = 0;
  private readonly members = new IndexList();
  private readonly normal = new Scratch();
  private readonly first = new Scratch();
  private readonly base = new Scratch();
  private readonly place = new Scratch();

  clear(): void {
    this.pointEnd = this.regionEnd = this.salt = 0;
  }

  get isEmpty(): boolean {
    return this.pointEnd === 0;
  }

  /** The points that follow have this normal. Those within its `tolerance` of each other are one. */
  open(along: Penetration): void {
    const { normal } = this;
    let at = 0;
    while (at < this.regionEnd && dot(load(normal, this.regions, at), along) < SAME_NORMAL) at += REGION;
    this.region = at;
    if (at < this.regionEnd) return;
    if ((this.regionEnd += REGION) > this.regions.length) this.regions = withRoom(this.regions, this.regionEnd);
    store(this.regions, at, along);
    this.regions[at + 3] = along.tolerance;
  }

  add(point: Vector, id: number): void {
    const at = this.pointEnd;
    if ((this.pointEnd += POINT) > this.points.length) this.points = withRoom(this.points, this.pointEnd);
    store(this.points, at, point);
    this.points[at + 3] = this.depth;
    this.points[at + 4] = mixId(id, this.salt);
    this.points[at + 5] = this.region;
  }

  /** Writes the manifolds to an array, reusing the objects that are in it. */
  report(out: ManifoldOf<Vector>[]): ManifoldOf<Vector>[] {
    const { points, members, normal, place } = this;
    let count = 0;
    for (let region = 0; region < this.regionEnd; region += REGION) {
      this.choose(region);
      if (members.length === 0) continue;
      const manifold = (out[count++] ??= { normal: fill(undefined, normal), points: [] });
      fill(manifold.normal, normal);
      for (let i = 0; i < members.length; i++) {
        const at = members.items[i];
        const contact = (manifold.points[i] ??= { point: fill(undefined, normal), depth: NaN, id: 0 });
        fill(contact.point, load(place, points, at));
        contact.depth = points[at + 3] + 0;
        contact.id = points[at + 4] | 0;
      }
      while (manifold.points.length > members.length) manifold.points.pop();
    }
    while (out.length > count) out.pop();
    return out;
  }

  /**
   * Lists up to four points of a region that span the most area. Depths play no part in that, since they change with
   * every tremor; the deepest point then takes the place of the nearest, so that a solver keeps the other three.
   */
  private choose(region: number): void {
    const { points, members, pointEnd, normal } = this;
    const tolerance = this.regions[region + 3];
    load(normal, this.regions, region);
    members.length = 0;
    let deepest = -1;
    for (let at = 0; at < pointEnd; at += POINT) {
      if (points[at + 5] !== region) continue;
      if (deepest < 0) members.push(at);
      if (deepest < 0 || points[at + 3] > points[deepest + 3]) deepest = at;
    }
    if (deepest < 0) return;
    // The farthest from any point is a corner.
    if (this.addFarthest(region)) members.items[0] = members.items[--members.length];
    while (members.length < 4 && this.addFarthest(region)) {
      // The corners are kept anticlockwise, so that outside is to the right of each side.
      if (members.length !== 3 || this.rightOf(0, members.items[2]) < 0) continue;
      const third = members.items[2];
      members.items[2] = members.items[1];
      members.items[1] = third;
    }
    let nearest = 0;
    for (let i = 0; i < members.length; i++) {
      if (points[members.items[i] + 3] >= points[deepest + 3] - tolerance / 4) return;
      if (this.across(members.items[i], deepest) < this.across(members.items[nearest], deepest)) nearest = i;
    }
    if (members.length < 4 && this.across(members.items[nearest], deepest) > tolerance) members.push(deepest);
    else members.items[nearest] = deepest;
  }

  private addFarthest(region: number): boolean {
    let best = -1;
    let greatest = this.regions[region + 3];
    for (let at = 0; at < this.pointEnd; at += POINT) {
      const gain = this.points[at + 5] === region ? this.gainOf(at) : 0;
      if (gain <= greatest * CLEARLY_BETTER) continue;
      greatest = gain;
      best = at;
    }
    if (best >= 0) this.members.push(best);
    return best >= 0;
  }

  /** The distance between two points, seen along the normal. */
  private across(from: number, to: number): number {
    const { normal, first, place } = this;
    cross(place, normal, subtract(place, load(place, this.points, to), load(first, this.points, from)));
    return Math.sqrt(dot(place, place));
  }

  /** How far a point lies, across the normal, outside what has been chosen. */
  private gainOf(at: number): number {
    const { members } = this;
    if (members.length === 1) return this.across(members.items[0], at);
    let gain = 0;
    for (let side = 0; side < members.length; side++) gain = Math.max(gain, this.rightOf(side, at));
    return gain;
  }

  /** A point's distance to the right of the line from one member to the next. */
  private rightOf(side: number, at: number): number {
    const { points, members, normal, first, base, place } = this;
    load(first, points, members.items[side]);
    cross(base, subtract(base, load(base, points, members.items[(side + 1) % members.length]), first), normal);
    return dot(base, subtract(place, load(place, points, at), first)) / Math.sqrt(dot(base, base));
  }
}
