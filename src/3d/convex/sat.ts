// The separating axis test for any two polyhedra. It is slower than EPA, but no rounding can mislead it.
// Pairs of edges are pruned on the Gauss map (Gregorius, The Separating Axis Test between Convex Polyhedra, 2013).
import type { Convex } from '../shapes/convex.js';
import { unitNormal } from '../shapes/normal.js';
import type { Edge } from '../shapes/topology.js';
import { copy, dot, load, negate, normalize, Scratch, store, subtract, type Vector } from '../math/vector.js';
import type { MinkowskiDifference } from './minkowski.js';

/** Cosines within this of 0 may have either sign. A pair of edges that is kept for that costs only time. */
const UNSURE = 1e-12;

/** An edge on the Gauss map: the arc between its faces' normals. A segment's are zero, which passes every test. */
interface Arc {
  direction: Vector;
  left: Vector;
  right: Vector;
}

function arcOf(convex: Convex, { from, to, left, right }: Edge): Arc {
  const { normals, template, map } = convex.topology();
  const normal = (face: number): Vector =>
    load(new Scratch(), face < 0 ? new Float64Array(3) : normals, 3 * Math.max(face, 0));
  const direction = subtract(
    new Scratch(),
    load(new Scratch(), template, 3 * to),
    load(new Scratch(), template, 3 * from),
  );
  if (map) {
    const { x, y, z } = direction;
    direction.x = map.xx * x + map.xy * y + map.xz * z;
    direction.y = map.yx * x + map.yy * y + map.yz * z;
    direction.z = map.zx * x + map.zy * y + map.zz * z;
  }
  normalize(direction);
  return { direction, left: normal(left), right: normal(right) };
}

/** Whether an arc has an end on each side of the great circle that another lies on. */
function straddles({ left, right }: Arc, { direction }: Arc): boolean {
  const first = dot(left, direction);
  const second = dot(right, direction);
  return Math.min(first, second) <= UNSURE && Math.max(first, second) >= -UNSURE;
}

/**
 * Visits the pairs of edges of a loaded difference that can make a face of it: those whose arcs cross on the
 * Gauss map, once that of `b` is turned inside out. The unit axis is in the frame of `a`, and may point either way.
 */
export function visitEdgePairs(
  difference: MinkowskiDifference,
  visit: (edgeA: number, edgeB: number, axis: Vector) => void,
): void {
  const { a, b } = difference;
  const arcsA = a.topology().edges.map((edge) => arcOf(a, edge));
  const arcsB = b.topology().edges.map((edge) => arcOf(b, edge));
  for (const { direction, left, right } of arcsB) [direction, left, right].forEach((v) => difference.pose.rotate(v));
  const spans = new Float64Array(9);
  const axis = new Scratch();
  arcsA.forEach((arcA, i) => {
    store(spans, 3, arcA.direction);
    for (let j = 0; j < arcsB.length; j++) {
      const arcB = arcsB[j];
      if (!straddles(arcA, arcB) || !straddles(arcB, arcA)) continue;
      store(spans, 6, arcB.direction);
      if (!unitNormal(axis, spans, 0, 3, 0, 6)) continue;
      // Their circles cross twice. The axis must look out of one shape and into the other.
      const outOfA = dot(axis, arcA.left) + dot(axis, arcA.right);
      const outOfB = dot(axis, arcB.left) + dot(axis, arcB.right);
      if (Math.min(outOfA, outOfB) <= UNSURE && Math.max(outOfA, outOfB) >= -UNSURE) visit(i, j, axis);
    }
  });
}

/** Lowers `least` to the smallest overlap of a loaded difference on any face normal or pair of edges. */
export function testAxes(difference: MinkowskiDifference, least: { depth: number; axis: Vector }): void {
  const { a, b, direction } = difference;
  const tryAxis = (axis: Vector): void => {
    copy(direction, axis);
    for (let way = 0; way < 2; way++, negate(direction, direction)) {
      difference.support(0);
      if (difference.height >= least.depth) continue;
      least.depth = difference.height;
      copy(least.axis, direction);
    }
  };
  const [normalsA, normalsB, axis] = [a.topology().normals, b.topology().normals, new Scratch()];
  for (let at = 0; at < normalsA.length; at += 3) tryAxis(load(axis, normalsA, at));
  for (let at = 0; at < normalsB.length; at += 3) tryAxis(difference.pose.rotate(load(axis, normalsB, at)));
  visitEdgePairs(difference, (_, __, crossed) => tryAxis(crossed));
}
