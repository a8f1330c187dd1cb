import type { MAX_POINTS } from '#dimension/algebra.js';
import { local, max, min, type Run, type Struct } from '../../wide/kernel/dialect.js';
import type { ContactConstraint, Manifold } from './records.js';
import { HUGE } from './tolerances.js';

export function nearestGap(manifold: Manifold): number {
  let gap = HUGE;
  for (let i = 0; i < manifold.count; i++) gap = min(gap, manifold.points[i].gap);
  return gap;
}

interface Inheritance extends Struct {
  inherited: Run<number, typeof MAX_POINTS>;
}

/** Warm starting: points keep their forces by id, and new points that touch share the forces of those that are gone. */
export function inheritForces(constraint: ContactConstraint, manifold: Manifold, slop: number): void {
  const { forces } = constraint;
  const old = constraint.manifold;
  const oldCount = constraint.isActive ? old.count : 0;
  const { inherited } = local<Inheritance>();
  let left: number = 0;
  let heirs = 0;
  for (let j = 0; j < oldCount; j++) left += forces[j];
  for (let i = 0; i < manifold.count; i++) {
    const point = manifold.points[i];
    let j = 0;
    while (j < oldCount && old.points[j].id !== point.id) j++;
    inherited[i] = j < oldCount ? forces[j] : point.gap < slop ? -1 : 0;
    if (j < oldCount) left -= forces[j];
    else if (point.gap < slop) heirs++;
  }
  for (let i = 0; i < manifold.count; i++) forces[i] = inherited[i] < 0 ? max(left, 0) / heirs : inherited[i];
}
