import { expect, test } from 'vitest';
import { Collider, contains, loadMesh, mesh, saveMesh } from '../../../src/3d/index.js';
import { asSolid, findHoles } from '../../../src/3d/mesh/public.js';
import { anyPoint, anyRotation, block, cube, plus, type Soup, surface, triple, voxels } from '../../support/meshes.js';
import { type Random, seeded, times } from '../../support/random.js';

type Triangles = number[][][];

const trianglesOf = ({ positions, indices }: Soup): Triangles =>
  times(indices.length / 3, (t) => indices.slice(3 * t, 3 * t + 3).map((i) => positions.slice(3 * i, 3 * i + 3)));
const flipped = (triangles: Triangles) => triangles.map((corners) => corners.toReversed());
const between = (a: number[], b: number[], share: number) => plus(a, plus(b, a, -1), share);
const shapeOf = (triangles: Triangles, solid: boolean | 'auto') => mesh(triangles.flat(2), null, { solid });

/** The squares of a sheet are two triangles each. These are the other two. */
const recut = (triangles: Triangles, keeps = () => true): Triangles =>
  triangles.flatMap(([a, b, c], i) => {
    const d = triangles[i | 1][2];
    return i % 2 === 0 && keeps()
      ? [
          [a, b, d],
          [b, c, d],
        ]
      : [];
  });
const fans = (triangles: Triangles): Triangles =>
  triangles.flatMap(([a, b, c]) => {
    const middle = between(between(a, b, 0.5), c, 0.25);
    return [a, b, c].map((corner, i) => [corner, [b, c, a][i], middle]);
  });

const FLAWS: Record<string, (triangles: Triangles, random: Random) => Triangles> = {
  'T-junctions': (triangles, random) =>
    triangles.flatMap(([a, b, c]) => {
      const stops = [a, ...times(random.int(0, 2), (i) => between(a, b, (i + random.int(1, 7) / 8) / 2)), b];
      return stops.slice(1).map((stop, i) => [stop, c, stops[i]]);
    }),
  'doubled triangles': (triangles, random) => [...triangles, ...triangles.filter(() => random.chance(0.3))],
  'doubled triangles, turned over': (all, random) => [...flipped(all.filter(() => random.chance(0.3))), ...all],
  'two sides to every triangle': (triangles) => [...triangles, ...flipped(triangles)],
  'faces doubled on the other diagonal': (all, random) => [...all, ...recut(all, () => random.chance(0.3))],
  'such faces, turned over': (all, random) => [...flipped(recut(all, () => random.chance(0.3))), ...all],
  'two sides with different diagonals': (all) => [...all, ...flipped(recut(all))],
  'a face doubled by smaller triangles': (all) => [...all, ...fans(recut(all.slice(0, 2)))],
  'triangles of no area': (triangles, random) =>
    triangles.flatMap(([a, b, c]) => [
      [a, b, c],
      ...(random.chance(0.2) ? [[a, between(a, b, 0.5), b]] : []),
      ...(random.chance(0.2) ? [[a, a, c]] : []),
    ]),
};
FLAWS['all of these'] = (all, random) =>
  ['T-junctions', 'triangles of no area', 'doubled triangles'].reduce((list, name) => FLAWS[name](list, random), all);

test.each(Object.keys(FLAWS))('a solid with %s has the inside and the volume of a clean one', (flaw) => {
  const random = seeded(3);
  for (let trial = 0; trial < 12; trial++) {
    const { soup, has, cells } = voxels(random, trial < 6 ? 3 : 1);
    const shape = shapeOf(FLAWS[flaw](trianglesOf(soup), random), true);
    expect(shape.volume).toBeCloseTo(cells.length, 9);
    for (const collider of [new Collider(shape), new Collider(loadMesh(saveMesh(shape)))]) {
      const points = times(40, () => plus([1.5, 1.5, 1.5], anyPoint(random, 1.7)));
      expect(points.map((point) => contains(collider, point))).toEqual(points.map(has));
    }
  }
});

test.each([
  ['four decimals', (value: number) => +value.toFixed(4)],
  ['32-bit floats far from the origin', (value: number) => Math.fround(value + 3000)],
])('T-junctions that were saved as %s are closed', (_, round) => {
  const random = seeded(4);
  for (let trial = 0; trial < 10; trial++) {
    const positions = FLAWS['T-junctions'](trianglesOf(cube()), random).flat(2);
    const turned = new Collider(mesh(positions), { rotation: anyRotation(random) }).vertices().flatMap(triple);
    const collider = new Collider(mesh(turned.map(round), null, { solid: 'auto' }));
    expect(contains(collider, [0.1, 0.2, 0.3].map(round))).toBe(true);
  }
});

test('a finely cut face that is doubled by two triangles is closed, at any angle and in few digits', () => {
  const random = seeded(6);
  const positions = [...trianglesOf(cube(3)), ...trianglesOf(cube()).slice(0, 2)].flat(2);
  for (let trial = 0; trial < 10; trial++) {
    const turned = new Collider(mesh(positions), { rotation: anyRotation(random) }).vertices().flatMap(triple);
    const rounded = turned.map((value) => +value.toFixed(5));
    expect(mesh(rounded, null, { solid: true }).volume).toBeCloseTo(1, 3);
  }
});

test('the two sides of an inner wall cancel', () => {
  const left = trianglesOf(block([0, 0, 0], [1, 1, 1]));
  const both = [...left, ...flipped(left.map((corners) => corners.map(([x, y, z]) => [2 - x, y, z])))];
  for (const triangles of [both, [...both, ...flipped(both)]]) {
    const collider = new Collider(shapeOf(triangles, true));
    expect([0.5, 1.5, 2.5].map((x) => contains(collider, [x, 0.3, 0.4]))).toEqual([true, true, false]);
    expect(collider.shape.volume).toBeCloseTo(2, 12);
  }
});

test('a missing side is a hole with a place, whatever else is wrong', () => {
  const open = trianglesOf(cube()).slice(2);
  for (const flaw of Object.values(FLAWS)) {
    const shape = shapeOf(flaw(open, seeded(5)), 'auto');
    const holes = findHoles(new Collider(shape, { position: [10, 0, 0], scale: [2, 3, 3] }));
    expect([shape.volume, asSolid(shape), holes.length]).toEqual([0, null, 1]);
    expect(holes[0].length).toBeCloseTo(12, 9);
    triple(holes[0].point).forEach((value, k) => expect(value).toBeCloseTo([11, 0, 0][k], 9));
  }
  expect(() => shapeOf(open, true)).toThrow(/4 edges are open, with a hole at \(0.5, 0, 0\)/);
  expect(findHoles(surface(cube()))).toEqual([]);
});

test('"auto" makes a rock solid and leaves a room hollow', () => {
  const rock = trianglesOf(cube(2));
  const room = flipped(rock);
  const isSolid = (triangles: Triangles) => contains(new Collider(shapeOf(triangles, 'auto')), [0, 0, 0]);
  expect([rock, room, [room[0], ...rock.slice(1)], [rock[0], ...room.slice(1)]].map(isSolid)).toEqual([
    true,
    false,
    true,
    false,
  ]);
  expect(asSolid(shapeOf(room, 'auto'))?.volume).toBeCloseTo(1, 12);
});

test('a misspelt option is refused', () => {
  expect(() => mesh([0, 0, 0, 1, 0, 0, 0, 1, 0], null, { isSolid: true } as object)).toThrow(/Did you mean "solid"/);
});
