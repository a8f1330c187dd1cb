// For a net too wide to solve at once: its rules are corrected one by one, from the impulses of the last substep.
import type { Equations } from './equations.js';
import { BROKEN_SHARE } from './link.js';
import type { Rule } from './rule.js';

/** A rule may weigh this many times what it moves on its own. Any stiffer, and the net would never come to rest. */
const MOST_WEIGHT = 5;

/** The impulse that `push` applies. A double passed as an argument would be boxed. */
const step = { impulse: NaN };

export function relax(equations: Equations): void {
  const { rules, masses, pushes, changes } = equations;
  for (let i = 0; i < changes.length; i++) changes[i] = pushes[i] / masses[i];
  for (let i = 0; i < rules.length; i++) {
    const rule = rules[i];
    if (rule.weight === 0) rule.impulse = 0;
    step.impulse = rule.impulse;
    if (step.impulse !== 0) push(equations, rule);
  }
  for (let i = 0; i < rules.length; i++) correct(equations, rules[i]);
  for (let i = rules.length - 1; i >= 0; i--) correct(equations, rules[i]);
}

function correct(equations: Equations, rule: Rule): void {
  if (rule.weight === 0) return;
  const { masses, changes } = equations;
  const { a, b, x, y, armA, armB } = rule;
  const turning = (armA * armA) / masses[a + 2] + (armB * armB) / masses[b + 2];
  const response = (x * x + y * y) * (1 / masses[a] + 1 / masses[b]) + turning;
  const give = Math.max(1 / rule.weight, response / MOST_WEIGHT);
  const moved = x * (changes[b] - changes[a]) + y * (changes[b + 1] - changes[a + 1]);
  let miss = rule.miss + moved + armB * changes[b + 2] - armA * changes[a + 2];
  if (rule.isBroken()) {
    // Being soft, it needs the error that its load accounts for, or it would creep apart.
    const unseen = (rule.bias * (Math.abs(rule.error) / rule.tolerance - 1)) / BROKEN_SHARE;
    const load = give * Math.abs(rule.impulse);
    miss += Math.max(-load, Math.min(unseen, load));
  }
  const impulse = Math.max(rule.least, Math.min((response * rule.impulse - miss) / (response + give), rule.most));
  step.impulse = impulse - rule.impulse;
  rule.impulse = impulse;
  push(equations, rule);
}

function push({ masses, changes }: Equations, { a, b, x, y, armA, armB }: Rule): void {
  const { impulse } = step;
  const shareA = impulse / masses[a];
  const shareB = impulse / masses[b];
  changes[a] -= shareA * x;
  changes[a + 1] -= shareA * y;
  changes[a + 2] -= (impulse * armA) / masses[a + 2];
  changes[b] += shareB * x;
  changes[b + 1] += shareB * y;
  changes[b + 2] += (impulse * armB) / masses[b + 2];
}
