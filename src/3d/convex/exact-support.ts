// Cores that meet only touch if some plane has one on each side. This looks for such a plane with exact signs.
import { IndexList } from '../../core/lists.js';
import { tripleSign } from '../../core/spatial.js';
import type { Vector } from '../math/vector.js';

/** The origin and the three unit points, with which `Placed.points` starts. */
export const AXES: readonly number[] = [0, 0, 0, 1, 0, 0, 0, 1, 0, 0, 0, 1];

/** World-space points: `AXES`, then those of A up to `middle`, then those of B up to `end`. */
export interface Placed {
  points: Float64Array;
  middle: number;
  end: number;
}

/**
 * The normals that are still possible, as a convex ring on the sphere. Vectors are a tail and a head in `points`. Each
 * entry is two vectors whose cross product is a corner, then the vector that the next side is perpendicular to.
 */
const ENTRY = 6;

export class SupportingPlane {
  private ring = new IndexList();
  private clipped = new IndexList();
  /** The points of A and of B that `isSupportedBy` found farthest into each other. */
  private deepestA = 0;
  private deepestB = 0;

  /** Whether all of A is level with or behind all of B, along (q - p) × (s - r). */
  isSupportedBy({ points, middle, end }: Placed, p: number, q: number, r: number, s: number): boolean {
    let deepestA = AXES.length;
    let deepestB = middle;
    for (let at = deepestA + 3; at < middle; at += 3)
      if (tripleSign(points, p, q, r, s, deepestA, at) > 0) deepestA = at;
    for (let at = middle + 3; at < end; at += 3) if (tripleSign(points, p, q, r, s, deepestB, at) < 0) deepestB = at;
    this.deepestA = deepestA;
    this.deepestB = deepestB;
    return tripleSign(points, p, q, r, s, deepestB, deepestA) <= 0;
  }

  private addCorner(p: number, q: number, r: number, s: number, tail: number, head: number): void {
    const { clipped } = this;
    clipped.push(p);
    clipped.push(q);
    clipped.push(r);
    clipped.push(s);
    clipped.push(tail);
    clipped.push(head);
  }

  private swapRings(): void {
    const old = this.ring;
    this.ring = this.clipped;
    this.clipped = old;
    this.clipped.length = 0;
  }

  private sideOfCorner(points: Float64Array, at: number): number {
    const { items } = this.ring;
    return tripleSign(points, items[at], items[at + 1], items[at + 2], items[at + 3], this.deepestB, this.deepestA);
  }

  /** Cuts away the normals along which the deepest point of A is past that of B. */
  private clipRing(points: Float64Array): void {
    const { deepestA, deepestB } = this;
    const { items, length } = this.ring;
    for (let at = 0; at < length; at += ENTRY) {
      const side = this.sideOfCorner(points, at);
      const nextSide = this.sideOfCorner(points, (at + ENTRY) % length);
      const tail = items[at + 4];
      const head = items[at + 5];
      const turnsHere = side === 0 && nextSide > 0;
      if (side <= 0) {
        this.addCorner(
          items[at],
          items[at + 1],
          items[at + 2],
          items[at + 3],
          turnsHere ? deepestB : tail,
          turnsHere ? deepestA : head,
        );
      }
      if (side < 0 && nextSide > 0) this.addCorner(tail, head, deepestB, deepestA, deepestB, deepestA);
      if (side > 0 && nextSide < 0) this.addCorner(deepestB, deepestA, tail, head, tail, head);
    }
    this.swapRings();
  }

  /** Starts the ring as the normals whose x, y and z are negative where bits 0, 1 and 2 are set, from one axis on. */
  private startOctant(octant: number, firstAxis: number): void {
    const stride = (octant ^ (octant >> 1) ^ (octant >> 2)) & 1 ? 2 : 1;
    this.clipped.length = 0;
    for (let i = 1; i <= 3; i++) {
      const before = (firstAxis + stride * i) % 3;
      const after = (before + stride) % 3;
      // A normal is inside if it points away from each side's vector, so that is the axis reversed.
      const p = (octant >> before) & 1 ? 0 : 3 + 3 * before;
      const r = (octant >> after) & 1 ? 0 : 3 + 3 * after;
      this.addCorner(p, 3 + 3 * before - p, r, 3 + 3 * after - r, r, 3 + 3 * after - r);
    }
    this.swapRings();
  }

  /**
   * Whether any plane has A on one side and B on the other. The search starts at the axis that is nearest to `hint`.
   */
  exists(placed: Placed, { x, y, z }: Vector): boolean {
    const hinted = +(x < 0) | (+(y < 0) << 1) | (+(z < 0) << 2);
    const firstAxis = Math.abs(x) > Math.max(Math.abs(y), Math.abs(z)) ? 0 : Math.abs(y) > Math.abs(z) ? 1 : 2;
    for (let flips = 0; flips < 8; flips++) {
      for (this.startOctant(hinted ^ flips, firstAxis); this.ring.length > 0; this.clipRing(placed.points)) {
        const { items } = this.ring;
        if (this.isSupportedBy(placed, items[0], items[1], items[2], items[3])) return true;
      }
    }
    return false;
  }
}
