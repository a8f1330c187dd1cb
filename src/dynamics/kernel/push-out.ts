// Overlaps that no load explains are removed by moving the bodies (non-linear Gauss-Seidel). Speed would throw them.
import { type i32, max, min, type Struct } from '../../wide/kernel/dialect.js';
import { type List, push } from '../../wide/kernel/list.js';
import { applyBackstop } from './backstop.js';
import { addImpulse, gapNow, response } from './motion.js';
import type { ContactConstraint, Sim } from './records.js';
import { CONCAVE_SKIN, HUGE, PUSH_OUT_SPEED, SLOP } from './tolerances.js';
import { loosenWedge } from './wedges.js';

const PASSES = 4;

/** The constraints to push apart. The ground has the last word, so that nothing is pushed through it. */
export interface Overlaps extends Struct {
  deep: List<ContactConstraint>;
  ground: List<ContactConstraint>;
}

/** Sets a constraint's `gap`. If it has to be pushed apart, lists it, with how much may remain in its `overlap`, and marks its bodies. */
export function noteOverlap(sim: Sim, constraint: ContactConstraint, overlaps: Overlaps): void {
  const { a, b, manifold, unit } = constraint;
  const stride = PUSH_OUT_SPEED * unit * sim.duration;
  let allowed = SLOP * unit;
  let gap = HUGE;
  for (let i = 0; i < manifold.count; i++) gap = min(gap, gapNow(constraint, manifold.points[i]));
  constraint.gap = gap;
  if (gap < allowed && constraint.impulse > 0) {
    a.isPressed = true;
    b.isPressed = true;
  }
  if (constraint.isGrounded) {
    if (-gap > allowed) b.visitMark = sim.visitMark;
    constraint.overlap = max(allowed, constraint.overlap - stride);
    push(overlaps.ground, constraint);
    return;
  }
  for (let i = 0; i < manifold.count && -gap > allowed; i++) {
    const point = manifold.points[i];
    const ease = response(a, point.armA, manifold.normal) + response(b, point.armB, manifold.normal);
    allowed += sim.compliance * ease * constraint.forces[i];
  }
  // Friction would hold two concave bodies wedged for good, at any load.
  if (constraint.isConcave) allowed = min(allowed, 0.5 * CONCAVE_SKIN * unit);
  if (-gap <= allowed) return;
  // A longer push could leave the contacts that hold it off other things.
  constraint.overlap = max(allowed, -gap - min(stride, min(a.leeway, b.leeway)));
  push(overlaps.deep, constraint);
  a.visitMark = sim.visitMark;
  b.visitMark = sim.visitMark;
}

export function pushOut(sim: Sim, overlaps: Overlaps): void {
  const { ground } = overlaps;
  let kept = 0;
  for (const constraint of ground) {
    ground.items[kept] = constraint;
    if (constraint.b.visitMark === sim.visitMark) kept++;
  }
  ground.length = kept;
  for (const constraint of overlaps.deep) if (constraint.isConcave) loosenWedge(constraint);
  for (let pass = 0; pass < PASSES; pass++) {
    for (const constraint of overlaps.deep) pushApart(constraint, pass);
    for (const constraint of overlaps.ground) pushApart(constraint, pass);
  }
  // A body that was placed in a wall may have to be dug out through it.
  for (const constraint of ground)
    if (constraint.b.mayPierce && !constraint.b.isPlaced) applyBackstop(sim, constraint.b);
}

function pushApart(constraint: ContactConstraint, pass: i32): void {
  const { a, b, manifold } = constraint;
  const { normal, count } = manifold;
  for (let i = 0; i < count; i++) {
    const point = manifold.points[(pass & 1) === 0 ? i : count - 1 - i];
    const excess = -gapNow(constraint, point) - constraint.overlap;
    if (excess <= 0) continue;
    const amount = excess / (response(a, point.armA, normal) + response(b, point.armB, normal));
    addImpulse(a.move, a, point.armA, normal, -amount);
    addImpulse(b.move, b, point.armB, normal, amount);
  }
}
