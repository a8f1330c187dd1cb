// A contact knows only the body that it touches. A light wheel or foot would sink under all that is joined to it, and
// then spring back. So an assembly's contacts with what is not dynamic are also solved together with its joints.
import { NEVER, ROW } from '../contact/rows.js';
import { MOTION } from '../motion.js';
import type { Settings } from '../settings.js';
import type { Equations } from './equations.js';
import { Rule } from './rule.js';

const { VELOCITY_X, VELOCITY_Y, SPIN, INVERSE_MASS, MOVE_X, MOVE_Y, TURN, INVERSE_INERTIA } = MOTION;
const { NORMAL_X, NORMAL_Y, ARM_A1, ARM_B1, SLIDE_ARM_A, SLIDE_ARM_B, GAP1, SOFTNESS, FRICTION } = ROW;
const { IMPULSE1, IMPULSE2, SLIDE_IMPULSE, TOTAL, SLIDE_TOTAL } = ROW;

/** The weight of the ground where it is meant to be rigid, for each unit of the assembly's mass. */
const FIRMNESS = 1000;
/** A limit on friction is good enough if it is within this share of what the load calls for. */
const GRIP_TOLERANCE = 0.2;

/** A contact's row as three rules. Their impulses are corrections to those of the row, which have been applied. */
class Support {
  /** Its two points, and then friction. */
  readonly rules = [new Rule(), new Rule(), new Rule()];
  row = 0;
  /** Where the two bodies' motion starts. */
  a = 0;
  b = 0;
}

export class Supports {
  private readonly supports: Support[] = [];
  private count = 0;
  private rows: Float64Array = new Float64Array(0);
  private motion: Float64Array = new Float64Array(0);
  private readonly jointRuleCount: number;

  constructor(
    private readonly equations: Equations,
    private readonly bulk: { mass: number },
  ) {
    this.jointRuleCount = equations.ruleCount;
  }

  /** Starts a step with none. */
  clear(rows: Float64Array, motion: Float64Array): void {
    this.rows = rows;
    this.motion = motion;
    this.count = 0;
    this.equations.ruleCount = this.jointRuleCount;
  }

  /** Takes a row of a batch, whose second body has these unknowns. */
  add(entries: Int32Array, at: number, unknown: number): void {
    const { supports, equations, rows } = this;
    if (this.count === supports.length) {
      supports.push(new Support());
      equations.rules.push(...supports[this.count].rules);
    }
    const support = supports[this.count++];
    const row = (support.row = entries[at]);
    support.a = entries[at | 1];
    support.b = entries[at | 2];
    equations.ruleCount += 3;
    for (let i = 0; i < 3; i++) {
      const rule = support.rules[i];
      rule.a = equations.end;
      rule.b = unknown;
      rule.x = i < 2 ? rows[row | NORMAL_X] : -rows[row | NORMAL_Y];
      rule.y = i < 2 ? rows[row | NORMAL_Y] : rows[row | NORMAL_X];
      rule.armA = rows[i < 2 ? (row | ARM_A1) + i : row | SLIDE_ARM_A];
      rule.armB = rows[i < 2 ? (row | ARM_B1) + i : row | SLIDE_ARM_B];
    }
  }

  /** Readies the rules for a change of velocities. They ask for just what the contacts' own pass does. */
  measure({ substep, springRate }: Settings): void {
    const { rows, motion } = this;
    for (let n = 0; n < this.count; n++) {
      const support = this.supports[n];
      const { rules, row, a, b } = support;
      const x = motion[b | VELOCITY_X] - motion[a | VELOCITY_X];
      const y = motion[b | VELOCITY_Y] - motion[a | VELOCITY_Y];
      this.measureGaps(support);
      for (let i = 0; i < 3; i++) {
        const rule = rules[i];
        rule.impulse = 0;
        rule.miss = rule.x * x + rule.y * y + (rule.armB * motion[b | SPIN] - rule.armA * motion[a | SPIN]);
        if (i === 2) break;
        const gap = rule.error;
        const load = rows[(row | IMPULSE1) + i];
        rule.miss += (gap > 0 ? gap / substep : springRate * gap) + rows[row | SOFTNESS] * load;
        rule.weight = gap < 0.5 * NEVER ? 1 / rows[row | SOFTNESS] : 0;
        rule.least = -load;
      }
      this.limitFriction(support);
    }
  }

