// What is done for the contacts once in a step, before and after its substeps.
import { withRoom } from '../../core/lists.js';
import { MOTION, type Motion } from '../motion.js';
import type { Settings } from '../settings.js';
import { Batch } from './batch.js';
import { solveRows } from './kernel.js';
import { ROW, ROW_LENGTH, type Rows } from './rows.js';

const { VELOCITY_X, VELOCITY_Y, SPIN, INVERSE_MASS, MOVE_X, MOVE_Y, TURN, INVERSE_INERTIA } = MOTION;
const { NORMAL_X, NORMAL_Y, ARM_A1, ARM_A2, ARM_B1, ARM_B2, SLIDE_ARM_A, SLIDE_ARM_B, SOFTNESS, RESTITUTION } = ROW;
const { GAP1, GAP2, TRUE_GAP1, TRUE_GAP2, IMPACT1, IMPACT2, RESPONSE11, RESPONSE22 } = ROW;
const { IMPULSE1, IMPULSE2, SLIDE_IMPULSE, TOTAL, SLIDE_TOTAL } = ROW;

/** A blow has no last step to start from, so its rows get extra passes: a crate that lands on two tiles must stay level. */
const IMPACT_PASSES = 2;
const BOUNCE_PASSES = 8;
/** More rows than this outgrow the processor's cache, and then each pass must find them one after another in memory. */
const MOST_UNPACKED = 3000;
const PUSH_OUT_PASSES = 3;

export class ContactSolver {
  /** The rows of the bodies that are awake. The caller fills it. */
  readonly listed = new Batch();
  /** The same in the order of solving, with their starts in `values`. */
  readonly all = new Batch();
  private readonly impacts = new Batch();
  /** The rows with more overlap than their load explains, and then those against what stands still. */
  private readonly deep = new Batch();
  /** The rows being solved: all rows where they are, or `packed`. */
  values: Float64Array = new Float64Array(0);
  private packed = new Float64Array(0);
  /** What `measure` found: how much each point's gap has grown since the bodies were at their bases. */
  private readonly opened = new Float64Array(2);

  constructor(
    private readonly settings: Settings,
    private readonly rows: Rows,
    private readonly motion: Motion,
  ) {}

  /** Puts the rows in order, and applies the impulses that they ended the last step with. */
  start(): void {
    const { listed, all } = this;
    this.impacts.length = this.deep.length = 0;
    all.shuffle(listed);
    this.values = all.length > 4 * MOST_UNPACKED ? this.pack() : this.rows.values;
    for (let at = 0; at < all.length; at += 4) this.startRow(at);
  }

  solve(): void {
    this.rehearse(IMPACT_PASSES);
    solveRows(this.all, this.values, this.motion.values, this.settings);
  }

  /** Call once the bodies have made the last substep's move. */
  finish(): void {
    if (this.impacts.length > 0) this.bounce();
    if (this.deep.length > 0) this.pushAllOut();
    if (this.values === this.packed) this.unpack();
  }

  /** Copies the rows into the order of solving, and notes in place of each one's bucket where it came from. */
  private pack(): Float64Array {
    const { entries, length } = this.all;
    const from = this.rows.values;
    const packed = (this.packed = withRoom(this.packed, (ROW_LENGTH * length) / 4));
    for (let at = 0, to = 0; at < length; at += 4, to += ROW_LENGTH) {
      const row = (entries[at | 3] = entries[at]);
      for (let i = 0; i < ROW_LENGTH; i++) packed[to | i] = from[row | i];
      entries[at] = to;
    }
    return packed;
  }

  private unpack(): void {
    const { entries, length } = this.all;
    const { packed } = this;
    const to = this.rows.values;
    for (let at = 0; at < length; at += 4) {
      for (let i = IMPULSE1; i <= SLIDE_TOTAL; i++) to[entries[at | 3] | i] = packed[entries[at] | i];
    }
  }

