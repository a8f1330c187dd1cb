// One concave body may be wedged in another, between two contacts that face each other. Pushed apart in turn, each of
// them would only undo the other's push, so they are solved together.
import { dot } from '#dimension/algebra.js';
import { local, min, reset } from '../../wide/kernel/dialect.js';
import { activeConstraint } from './graph.js';
import { addImpulse, addMotion, closing, gapNow, reachSquared } from './motion.js';
import type { ContactConstraint, ContactPoint, Motion } from './records.js';
import { CONCAVE_SKIN, HUGE } from './tolerances.js';

/** Contacts face each other below this cosine. */
const FACING = -0.9;

/** Moves the bodies of a deep contact between concave bodies out of any wedge that it is a side of. */
export function loosenWedge(constraint: ContactConstraint): void {
  const { a, b, manifold } = constraint;
  for (const piece of b.pieces) {
    for (const contact of piece.contacts) {
      const other = activeConstraint(contact);
      if (other !== null && other.a === a && other.b === b && dot(other.manifold.normal, manifold.normal) < FACING)
        pushBothApart(constraint, other);
    }
  }
}

function deepestPoint(constraint: ContactConstraint): ContactPoint {
  const { count, points } = constraint.manifold;
  let deepest = 0;
  let least = HUGE;
  for (let i = 0; i < count; i++) {
    const gap = gapNow(constraint, points[i]);
    deepest = gap < least ? i : deepest;
    least = min(least, gap);
  }
  return points[deepest];
}

/** How a push at a point moves the two bodies. */
function findMoves(outA: Motion, outB: Motion, constraint: ContactConstraint, point: ContactPoint): void {
  reset(outA);
  reset(outB);
  addImpulse(outA, constraint.a, point.armA, constraint.manifold.normal, -1);
  addImpulse(outB, constraint.b, point.armB, constraint.manifold.normal, 1);
}

function pushBothApart(first: ContactConstraint, second: ContactConstraint): void {
  const { a, b, unit } = first;
  const firstPoint = deepestPoint(first);
  const secondPoint = deepestPoint(second);
  const firstExcess = -gapNow(first, firstPoint) - 0.5 * CONCAVE_SKIN * unit;
  const secondExcess = -gapNow(second, secondPoint) - 0.5 * CONCAVE_SKIN * unit;
  if (firstExcess + secondExcess <= 0) return;
  const moveA = local<Motion>();
  const moveB = local<Motion>();
  const otherA = local<Motion>();
  const otherB = local<Motion>();
  findMoves(moveA, moveB, first, firstPoint);
  findMoves(otherA, otherB, second, secondPoint);
  const firstEase = -closing(moveA, moveB, firstPoint, first.manifold.normal);
  const secondEase = -closing(otherA, otherB, secondPoint, second.manifold.normal);
  const coupling = -closing(moveA, moveB, secondPoint, second.manifold.normal);
  const determinant = (1 + 1e-6) * firstEase * secondEase - coupling * coupling;
  const firstPush = (secondEase * firstExcess - coupling * secondExcess) / determinant;
  const secondPush = (firstEase * secondExcess - coupling * firstExcess) / determinant;
  if (firstPush <= 0 || secondPush <= 0) return;
  addMotion(moveA, moveA, otherA, secondPush / firstPush);
  addMotion(moveB, moveB, otherB, secondPush / firstPush);
  // A longer move could leave the contacts that hold them off other things.
  const reach = Math.sqrt(reachSquared(moveA, a.lever) + reachSquared(moveB, b.lever));
  const push = min(firstPush, min(a.leeway, b.leeway) / reach);
  addMotion(a.move, a.move, moveA, push);
  addMotion(b.move, b.move, moveB, push);
}
