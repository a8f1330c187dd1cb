import { expect, test } from 'vitest';
import {
  closest,
  Collider,
  hull,
  intersects,
  mesh,
  relate,
  selfIntersections,
  sphere,
  trianglePairs,
} from '../../../src/3d/index.js';
import { relateTriangles } from '../../../src/3d/mesh/triangle-test.js';
import { relationOf } from '../../../src/core/relation.js';
import {
  anyPoint,
  anyPose,
  block,
  cube,
  join,
  loose,
  pairsOf,
  plus,
  sheet,
  surface,
  torus,
  trianglesOf,
  triple,
} from '../../support/meshes.js';
import { seeded, times } from '../../support/random.js';

const asHull = (corners: number[]) => new Collider(hull(times(3, (i) => corners.slice(3 * i, 3 * i + 3))));

test('two triangles on a lattice, flat and repeated ones included, lie as their hulls do', () => {
  const random = seeded(1);
  const seen = new Set<string>();
  for (let i = 0; i < 4000; i++) {
    const size = random.pick([1, 2, 3]);
    const [a, b] = times(2, () => {
      const [p, q, r] = times(3, () => times(3, () => random.int(0, size)));
      return random
        .pick([
          [p, q, r],
          [p, q, r],
          [p, q, r],
          [p, q, q],
          [q, p, plus(q, plus(q, p, -1))],
          [p, p, p],
        ])
        .flat();
    });
    const want = relate(asHull(a), asHull(b));
    seen.add(want);
    expect(relationOf(relateTriangles(Float64Array.from([...a, ...b]), 0, 9)), `${a} and ${b}`).toBe(want);
  }
  expect(seen.size).toBe(3);
});

test('a corner within rounding of a face is on its true side', () => {
  const random = seeded(2);
  for (let i = 0; i < 500; i++) {
    const [p, q, r] = times(3, () => anyPoint(random));
    const middle = plus(plus(p, q), r).map((value) => value / 3);
    const [a, b] = [[p, q, r].flat(), [middle, anyPoint(random), anyPoint(random)].flat()];
    expect(relationOf(relateTriangles(Float64Array.from([...a, ...b]), 0, 9))).toBe(relate(asHull(a), asHull(b)));
  }
});

test.each([
  ['as made', 1, 0],
  ['tiny', 1e-9, 0],
  ['huge', 1e12, 0],
  ['far from the origin', 1, 1e9],
])('the tree finds every pair and the least distance: %s', (_, unit, offset) => {
  const random = seeded(3);
  const ring = torus(7, 4, 2 * unit, 0.6 * unit);
  for (const scale of [1, -1.5, [1, 0.5, -2], [1, 1, 0]]) {
    const [a, b] = [0.5, 4].map((reach) => {
      const { position, rotation } = anyPose(random, reach * unit);
      return surface(ring, { position: plus(position, [offset, -offset, offset]), rotation, scale });
    });
    const [listA, listB] = [trianglesOf(a, ring), trianglesOf(b, ring)];
    const want = listA.flatMap((s, i) => listB.flatMap((t, j) => (intersects(s, t) ? [[i, j]] : [])));
    expect(pairsOf(trianglePairs(a, b))).toEqual(want);
    expect(intersects(a, b)).toBe(want.length > 0);
    const least = Math.min(...listA.flatMap((s) => listB.map((t) => closest(s, t).distance)));
    const { distance, pointA, pointB } = closest(a, b);
    const slack = 1e-9 * unit + 4e-14 * offset;
    expect(Math.abs(distance - least)).toBeLessThan(slack);
    expect(Math.abs(Math.hypot(...plus(triple(pointA), triple(pointB), -1)) - least)).toBeLessThan(slack);
  }
});

test('boxes that are flat and share their axes still meet', () => {
  const floor = sheet(6, 6, (u, v) => [u, 0, v]);
  const rotation = [0.1, 0.2, 0.3, 0.4];
  const [a, b] = [surface(floor, { rotation }), surface(floor, { rotation })];
  const list = trianglesOf(a, floor);
  expect(trianglePairs(a, b).length / 2).toBe(list.flatMap((s) => list.filter((t) => intersects(s, t))).length);
});

test('a thousand copies of one triangle, or of one point, build a tree', () => {
  for (const corners of [[0, 0, 0, 1, 0, 0, 0, 1, 0], times(9, () => 0)]) {
    const pile = surface(loose(times(1000, () => corners).flat()));
    expect(trianglePairs(pile, surface(loose([0, 0, -1, 0, 0, 1, -1, -1, 0]))).length).toBe(2000);
  }
});

test('triangles of wildly different sizes keep the tree shallow and right', () => {
  const sizes = times(400, (i) => 1.2 ** (i - 220));
  const ladder = surface(loose(sizes.flatMap((size) => [size, 0, 0, size, size, 0, size, 0, size])));
  for (const i of [0, 100, 399])
    expect(intersects(ladder, new Collider(sphere(0), { position: [sizes[i], 0, 0] }))).toBe(true);
});

test('neighbours are no self-intersection, whether or not they share vertex numbers', () => {
  for (const { positions, indices } of [torus(12, 6), cube(3)]) {
    expect(selfIntersections(mesh(positions, indices))).toHaveLength(0);
    expect(selfIntersections(mesh(indices.flatMap((i) => positions.slice(3 * i, 3 * i + 3))))).toHaveLength(0);
  }
});

test('the collapsed triangles at the poles of a globe are no self-intersection', () => {
  const { positions, indices } = sheet(8, 6, (u, v) => {
    const [around, down] = [(u * Math.PI) / 4, (v * Math.PI) / 6];
    return [Math.sin(down) * Math.cos(around), Math.sin(down) * Math.sin(around), Math.cos(down)];
  });
  expect(selfIntersections(mesh(positions, indices, { solid: true }))).toHaveLength(0);
});

test.each([
  ['folded flat on a shared edge', [0, 0, 0, 4, 0, 0, 1, 1, 0], 1],
  ['opened flat on a shared edge', [0, 0, 0, 4, 0, 0, 1, -1, 0], 0],
  ['a duplicate', [4, 0, 0, 0, 0, 0, 0, 4, 0], 1],
  ['crossing from a shared corner', [0, 0, 0, 1, 1, 1, 1, 1, -1], 1],
  ['leaving from a shared corner', [0, 0, 0, -1, -1, 1, -1, -1, -1], 0],
  ['a corner resting on the face', [1, 1, 0, 1, 1, 1, 2, 1, 1], 1],
])('self-intersection of a triangle with one %s', (_, other, count) => {
  expect(selfIntersections(mesh([0, 0, 0, 4, 0, 0, 0, 4, 0, ...other])).length).toBe(2 * count);
});

test('two shells of one mesh cross where the two meshes would', () => {
  const [first, second] = [cube(2), block([0.1, 0.2, 0.3], [1, 1, 1], 2)];
  const { positions, indices } = join(first, second);
  const want = pairsOf(trianglePairs(surface(first), surface(second))).map(([i, j]) => [i, j + 48]);
  expect(want.length).toBeGreaterThan(0);
  expect(pairsOf(selfIntersections(mesh(positions, indices)))).toEqual(want);
});
