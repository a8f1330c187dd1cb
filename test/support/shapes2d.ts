import {
  box,
  capsule,
  circle,
  closest,
  Collider,
  hull,
  intersects,
  penetration,
  polygon,
  segment,
  type Shape,
} from '../../src/2d/index.js';
import { type Random, times } from './random.js';

export const rectangle = (left: number, low: number, right: number, high: number) => [
  [left, low],
  [right, low],
  [right, high],
  [left, high],
];

export const at = (shape: Shape, x = 0, y = 0, angle = 0) => new Collider(shape, { position: [x, y], angle });

/** The depth, or minus the distance. It throws if `penetration` misses a pair that meets. */
export function signedDepth(a: Collider, b: Collider) {
  const hit = penetration(a, b);
  if ((hit !== null) !== intersects(a, b)) throw new Error('penetration and intersects disagree');
  return hit?.depth ?? -closest(a, b).distance;
}

/** Corners round the origin, each as far out as `reach` says. */
export const ring = (random: Random, count: number, reach = () => 1) =>
  times(count, (i) => {
    const [angle, radius] = [(2 * Math.PI * (i + random.range(0, 0.45))) / count, reach()];
    return [radius * Math.cos(angle), radius * Math.sin(angle)];
  });

export const star = (random: Random, count = random.int(5, 12)) => ring(random, count, () => random.range(0.5, 3));

/** Any shape of points and a radius. On the lattice, exact touches and ties are common. */
export function randomConvex(random: Random, { size = 1, isOnLattice = false } = {}) {
  const number = (low: number, high: number) =>
    size * (isOnLattice ? random.int(4 * low, 4 * high) / 4 : random.range(low, high));
  const point = () => [number(-1, 1), number(-1, 1)];
  const shape = random.pick([
    () => box(number(0.25, 2), number(0, 2)),
    () => circle(number(0, 1.25)),
    () => segment(point(), point()),
    () => capsule(point(), point(), number(0.25, 0.5)),
    () => hull(times(random.int(3, 9), point)),
    () => hull(times(random.int(1, 5), point), { radius: number(0.25, 0.5) }),
    () => polygon(times(3, point)),
  ])();
  const angle = isOnLattice ? (random.int(-4, 4) * Math.PI) / 2 : random.range(-7, 7);
  const mirror = random.pick([1, 1, -1]);
  return new Collider(shape, { position: [number(-1.25, 1.25), number(-1.25, 1.25)], angle, scale: [mirror, 1] });
}
