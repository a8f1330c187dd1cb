// Finds the contacts for a step: those that hold now, and those that the bodies' motion will bring about within it.
import type { Collider } from '../../2d/collider.js';
import { unbury } from '../../2d/composite/contacts.js';
import { CompositeContext } from '../../2d/composite/context.js';
import { removeInternalEdges } from '../../2d/composite/internal-edges.js';
import { addCornerPoint, clip } from '../../2d/convex/clip.js';
import { type Manifold, ManifoldList } from '../../2d/convex/manifold.js';
import { estimatePenetration } from '../../2d/convex/pair.js';
import { setError } from '../../2d/convex/penetration.js';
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

export class StepFinder {
  private readonly list = new ManifoldList();
  private readonly context = new CompositeContext();
  private reach = NaN;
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
    this.writer = new RowWriter(settings, rows);
  }

  /** Renews the rows of two dynamic bodies. */
  findPair(pair: Pair): void {
    this.list.count = 0;
    this.collectPair(pair);
    this.keep(pair, 0, removeInternalEdges(this.list, this.context));
  }

  /** Renews a body's rows with all that is not dynamic, together, since a seam may lie between two colliders. */
  findGround(rigid: Rigid): void {
    const { pairs } = rigid;
    this.list.count = 0;
    for (let i = 0; i < pairs.length; i++) if (isGround(pairs[i])) this.collectPair(pairs[i]);
    const buried = removeInternalEdges(this.list, this.context);
    for (let i = 0; i < this.list.count; i++) rigid.sunk = Math.max(rigid.sunk, this.list.items[i].depth);
    for (let i = 0, from = 0; i < pairs.length; i++) {
      if (!isGround(pairs[i])) continue;
      this.keep(pairs[i], from, buried);
      from = pairs[i].patchEnd;
    }
  }

  private collect(a: Collider, b: Collider): void {
    if (a.convex !== null && b.convex !== null) return this.visit(a, 0, b, 0);
    const { walk } = this.context;
    walk.start(a.geometry, a.pose, b.geometry, b.pose).margin = this.reach;
    while (walk.next()) this.visit(a, walk.pieceA, b, walk.pieceB);
  }

  private visit(a: Collider, pieceA: number, b: Collider, pieceB: number): void {
    const patch = this.list.spare(pieceA, pieceB);
    patch.a.set(a.geometry.piece(pieceA), a.pose);
    patch.b.set(b.geometry.piece(pieceB), b.pose);
    patch.time = 0;
    if (this.fill(patch)) this.list.count++;
  }

  private fill(patch: Manifold): boolean {
    const { ahead } = this;
    const { margin, slop } = this.settings;
    const { a, b } = patch;
    ahead.copy(b.pose);
    this.measure(patch);
    if (-patch.depth > this.reach) return false;
    if (-patch.depth > margin + this.swing && !this.lookAhead(patch)) return false;
    patch.margin = this.reach;
    clip(patch, this.context.convex);
    // Sharp corners that face each other pass by, or else meet a face first.
    if (patch.count === 0 && (patch.depth > slop || !isSharp(a) || !isSharp(b)))
      addCornerPoint(patch, this.context.convex);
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
    this.list.tolerance = 0.5 * this.settings.slop;
    this.collect(a.collider, b.collider);
    pair.patchEnd = this.list.count;
  }

  private keep(pair: Pair, from: number, buried: Manifold | null): void {
    const patches = this.list.items;
    const old = pair.firstRow;
    const a = pair.a.collider;
    const b = pair.b.collider;
    const isInPieces = a.convex === null || b.convex === null;
    pair.firstRow = NO_ROW;
    pair.isFresh = true;
    for (let i = from; i < pair.patchEnd; i++) {
      const patch = patches[i];
      if (patch.count === 0 || isGraze(patch, this.settings)) continue;
      if (patch === buried && isInPieces) unbury(a.geometry, a.pose, b.geometry, b.pose, this.context, patch);
      else if (patch === buried && isGround(pair)) digOut(patch, pair.b, this.neighbourhood);
      this.writer.write(pair, patch, old);
    }
    this.rows.release(old);
    if (pair.firstRow !== NO_ROW) pair.isPassing = false;
  }

  private measure(patch: Manifold): void {
    const { a, b } = patch;
    const { convex, penetration } = this.context;
    setError(a.piece, a.pose, b.piece, this.ahead, penetration);
    penetration.maxGap = this.reach;
    estimatePenetration(a.piece, a.pose, b.piece, this.ahead, convex, penetration);
    patch.x = penetration.x;
    patch.y = penetration.y;
    patch.depth = penetration.depth;
  }

  /**
   * Takes `b` along its path to where the pieces meet. A contact made there has the normal of the real hit, and a body
   * that only passes by a corner gets none.
   */
  private lookAhead(patch: Manifold): boolean {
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
  private isHeld(patch: Manifold): boolean {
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
