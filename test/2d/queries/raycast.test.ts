import { expect, test } from 'vitest';
import {
  box,
  circle,
  closest,
  compound,
  contains,
  ellipse,
  polygon,
  polyline,
  raycast,
  segment,
} from '../../../src/2d/index.js';
import { seeded, times } from '../../support/random.js';
import { at, randomConvex, star } from '../../support/shapes2d.js';
import { pushAlong, rounded, slowDepth } from '../../support/twins2d.js';

const cross = (a: number[], b: number[]) => a[0] * b[1] - a[1] * b[0];
const minus = (a: number[], b: number[]) => [a[0] - b[0], a[1] - b[1]];

function randomRay(random) {
  const [bearing, aim] = [random.range(0, 7), random.range(-0.4, 0.4)];
  const origin = [-6 * Math.cos(bearing), -6 * Math.sin(bearing)];
  return { origin, direction: [Math.cos(bearing + aim), Math.sin(bearing + aim)] };
}

test.each([false, true])('a ray meets a convex shape where marching would (lattice: %s)', (isOnLattice) => {
  const random = seeded(21);
  for (let i = 0; i < 800; i++) {
    const target = randomConvex(random, { isOnLattice });
    const { origin, direction } = isOnLattice
      ? { origin: [-6, random.int(-8, 8) / 4], direction: [1, 0] }
      : randomRay(random);
    const dot = (distance: number) => ({
      points: [{ x: origin[0] + distance * direction[0], y: origin[1] + distance * direction[1] }],
      radius: 0,
    });
    const hit = raycast(target, origin, direction);
    const path = { points: [0, (hit?.distance ?? 20) - 1e-4].flatMap((distance) => dot(distance).points), radius: 0 };
    expect(slowDepth(rounded(target), path)).toBeLessThan(0);
    if (hit === null) continue;
    expect(Math.abs(slowDepth(rounded(target), dot(hit.distance)))).toBeLessThan(1e-9);
    expect(Math.abs(pushAlong(rounded(target), dot(hit.distance), hit.normal))).toBeLessThan(1e-9);
  }
});

test('a ray meets a concave outline or a path at the nearest edge that it crosses', () => {
  const random = seeded(22);
  for (let i = 0; i < 600; i++) {
    const isClosed = i % 2 === 0;
    const target = at((isClosed ? polygon : polyline)(star(random)), random.range(-1, 1), 0, random.range(0, 7));
    const corners = target.vertices().map(({ x, y }) => [x, y]);
    const { origin, direction } = randomRay(random);
    const crossings = times(corners.length - (isClosed ? 0 : 1), (k) => {
      const [edge, offset] = [minus(corners[(k + 1) % corners.length], corners[k]), minus(corners[k], origin)];
      const share = cross(offset, direction) / cross(direction, edge);
      return { edge, distance: share >= 0 && share <= 1 ? cross(offset, edge) / cross(direction, edge) : 99 };
    });
    const [{ edge, distance }] = crossings.sort((a, b) => a.distance - b.distance);
    const hit = raycast(target, origin, direction);
    expect(hit?.distance ?? 99).toBeCloseTo(distance, 9);
    if (hit === null) continue;
    expect(hit.normal.x * edge[0] + hit.normal.y * edge[1]).toBeCloseTo(0, 9);
    expect(hit.normal.x * direction[0] + hit.normal.y * direction[1]).toBeLessThan(0);
  }
});

