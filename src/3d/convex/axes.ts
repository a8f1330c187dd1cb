// The candidate axes of a convex pair, less those that are exactly parallel to an earlier one.
import { bigArithmetic } from '../../core/exact-bigint.js';
import { ROUNDOFF } from '../../core/tolerances.js';
import type { Pose } from '../math/pose.js';
import { columnsOf, placing } from '../shapes/affine.js';
import type { Convex } from '../shapes/convex.js';
import { copy, load, Scratch, type Vector } from '../math/vector.js';
import type { MinkowskiDifference } from './minkowski.js';
import { visitEdgePairs } from './edge-pairs.js';

const math = /* @__PURE__ */ bigArithmetic(/* @__PURE__ */ new Float64Array(0));
/** A vector whose x, y and z have not been rounded. */
type Exact = ReturnType<typeof math.operand>[];

export interface Axis {
  label: string;
  /** A unit vector in world space. */
  direction: Vector;
}

interface Candidate extends Axis {
  exact: Exact;
}

/** A relative rotation whose entries are all this near to whole numbers is made of quarter turns. */
const RESIDUE = 16 * ROUNDOFF;
/** Axes that are exactly parallel have keys nearer than this. */
const SAME_KEY = 1e-9;

function exactly(values: ArrayLike<number>): Exact {
  const { operand } = bigArithmetic(Float64Array.from(values));
  return Array.from(values, (_, i) => operand(i));
}

function crossOf(a: Exact, b: Exact): Exact {
  const part = (i: number, j: number): Exact[0] => math.subtract(math.multiply(a[i], b[j]), math.multiply(a[j], b[i]));
  return [part(1, 2), part(2, 0), part(0, 1)];
}

function isZero(vector: Exact): boolean {
  return vector.every(({ digits }) => digits === 0n);
}

/** The exact way from one corner of a core to another, as it was before a scale or a pose rounded them. */
function spansOf(convex: Convex, turn: number[]): (from: number, to: number) => Exact {
  const { template, map } = convex.topology();
  const matrices = (map ? [columnsOf(map), turn] : [turn]).map(exactly);
  const corner = (i: number): Exact => exactly(template.subarray(3 * i, 3 * i + 3));
  const apply = (vector: Exact, columns: Exact): Exact =>
    [0, 1, 2].map((row) => vector.map((value, i) => math.multiply(columns[3 * i + row], value)).reduce(math.add));
  return (from, to) => {
    const start = corner(from);
    return matrices.reduce(
      apply,
      corner(to).map((value, axis) => math.subtract(value, start[axis])),
    );
  };
}

/** Both rotations. Shapes that are turned alike are seen from one of them, where no rounding hides what is parallel. */
function turnsOf(poseA: Pose, poseB: Pose, difference: MinkowskiDifference): number[][] {
  const relative = columnsOf(placing(difference.pose));
  const isSquare = relative.every((entry) => Math.abs(entry - Math.round(entry)) <= RESIDUE);
  return isSquare
    ? [[1, 0, 0, 0, 1, 0, 0, 0, 1], relative.map(Math.round)]
    : [poseA, poseB].map((pose) => columnsOf(placing(pose)));
}

function distinct(candidates: Candidate[]): Candidate[] {
  const buckets = new Map<number, Candidate[]>();
  return candidates.filter((candidate) => {
    const { x, y, z } = candidate.direction;
    const key = Math.round(Math.abs(x + Math.SQRT2 * y + Math.PI * z) / SAME_KEY);
    const near = [key - 1, key, key + 1].flatMap((other) => buckets.get(other) ?? []);
    if (isZero(candidate.exact) || near.some(({ exact }) => isZero(crossOf(exact, candidate.exact)))) return false;
    buckets.set(key, [...(buckets.get(key) ?? []), candidate]);
    return true;
  });
}

/** The faces of `a`, then those of `b`, then the pairs of edges that can make a face of their difference. */
export function candidateAxes(a: Convex, poseA: Pose, b: Convex, poseB: Pose, difference: MinkowskiDifference): Axis[] {
  difference.load(a, poseA, b, poseB);
  const [turnA, turnB] = turnsOf(poseA, poseB, difference);
  const facesOf = (name: string, convex: Convex, pose: Pose, turn: number[]): Candidate[] => {
    if (convex.curve) return [];
    const { faces, normals } = convex.topology();
    const span = spansOf(convex, turn);
    return faces.map((ring, face) => ({
      label: `${name}#${face + 1}`,
      direction: pose.rotate(load(new Scratch(), normals, 3 * face)),
      exact: crossOf(span(ring[0], ring[1]), span(ring[0], ring[2])),
    }));
  };
  const candidates = [...facesOf('A', a, poseA, turnA), ...facesOf('B', b, poseB, turnB)];
  if (a.curve || b.curve) return distinct(candidates);
  const edgesOf = (name: string, convex: Convex, turn: number[]): { label: string; exact: Exact }[] => {
    const span = spansOf(convex, turn);
    const label = (from: number, to: number): string => `${name}${Math.min(from, to) + 1}-${Math.max(from, to) + 1}`;
    return convex.topology().edges.map(({ from, to }) => ({ label: label(from, to), exact: span(from, to) }));
  };
  const [edgesA, edgesB] = [edgesOf('A', a, turnA), edgesOf('B', b, turnB)];
  visitEdgePairs(difference, (i, j, axis) => {
    const direction = poseA.rotate(copy(new Scratch(), axis));
    candidates.push({
      label: `${edgesA[i].label}×${edgesB[j].label}`,
      direction,
      exact: crossOf(edgesA[i].exact, edgesB[j].exact),
    });
  });
  return distinct(candidates);
}
