import { Quaternion, Vector3 } from 'three';
import { expect, test } from 'vitest';
import { GridHull } from '../../../src/3d/decompose/grid-hull.js';
import { box, closest, Collider, contains, decompose, hull, mesh, sphere } from '../../../src/3d/index.js';
import { turned } from '../../check/support.js';
import { CORNERS, QUADS } from '../../formats/models/support.js';
import { seeded, times } from '../../support/random.js';

const probe = new Collider(sphere(0));
const distanceTo = (collider, point) => closest(collider, probe.setPosition(point[0], point[1], point[2])).distance;
const countOf = (shape) => shape.definition.parts.length;

/** A cup with so many sides. With 4 it is a square mug. */
const cup = (sides) =>
  turned(
    [
      [0, 0],
      [5, 0],
      [5, 6],
      [4, 6],
      [4, 1],
      [0, 1],
    ],
    sides,
    0.5,
  );

function mapped({ definition: { positions, indices } }, map) {
  return mesh(
    times(positions.length / 3, (i) => map(new Vector3().fromArray(positions, 3 * i))),
    indices,
    { solid: true },
  );
}

/** By sampling: how far the hulls stand out from a solid, and how far any of its points is from them. */
function errorsOf(shape, pieces) {
  const random = seeded(1);
  const [solid, whole] = [new Collider(shape), new Collider(pieces)];
  const mix = (points) => {
    const [p, q, r] = times(3, () => new Vector3().copy(random.pick(points)));
    return p.lerp(q, random.range(0, 1)).lerp(r, random.range(0, 0.5)).toArray();
  };
  const hulls = pieces.definition.parts.map((part) => new Collider(part.shape).vertices());
  const corners = solid.vertices();
  const inside = [
    ...corners.map(({ x, y, z }) => [x, y, z]),
    ...times(400, () => mix(corners)).filter((point) => contains(solid, point)),
  ];
  return {
    excess: Math.max(...times(400, () => distanceTo(solid, mix(random.pick(hulls))))),
    missed: Math.max(...inside.map((point) => distanceTo(whole, point))),
  };
}

test('a square mug is five slabs that fill it exactly', () => {
  const pieces = decompose(cup(4));
  expect(countOf(pieces)).toBe(5);
  const { excess, missed } = errorsOf(cup(4), pieces);
  expect(Math.max(excess, missed)).toBeLessThan(1e-9);
});

test.each([
  [0.3, 1, 0],
  [0.1, 1e-3, 0],
  [0.3, -200, 1e7],
])('with a tolerance of %d, at scale %d and %d away, a round cup is covered and stays hollow', (share, scale, away) => {
  const turn = new Quaternion(1, 2, 3, 4).normalize();
  const shape = mapped(cup(24), (point) => point.applyQuaternion(turn).multiplyScalar(scale).addScalar(away));
  const tolerance = share * Math.abs(scale);
  const pieces = decompose(shape, { tolerance });
  const { excess, missed } = errorsOf(shape, pieces);
  expect(excess).toBeLessThanOrEqual(tolerance);
  expect(missed).toBeLessThan(2e-5 * Math.abs(scale));
  // The wall alone needs this many: a chord of the inner circle may sag by the tolerance.
  expect(countOf(pieces)).toBeLessThanOrEqual((2.5 * Math.PI) / Math.acos(1 - share / 4));
});

test('too few parts still cover the mesh, and the result is the same every time', () => {
  for (const maxParts of [1, 3, 6]) {
    const pieces = decompose(cup(12), { maxParts, tolerance: maxParts === 1 ? 0 : 0.2 });
    expect(countOf(pieces)).toBe(maxParts);
    expect(errorsOf(cup(12), pieces).missed).toBeLessThan(2e-5);
  }
  const [first, second] = times(2, () => new Collider(decompose(cup(12))).vertices());
  expect(first).toEqual(second);
});

test('a convex mesh is one hull, separate shells stay apart, and a sealed cavity stays empty', () => {
  const positions = CORNERS.flat().map((value) => 2 * value - 1);
  const indices = QUADS.flatMap(([p, q, r, s]) => [p, q, r, p, r, s]);
  const both = (second, corners) =>
    mesh([...positions, ...positions.map(second)], [...indices, ...corners.map((i) => i + positions.length / 3)]);
  expect(countOf(decompose(mesh(positions, indices)))).toBe(1);
  const apart = both((value) => value + 9, indices);
  expect([countOf(decompose(apart)), countOf(decompose(apart, { maxParts: 1 }))]).toEqual([2, 1]);
  const hollow = new Collider(decompose(both((value) => value / 5, indices.toReversed())));
  expect([contains(hollow, [0, 0, 0]), contains(hollow, [0, 0, 0.5])]).toEqual([false, true]);
});

test('the hull on a grid is the exact hull of points that are on that grid, however many are in one plane', () => {
  const random = seeded(2);
  const sorted = (corners) => corners.map(({ x, y, z }) => [x, y, z].join()).sort();
  for (let round = 0; round < 60; round++) {
    const points = times(random.int(1, 40), () => times(3, (k) => (k < round % 4 ? random.pick([0, 1, 2, 3]) : 0)));
    const { vertices } = new GridHull(points.flat(), [...points.keys()]);
    const [got, want] = [vertices.map((i) => points[i]), points].map((some) => new Collider(hull(some)).vertices());
    expect(sorted(got)).toEqual(sorted(want));
  }
});

test('an open mesh, another shape and bad options are refused', () => {
  const { positions, indices } = cup(4).definition;
  expect(() => decompose(mesh(positions, indices.slice(0, 30)))).toThrow(/has a hole at \(/);
  expect(() => decompose(box(1, 1, 1))).toThrow('a shape made by mesh()');
  expect(() => decompose(cup(4), { tolerance: -1 })).toThrow('zero or more');
  expect(() => decompose(cup(4), { maxParts: 0.5 })).toThrow('a whole number from 1 to 1024');
  expect(() => decompose(cup(4), { maxPart: 3 })).toThrow('Did you mean "maxParts"?');
});
