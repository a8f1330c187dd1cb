import { withRoom } from '../../core/lists.js';
import { setError } from '../convex/penetration.js';
import type { Pose } from '../math/pose.js';
import { BvhNode } from '../shapes/extent.js';
import type { Geometry } from '../shapes/geometry.js';

/** A pair of nodes that waits its turn is their two numbers and its rank. */
const PAIR = 3;

/** Without a branch, which would be mispredicted half the time. Its rounding is far within the walk's `error`. */
function greater(a: number, b: number): number {
  return 0.5 * (a + b + Math.abs(a - b));
}

/**
 * Descends the hierarchies of two geometries together. It lists every pair of pieces that may be within `margin`,
 * nearer or deeper ones roughly first. `margin` may be lowered on the way, which prunes what is left; a negative one
 * asks for pairs that may overlap by that much.
 */
export class PieceWalk {
  pieceA = 0;
  pieceB = 0;
  margin = NaN;
  /** The rounding error of the pair, by which the AABBs are grown. */
  error = NaN;
  /** The pose of `a` in the frame of `b`. */
  protected x = NaN;
  protected y = NaN;
  protected cos = NaN;
  protected sin = NaN;
  protected stack: Float64Array = new Float64Array(16 * PAIR);
  protected top = 0;
  private a!: Geometry;
  private b!: Geometry;
  private readonly nodeA = new BvhNode();
  private readonly nodeB = new BvhNode();

  start(a: Geometry, poseA: Pose, b: Geometry, poseB: Pose): this {
    this.a = a;
    this.b = b;
    this.cos = poseB.cos * poseA.cos + poseB.sin * poseA.sin;
    this.sin = poseB.cos * poseA.sin - poseB.sin * poseA.cos;
    this.x = poseB.cos * (poseA.x - poseB.x) + poseB.sin * (poseA.y - poseB.y);
    this.y = poseB.cos * (poseA.y - poseB.y) - poseB.sin * (poseA.x - poseB.x);
    setError(a, poseA, b, poseB, this);
    this.margin = this.stack[0] = this.stack[1] = 0;
    this.stack[2] = -Infinity;
    this.top = a.pieceCount > 0 && b.pieceCount > 0 ? PAIR : 0;
    return this;
  }

  /** Sets `pieceA` and `pieceB` to the next pair. False when there is none. */
  next(): boolean {
    const { a, b, nodeA, nodeB } = this;
    const limit = this.maxRank();
    // The nodes that `nodeA` and `nodeB` hold.
    let heldA = -1;
    let heldB = -1;
    while (this.top > 0) {
      const at = (this.top -= PAIR);
      const stack = (this.stack = withRoom(this.stack, at + 2 * PAIR));
      if (stack[at + 2] > limit) continue;
      const indexA = stack[at] | 0;
      const indexB = stack[at + 1] | 0;
      if (indexA !== heldA) a.readNode((heldA = indexA), nodeA);
      if (indexB !== heldB) b.readNode((heldB = indexB), nodeB);
      if (nodeA.piece >= 0 && nodeB.piece >= 0) {
        this.pieceA = nodeA.piece;
        this.pieceB = nodeB.piece;
        return true;
      }
      const isALarger = nodeA.halfWidth + nodeA.halfHeight > nodeB.halfWidth + nodeB.halfHeight;
      const splitsA = nodeA.piece < 0 && (nodeB.piece >= 0 || isALarger);
      const { left, right } = splitsA ? nodeA : nodeB;
      for (let i = 0; i < 2; i++) {
        if (splitsA) a.readNode((heldA = i === 0 ? right : left), nodeA);
        else b.readNode((heldB = i === 0 ? right : left), nodeB);
        stack[this.top] = heldA;
        stack[this.top + 1] = heldB;
        this.rank(nodeA, nodeB);
        if (!(stack[this.top + 2] > limit)) this.top += PAIR;
      }
      if (this.top < at + 2 * PAIR || !(stack[at + 2] < stack[at + PAIR + 2])) continue;
      for (let i = at; i < at + PAIR; i++) {
        const lower = stack[i];
        stack[i] = stack[i + PAIR];
        stack[i + PAIR] = lower;
      }
    }
    return false;
  }

  /** Pairs with a greater rank are passed over. */
  protected maxRank(): number {
    return this.margin * Math.abs(this.margin);
  }

  /** Ranks the pair at the top of the stack by a lower bound on its signed distance, squared but with its sign. */
  protected rank(a: BvhNode, b: BvhNode): void {
    const { cos, sin, error } = this;
    const x = b.x - (this.x + cos * a.x - sin * a.y);
    const y = b.y - (this.y + sin * a.x + cos * a.y);
    const along = Math.abs(cos);
    const across = Math.abs(sin);
    // The separating axis test, on the axes of `b` and then those of `a`.
    const gapX = Math.abs(x) - (b.halfWidth + along * a.halfWidth + across * a.halfHeight + error);
    const gapY = Math.abs(y) - (b.halfHeight + across * a.halfWidth + along * a.halfHeight + error);
    const gapU = Math.abs(cos * x + sin * y) - (a.halfWidth + along * b.halfWidth + across * b.halfHeight + error);
    const gapV = Math.abs(cos * y - sin * x) - (a.halfHeight + across * b.halfWidth + along * b.halfHeight + error);
    const widest = greater(greater(gapX, gapY), greater(gapU, gapV));
    this.stack[this.top + 2] = widest * Math.abs(widest);
    if (this.margin > 0 && gapX > 0 && gapY > 0) this.stack[this.top + 2] = gapX * gapX + gapY * gapY;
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

  protected override maxRank(): number {
    return Math.min(this.until, Number.MAX_VALUE);
  }

  /** By the time of entry, from the slab test. Without motion along an axis, its slab holds always or never. */
  protected override rank(a: BvhNode, b: BvhNode): void {
    const { cos, sin, inverseX, inverseY } = this;
    const x = b.x - (this.x + cos * a.x - sin * a.y);
    const y = b.y - (this.y + sin * a.x + cos * a.y);
    const room = this.error + this.margin;
    const halfWidth = b.halfWidth + Math.abs(cos) * a.halfWidth + Math.abs(sin) * a.halfHeight + room;
    const halfHeight = b.halfHeight + Math.abs(sin) * a.halfWidth + Math.abs(cos) * a.halfHeight + room;
    const spanX = inverseX > 0 ? halfWidth : -halfWidth;
    const spanY = inverseY > 0 ? halfHeight : -halfHeight;
    const enter = Math.max((x - spanX) * inverseX, (y - spanY) * inverseY, 0);
    const leave = Math.min((x + spanX) * inverseX, (y + spanY) * inverseY);
    this.stack[this.top + 2] = enter > leave ? Infinity : enter;
  }
}
