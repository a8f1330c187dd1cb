// A contact as the solver's inner loop sees it, in the plane: two points along one normal, friction, and rolling.
import type { BodySim, ContactConstraint, Motion } from '../../dynamics/kernel/records.js';
import { rollingLever, surfaceVelocity } from '../../dynamics/kernel/surfaces.js';
import { SPRING_SPEED } from '../../dynamics/kernel/tolerances.js';
import { local, type Ref, type WideStruct } from '../../wide/kernel/dialect.js';
import type { Vector } from './algebra.js';

export interface ContactRow extends WideStruct {
  a: Ref<BodySim>;
  b: Ref<BodySim>;
  // What is handed back to the constraint comes first, in few cache lines.
  impulse1: number;
  impulse2: number;
  slideImpulse: number;
  rollingImpulse: number;
  /** Of all substeps since the row was written. */
  total: number;
  slideTotal: number;
  // The Jacobians: the normal, and the lever of a push along it at each point about each body's centre.
  normalX: number;
  normalY: number;
  leverA1: number;
  leverA2: number;
  leverB1: number;
  leverB2: number;
  gap1: number;
  gap2: number;
  /** The speed at which a point gives way under an impulse of 1. */
  softness: number;
  /** The most speed of parting that the spring asks for. */
  springSpeed: number;
  /** The first row of the inverse of the two points' response matrix. */
  blockMass1: number;
  blockMass2: number;
  /** That matrix's entry off the diagonal, and the inverses of those on it. A missing point has no mass. */
  coupling: number;
  mass1: number;
  mass2: number;
  // Both points lie on one line, so they share one row for friction. Its direction is the normal turned a quarter.
  slideLeverA: number;
  slideLeverB: number;
  slideMass: number;
  surfaceSpeed: number;
  friction: number;
  rollingLever: number;
}

/** Its impulses start as the constraint's forces over `warmTime`. */
export function writeRow(row: ContactRow, constraint: ContactConstraint, leak: number, warmTime: number): void {
  const { a, b, manifold, forces } = constraint;
  const { x, y } = manifold.normal;
  const hasTwo = manifold.count === 2;
  const first = manifold.points[0];
  const second = manifold.points[manifold.count - 1];
  const leverA1 = first.armA.x * y - first.armA.y * x;
  const leverA2 = second.armA.x * y - second.armA.y * x;
  const leverB1 = first.armB.x * y - first.armB.y * x;
  const leverB2 = second.armB.x * y - second.armB.y * x;
  row.normalX = x;
  row.normalY = y;
  row.leverA1 = leverA1;
  row.leverA2 = leverA2;
  row.leverB1 = leverB1;
  row.leverB2 = leverB2;
  row.gap1 = first.gap;
  row.gap2 = second.gap;

  const linear = a.inverseMass + b.inverseMass;
  const inertiaA = a.inverseInertia.zz;
  const inertiaB = b.inverseInertia.zz;
  const own1 = linear + inertiaA * leverA1 * leverA1 + inertiaB * leverB1 * leverB1;
  const own2 = linear + inertiaA * leverA2 * leverA2 + inertiaB * leverB2 * leverB2;
  const softness = 0.5 * (own1 + own2) * leak;
  const coupling = hasTwo ? linear + inertiaA * leverA1 * leverA2 + inertiaB * leverB1 * leverB2 : 0;
  const scale = 1 / ((own1 + softness) * (own2 + softness) - coupling * coupling);
  row.softness = softness;
  row.springSpeed = SPRING_SPEED * constraint.unit;
  row.blockMass1 = scale * (own2 + softness);
  row.blockMass2 = -scale * coupling;
  row.coupling = coupling;
  row.mass1 = 1 / (own1 + softness);
  row.mass2 = hasTwo ? 1 / (own2 + softness) : 0;
  row.impulse1 = warmTime * forces[0];
  row.impulse2 = hasTwo ? warmTime * forces[1] : 0;

  const deepest = second.gap < first.gap ? second : first;
  const slideLeverA = deepest.armA.x * x + deepest.armA.y * y;
  const slideLeverB = deepest.armB.x * x + deepest.armB.y * y;
  const surface = local<Vector>();
  surfaceVelocity(surface, constraint);
  row.slideLeverA = slideLeverA;
  row.slideLeverB = slideLeverB;
  row.slideMass = 1 / (linear + inertiaA * slideLeverA * slideLeverA + inertiaB * slideLeverB * slideLeverB);
  row.surfaceSpeed = x * surface.y - y * surface.x;
  row.friction = constraint.friction;
  row.slideImpulse = warmTime * (x * constraint.frictionForce.y - y * constraint.frictionForce.x);
  row.total = 0;
  row.slideTotal = 0;
  row.rollingLever = inertiaA + inertiaB > 0 ? rollingLever(constraint, deepest) : 0;
  row.rollingImpulse = row.rollingLever > 0 ? warmTime * constraint.frictionTorque.z : 0;
}

/** Adds to `outA` and `outB` what `factor` times a row's impulses do to its bodies. */
export function applyRow(outA: Motion, outB: Motion, row: ContactRow, factor: number): void {
  const { a, b, normalX, normalY, impulse1, impulse2, slideImpulse, rollingImpulse } = row;
  const pushX = factor * ((impulse1 + impulse2) * normalX - slideImpulse * normalY);
  const pushY = factor * ((impulse1 + impulse2) * normalY + slideImpulse * normalX);
  const torqueA = row.leverA1 * impulse1 + row.leverA2 * impulse2 + row.slideLeverA * slideImpulse + rollingImpulse;
  const torqueB = row.leverB1 * impulse1 + row.leverB2 * impulse2 + row.slideLeverB * slideImpulse + rollingImpulse;
  outA.linear.x -= a.inverseMass * pushX;
  outA.linear.y -= a.inverseMass * pushY;
  outA.angular.z -= factor * a.inverseInertia.zz * torqueA;
  outB.linear.x += b.inverseMass * pushX;
  outB.linear.y += b.inverseMass * pushY;
  outB.angular.z += factor * b.inverseInertia.zz * torqueB;
}

/** Sets each of a constraint's forces to `rate` times the row's impulse plus `kept` times itself, and adds the totals. */
export function readRow(row: ContactRow, constraint: ContactConstraint, rate: number, kept: number): void {
  const { forces, frictionForce, frictionImpulse, frictionTorque } = constraint;
  const { normalX, normalY } = row;
  forces[0] = rate * row.impulse1 + kept * forces[0];
  forces[1] = rate * row.impulse2 + kept * forces[1];
  frictionForce.x = kept * frictionForce.x - rate * row.slideImpulse * normalY;
  frictionForce.y = kept * frictionForce.y + rate * row.slideImpulse * normalX;
  frictionTorque.z = kept * frictionTorque.z + rate * row.rollingImpulse;
  constraint.impulse += row.total;
  frictionImpulse.x -= row.slideTotal * normalY;
  frictionImpulse.y += row.slideTotal * normalX;
}
