// Every candidate axis of a convex pair, with both shadows on it. Made to be read, not to be quick.
import { shorterWay } from '../../core/ledger.js';
import type { LedgerRowOf } from '../../core/results.js';
import { ROUNDOFF } from '../../core/tolerances.js';
import type { Pose } from '../math/pose.js';
import type { Convex } from '../shapes/convex.js';
import { copy, cross, dot, fill, negate, Scratch, type Vector } from '../math/vector.js';
import { candidateAxes } from './axes.js';
import type { ConvexContext } from './context.js';
import { signedDistance } from './pair.js';

export type LedgerRow = LedgerRowOf<Vector>;

/** The square of the sine below which the nearest features' axis is one that has been listed. */
const SAME_AXIS = 256 * ROUNDOFF * ROUNDOFF;

function shadow(convex: Convex, pose: Pose, axis: Vector): [number, number] {
  const point = new Scratch();
  const end = (sign: number): number => {
    convex.farthest(pose.unrotate(sign > 0 ? copy(point, axis) : negate(point, axis)));
    return dot(pose.rotate(point), axis) + sign * convex.radius + dot(pose, axis) + 0;
  };
  return [end(-1), end(1)];
}

export function ledgerRows(a: Convex, poseA: Pose, b: Convex, poseB: Pose, context: ConvexContext): LedgerRow[] {
  const { difference, penetration, vector: point } = context;
  const row = (label: string, direction: Vector): LedgerRow =>
    shorterWay([direction, negate(new Scratch(), direction)], (axis) => {
      return { label, axis: fill(undefined, axis), a: shadow(a, poseA, axis), b: shadow(b, poseB, axis) };
    });
  const rows = candidateAxes(a, poseA, b, poseB, difference).map(({ label, direction }) => row(label, direction));
  // Faces and edges are enough if their difference is a polyhedron with a volume.
  if (!a.isSmooth && !b.isSmooth && !(a.isThin && b.isThin)) return rows;
  signedDistance(a, poseA, b, poseB, context, penetration);
  const nearest = copy(new Scratch(), penetration);
  const isRepeat = rows.some(({ axis }) => dot(cross(point, Object.assign(point, axis), nearest), point) <= SAME_AXIS);
  return isRepeat ? rows : [...rows, row('nearest', nearest)];
}
