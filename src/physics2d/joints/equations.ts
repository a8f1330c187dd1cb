import type { Rule } from './rule.js';
import type { Skyline } from './skyline.js';

/** Guesses at which rules are at their bounds. The first is the last substep's answer, and is nearly always right. */
const MOST_GUESSES = 8;

/** Finds the change in some bodies' velocities that meets their rules. Each body has three unknowns: x, y and spin. */
export class Equations {
  /** The mass or inertia of each unknown. The last three are infinite, and stand for all that is not dynamic. */
  readonly masses: Float64Array;
  /** Impulses that act whatever the rules do. */
  readonly pushes: Float64Array;
  readonly changes: Float64Array;
  /** The first unknown that stands for no body. */
  readonly end: number;
  /** How many of `rules` are in force. */
  ruleCount: number;

  /** With no matrix, the rules can only be relaxed. */
  constructor(
    bodyCount: number,
    readonly rules: Rule[],
    readonly matrix: Skyline | null,
  ) {
    this.ruleCount = rules.length;
    this.end = 3 * bodyCount;
    this.masses = new Float64Array(this.end + 3).fill(Infinity);
    this.pushes = new Float64Array(this.end + 3);
    this.changes = new Float64Array(this.end + 3);
  }

  /** Meets all rules at once, so that no ratio of masses or length of chain matters. */
  solve(matrix: Skyline): void {
    const { rules } = this;
    for (let i = 0; i < this.ruleCount; i++) {
      const rule = rules[i];
      rule.impulse = rule.weight > 0 ? Math.max(rule.least, Math.min(rule.impulse, rule.most)) : 0;
      rule.isFree = rule.weight > 0 && rule.least < rule.impulse && rule.impulse < rule.most;
    }
    let guesses = 0;
    do this.solveFree(matrix);
    while (this.revise(++guesses >= MOST_GUESSES));
  }

  /** Meets the rules that are free, while the others keep their impulses. */
  private solveFree(matrix: Skyline): void {
    const { rules, changes, pushes, end } = this;
    matrix.values.fill(0);
    changes.set(pushes);
    for (let i = 0; i < this.ruleCount; i++) {
      const rule = rules[i];
      if (!rule.isFree && rule.impulse === 0) continue;
      const { a, b, x, y } = rule;
      const impulse = rule.isFree ? -rule.weight * rule.miss : rule.impulse;
      changes[a] -= impulse * x;
      changes[a + 1] -= impulse * y;
      changes[a + 2] -= impulse * rule.armA;
      changes[b] += impulse * x;
      changes[b + 1] += impulse * y;
      changes[b + 2] += impulse * rule.armB;
      if (!rule.isFree) continue;
      if (a < end) addOwn(matrix, rule, a);
      if (b < end) addOwn(matrix, rule, b);
      if (a < end && b < end) addShared(matrix, rule);
    }
    changes[end] = changes[end + 1] = changes[end + 2] = 0;
    matrix.factor(this.masses);
    matrix.solve(changes);
  }

  /**
   * Reads the impulses off the solution. True if any rule has reached a bound or left one. Guesses can go round in
   * circles, so when closing each rule may change only the way that throws nothing: a stop lets go, and a brake holds.
   */
  private revise(isClosing: boolean): boolean {
    const { rules, changes } = this;
    let isRevised = false;
    for (let i = 0; i < this.ruleCount; i++) {
      const rule = rules[i];
      if (rule.weight === 0) continue;
      const { a, b, least, most } = rule;
      const moved = rule.x * (changes[b] - changes[a]) + rule.y * (changes[b + 1] - changes[a + 1]);
      const wanted = -rule.weight * (rule.miss + moved + rule.armB * changes[b + 2] - rule.armA * changes[a + 2]);
      const impulse = Math.max(least, Math.min(wanted, most));
      // One that went straight from bound to bound would go back and forth for ever.
      const isFree = rule.isFree ? impulse === wanted : impulse !== rule.impulse;
      const isBarred = isClosing && isFree !== most - least < Infinity;
      if (rule.isFree || !isBarred) rule.impulse = impulse;
      if (isFree === rule.isFree || isBarred) continue;
      rule.isFree = isFree;
      isRevised = true;
    }
    return isRevised;
  }
}

function addOwn({ values, starts }: Skyline, rule: Rule, at: number): void {
  const { x, y, weight } = rule;
  const arm = at === rule.a ? rule.armA : rule.armB;
  const second = starts[at + 1] + at;
  const third = starts[at + 2] + at;
  values[starts[at] + at] += weight * x * x;
  values[second] += weight * y * x;
  values[second + 1] += weight * y * y;
  values[third] += weight * arm * x;
  values[third + 1] += weight * arm * y;
  values[third + 2] += weight * arm * arm;
}

function addShared({ values, starts }: Skyline, rule: Rule): void {
  const { a, b, x, y, weight } = rule;
  const rowArm = a > b ? rule.armA : rule.armB;
  const columnArm = a > b ? rule.armB : rule.armA;
  for (let i = 0; i < 3; i++) {
    const at = starts[Math.max(a, b) + i] + Math.min(a, b);
    const scale = weight * (i === 0 ? x : i === 1 ? y : rowArm);
    values[at] -= scale * x;
    values[at + 1] -= scale * y;
    values[at + 2] -= scale * columnArm;
  }
}
