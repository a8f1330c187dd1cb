import { IndexList } from '../../core/lists.js';
import { setError } from '../convex/penetration.js';
import type { Pose } from '../math/pose.js';
import { BvhNode } from '../shapes/extent.js';
import type { Geometry } from '../shapes/geometry.js';

/**
 * Descends the hierarchies of two geometries together. It lists every pair of pieces that may be within `margin`,
 * nearer ones roughly first. `margin` may be lowered on the way, which prunes what is left.
 */
export class PieceWalk {
  pieceA = 0;
  pieceB = 0;
  margin = NaN;
  /** The rounding error of the pair, by which the AABBs are grown. */
  error = NaN;
  /** The Minkowski difference of the two AABBs last compared, in the frame of `b`. */
  protected centerX = NaN;
  protected centerY = NaN;
  protected halfWidth = NaN;
  protected halfHeight = NaN;
  /** Their rank: the pair with the lower one is visited first. */
  protected rank = NaN;
  /** The pose of `a` in the frame of `b`. */
  private x = NaN;
  private y = NaN;
  private cos = NaN;
  private sin = NaN;
  private a!: Geometry;
  private b!: Geometry;
  /** The nodes last read, and their numbers. */
  private readonly nodeA = new BvhNode();
  private readonly nodeB = new BvhNode();
  private indexA = -1;
  private indexB = -1;
  private readonly stack = new IndexList();

  start(a: Geometry, poseA: Pose, b: Geometry, poseB: Pose): this {
    this.a = a;
    this.b = b;
    this.cos = poseB.cos * poseA.cos + poseB.sin * poseA.sin;
    this.sin = poseB.cos * poseA.sin - poseB.sin * poseA.cos;
    this.x = poseB.cos * (poseA.x - poseB.x) + poseB.sin * (poseA.y - poseB.y);
    this.y = poseB.cos * (poseA.y - poseB.y) - poseB.sin * (poseA.x - poseB.x);
    setError(a, poseA, b, poseB, this);
    this.indexA = this.indexB = -1;
    this.margin = this.stack.length = 0;
    if (a.pieceCount > 0 && b.pieceCount > 0) this.defer(0, 0);
    return this;
  }

  /** Sets `pieceA` and `pieceB` to the next pair. False when there is none. */
  next(): boolean {
    const { stack, nodeA, nodeB } = this;
    while (stack.length > 0) {
      const indexB = stack.items[--stack.length];
      const indexA = stack.items[--stack.length];
      if (!this.mayMeet(indexA, indexB)) continue;
      if (nodeA.piece >= 0 && nodeB.piece >= 0) {
        this.pieceA = nodeA.piece;
        this.pieceB = nodeB.piece;
        return true;
      }
      const isALarger = nodeA.halfWidth + nodeA.halfHeight > nodeB.halfWidth + nodeB.halfHeight;
      if (nodeA.piece < 0 && (nodeB.piece >= 0 || isALarger)) this.branch(nodeA.left, indexB, nodeA.right, indexB);
      else this.branch(indexA, nodeB.left, indexA, nodeB.right);
    }
    return false;
  }

  /** Judges the AABBs last compared, and sets `rank`. */
  protected isNear(): boolean {
    const gapX = Math.max(Math.abs(this.centerX) - this.halfWidth, 0);
    const gapY = Math.max(Math.abs(this.centerY) - this.halfHeight, 0);
    this.rank = gapX * gapX + gapY * gapY;
    return this.rank <= this.margin * this.margin;
  }

  private branch(leftA: number, leftB: number, rightA: number, rightB: number): void {
    const hasLeft = this.mayMeet(leftA, leftB);
    const leftRank = this.rank;
    const hasRight = this.mayMeet(rightA, rightB);
    const isLeftFirst = leftRank <= this.rank;
    if (hasRight && isLeftFirst) this.defer(rightA, rightB);
    if (hasLeft) this.defer(leftA, leftB);
    if (hasRight && !isLeftFirst) this.defer(rightA, rightB);
  }

  private defer(indexA: number, indexB: number): void {
    this.stack.push(indexA);
    this.stack.push(indexB);
  }

  private mayMeet(indexA: number, indexB: number): boolean {
    const { nodeA: a, nodeB: b, x, y, cos, sin, error } = this;
    if (indexA !== this.indexA) this.a.readNode((this.indexA = indexA), a);
    if (indexB !== this.indexB) this.b.readNode((this.indexB = indexB), b);
    this.centerX = b.x - (x + cos * a.x - sin * a.y);
    this.centerY = b.y - (y + sin * a.x + cos * a.y);
    this.halfWidth = b.halfWidth + Math.abs(cos) * a.halfWidth + Math.abs(sin) * a.halfHeight + error;
    this.halfHeight = b.halfHeight + Math.abs(sin) * a.halfWidth + Math.abs(cos) * a.halfHeight + error;
    return this.isNear();
  }
}

/** A walk that follows `a` along a straight motion, and lists sooner pairs roughly first. */
export class CastWalk extends PieceWalk {
  /** How `a` moves in world space per unit of time. Call `aim` after setting it. */
  motionX = NaN;
  motionY = NaN;
  /** The latest time that matters. It may be lowered on the way. */
  until = NaN;
  /** The inverse of the motion, in the frame of `b`. */
  private inverseX = NaN;
  private inverseY = NaN;

  /** `poseB` is the one that the walk started with. */
  aim(poseB: Pose): void {
    this.inverseX = 1 / (poseB.cos * this.motionX + poseB.sin * this.motionY);
    this.inverseY = 1 / (poseB.cos * this.motionY - poseB.sin * this.motionX);
  }

  /** The slab test. Along an axis without motion the inverse is infinite, which makes the slab always or never. */
  protected override isNear(): boolean {
    const { centerX, centerY, halfWidth, halfHeight, inverseX, inverseY, margin } = this;
    const spanX = inverseX > 0 ? halfWidth + margin : -halfWidth - margin;
    const spanY = inverseY > 0 ? halfHeight + margin : -halfHeight - margin;
    const enter = Math.max((centerX - spanX) * inverseX, (centerY - spanY) * inverseY, 0);
    const leave = Math.min((centerX + spanX) * inverseX, (centerY + spanY) * inverseY, this.until);
    this.rank = enter;
    return !(enter > leave);
  }
}
