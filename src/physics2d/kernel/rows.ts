// A contact as the solver's inner loop sees it, in the plane: two points along one normal, friction, and rolling.
import type { BodySim, ContactConstraint, Motion } from '../../dynamics/kernel/records.js';
import { rollingLever, surfaceVelocity } from '../../dynamics/kernel/surfaces.js';
import { SPRING_SPEED } from '../../dynamics/kernel/tolerances.js';
import { anyLane, local, max, min, type Ref, type WideStruct } from '../../wide/kernel/dialect.js';
import type { Vector } from './algebra.js';

export interface ContactRow extends WideStruct {
  a: Ref<BodySim>;
  b: Ref<BodySim>;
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
  impulse1: number;
  impulse2: number;
  // Both points lie on one line, so they share one row for friction. Its direction is the normal turned a quarter.
  slideLeverA: number;
  slideLeverB: number;
  slideMass: number;
  surfaceSpeed: number;
  friction: number;
  slideImpulse: number;
  /** Of all substeps since the row was written. */
  total: number;
  slideTotal: number;
  rollingLever: number;
  rollingImpulse: number;
}

/** Makes a row do nothing. */
export function clearRow(row: ContactRow): void {
  row.normalX = 0;
  row.normalY = 0;
  row.leverA1 = 0;
  row.leverA2 = 0;
  row.leverB1 = 0;
  row.leverB2 = 0;
  row.gap1 = 0;
  row.gap2 = 0;
  row.softness = 0;
  row.springSpeed = 0;
  row.blockMass1 = 0;
  row.blockMass2 = 0;
  row.coupling = 0;
  row.mass1 = 0;
  row.mass2 = 0;
  row.impulse1 = 0;
  row.impulse2 = 0;
  row.slideLeverA = 0;
  row.slideLeverB = 0;
  row.slideMass = 0;
  row.surfaceSpeed = 0;
  row.friction = 0;
  row.slideImpulse = 0;
  row.total = 0;
  row.slideTotal = 0;
  row.rollingLever = 0;
  row.rollingImpulse = 0;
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

/**
 * Corrects a row's impulses once: both points together, so that a crate cannot rock, and then friction.
 * `isFirst` is 1 in a substep's first pass and 0 in a later one.
 */
export function solveRow(row: ContactRow, inverseSubstep: number, springRate: number, isFirst: number): void {
  const { a, b, normalX, normalY, leverA1, leverA2, leverB1, leverB2, impulse1, impulse2, slideImpulse } = row;
  const moved = normalX * (b.move.linear.x - a.move.linear.x) + normalY * (b.move.linear.y - a.move.linear.y);
  const turnA = a.move.angular.z;
  const turnB = b.move.angular.z;
  const gap1 = row.gap1 + moved + (leverB1 * turnB - leverA1 * turnA);
  const gap2 = row.gap2 + moved + (leverB2 * turnB - leverA2 * turnA);
  // A gap may close within the substep, and an overlap opens at the spring's rate.
  const allowed1 = max(max(gap1 * inverseSubstep, gap1 * springRate) + row.softness * impulse1, -row.springSpeed);
  const allowed2 = max(max(gap2 * inverseSubstep, gap2 * springRate) + row.softness * impulse2, -row.springSpeed);

  const velocityAX = a.velocity.linear.x;
  const velocityAY = a.velocity.linear.y;
  const velocityBX = b.velocity.linear.x;
  const velocityBY = b.velocity.linear.y;
  let spinA = a.velocity.angular.z;
  let spinB = b.velocity.angular.z;
  const parting = normalX * (velocityBX - velocityAX) + normalY * (velocityBY - velocityAY);
  const spare1 = allowed1 + parting + (leverB1 * spinB - leverA1 * spinA);
  const spare2 = allowed2 + parting + (leverB2 * spinB - leverA2 * spinA);

  // Clamping the first point's share of the joint answer, and then solving each point alone, meets every case of the
  // two-by-two complementarity problem without a branch.
  const guess = max(-(row.blockMass1 * spare1 + row.blockMass2 * spare2), -impulse1);
  const change2 = max(-(spare2 + row.coupling * guess) * row.mass2, -impulse2);
  const change1 = max(-(spare1 + row.coupling * change2) * row.mass1, -impulse1);
  const change = change1 + change2;
  const load = impulse1 + impulse2 + change;
  const inertiaA = a.inverseInertia.zz;
  const inertiaB = b.inverseInertia.zz;
  row.impulse1 = impulse1 + change1;
  row.impulse2 = impulse2 + change2;
  row.total += isFirst * (impulse1 + impulse2) + change;
  spinA -= inertiaA * (leverA1 * change1 + leverA2 * change2);
  spinB += inertiaB * (leverB1 * change1 + leverB2 * change2);

  if (anyLane(row.rollingLever > 0)) {
    const most = row.rollingLever * load;
    const rolling = min(max(row.rollingImpulse - (spinB - spinA) / max(inertiaA + inertiaB, 1e-200), -most), most);
    spinA -= inertiaA * (rolling - row.rollingImpulse);
    spinB += inertiaB * (rolling - row.rollingImpulse);
    row.rollingImpulse = rolling;
  }

  const sliding = normalX * (velocityBY - velocityAY) - normalY * (velocityBX - velocityAX) + row.surfaceSpeed;
  const slip = sliding + (row.slideLeverB * spinB - row.slideLeverA * spinA);
  const grip = row.friction * load;
  const slide = min(max(slideImpulse - row.slideMass * slip, -grip), grip);
  const slideChange = slide - slideImpulse;
  row.slideImpulse = slide;
  row.slideTotal += isFirst * slideImpulse + slideChange;

  const pushX = change * normalX - slideChange * normalY;
  const pushY = change * normalY + slideChange * normalX;
  const massA = a.inverseMass;
  const massB = b.inverseMass;
  a.velocity.linear.x = velocityAX - massA * pushX;
  a.velocity.linear.y = velocityAY - massA * pushY;
  a.velocity.angular.z = spinA - inertiaA * row.slideLeverA * slideChange;
  b.velocity.linear.x = velocityBX + massB * pushX;
  b.velocity.linear.y = velocityBY + massB * pushY;
  b.velocity.angular.z = spinB + inertiaB * row.slideLeverB * slideChange;
}
