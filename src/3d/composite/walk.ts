import { Site } from '../mesh/site.js';
import { leafEnd, leafStart } from '../mesh/tree.js';
import { MEETING, TreeWalk } from '../mesh/tree-walk.js';
import { Pose } from '../math/pose.js';
import type { Convex } from '../shapes/convex.js';
import { DOT } from '../shapes/dot.js';
import type { Geometry } from '../shapes/geometry.js';
import { Triangle } from '../shapes/triangle.js';
import { isPieces, pieceOf } from './pieces.js';
import { passesSieve } from './sieve.js';

/** One shape of a walk: where it has got to, group by group and slot by slot. */
class Side {
  readonly site = new Site();
  readonly scratch = new Triangle();
  geometry: Geometry = DOT;
  pose = new Pose();
  group = 0;
  /** The number of the group's first piece. */
  offset = 0;
  isMesh = false;
  slot = 0;
  index = -1;
  piece = DOT;

  /** Goes to the first group, or the next. False if there is none. */
  enter(group: number): boolean {
    const { geometry, site, pose } = this;
    this.group = group;
    if (!isPieces(geometry)) {
      if (group === 0) site.placeConvex(geometry as Convex, pose);
      this.offset = 0;
      this.isMesh = false;
      return group === 0;
    }
    const { groups } = geometry;
    if (group === groups.length) return false;
    this.offset = group === 0 ? 0 : this.offset + groups[group - 1].count;
    this.isMesh = group >= groups.length - geometry.meshes.length;
    site.place(groups[group], pose);
    return true;
  }

  load(): void {
    const index = this.offset + this.site.tree.order[this.slot];
    if (index !== this.index) this.piece = pieceOf(this.geometry, (this.index = index), this.scratch);
  }
}

/**
 * Lists the pairs of pieces of two shapes that may come within `reach`, nearer ones roughly first. It never leaves one
 * out. `reach` and `until` may be lowered on the way, which prunes what is left.
 */
export class PieceWalk {
  /** Each side's `index` and `piece` are the current pair's. A triangle lasts until the next step. */
  readonly a = new Side();
  readonly b = new Side();
  /** Set its `mode`, `reach`, `motion` and `until` after `start`. */
  readonly trees = new TreeWalk(this.a.site, this.b.site);
  /** Whether to leave out triangles against triangles, which have a quicker way. */
  skipsMeshPairs = false;
  private isFresh = true;

  start(a: Geometry, poseA: Pose, b: Geometry, poseB: Pose): this {
    this.a.geometry = a;
    this.a.pose = poseA;
    this.b.geometry = b;
    this.b.pose = poseB;
    this.a.index = this.b.index = -1;
    this.trees.mode = MEETING;
    this.trees.reach = 0;
    this.skipsMeshPairs = false;
    this.isFresh = true;
    return this;
  }

  next(): boolean {
    const { a, b, trees } = this;
    while (this.step()) {
      if (a.isMesh === b.isMesh) return true;
      const triangle = a.isMesh ? a : b;
      const other = a.isMesh ? b : a;
      if (passesSieve(triangle.piece, triangle.pose, other.piece, other.pose, trees, a.isMesh ? -1 : 1)) return true;
    }
    return false;
  }

  private step(): boolean {
    const { a, b, trees } = this;
    if (this.isFresh || ++b.slot === leafEnd(trees.leafB)) {
      if (this.isFresh || ++a.slot === leafEnd(trees.leafA)) {
        if (!this.nextLeaves()) return false;
        a.slot = leafStart(trees.leafA);
      }
      b.slot = leafStart(trees.leafB);
    }
    a.load();
    b.load();
    return true;
  }

  private nextLeaves(): boolean {
    const { a, b, trees } = this;
    while (this.isFresh || !trees.next()) {
      if (this.isFresh || !b.enter(b.group + 1)) {
        if (!a.enter(this.isFresh ? 0 : a.group + 1)) return false;
        b.enter(0);
      }
      this.isFresh = false;
      if (this.skipsMeshPairs && a.isMesh && b.isMesh) trees.stop();
      else trees.start();
    }
    return true;
  }
}
