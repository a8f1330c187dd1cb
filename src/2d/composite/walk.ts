import type { StaticTree } from '../../broad/static-tree.js';
import { IndexList } from '../../core/lists.js';
import type { Pose } from '../math/pose.js';
import type { Geometry } from '../shapes/geometry.js';
import { push, setError } from '../convex/separation.js';

/** One geometry of a walk, and the box of one node of its tree. A convex shape is a tree of one leaf. */
class Side {
  geometry!: Geometry;
  tree: StaticTree | null = null;
  x = NaN;
  y = NaN;
  halfWidth = NaN;
  halfHeight = NaN;

  load(node: number): void {
    const { geometry, tree } = this;
    if (tree === null) {
      this.x = geometry.centerX;
      this.y = geometry.centerY;
      this.halfWidth = geometry.halfWidth;
      this.halfHeight = geometry.halfHeight;
      return;
    }
    const { boxes } = tree;
    this.halfWidth = 0.5 * (boxes[4 * node + 2] - boxes[4 * node]);
    this.halfHeight = 0.5 * (boxes[4 * node + 3] - boxes[4 * node + 1]);
    this.x = boxes[4 * node] + this.halfWidth;
    this.y = boxes[4 * node + 1] + this.halfHeight;
  }
}

/**
 * Lists the pairs of pieces of two geometries that may come within `reach`, nearer ones roughly first. It never leaves
 * one out. `reach` may be lowered on the way, which prunes what is left.
 */
export class PieceWalk {
  pieceA = 0;
  pieceB = 0;
  reach = NaN;
  /** The two boxes last compared, as one in the frame of `b`: it holds the moves of `a` that make them meet. */
  protected centerX = NaN;
  protected centerY = NaN;
  protected halfWidth = NaN;
  protected halfHeight = NaN;
  /** How near they are. */
  protected nearness = NaN;
  /** The pose of `a` in the frame of `b`. */
  private x = NaN;
  private y = NaN;
  private cos = NaN;
  private sin = NaN;
  private error = NaN;
  private readonly a = new Side();
  private readonly b = new Side();
  private readonly stack = new IndexList();

  start(a: Geometry, poseA: Pose, b: Geometry, poseB: Pose): this {
    this.a.geometry = a;
    this.a.tree = a.tree();
    this.b.geometry = b;
    this.b.tree = b.tree();
    this.cos = poseB.cos * poseA.cos + poseB.sin * poseA.sin;
    this.sin = poseB.cos * poseA.sin - poseB.sin * poseA.cos;
    this.x = poseB.cos * (poseA.x - poseB.x) + poseB.sin * (poseA.y - poseB.y);
    this.y = poseB.cos * (poseA.y - poseB.y) - poseB.sin * (poseA.x - poseB.x);
    setError(a, poseA, b, poseB);
    this.error = push.error;
    this.reach = this.stack.length = 0;
    this.defer(0, 0);
    return this;
  }

  /** Sets `pieceA` and `pieceB` to the next pair. False when there is none. */
  next(): boolean {
    const { stack, a, b } = this;
    while (stack.length > 0) {
      const nodeB = stack.items[--stack.length];
      const nodeA = stack.items[--stack.length];
      if (!this.mayMeet(nodeA, nodeB)) continue;
      const linkA = a.tree === null ? ~0 : a.tree.links[nodeA];
      const linkB = b.tree === null ? ~0 : b.tree.links[nodeB];
      if (linkA < 0 && linkB < 0) {
        this.pieceA = ~linkA;
        this.pieceB = ~linkB;
        return true;
      }
      const isALarger = a.halfWidth + a.halfHeight > b.halfWidth + b.halfHeight;
      if (linkA >= 0 && (linkB < 0 || isALarger)) this.branch(nodeA + 1, nodeB, linkA, nodeB);
      else this.branch(nodeA, nodeB + 1, nodeA, linkB);
    }
    return false;
  }

  /** Judges the boxes last compared, and sets `nearness`. */
  protected isNear(): boolean {
    const gapX = Math.max(Math.abs(this.centerX) - this.halfWidth, 0);
    const gapY = Math.max(Math.abs(this.centerY) - this.halfHeight, 0);
    this.nearness = gapX * gapX + gapY * gapY;
    return this.nearness <= this.reach * this.reach;
  }

  private branch(leftA: number, leftB: number, rightA: number, rightB: number): void {
    const hasLeft = this.mayMeet(leftA, leftB);
    const left = this.nearness;
    const hasRight = this.mayMeet(rightA, rightB);
    const isLeftFirst = left <= this.nearness;
    if (hasRight && isLeftFirst) this.defer(rightA, rightB);
    if (hasLeft) this.defer(leftA, leftB);
    if (hasRight && !isLeftFirst) this.defer(rightA, rightB);
  }

  private defer(nodeA: number, nodeB: number): void {
    this.stack.push(nodeA);
    this.stack.push(nodeB);
  }

  private mayMeet(nodeA: number, nodeB: number): boolean {
    const { a, b, x, y, cos, sin, error } = this;
    a.load(nodeA);
    b.load(nodeB);
    this.centerX = b.x - (x + cos * a.x - sin * a.y);
    this.centerY = b.y - (y + sin * a.x + cos * a.y);
    this.halfWidth = b.halfWidth + Math.abs(cos) * a.halfWidth + Math.abs(sin) * a.halfHeight + error;
    this.halfHeight = b.halfHeight + Math.abs(sin) * a.halfWidth + Math.abs(cos) * a.halfHeight + error;
    return this.isNear();
  }
}
