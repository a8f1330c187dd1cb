// The loop in which a step spends most of its time. It runs in lanes.
import { anyLane, max, min } from '../../wide/kernel/dialect.js';
import type { ContactRow } from './rows.js';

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