  private pushAllOut(): void {
    const { deep, all } = this;
    for (let at = 0; at < all.length; at += 4) if (all.entries[at | 1] === 0) deep.take(all, at);
    for (let pass = 0; pass < PUSH_OUT_PASSES; pass++) {
      for (let at = 0; at < deep.length; at += 4) this.pushOut(at, pass);
    }
  }

  /** Passes over the impacts that come before the one whose impulses are added to the totals. */
  private rehearse(passes: number): void {
    for (let pass = 0; pass < passes && this.impacts.length > 0; pass++) {
      solveRows(this.impacts, this.values, this.motion.values, this.settings);
      this.withdraw();
    }
  }

  /** Takes the impacts' impulses out of their totals, since another pass is about to revise them and add them again. */
  private withdraw(): void {
    const { entries, length } = this.impacts;
    const rows = this.values;
    for (let at = 0; at < length; at += 4) {
      const row = entries[at];
      rows[row | TOTAL] -= rows[row | IMPULSE1] + rows[row | IMPULSE2];
      rows[row | SLIDE_TOTAL] -= rows[row | SLIDE_IMPULSE];
    }
  }

  private measure({ entries }: Batch, at: number): void {
    const rows = this.values;
    const motion = this.motion.values;
    const row = entries[at];
    const a = entries[at | 1];
    const b = entries[at | 2];
    const moved =
      rows[row | NORMAL_X] * (motion[b | MOVE_X] - motion[a | MOVE_X]) +
      rows[row | NORMAL_Y] * (motion[b | MOVE_Y] - motion[a | MOVE_Y]);
    this.opened[0] = moved + (rows[row | ARM_B1] * motion[b | TURN] - rows[row | ARM_A1] * motion[a | TURN]);
    this.opened[1] = moved + (rows[row | ARM_B2] * motion[b | TURN] - rows[row | ARM_A2] * motion[a | TURN]);
  }

  private startRow(at: number): void {
    const { all, opened } = this;
    const { slop, springRate, drift, isWarm } = this.settings;
    const rows = this.values;
    const motion = this.motion.values;
    const row = all.entries[at];
    const a = all.entries[at | 1];
    const b = all.entries[at | 2];
    const gap1 = (rows[row | GAP1] = rows[row | TRUE_GAP1]);
    const gap2 = (rows[row | GAP2] = rows[row | TRUE_GAP2]);
    if (gap1 < 2 * drift - slop || gap2 < 2 * drift - slop) {
      // The spring may have only the overlap that its load accounts for. With more, it would throw the bodies apart.
      this.measure(all, at);
      const give = rows[row | SOFTNESS] / springRate;
      const excess1 = -(gap1 + opened[0]) - slop - give * rows[row | IMPULSE1];
      const excess2 = -(gap2 + opened[1]) - slop - give * rows[row | IMPULSE2];
      if (excess1 > 0) rows[row | GAP1] += excess1;
      if (excess2 > 0) rows[row | GAP2] += excess2;
      if (excess1 > 0 || excess2 > 0) this.deep.take(all, at);
    }
    if (rows[row | IMPACT1] + rows[row | IMPACT2] > 0) this.impacts.take(all, at);
    rows[row | TOTAL] = rows[row | SLIDE_TOTAL] = 0;
    if (!isWarm) rows[row | IMPULSE1] = rows[row | IMPULSE2] = rows[row | SLIDE_IMPULSE] = 0;

    const impulse1 = rows[row | IMPULSE1];
    const impulse2 = rows[row | IMPULSE2];
    const slide = rows[row | SLIDE_IMPULSE];
    const load = impulse1 + impulse2;
    if (load === 0 && slide === 0) return;
    const pushX = load * rows[row | NORMAL_X] - slide * rows[row | NORMAL_Y];
    const pushY = load * rows[row | NORMAL_Y] + slide * rows[row | NORMAL_X];
    const twistA = rows[row | ARM_A1] * impulse1 + rows[row | ARM_A2] * impulse2 + rows[row | SLIDE_ARM_A] * slide;
    const twistB = rows[row | ARM_B1] * impulse1 + rows[row | ARM_B2] * impulse2 + rows[row | SLIDE_ARM_B] * slide;
    const massA = motion[a | INVERSE_MASS];
    const massB = motion[b | INVERSE_MASS];
    motion[a | VELOCITY_X] -= massA * pushX;
    motion[a | VELOCITY_Y] -= massA * pushY;
    motion[a | SPIN] -= motion[a | INVERSE_INERTIA] * twistA;
    motion[b | VELOCITY_X] += massB * pushX;
    motion[b | VELOCITY_Y] += massB * pushY;
    motion[b | SPIN] += motion[b | INVERSE_INERTIA] * twistB;
  }

