// Seams. Where pieces abut, one's corner or side is no part of the surface, and a patch on it must not push.
import { push } from '../convex/separation.js';
import { testCircles, testCorner } from '../convex/round.js';
import { Pose } from '../math/pose.js';
import { DOT } from '../shapes/dot.js';
import { toFarthest } from '../shapes/support.js';
import { Scratch } from '../math/vector.js';
import type { Patch, PatchPoint, Side } from '../convex/patch.js';

/** Tells whether a patch lies where other pieces cover its own. It needs no record of which pieces are neighbours. */
export class Cover {
  /** Pieces this near each other abut. */
  tolerance = NaN;
  private readonly probe = new Pose();
  private readonly outward = new Scratch();
  private readonly direction = new Scratch();

  /** Whether the deepest points on one side of `patch` are covered by pieces on that side of the first `count`. */
  hides(patch: Patch, isA: boolean, patches: Patch[], count: number): boolean {
    this.outward.x = isA ? patch.x : -patch.x;
    this.outward.y = isA ? patch.y : -patch.y;
    const { points } = patch;
    for (let i = 0; i < patch.count; i++) {
      if (points[i].depth < points[patch.count - 1 - i].depth - this.tolerance) continue;
      let next = 0;
      while (next < count && !this.covers(patches[next], patch, isA, points[i])) next++;
      if (next === count) return false;
    }
    return true;
  }

  private covers(rival: Patch, patch: Patch, isA: boolean, point: PatchPoint): boolean {
    const { probe, outward, tolerance } = this;
    const own = isA ? patch.a : patch.b;
    const neighbour = isA ? rival.a : rival.b;
    if (neighbour.index === own.index && neighbour.pose === own.pose) return false;
    probe.x = point.x + (outward.x * point.depth) / 2 - own.shiftX;
    probe.y = point.y + (outward.y * point.depth) / 2 - own.shiftY;
    if (own.face >= 0) this.slide(own, isA ? patch.b : patch.a, rival);
    if (!this.isIn(neighbour)) return false;
    // At a point that two pieces share, a true normal is one along which neither goes farther.
    const isAhead = rival.outranks(patch) || (own.face < 0 && neighbour.face >= 0);
    if (isAhead && this.isOvertopped(neighbour)) return true;
    probe.x += 2 * tolerance * outward.x;
    probe.y += 2 * tolerance * outward.y;
    return this.isIn(neighbour);
  }

  /**
   * A tip that has sunk into a floor meets the wall below floor level. So the probe first moves along its face toward
   * the visitor, by that depth: up a wall it comes into the open, but the side of a floor tile ends at the surface.
   */
  private slide({ piece, pose, face }: Side, visitor: Side, rival: Patch): void {
    const { probe } = this;
    const tangentX = -this.outward.y;
    const tangentY = this.outward.x;
    const localX = pose.cos * tangentX + pose.sin * tangentY;
    const localY = pose.cos * tangentY - pose.sin * tangentX;
    const at = (probe.x - pose.x) * tangentX + (probe.y - pose.y) * tangentY;
    const back = piece.points[2 * face] * localX + piece.points[2 * face + 1] * localY - at;
    const ahead = piece.points[2 * face + 2] * localX + piece.points[2 * face + 3] * localY - at;
    const { x, y, cos, sin } = visitor.pose;
    const { centerX, centerY } = visitor.piece;
    const wanted =
      (x + visitor.shiftX + cos * centerX - sin * centerY - probe.x) * tangentX +
      (y + visitor.shiftY + sin * centerX + cos * centerY - probe.y) * tangentY;
    const most = Math.max(rival.depth, 0) + 2 * this.tolerance;
    const distance = Math.max(back, -most, Math.min(wanted, ahead, most));
    probe.x += distance * tangentX;
    probe.y += distance * tangentY;
  }

  private isIn({ piece, pose }: Side): boolean {
    push.wideGap = this.tolerance;
    if (piece.count === 1) testCircles(piece, pose, DOT, this.probe);
    else testCorner(piece, pose, DOT, this.probe, 0);
    return push.depth >= -this.tolerance;
  }

  private isOvertopped({ piece, pose }: Side): boolean {
    const { probe, outward, direction } = this;
    const x = (direction.x = pose.cos * outward.x + pose.sin * outward.y);
    const y = (direction.y = pose.cos * outward.y - pose.sin * outward.x);
    toFarthest(piece, direction);
    const top = direction.x * x + direction.y * y + piece.radius;
    return top - (probe.x - pose.x) * outward.x - (probe.y - pose.y) * outward.y > 1e-3 * this.tolerance;
  }
}
