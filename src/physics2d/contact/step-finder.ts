// Finds the contacts for a step: those that hold now, and those that the bodies' motion will bring about within it.
import { PatchFinder } from '../../2d/composite/contacts.js';
import type { Patch } from '../../2d/convex/patch.js';
import { estimate } from '../../2d/convex/pair.js';
import { push, setError } from '../../2d/convex/separation.js';
import { writeFacing } from '../../2d/placement.js';
import { Pose } from '../../2d/math/pose.js';
import { Scratch } from '../../2d/math/vector.js';
import type { Neighbourhood } from '../bodies/neighbourhood.js';
import { DYNAMIC, type Rigid } from '../bodies/rigid.js';
import type { Settings } from '../settings.js';
import { digOut } from './dig-out.js';
import { isBare, isGraze, isSharp, SKIN } from './graze.js';
import type { Pair } from './pair.js';
import { RowWriter } from './row-writer.js';
import { NO_ROW, ROW, type Rows } from './rows.js';

/** A one-way platform holds up what presses on it within this cosine of the way that it faces. */
export const ONE_WAY_COSINE = 0.5;
/** Each look ahead is a step of Newton's method on a convex function, so a few are plenty. */
const MOST_LOOKS = 8;

const { TRUE_GAP1, TRUE_GAP2 } = ROW;

export class StepFinder extends PatchFinder {
  private readonly writer: RowWriter;
  private pair!: Pair;
  /** How `b` moves in this step as seen from `a`, and how much nearer their turning may bring them. */
  private readonly travel = new Scratch();
  private swing = NaN;
  private readonly ahead = new Pose();
  private readonly facing = new Scratch();

  constructor(
    private readonly settings: Settings,
    private readonly rows: Rows,
    private readonly neighbourhood: Neighbourhood,
  ) {
    super();
    this.writer = new RowWriter(settings, rows);
  }

  /** Renews the rows of two dynamic bodies. */
  findPair(pair: Pair): void {
    this.count = 0;
    this.collectPair(pair);
    this.keep(pair, 0, this.hideSeams());
  }

  /** Renews a body's rows with all that is not dynamic, together, since a seam may lie between two colliders. */
  findGround(rigid: Rigid): void {
    const { pairs } = rigid;
    this.count = 0;
    for (let i = 0; i < pairs.length; i++) if (isGround(pairs[i])) this.collectPair(pairs[i]);
    const buried = this.hideSeams();
    for (let i = 0; i < this.count; i++) rigid.sunk = Math.max(rigid.sunk, this.patches[i].depth);
    for (let i = 0, from = 0; i < pairs.length; i++) {
      if (!isGround(pairs[i])) continue;
      this.keep(pairs[i], from, buried);
      from = pairs[i].patchEnd;
    }
  }

  protected fill(patch: Patch): boolean {
    const { clipper, ahead } = this;
    const { margin, slop } = this.settings;
    const { a, b } = patch;
    ahead.copy(b.pose);
    this.measure(patch);
    if (-patch.depth > this.reach) return false;
    if (-patch.depth > margin + this.swing && !this.lookAhead(patch)) return false;
    clipper.margin = this.reach;
    clipper.clip(patch);
    // Sharp corners that face each other pass by, or else meet a face first.
    if (patch.count === 0 && (patch.depth > slop || !isSharp(a) || !isSharp(b))) clipper.pinch(patch);
    const { pair } = this;
    patch.isOneWay = pair.a.collider.facing !== null || pair.b.collider.facing !== null;
    return !patch.isOneWay || this.isHeld(patch);
  }

  private collectPair(pair: Pair): void {
    const { a, b } = pair;
    const x = (this.travel.x = b.travelX - a.travelX);
    const y = (this.travel.y = b.travelY - a.travelY);
    this.pair = pair;
    this.swing = a.swing + b.swing;
    this.reach = this.settings.margin + this.swing + Math.sqrt(x * x + y * y);
    this.cover.tolerance = 0.5 * this.settings.slop;
    this.collect(a.collider, b.collider);
    pair.patchEnd = this.count;
  }

  private keep(pair: Pair, from: number, buried: Patch | null): void {
    const { patches } = this;
    const old = pair.firstRow;
    const isInPieces = pair.a.collider.convex === null || pair.b.collider.convex === null;
    pair.firstRow = NO_ROW;
    pair.isFresh = true;
    for (let i = from; i < pair.patchEnd; i++) {
      const patch = patches[i];
      if (patch.count === 0 || isGraze(patch, this.settings)) continue;
      if (patch === buried && isInPieces) this.unbury(patch, pair.a.collider, pair.b.collider);
      else if (patch === buried && isGround(pair)) digOut(patch, pair.b, this.neighbourhood);
      this.writer.write(pair, patch, old);
    }
    this.rows.release(old);
    if (pair.firstRow !== NO_ROW) pair.isPassing = false;
  }

  private measure(patch: Patch): void {
    const { a, b } = patch;
    setError(a.piece, a.pose, b.piece, this.ahead);
    push.wideGap = this.reach;
    estimate(a.piece, a.pose, b.piece, this.ahead);
    patch.x = push.x;
    patch.y = push.y;
    patch.depth = push.depth;
  }

  /**
   * Takes `b` along its path to where the pieces meet. A contact made there has the normal of the real hit, and a body
   * that only passes by a corner gets none.
   */
  private lookAhead(patch: Patch): boolean {
    const { travel, ahead } = this;
    const { b } = patch;
    const swing = this.swing + (isBare(patch) ? SKIN * this.settings.slop : 0);
    for (let looks = 0; looks < MOST_LOOKS && -patch.depth > swing + 0.25 * this.settings.slop; looks++) {
      const closing = -(travel.x * patch.x + travel.y * patch.y);
      const gap = -patch.depth - swing;
      if (gap > closing * (1 - patch.time) + this.settings.margin || closing <= 0) return false;
      if (patch.time === 1) break;
      patch.time = Math.min(patch.time + gap / closing, 1);
      ahead.x = b.pose.x + (b.shiftX = patch.time * travel.x);
      ahead.y = b.pose.y + (b.shiftY = patch.time * travel.y);
      this.measure(patch);
    }
    return true;
  }

  /** Whether one-way colliders hold here: the other comes from the side faced, and was not already on its way through. */
  private isHeld(patch: Patch): boolean {
    const { pair, facing, rows } = this;
    const { a, b } = pair;
    if ((a.isDropping && b.collider.facing !== null) || (b.isDropping && a.collider.facing !== null)) {
      pair.isPassing = true;
      return false;
    }
    if (writeFacing(a.collider, facing) && facing.x * patch.x + facing.y * patch.y < ONE_WAY_COSINE) return false;
    if (writeFacing(b.collider, facing) && facing.x * patch.x + facing.y * patch.y > -ONE_WAY_COSINE) return false;
    // What it held in the last step may have sunk a little since.
    let sunk = 0;
    for (let row = pair.firstRow; row !== NO_ROW; row = rows.next(row)) {
      sunk = Math.max(
        sunk,
        this.settings.margin - Math.min(rows.values[row | TRUE_GAP1], rows.values[row | TRUE_GAP2], 0),
      );
    }
    return patch.depth <= (pair.isPassing ? 0 : 0.5 * this.settings.margin) + sunk;
  }
}

export function isGround(pair: Pair): boolean {
  return pair.a.kind !== DYNAMIC && !pair.isSensor;
}
