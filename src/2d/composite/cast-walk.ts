import type { Pose } from '../math/pose.js';
import { PieceWalk } from './walk.js';

/** A walk that follows `a` along a straight motion, and lists sooner pairs roughly first. */
export class MovingWalk extends PieceWalk {
  /** How `a` moves in world space per unit of time. Call `move` after setting it. */
  motionX = NaN;
  motionY = NaN;
  /** The latest time that matters. It may be lowered on the way. */
  until = NaN;
  /** The time that `a` takes to move one unit along each axis of `b`. */
  private paceX = NaN;
  private paceY = NaN;

  /** `poseB` is the one that the walk started with. */
  move(poseB: Pose): void {
    this.paceX = 1 / (poseB.cos * this.motionX + poseB.sin * this.motionY);
    this.paceY = 1 / (poseB.cos * this.motionY - poseB.sin * this.motionX);
  }

  protected override isNear(): boolean {
    const { centerX, centerY, halfWidth, halfHeight, paceX, paceY, reach } = this;
    // Along an axis without motion the pace is infinite, and these come out as always or never.
    const spanX = paceX > 0 ? halfWidth + reach : -halfWidth - reach;
    const spanY = paceY > 0 ? halfHeight + reach : -halfHeight - reach;
    const enter = Math.max((centerX - spanX) * paceX, (centerY - spanY) * paceY, 0);
    const leave = Math.min((centerX + spanX) * paceX, (centerY + spanY) * paceY, this.until);
    this.nearness = enter;
    return !(enter > leave);
  }
}
