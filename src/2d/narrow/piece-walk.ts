import { IndexList, type PackedTree } from '../../broad/packed-tree.js';
import { Pose } from '../pose.js';
import type { Geometry } from '../shapes/geometry.js';
import { push, setError } from './push.js';

/** A tree node's box as a centre and half sizes. A convex shape is a tree of one leaf. */
class NodeBox {
  x = NaN;
  y = NaN;
  halfWidth = NaN;
  halfHeight = NaN;

  load(geometry: Geometry, tree: PackedTree | null, node: number): void {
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
 * one out. `reach` and `until` may be lowered on the way, which prunes what is left.
 */
export class PieceWalk {
  pieceA = 0;
  pieceB = 0;
  reach = NaN;
  /** How `a` moves in world space per unit of time, and the latest time that matters. Call `move` after setting them. */
  motionX = NaN;
  motionY = NaN;
  until = NaN;
  private a!: Geometry;
  private b!: Geometry;
  private treeA: PackedTree | null = null;
  private treeB: PackedTree | null = null;
  /** The pose of `a` in the frame of `b`, and the time that it takes to move one unit along each axis there. */
  private readonly frame = new Pose();
  private paceX = NaN;
  private paceY = NaN;
  private isMoving = false;
  private error = NaN;
  private readonly boxA = new NodeBox();
  private readonly boxB = new NodeBox();
  /** How near (or how soon) the boxes last compared are. */
  private nearness = NaN;
  private readonly stack = new IndexList();

  /** Begins a walk over the pairs that may meet where they are. */
  start(a: Geometry, poseA: Pose, b: Geometry, poseB: Pose): this {
    const { frame, stack } = this;
    this.a = a;
    this.b = b;
    this.treeA = a.tree();
    this.treeB = b.tree();
    frame.cos = poseB.cos * poseA.cos + poseB.sin * poseA.sin;
    frame.sin = poseB.cos * poseA.sin - poseB.sin * poseA.cos;
    frame.x = poseB.cos * (poseA.x - poseB.x) + poseB.sin * (poseA.y - poseB.y);
    frame.y = poseB.cos * (poseA.y - poseB.y) - poseB.sin * (poseA.x - poseB.x);
    setError(a, poseA, b, poseB);
    this.error = push.error;
    this.reach = 0;
    this.isMoving = false;
    stack.length = 0;
    stack.push(0);
    stack.push(0);
    return this;
  }

  /** Makes the walk follow `a` along its motion. `poseB` is the one that it started with. */
  move(poseB: Pose): void {
    this.isMoving = true;
    this.paceX = 1 / (poseB.cos * this.motionX + poseB.sin * this.motionY);
    this.paceY = 1 / (poseB.cos * this.motionY - poseB.sin * this.motionX);
  }

  /** Sets `pieceA` and `pieceB` to the next pair. False when there is none. */
  next(): boolean {
    const { stack, treeA, treeB, boxA, boxB } = this;
    while (stack.length > 0) {
      const nodeB = stack.items[--stack.length];
      const nodeA = stack.items[--stack.length];
      if (!this.mayMeet(nodeA, nodeB)) continue;
      const linkA = treeA === null ? ~0 : treeA.links[nodeA];
      const linkB = treeB === null ? ~0 : treeB.links[nodeB];
      if (linkA < 0 && linkB < 0) {
        this.pieceA = ~linkA;
        this.pieceB = ~linkB;
        return true;
      }
      const isALarger = boxA.halfWidth + boxA.halfHeight > boxB.halfWidth + boxB.halfHeight;
      if (treeA !== null && linkA >= 0 && (linkB < 0 || isALarger))
        this.branch(nodeA + 1, nodeB, treeA.skip(nodeA + 1), nodeB);
      else if (treeB !== null) this.branch(nodeA, nodeB + 1, nodeA, treeB.skip(nodeB + 1));
    }
    return false;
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
    const { boxA, boxB, reach } = this;
    const { x, y, cos, sin } = this.frame;
    boxA.load(this.a, this.treeA, nodeA);
    boxB.load(this.b, this.treeB, nodeB);
    const offsetX = boxB.x - (x + cos * boxA.x - sin * boxA.y);
    const offsetY = boxB.y - (y + sin * boxA.x + cos * boxA.y);
    const width = boxB.halfWidth + Math.abs(cos) * boxA.halfWidth + Math.abs(sin) * boxA.halfHeight + this.error;
    const height = boxB.halfHeight + Math.abs(sin) * boxA.halfWidth + Math.abs(cos) * boxA.halfHeight + this.error;
    if (!this.isMoving) {
      const gapX = Math.max(Math.abs(offsetX) - width, 0);
      const gapY = Math.max(Math.abs(offsetY) - height, 0);
      this.nearness = gapX * gapX + gapY * gapY;
      return this.nearness <= reach * reach;
    }
    // Along an axis without motion the pace is infinite, and these come out as always or never.
    const { paceX, paceY } = this;
    const spanX = paceX > 0 ? width + reach : -width - reach;
    const spanY = paceY > 0 ? height + reach : -height - reach;
    const enter = Math.max((offsetX - spanX) * paceX, (offsetY - spanY) * paceY, 0);
    const leave = Math.min((offsetX + spanX) * paceX, (offsetY + spanY) * paceY, this.until);
    this.nearness = enter;
    return !(enter > leave);
  }
}