  /** Renews the limits on friction that the loads just found have left behind. False if there are none. */
  regrip(): boolean {
    const { rows } = this;
    let isChanged = false;
    for (let n = 0; n < this.count; n++) {
      const support = this.supports[n];
      const { rules, row } = support;
      const load = rows[row | IMPULSE1] + rules[0].impulse + (rows[row | IMPULSE2] + rules[1].impulse);
      const grip = rows[row | FRICTION] * load;
      const limit = 0.5 * (rules[2].most - rules[2].least);
      const isHolding = rules[2].isFree && Math.abs(rows[row | SLIDE_IMPULSE] + rules[2].impulse) <= grip;
      if (isHolding || Math.abs(grip - limit) <= GRIP_TOLERANCE * limit) continue;
      this.limitFriction(support);
      isChanged = true;
    }
    return isChanged;
  }

  /** Hands the corrections to the rows, and moves their effect from the joints' account to the contacts'. */
  commit(): void {
    const { rows, motion } = this;
    const { changes } = this.equations;
    for (let n = 0; n < this.count; n++) {
      const support = this.supports[n];
      const { rules, row, b } = support;
      this.limitFriction(support);
      for (let i = 0; i < 3; i++) {
        const rule = rules[i];
        const impulse = (rule.impulse = Math.max(rule.least, Math.min(rule.impulse, rule.most)));
        const x = motion[b | INVERSE_MASS] * impulse * rule.x;
        const y = motion[b | INVERSE_MASS] * impulse * rule.y;
        const spin = motion[b | INVERSE_INERTIA] * impulse * rule.armB;
        rows[(row | IMPULSE1) + i] += impulse;
        motion[b | VELOCITY_X] += x;
        motion[b | VELOCITY_Y] += y;
        motion[b | SPIN] += spin;
        changes[rule.b] -= x;
        changes[rule.b + 1] -= y;
        changes[rule.b + 2] -= spin;
      }
    }
  }

  /** Adds the corrections to the totals that contacts report. */
  addToTotals(): void {
    const { rows } = this;
    for (let n = 0; n < this.count; n++) {
      const { rules, row } = this.supports[n];
      rows[row | TOTAL] += rules[0].impulse + rules[1].impulse;
      rows[row | SLIDE_TOTAL] += rules[2].impulse;
    }
  }

  /** Readies the rules for a change of poses, which may take no body deeper into the ground. */
  measureErrors(): void {
    for (let n = 0; n < this.count; n++) {
      const support = this.supports[n];
      this.measureGaps(support);
      for (let i = 0; i < 3; i++) {
        const rule = support.rules[i];
        rule.weight = i < 2 && rule.error < 0.5 * NEVER ? FIRMNESS * this.bulk.mass : 0;
        rule.miss = Math.max(rule.error, 0);
        rule.least = rule.impulse = 0;
      }
    }
  }

  private measureGaps({ rules, row, a, b }: Support): void {
    const { rows, motion } = this;
    const moved =
      rules[0].x * (motion[b | MOVE_X] - motion[a | MOVE_X]) + rules[0].y * (motion[b | MOVE_Y] - motion[a | MOVE_Y]);
    for (let i = 0; i < 2; i++) {
      const rule = rules[i];
      rule.error = rows[(row | GAP1) + i] + moved + (rule.armB * motion[b | TURN] - rule.armA * motion[a | TURN]);
    }
  }

  private limitFriction({ rules, row }: Support): void {
    const { rows } = this;
    const friction = rules[2];
    const load = rows[row | IMPULSE1] + rules[0].impulse + (rows[row | IMPULSE2] + rules[1].impulse);
    const grip = rows[row | FRICTION] * load;
    friction.weight = FIRMNESS * this.bulk.mass;
    friction.least = -grip - rows[row | SLIDE_IMPULSE];
    friction.most = grip - rows[row | SLIDE_IMPULSE];
  }
}
