import { withRoom } from '../../core/lists.js';

/**
 * A manifold as the solver sees it: where each of its numbers is, from the row's start. What is per point comes in
 * twos, first then second. Both points lie on one line, so they share one constraint for friction.
 */
export const ROW = {
  NORMAL_X: 0,
  NORMAL_Y: 1,
  /** The lever arm of a push along the normal, about each body's centre. */
  ARM_A1: 2,
  ARM_A2: 3,
  ARM_B1: 4,
  ARM_B2: 5,
  /** The same for a push along the surface. */
  SLIDE_ARM_A: 6,
  SLIDE_ARM_B: 7,
  /** The gap that the spring sees with both bodies at their bases: the true one, less any overlap that is pushed out. */
  GAP1: 8,
  GAP2: 9,
  /** The inverse of RESPONSE. */
  MASS11: 10,
  MASS12: 11,
  MASS22: 12,
  /** The speed at which a point gives way under an impulse of 1. */
  SOFTNESS: 13,
  SLIDE_MASS: 14,
  FRICTION: 15,
  /** In one substep. */
  IMPULSE1: 16,
  IMPULSE2: 17,
  SLIDE_IMPULSE: 18,
  /** In the whole step. */
  TOTAL: 19,
  SLIDE_TOTAL: 20,
  /** How an impulse at either point changes the speed at either, softness included. */
  RESPONSE11: 21,
  RESPONSE12: 22,
  RESPONSE22: 23,
  TRUE_GAP1: 24,
  TRUE_GAP2: 25,
  /** The speed with which a point will hit, if that is fast enough to count as an impact; else 0. */
  IMPACT1: 26,
  IMPACT2: 27,
  /** The second is -1 if there is one point. */
  ID1: 28,
  ID2: 29,
  RESTITUTION: 30,
  /** The pair's next row, or the next free one. */
  NEXT: 31,
} as const;

export const ROW_LENGTH = 32;
export const NO_ROW = -1;
/** The gap of a second point that does not exist. It never closes, so one kernel serves both kinds of row. */
export const NEVER = 1e100;

/** Above this restitution, it matters in which order a chain of blows is taken. */
export const LIVELY = 0.5;

const { NEXT, RESTITUTION, IMPACT1, IMPACT2, IMPULSE1, IMPULSE2, SLIDE_IMPULSE } = ROW;

/** The rows of all pairs, in one array. A row stays where it is while its bodies rest. */
export class Rows {
  values = new Float64Array(16 * ROW_LENGTH);
  private end = 0;
  private free = NO_ROW;

  /** An unused row, linked to come before `next`. It may replace `values`. */
  take(next: number): number {
    let row = this.free;
    if (row !== NO_ROW) this.free = this.next(row);
    else {
      row = this.end;
      this.values = withRoom(this.values, (this.end += ROW_LENGTH));
    }
    this.values[row | NEXT] = next;
    return row;
  }

  next(row: number): number {
    return this.values[row | NEXT] | 0;
  }

  /** Whether a row is lively, but bears no load and expects no blow. */
  isIdle(row: number): boolean {
    const { values } = this;
    const load = values[row | IMPULSE1] + values[row | IMPULSE2];
    return values[row | RESTITUTION] > LIVELY && load + values[row | IMPACT1] + values[row | IMPACT2] === 0;
  }

  /** Gives up a row and all that follow it. */
  release(first: number): void {
    for (let row = first; row !== NO_ROW;) {
      const next = this.next(row);
      this.values[row | NEXT] = this.free;
      this.free = row;
      row = next;
    }
  }

  clear(): void {
    this.end = 0;
    this.free = NO_ROW;
  }

  scaleImpulses({ factor }: { factor: number }): void {
    const { values } = this;
    for (let row = 0; row < this.end; row += ROW_LENGTH) {
      values[row | IMPULSE1] *= factor;
      values[row | IMPULSE2] *= factor;
      values[row | SLIDE_IMPULSE] *= factor;
    }
  }
}
