// Random convex 3D colliders, and slow, obvious answers for them.
import { box, capsule, Collider, hull, segment, sphere, type Vector } from '../../src/3d/index.js';
import { type Random, times } from './random.js';

export type Triple = number[];
export const triple = ({ x, y, z }: Vector): Triple => [x, y, z];
export const plus = (p: Triple, q: Triple, k = 1) => p.map((v, i) => v + k * q[i]);
export const scaled = (p: Triple, k: number) => p.map((v) => v * k);
export const dot = (p: Triple, q: Triple) => p[0] * q[0] + p[1] * q[1] + p[2] * q[2];
export const cross = (p, q) => [p[1] * q[2] - p[2] * q[1], p[2] * q[0] - p[0] * q[2], p[0] * q[1] - p[1] * q[0]];
export const unit = (p: Triple) => scaled(p, 1 / Math.hypot(...p));
export const distance = (p: Triple, q: Triple) => Math.hypot(...plus(p, q, -1));
export const direction = (random: Random, size = 3) => unit(times(size, () => random.range(-1, 1)));
export const about = (axis: Triple, angle: number) => [...scaled(unit(axis), Math.sin(angle / 2)), Math.cos(angle / 2)];
export const at = (shape, position = [0, 0, 0], rotation = [0, 0, 0, 1]) => new Collider(shape, { position, rotation });
export const cubeCorners = (half = 1) => times(8, (i) => [1, 2, 4].map((bit) => (i & bit ? half : -half)));

export function shift(collider: Collider, by: Triple, k = 1) {
  collider.position = plus(triple(collider.position), by, k);
  return collider;
}

export function randomSolid(random: Random) {
  if (random.chance(0.5)) return box(random.range(0.3, 2), random.range(0.3, 2), random.range(0.3, 2));
  return hull(times(random.int(4, 6), () => direction(random)));
}

export function randomShape(random: Random) {
  const points = (count: number) => times(count, () => direction(random));
  return random.pick([
    () => randomSolid(random),
    () => randomSolid(random),
    () => sphere(random.range(0.2, 1)),
    () => capsule(direction(random), direction(random), random.range(0.1, 0.5)),
    () => segment(direction(random), direction(random)),
    () => hull(points(3)),
    () => hull(points(5), { radius: 0.2 }),
  ])();
}

export const anywhere = (random: Random, shape, spread = 1) =>
  at(shape, scaled(direction(random), random.range(0, spread)), direction(random, 4));

/** How far `b` must move along a unit axis for its shadow to clear that of `a`. */
export function overlapAlong(a: Collider, b: Collider, axis: Triple) {
  const shadow = (collider: Collider) => collider.vertices().map((vertex) => dot(triple(vertex), axis));
  return Math.max(...shadow(a)) - Math.min(...shadow(b)) + a.radius + b.radius;
}

/** The cross product of every two spans between corners: among them are all the faces of the difference. */
function allAxes(pointsA, pointsB) {
  const spans = [pointsA, pointsB].flatMap((points) =>
    points.flatMap((p, i) => points.slice(0, i).map((q) => p.map((v, k) => v - q[k]))),
  );
  return spans.flatMap((u, i) => spans.slice(0, i).map((v) => cross(u, v))).filter((axis) => axis.some(Boolean));
}

function overlapOf(pointsA, pointsB, axis) {
  const range = (points) => points.map((p) => dot(p, axis)).sort((m, n) => (m < n ? -1 : 1));
  const [a, b] = [range(pointsA), range(pointsB)];
  const [forth, back] = [a.at(-1) - b[0], b.at(-1) - a[0]];
  return forth < back ? forth : back;
}

/** The depth of two cores whose difference has a volume, or something negative. */
export function slowDepth(a: Collider, b: Collider) {
  const [pointsA, pointsB] = [a, b].map((collider) => collider.vertices().map(triple));
  return Math.min(...allAxes(pointsA, pointsB).map((axis) => overlapOf(pointsA, pointsB, unit(axis))));
}

/** The same in whole numbers, for shapes with no radius and no coordinate between 0 and 1e-20. */
export function slowRelation(a: Collider, b: Collider) {
  const whole = (collider: Collider) => collider.vertices().map((p) => triple(p).map((v) => BigInt(v * 2 ** 120)));
  const [pointsA, pointsB] = [whole(a), whole(b)];
  let relation = 'overlapping';
  for (const axis of allAxes(pointsA, pointsB)) {
    const overlap = overlapOf(pointsA, pointsB, axis);
    if (overlap < 0) return 'separate';
    if (!overlap) relation = 'touching';
  }
  return relation;
}
