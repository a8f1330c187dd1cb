// Slow and obvious answers for convex shapes: try every direction that could matter.
import type { Collider, Vector } from '../../src/2d/index.js';

export interface Rounded {
  points: Vector[];
  radius: number;
}

export const rounded = (collider: Collider): Rounded => ({ points: collider.vertices(), radius: collider.radius });

export const shifted = ({ points, radius }: Rounded, { x, y }: Vector, times = 1): Rounded => ({
  points: points.map((p) => ({ x: p.x + times * x, y: p.y + times * y })),
  radius,
});

/** The normals of each shape's edges and the lines between their corners, both ways round. Numbers or BigInts. */
function directions<T extends number | bigint>(a: T[][], b: T[][], axis: T[]) {
  const between = (p, q) => [q[0] - p[0], q[1] - p[1]];
  const edges = [a, b].flatMap((ring) => ring.map((p, i) => between(p, ring[(i + 1) % ring.length])));
  const lines = a.flatMap((p) => b.map((q) => between(p, q)));
  return [axis, ...edges.map(([x, y]) => [y, -x]), ...lines]
    .filter(([x, y]) => x || y)
    .flatMap(([x, y]) => [
      [x, y],
      [-x, -y],
    ]);
}

function overlapAlong(a, b, [x, y]) {
  const heights = (points) => points.map((p) => p[0] * x + p[1] * y);
  return heights(a).reduce((m, n) => (n > m ? n : m)) - heights(b).reduce((m, n) => (n < m ? n : m));
}

const pairs = ({ points }: Rounded) => points.map(({ x, y }) => [x, y]);

/** How far `b` must move along a unit axis to clear `a`. */
export const pushAlong = (a: Rounded, b: Rounded, { x, y }: Vector) =>
  overlapAlong(pairs(a), pairs(b), [x, y]) + a.radius + b.radius;

/** The minimum translation's length, or minus the distance. */
export function slowDepth(a: Rounded, b: Rounded) {
  const [first, second] = [pairs(a), pairs(b)];
  const margins = directions(first, second, [1, 0]).map((d) => overlapAlong(first, second, d) / Math.hypot(d[0], d[1]));
  return margins.reduce((m, n) => Math.min(m, n)) + a.radius + b.radius;
}

/** The relation in whole numbers, with nothing rounded. */
export function slowRelation(a: Rounded, b: Rounded) {
  let shift = 0;
  for (const value of [...pairs(a).flat(), ...pairs(b).flat(), a.radius, b.radius]) {
    while (!Number.isInteger(value * 2 ** shift)) shift += 8;
  }
  const whole = (value: number) => BigInt(value * 2 ** shift);
  const [first, second] = [a, b].map((shape) => pairs(shape).map((p) => p.map(whole)));
  const radii = whole(a.radius) + whole(b.radius);
  // Rounding may have dented a ring, so any two of its corners may span an edge of its hull.
  const chords = (ring: bigint[][]) => ring.flatMap((p, i) => ring.slice(i + 2).map((q) => [q[1] - p[1], p[0] - q[0]]));
  const more = [...chords(first), ...chords(second)].filter(([x, y]) => x || y);
  const signs = [...directions(first, second, [1n, 0n]), ...more, ...more.map(([x, y]) => [-x, -y])].map((d) => {
    const overlap = BigInt(overlapAlong(first, second, d));
    const spare = overlap >= 0n ? overlap + radii : radii ** 2n * BigInt(d[0] * d[0] + d[1] * d[1]) - overlap ** 2n;
    return Math.sign(Number(spare));
  });
  return (['separate', 'touching', 'overlapping'] as const)[Math.min(...signs) + 1];
}

/** The even-odd rule. */
export function isInside(rings: number[][][], x: number, y: number) {
  const crosses = (p: number[], q: number[]) =>
    p[1] > y !== q[1] > y && x < p[0] + ((y - p[1]) * (q[0] - p[0])) / (q[1] - p[1]);
  return rings.flatMap((ring) => ring.filter((p, i) => crosses(p, ring[(i + 1) % ring.length]))).length % 2 === 1;
}