  /** More passes over the impacts that came about, which ask each point that hit for its speed of parting. */
  private bounce(): void {
    const { impacts, opened, settings } = this;
    const rows = this.values;
    const { length } = impacts;
    impacts.length = 0;
    for (let at = 0; at < length; at += 4) {
      const row = impacts.entries[at];
      this.measure(impacts, at);
      const gap = Math.min(rows[row | GAP1] + opened[0], rows[row | GAP2] + opened[1]);
      if (rows[row | TOTAL] === 0 && gap > 0.1 * settings.slop) continue;
      for (let i = 0; i < 2; i++) {
        const reach = Math.min(settings.slop + settings.substep * rows[(row | IMPACT1) + i], settings.margin);
        if (rows[(row | GAP1) + i] + opened[i] > reach) continue;
        // The overlap at which the spring would ask for that speed.
        const speed = rows[row | RESTITUTION] * rows[(row | IMPACT1) + i];
        rows[(row | GAP1) + i] = -speed / settings.springRate - opened[i];
      }
      impacts.take(impacts, at);
    }
    this.withdraw();
    this.rehearse(BOUNCE_PASSES);
    solveRows(impacts, rows, this.motion.values, settings);
    for (let at = 0; at < impacts.length; at += 4) {
      const row = impacts.entries[at];
      // A blow is no guess at the next step's impulses.
      rows[row | IMPULSE1] = rows[row | IMPULSE2] = rows[row | SLIDE_IMPULSE] = 0;
      rows[row | GAP1] = rows[row | TRUE_GAP1];
      rows[row | GAP2] = rows[row | TRUE_GAP2];
    }
  }

  /** Moves a row's bodies out of the overlap that its spring did not see, and leaves their velocities alone. */
  private pushOut(at: number, pass: number): void {
    const { deep, opened } = this;
    const { slop, springRate, pushOut } = this.settings;
    const rows = this.values;
    const motion = this.motion.values;
    const row = deep.entries[at];
    const a = deep.entries[at | 1];
    const b = deep.entries[at | 2];
    for (let turn = 0; turn < 2; turn++) {
      const i = (turn + pass) & 1;
      this.measure(deep, at);
      const excess = rows[(row | GAP1) + i] - rows[(row | TRUE_GAP1) + i];
      const allowed = slop + (rows[row | SOFTNESS] * rows[(row | IMPULSE1) + i]) / springRate;
      const depth = -(rows[(row | TRUE_GAP1) + i] + opened[i]) - allowed - Math.max(excess - pushOut, 0);
      if (!(depth > 0)) continue;
      const push = Math.min(depth, pushOut) / rows[row | (i === 0 ? RESPONSE11 : RESPONSE22)];
      motion[a | MOVE_X] -= motion[a | INVERSE_MASS] * push * rows[row | NORMAL_X];
      motion[a | MOVE_Y] -= motion[a | INVERSE_MASS] * push * rows[row | NORMAL_Y];
      motion[a | TURN] -= motion[a | INVERSE_INERTIA] * push * rows[(row | ARM_A1) + i];
      motion[b | MOVE_X] += motion[b | INVERSE_MASS] * push * rows[row | NORMAL_X];
      motion[b | MOVE_Y] += motion[b | INVERSE_MASS] * push * rows[row | NORMAL_Y];
      motion[b | TURN] += motion[b | INVERSE_INERTIA] * push * rows[(row | ARM_B1) + i];
    }
  }
}
