// Triangles of one mesh against those of another, a pair of leaves at a time.
import { SEPARATE, type Verdict } from '../../core/relation.js';
import type { Pose } from '../math/pose.js';
import { LEAF_SIZE, leafEnd, leafStart } from './bvh.js';
import { type Mesh, MeshInstance } from './mesh.js';
import { MEETING, NEAREST } from './obb-test.js';
import { ObbWalk } from './obb-walk.js';
import { approachTriangles, type Gap } from './triangle-distance.js';
import { relateTriangles } from './triangle-test.js';

/** Of the 16 bits for the pairs of two leaves, those of an earlier triangle with a later one. */
const ABOVE_DIAGONAL = 0b0000_1000_1100_1110;

/** The pairs of triangles of two meshes that meet, one by one; or the nearest pair. */
export class TrianglePairs {
  readonly a = new MeshInstance();
  readonly b = new MeshInstance();
  /** The current pair, its verdict, and where its world-space corners are in `corners`. */
  triangleA = 0;
  triangleB = 0;
  verdict: Verdict = SEPARATE;
  atA = 0;
  atB = 0;
  /** For a mesh against itself: whether to list each pair only once, and no triangle with itself. */
  isOrdered = false;
  /** The triangles of a leaf of `a`, then those of a leaf of `b`; and the box around each, as centre and half sizes. */
  readonly corners = new Float64Array(18 * LEAF_SIZE);
  private readonly spans = new Float64Array(12 * LEAF_SIZE);
  private readonly walk = new ObbWalk(this.a, this.b);
  private leafA = 0;
  private leafB = 0;
  /** A bit for each pair of the current leaves that is still to be tested. */
  private untested = 0;

  start(a: Mesh, poseA: Pose, b: Mesh, poseB: Pose): this {
    this.a.set(a, poseA);
    this.b.set(b, poseB);
    this.walk.reach = 0;
    return this.restart(MEETING);
  }

  /** Goes on to the next pair that meets. False when there is none. */
  next(): boolean {
    for (;;) {
      while (this.untested === 0) {
        if (!this.nextLeaves()) return false;
        this.untested = this.findClose() & (this.isOrdered && this.leafA === this.leafB ? ABOVE_DIAGONAL : -1);
      }
      const bit = 31 - Math.clz32(this.untested);
      this.untested ^= 1 << bit;
      this.verdict = relateTriangles(this.corners, 9 * (bit >> 2), 9 * (LEAF_SIZE + (bit & 3)));
      if (this.verdict === SEPARATE) continue;
      this.select(bit >> 2, bit & 3);
      return true;
    }
  }

  /**
   * For meshes that do not cross: lowers `gap` to their nearest points, and makes those triangles the current pair.
   * False if nothing is nearer than `gap` was.
   */
  approach(gap: Gap): boolean {
    const { walk, corners } = this;
    let nearestA = -1;
    let nearestB = -1;
    walk.reach = Math.sqrt(gap.squared);
    for (this.restart(NEAREST); this.nextLeaves();) {
      for (let i = leafEnd(this.leafA) - leafStart(this.leafA) - 1; i >= 0; i--) {
        for (let j = leafEnd(this.leafB) - leafStart(this.leafB) - 1; j >= 0; j--) {
          if (this.isFarther(i, LEAF_SIZE + j, gap) || !approachTriangles(corners, 9 * i, 9 * (LEAF_SIZE + j), gap))
            continue;
          this.select(i, j);
          nearestA = this.triangleA;
          nearestB = this.triangleB;
        }
      }
      walk.reach = Math.sqrt(gap.squared);
    }
    this.triangleA = nearestA;
    this.triangleB = nearestB;
    return nearestA >= 0;
  }

  private restart(mode: number): this {
    this.walk.mode = mode;
    this.walk.start();
    this.leafA = this.leafB = this.untested = 0;
    return this;
  }

  private select(i: number, j: number): void {
    this.triangleA = this.a.bvh.itemAt(leafStart(this.leafA) + i);
    this.triangleB = this.b.bvh.itemAt(leafStart(this.leafB) + j);
    this.atA = 9 * i;
    this.atB = 9 * (LEAF_SIZE + j);
  }

  private nextLeaves(): boolean {
    const { walk } = this;
    do if (!walk.next()) return false;
    while (this.isOrdered && walk.leafA < walk.leafB);
    if (walk.leafA !== this.leafA) this.load(this.a, (this.leafA = walk.leafA), 0);
    if (walk.leafB !== this.leafB) this.load(this.b, (this.leafB = walk.leafB), LEAF_SIZE);
    return true;
  }

  private load(instance: MeshInstance, leaf: number, place: number): void {
    const { corners, spans } = this;
    instance.writeLeaf(leaf, corners, 9 * place);
    for (const end = place + leafEnd(leaf) - leafStart(leaf); place < end; place++) {
      for (let k = 0, at = 9 * place; k < 3; k++, at++) {
        // The least and greatest by arithmetic, without branches. The instance's error covers its rounding.
        const first = corners[at];
        const second = corners[at + 3];
        const third = corners[at + 6];
        const middle = 0.5 * (first + second);
        const half = 0.5 * Math.abs(first - second);
        const below = Math.abs(middle - half - third);
        const above = Math.abs(middle + half - third);
        spans[6 * place + k] = 0.5 * (middle + third) + 0.25 * (above - below);
        spans[6 * place + 3 + k] = 0.5 * half + 0.25 * (above + below) + instance.error;
      }
    }
  }

  /** A bit for each pair of triangles whose boxes meet. */
  private findClose(): number {
    const { spans } = this;
    const countA = leafEnd(this.leafA) - leafStart(this.leafA);
    const countB = leafEnd(this.leafB) - leafStart(this.leafB);
    let close = 0;
    for (let i = 0, a = 0; i < countA; i++, a += 6) {
      for (let j = 0, b = 6 * LEAF_SIZE; j < countB; j++, b += 6) {
        const meets =
          +(Math.abs(spans[a] - spans[b]) <= spans[a + 3] + spans[b + 3]) &
          +(Math.abs(spans[a + 1] - spans[b + 1]) <= spans[a + 4] + spans[b + 4]) &
          +(Math.abs(spans[a + 2] - spans[b + 2]) <= spans[a + 5] + spans[b + 5]);
        close |= meets << (4 * i + j);
      }
    }
    return close;
  }

  /** Whether two triangles' projections on the line between their centres are farther apart than `gap`. */
  private isFarther(i: number, j: number, gap: Gap): boolean {
    const { corners, spans } = this;
    const x = spans[6 * j] - spans[6 * i];
    const y = spans[6 * j + 1] - spans[6 * i + 1];
    const z = spans[6 * j + 2] - spans[6 * i + 2];
    const originX = corners[9 * i];
    const originY = corners[9 * i + 1];
    const originZ = corners[9 * i + 2];
    let end = -Infinity;
    let start = Infinity;
    for (let a = 9 * i, b = 9 * j; a < 9 * i + 9; a += 3, b += 3) {
      const first = x * (corners[a] - originX) + y * (corners[a + 1] - originY) + z * (corners[a + 2] - originZ);
      const second = x * (corners[b] - originX) + y * (corners[b + 1] - originY) + z * (corners[b + 2] - originZ);
      if (first > end) end = first;
      if (second < start) start = second;
    }
    return start > end && (start - end) * (start - end) > gap.squared * (x * x + y * y + z * z);
  }
}
