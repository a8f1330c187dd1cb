// Gathers contact points from any number of pairs of pieces, and boils each region of contact down to four.
import { IndexList } from '../../broad/packed-tree.js';
import type { ManifoldOf } from '../../common/results.js';
import { grown } from '../../core/heap.js';
import { cross, dot, fill, load, Scratch, store, subtract, type Vector } from '../vector.js';
import { push } from './push.js';

/** Normals whose cosine is above this are those of one surface, even if it was stored as 32-bit floats. */
const SAME_NORMAL = 1 - 1e-10;
/** A later point must be better by this factor, so that rounding does not choose among equals anew on every frame. */
const CLEARLY_BETTER = 1 + 1e-6;
/** A point is x, y, z, its depth, its id and the index of its region. A region is a normal and a tolerance. */
const POINT = 6;
const REGION = 4;

const normal = /* @__PURE__ */ new Scratch();
const first = /* @__PURE__ */ new Scratch();
const base = /* @__PURE__ */ new Scratch();
const place = /* @__PURE__ */ new Scratch();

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

  clear(): void {
    this.pointEnd = this.regionEnd = this.salt = 0;
  }

  /** The points that follow have the normal in `push`. Those within `push.tolerance` of each other are one. */
  open(): void {
    let at = 0;
    while (at < this.regionEnd && dot(load(normal, this.regions, at), push) < SAME_NORMAL) at += REGION;
    this.region = at;
    if (at < this.regionEnd) return;
    if ((this.regionEnd += REGION) > this.regions.length) this.regions = grown(this.regions, 0);
    store(this.regions, at, push);
    this.regions[at + 3] = push.tolerance;
  }

  add(point: Vector, id: number): void {
    const at = this.pointEnd;
    if ((this.pointEnd += POINT) > this.points.length) this.points = grown(this.points, 0);
    store(this.points, at, point);
    this.points[at + 3] = this.depth;
    this.points[at + 4] = mixId(id, this.salt);
    this.points[at + 5] = this.region;
  }

  /** Writes the manifolds to an array, reusing the objects that are in it. */
  report(out: ManifoldOf<Vector>[]): ManifoldOf<Vector>[] {
    const { points, members } = this;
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
      manifold.points.length = members.length;
    }
    out.length = count;
    return out;
  }

  /** Lists the deepest point of a region, the farthest from it, and then each time the one that adds the most area. */
  private choose(region: number): void {
    const { points, members, pointEnd } = this;
    const tolerance = this.regions[region + 3];
    load(normal, this.regions, region);
    members.length = 0;
    let deepest = -1;
    for (let at = 0; at < pointEnd; at += POINT) {
      if (points[at + 5] === region && (deepest < 0 || points[at + 3] > points[deepest + 3] + tolerance / 4))
        deepest = at;
    }
    for (let best = deepest; best >= 0;) {
      members.push(best);
      if (members.length === 4) return;
      best = -1;
      let greatest = tolerance;
      for (let at = 0; at < pointEnd; at += POINT) {
        const gain = points[at + 5] === region ? this.gainOf(at) : 0;
        if (gain <= greatest * CLEARLY_BETTER) continue;
        greatest = gain;
        best = at;
      }
      // The corners are kept anticlockwise, so that outside is to the right of each side.
      if (members.length === 2 && best >= 0 && this.rightOf(0, best) > 0) {
        members.items[0] = members.items[1];
        members.items[1] = deepest;
      }
    }
  }

  /** How far a point lies, across the normal, outside what has been chosen. */
  private gainOf(at: number): number {
    const { points, members } = this;
    if (members.length === 1) {
      cross(place, normal, subtract(place, load(place, points, at), load(first, points, members.items[0])));
      return Math.sqrt(dot(place, place));
    }
    let gain = 0;
    for (let side = 0; side < members.length; side++) gain = Math.max(gain, this.rightOf(side, at));
    return gain;
  }

  /** A point's distance to the right of the line from one member to the next. */
  private rightOf(side: number, at: number): number {
    const { points, members } = this;
    load(first, points, members.items[side]);
    cross(base, subtract(base, load(base, points, members.items[(side + 1) % members.length]), first), normal);
    return dot(base, subtract(place, load(place, points, at), first)) / Math.sqrt(dot(base, base));
  }
}