test('a ray meets an ellipse where the quadratic says', () => {
  const random = seeded(23);
  for (let i = 0; i < 40; i++) {
    const radii = times(2, () => random.range(0.2, 3));
    const target = at(ellipse(radii[0], radii[1]));
    for (const { origin, direction } of times(10, () => randomRay(random))) {
      const [o, d] = [origin, direction].map(([x, y]) => [x / radii[0], y / radii[1]]);
      const [a, b, c] = [d[0] ** 2 + d[1] ** 2, o[0] * d[0] + o[1] * d[1], o[0] ** 2 + o[1] ** 2 - 1];
      const hit = raycast(target, origin, direction);
      expect(hit !== null).toBe(b * b > a * c);
      if (hit === null) continue;
      expect(Math.abs(hit.distance - (-b - Math.sqrt(b * b - a * c)) / a)).toBeLessThan(1e-9);
      const outward = [hit.point.x / radii[0] ** 2, hit.point.y / radii[1] ** 2];
      expect(Math.abs(cross(outward, [hit.normal.x, hit.normal.y])) / Math.hypot(...outward)).toBeLessThan(1e-5);
    }
  }
});

test('a ray aimed at the seams and corners of tiles never slips in, and never reports a cut', () => {
  const random = seeded(24);
  for (let i = 0; i < 1500; i++) {
    const cells = times(16, (k) => [k % 4, k >> 2]).filter((_, k) => k === 5 || random.chance(0.5));
    const level = at(compound(cells.map((position) => ({ shape: box(1, 1), position }))));
    const origin = [random.int(-3, 9) / 2, random.int(-3, 9) / 2];
    const [x, y] = random.pick([
      [1, 0],
      [0, -1],
      [1, 1],
      [-1, 1],
      [-2, -1],
      [1, -2],
    ]);
    const first = times(40, (k) => k / 4).find((t) => contains(level, [origin[0] + t * x, origin[1] + t * y]));
    const hit = raycast(level, origin, [x, y]);
    expect(hit === null ? -1 : hit.distance / Math.hypot(x, y)).toBeCloseTo(first ?? -1, 9);
    if (!first) continue;
    const { point, normal, part } = hit;
    expect(closest(at(box(1, 1), ...cells[part]), at(circle(0), point.x, point.y)).distance).toBeLessThan(1e-9);
    expect(normal.x * x + normal.y * y).toBeLessThan(0);
    const outside = (side: number) => [
      point.x + 1e-3 * (normal.x - side * normal.y),
      point.y + 1e-3 * (normal.y + side * normal.x),
    ];
    expect([-0.5, 0.5].some((side) => !contains(level, outside(side)))).toBe(true);
  }
});

test('grazing is a hit, and so is a line met end on', () => {
  expect(raycast(at(box(2, 2)), [-5, 1], [3, 0])).toMatchObject({ distance: 4, normal: { x: -1, y: 0 } });
  expect(raycast(at(circle(1)), [-5, 1], [1, 0])).toMatchObject({ distance: 5, normal: { x: 0, y: 1 } });
  expect(raycast(at(segment([0, 0], [2, 0])), [5, 0], [-1, 0])).toMatchObject({ distance: 3, normal: { x: 1, y: 0 } });
  expect(raycast(at(box(2, 2)), [-5, 1 + 1e-9], [1, 0])).toBeNull();
});

test('from inside, the distance is 0 and the normal is against the ray', () => {
  for (const shape of [
    box(2, 2),
    circle(1),
    ellipse(2, 1),
    polygon([
      [-2, -2],
      [2, -2],
      [2, 2],
      [0, 1],
      [-2, 2],
    ]),
  ]) {
    expect(raycast(at(shape), [0.1, 0.2], [0, 1e-30], { maxDistance: 0 })).toMatchObject({
      distance: 0,
      normal: { x: 0, y: -1 },
    });
  }
});

test('maxDistance is in world units and counts its end, and bad rays are refused', () => {
  const target = at(box(2, 2));
  expect(raycast(target, [-5, 0], [100, 0], { maxDistance: 4 }).distance).toBe(4);
  expect(raycast(target, [-5, 0], [100, 0], { maxDistance: 3.999 })).toBeNull();
  expect(raycast(target, [-5, 0], [-1, 0])).toBeNull();
  expect(() => raycast(target, [0, 0], [0, 0])).toThrow(/direction/);
  expect(() => raycast(target, [0, 0], [1, 0], { maxDistance: -1 })).toThrow(/maxDistance/);
});
