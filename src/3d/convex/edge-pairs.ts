// Every pair of edges that can give a separating axis, for the ledger. They are pruned on the Gauss map (Gregorius,
// 2013).
import type { Convex } from '../shapes/convex.js';
import { unitNormal } from '../shapes/normal.js';
import type { Edge } from '../shapes/topology.js';
import { dot, load, normalize, Scratch, store, subtract, type Vector } from '../math/vector.js';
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
