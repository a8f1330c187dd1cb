// Every candidate axis of a convex pair, with both shadows on it. Made to be read, not to be quick.
import { shorterWay } from '../../core/ledger.js';
import type { LedgerRowOf } from '../../core/results.js';
import { comparePoints, crossSign, samePoint } from '../../core/planar.js';
import { ROUNDOFF } from '../../core/tolerances.js';
import { sinCos } from '../../core/trig.js';
import type { Pose } from '../math/pose.js';
import { mapPoints } from '../shapes/affine.js';
import { type Convex, CURVED, SEGMENT } from '../shapes/convex.js';
import { toSupportPoint } from '../shapes/support.js';
import { normalize, Scratch, type Vector } from '../math/vector.js';
import type { ConvexContext } from './context.js';
import { signedDistance } from './pair.js';

export type LedgerRow = LedgerRowOf<Vector>;

/** An edge by its ends' indices in some array of points, and its number in its outline. */
interface Edge {
  from: number;
  to: number;
  number: number;
}

/** The edges that are not exactly parallel to an earlier one. */
function distinct(points: Float64Array, edges: Edge[]): Edge[] {
  const compare = (e: Edge, f: Edge): number =>
    crossSign(points, f.from, f.to, e.from, e.to) *
    comparePoints(points, e.from, e.to) *
    comparePoints(points, f.from, f.to);
  const sorted = edges.filter(({ from, to }) => !samePoint(points, from, to)).sort(compare);
  const kept = new Set(sorted.filter((edge, i) => i === 0 || compare(sorted[i - 1], edge) !== 0));
  return edges.filter((edge) => kept.has(edge));
}

function edgesOf({ outline, template, kind }: Convex): Edge[] {
  if (kind === CURVED) return [];
  const edge = (_: unknown, i: number): Edge => ({ from: 2 * i, to: (2 * i + 2) % outline.length, number: i + 1 });
  return distinct(outline, distinct(template, Array.from({ length: outline.length / 2 }, edge)));
}

/** Edges of two shapes can be exactly parallel only if the shapes are turned whole quarters apart. */
function edgesBeyond(a: Convex, poseA: Pose, edgesA: Edge[], b: Convex, poseB: Pose): Edge[] {
  const { cos, sin } = sinCos(poseB.angle - poseA.angle);
  const edgesB = edgesOf(b);
  if (cos * sin !== 0) return edgesB;
  const shift = a.outline.length;
  const points = new Float64Array(shift + b.outline.length);
  points.set(a.outline);
  mapPoints(b.outline, { xx: cos, xy: -sin, yx: sin, yy: cos, x: 0, y: 0, stretch: 1 }, points, shift);
  const shifted = edgesB.map(({ from, to, number }) => ({ from: from + shift, to: to + shift, number }));
  const kept = new Set(distinct(points, [...edgesA, ...shifted]));
  return edgesB.filter((_, i) => kept.has(shifted[i]));
}

function normalOf({ outline }: Convex, { cos, sin }: Pose, { from, to }: Edge): Vector {
  const local = { x: outline[to + 1] - outline[from + 1], y: outline[from] - outline[to] };
  normalize(local);
  return { x: cos * local.x - sin * local.y, y: sin * local.x + cos * local.y };
}

function shadow(convex: Convex, { x, y, cos, sin }: Pose, axis: Vector): [number, number] {
  const [localX, localY] = [cos * axis.x + sin * axis.y, cos * axis.y - sin * axis.x];
  const end = (sign: number): number => {
    const point = Object.assign(new Scratch(), { x: sign * localX, y: sign * localY });
    toSupportPoint(convex, point);
    return point.x * localX + point.y * localY + sign * convex.radius + (x * axis.x + y * axis.y) + 0;
  };
  return [end(-1), end(1)];
}

export function ledgerRows(a: Convex, poseA: Pose, b: Convex, poseB: Pose, context: ConvexContext): LedgerRow[] {
  const row = (label: string, { x, y }: Vector): LedgerRow =>
    shorterWay(
      [1, -1].map((sign) => ({ x: sign * x + 0, y: sign * y + 0 })),
      (axis) => ({ label, axis, a: shadow(a, poseA, axis), b: shadow(b, poseB, axis) }),
    );
  const edgesA = edgesOf(a);
  const rows = [
    ...edgesA.map((edge) => row(`A#${edge.number}`, normalOf(a, poseA, edge))),
    ...edgesBeyond(a, poseA, edgesA, b, poseB).map((edge) => row(`B#${edge.number}`, normalOf(b, poseB, edge))),
  ];
  const isRound = a.isRound || b.isRound || a.kind === CURVED || b.kind === CURVED;
  if (!isRound && (a.kind > SEGMENT || b.kind > SEGMENT || rows.length > 1)) return rows;
  const nearest = context.penetration;
  signedDistance(a, poseA, b, poseB, context, nearest);
  const isRepeat = rows.some(({ axis }) => Math.abs(axis.x * nearest.y - axis.y * nearest.x) <= 8 * ROUNDOFF);
  return isRepeat ? rows : [...rows, row('nearest', nearest)];
}
