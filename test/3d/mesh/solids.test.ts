import { expect, test } from 'vitest';
import { closest, Collider, contains, hull, mesh, penetration, relate, sphere } from '../../../src/3d/index.js';
import { isBuried, isWithin, measureClash } from '../../../src/3d/queries/clash.js';
import {
  anyPoint,
  anyPose,
  anyRotation,
  block,
  cube,
  dot,
  join,
  loose,
  moved,
  plus,
  reversed,
  sheet,
  solid,
  type Soup,
  surface,
  torus,
  triple,
  voxels,
} from '../../support/meshes.js';
import { seeded, times } from '../../support/random.js';

const ball = (position: number[], radius = 0) => new Collider(sphere(radius), { position });

/** Turns every other triangle over. */
const mixed = ({ positions, indices }: Soup): Soup => ({
  positions,
  indices: indices.map((index, i) => (i % 6 < 2 ? indices[i ^ 1] : index)),
});

test.each([
  ['outward', cube(2)],
  ['inward', reversed(cube(2))],
  ['both ways', mixed(cube(2))],
])('a cube wound %s has its inside, its volume and its centroid', (_, soup) => {
  const shifted = { ...soup, positions: soup.positions.map((value) => 2 * value + 5) };
  const { shape } = solid(shifted);
  expect(shape.volume).toBeCloseTo(8, 12);
  for (const value of triple(shape.centroid)) expect(value).toBeCloseTo(5, 12);
  for (const scale of [1, -1, [1, -2, 1]]) {
    const a = solid(soup, { scale });
    expect(contains(a, [0, 0, 0])).toBe(true);
    expect(contains(a, [0.5, 0.5, 0.5])).toBe(true);
    expect(contains(a, [0.5000000000000001, 0, 0])).toBe(false);
    expect(relate(a, solid(cube(), { position: [1, 0, 0] }))).toBe('touching');
    expect(relate(a, solid(soup, { scale }))).toBe('overlapping');
  }
});

test('a surface has no volume and no inside', () => {
  const hollow = surface(cube(), { position: [1, 0, 0] });
  expect(hollow.shape.volume).toBe(0);
  expect([contains(hollow, [1, 0, 0]), contains(hollow, [1.5, 0, 0])]).toEqual([false, true]);
  expect(closest(hollow, ball([1, 0.1, 0], 0.1)).distance).toBeCloseTo(0.3, 12);
});

test('a cavity is outside, and shells that overlap are their union', () => {
  const hollow = solid(join(block([-2, -2, -2], [2, 2, 2]), reversed(cube())));
  expect([contains(hollow, [0, 0, 0]), contains(hollow, [1, 0, 0])]).toEqual([false, true]);
  expect(hollow.shape.volume).toBeCloseTo(63, 10);
  expect(relate(hollow, solid(cube(2)))).toBe('touching');
  expect(contains(solid(join(cube(), block([0, 0, 0], [1, 1, 1]))), [0.25, 0.25, 0.25])).toBe(true);
});

test('cracks of under a millionth of the size are closed, and no ray leaks through them', () => {
  const random = seeded(1);
  const { positions, indices } = cube(2);
  const cracked = (width: number) =>
    indices.flatMap((i) => plus(positions.slice(3 * i, 3 * i + 3), anyPoint(random, width)));
  const a = solid(loose(cracked(2e-7)));
  expect(a.shape.volume).toBeCloseTo(1, 5);
  for (const point of [
    [0.1, 0, 0],
    [0, 0.25, 0.25],
    [-0.2, 0.1, 0.1],
  ])
    expect(contains(a, point)).toBe(true);
  expect(() => solid(loose(cracked(1e-4)))).toThrow(expect.objectContaining({ code: 'not-closed' }));
  expect(mesh(cracked(1e-4), null, { solid: 'auto' }).definition).toMatchObject({ solid: false });
  expect(mesh(cracked(2e-7), null, { solid: 'auto' }).definition).toMatchObject({ solid: true });
});

test('a point is in a voxel solid exactly when a cell holds it', () => {
  const random = seeded(2);
  const { cells, solid: shape } = voxels(random, 4);
  for (let i = 0; i < 2000; i++) {
    const point = times(3, () => random.int(-1, 9) / 2);
    expect(contains(shape, point)).toBe(
      cells.some((low) => low.every((value, k) => point[k] >= value && point[k] <= value + 1)),
    );
  }
});

test('two voxel solids overlap exactly when two cells do, though no triangles cross', () => {
  const random = seeded(3);
  const seen = new Set<string>();
  for (let i = 0; i < 150; i++) {
    const [a, b] = times(2, () => voxels(random, 2, 0.35));
    const offset = times(3, () => random.int(-2, 2) / random.pick([1, 1, 2]));
    const gaps = a.cells.flatMap((p) => b.cells.map((q) => Math.max(...plus(plus(q, offset), p, -1).map(Math.abs))));
    const want = ['overlapping', 'touching', 'separate'][Math.sign(Math.min(...gaps) - 1) + 1];
    seen.add(want);
    for (const first of [a.solid, a.boxes]) expect(relate(first, moved(b.solid, offset))).toBe(want);
    expect(Math.sign(penetration(a.solid, moved(b.solid, offset))?.depth ?? -1)).toBe(
      1 - Math.sign(Math.min(...gaps) - 1) - 1,
    );
  }
  expect(seen.size).toBe(3);
});

test('blocks of one width overlap by a single unit in the last place', () => {
  const a = solid(block([0, 0, 0], [1, 1, 1]));
  expect(relate(a, solid(block([1 - 2 ** -53, 0, 0], [2, 1, 1])))).toBe('overlapping');
  expect(relate(a, solid(block([1 + 2 ** -52, 0, 0], [2, 1, 1])))).toBe('separate');
});

test('a solid that touches another only with its corners, from within, overlaps it', () => {
  const tips = [0, 1, 2].map((axis) => [0.5, -0.5].map((value) => times(3, (k) => (k === axis ? value : 0))));
  const octahedron = loose(times(8, (i) => times(3, (axis) => tips[axis][(i >> axis) & 1])).flat(2));
  expect(relate(solid(cube()), solid(octahedron))).toBe('overlapping');
  expect(relate(surface(cube()), solid(octahedron))).toBe('touching');
});

test.each([1, 2, 5])('depth does not depend on tessellation: %i cuts', (cuts) => {
  const { depth, normal } = penetration(solid(cube(cuts)), solid(cube(3), { position: [0.75, 0, 0] })) ?? {};
  expect(depth).toBeCloseTo(0.25, 2);
  expect(normal?.x).toBeCloseTo(1, 12);
  // No vertex of the pin is in the plate, and it is deepest midway through.
  const [plate, pin] = [block([-50, -50, 0], [50, 50, 0.1], cuts), block([-9, -7, -5], [8, 11, 5], cuts)];
  expect(penetration(solid(plate), surface(pin))?.depth).toBeCloseTo(0.05, 3);
  expect(penetration(solid(plate), solid(pin))?.depth).toBeCloseTo(5, 1);
  expect(penetration(solid(block([-2, -3, -4], [2, 3, 4], cuts)), solid(cube()))?.depth).toBeCloseTo(2, 1);
});

test('no sampled point of either surface is deeper than the depth, which one point attains', () => {
  const random = seeded(4);
  const ring = torus(9, 5, 2, 0.9);
  for (let round = 0; round < 6; round++) {
    const poses = times(2, () => anyPose(random));
    const [solids, skins] = [solid, surface].map((make) => poses.map((pose) => make(ring, pose)));
    const depthIn = (side: number, point: number[]) =>
      contains(solids[side], point) ? closest(skins[side], ball(point)).distance : 0;
    const clash = measureClash(solids[0], solids[1]);
    if (clash === null) throw new Error('the rings should meet');
    const point = triple(clash.point);
    expect(Math.max(depthIn(0, point), depthIn(1, point))).toBeCloseTo(clash.depth, 9);
    expect(Math.min(...skins.map((skin) => closest(skin, ball(point)).distance))).toBeLessThan(1e-9);
    const vertices = solids.map((collider) => collider.vertices().map(triple));
    for (let i = 0; i < 1200; i++) {
      const first = 3 * random.int(0, 89);
      const [p, q, r] = ring.indices.slice(first, first + 3).map((index) => vertices[i & 1][index]);
      const [u, v] = times(2, () => random.range(0, 1)).sort();
      expect(depthIn(1 - (i & 1), plus(plus(r, plus(p, q, -1), u), plus(q, r, -1), v))).toBeLessThan(
        1.01 * clash.depth,
      );
    }
  }
});

test('faces that mate to within single precision have the depth of their rounding', () => {
  const rotation = anyRotation(seeded(5));
  const baked = (soup: Soup) =>
    solid({ ...soup, positions: surface(soup, { rotation }).vertices().flatMap(triple).map(Math.fround) });
  const [a, b] = [baked(block([0, 0, 0], [1, 1, 1], 7)), baked(block([1, 0.1, 0], [2, 1, 1.3], 5))];
  expect(penetration(a, b)?.depth).toBeGreaterThan(0);
  expect(penetration(a, b)?.depth).toBeLessThan(2e-7);
  expect(measureClash(a, b, 1e-5)).toMatchObject({ relation: 'touching', shared: 0 });
});

test('mating faces have depth 0 and their own normal', () => {
  for (const make of [solid, surface]) {
    expect(penetration(make(cube(2)), make(cube(3), { position: [0.25, -1, 0] }))).toEqual({
      depth: 0,
      normal: { x: 0, y: -1, z: 0 },
    });
  }
});

test('a duplicate has no depth to speak of, but overlaps and shares its volume', () => {
  const [a, b] = [solid(cube(2)), solid(cube(3), { position: [1e-8, 0, 0] })];
  expect(penetration(a, a)?.depth).toBe(Number.MIN_VALUE);
  expect(measureClash(a, b, 1e-5)?.relation).toBe('overlapping');
  expect(measureClash(a, b, 1e-5)?.shared).toBeGreaterThan(0.1);
});

test('a surface pokes through another by the lesser of its two sides', () => {
  const floor = surface(sheet(1, 1, (u, v) => [20 * u - 10, 0, 20 * v - 13]));
  const hit = penetration(floor, surface(loose([0, -0.1, 0, 1, 2, 0, -1, 2, 0])));
  expect(hit?.depth).toBeCloseTo(0.1, 12);
  expect(hit?.normal.y).toBeCloseTo(1, 12);
});

test('surfaces that cross only along their edges overlap, and one that ends there touches', () => {
  const floor = surface(sheet(2, 2, (u, v) => [u - 1, 0, v - 1]));
  const wall = (bottom: number) => surface(sheet(2, 2, (u, v) => [0, u + bottom, v - 1]));
  expect([relate(floor, wall(-1)), relate(floor, wall(0)), relate(floor, floor)]).toEqual([
    'overlapping',
    'touching',
    'touching',
  ]);
});

test('a gap is within a distance only if it is less', () => {
  const [a, b] = [solid(cube()), solid(cube(), { position: [1.25, 0, 0] })];
  expect([isWithin(a, b, 0.2), isWithin(a, b, 0.3), isBuried(a, ball([0, 0, 0]))]).toEqual([false, true, true]);
});

test('the normal between two solids leads from a to b, however far they overlap', () => {
  const random = seeded(6);
  for (let i = 0; i < 60; i++) {
    const [axis, sign, rotation] = [random.int(0, 2), random.pick([1, -1]), i & 1 ? anyRotation(random) : [0, 0, 0, 1]];
    const turned = (point: number[]) => triple(new Collider(hull([point]), { rotation }).vertices()[0]);
    const offset = times(3, (k) => (k === axis ? sign * random.range(0.1, 0.9) : random.pick([0, 0, 0.02, -0.05])));
    const scale = random.pick([1, 1, 0.6]);
    const hit = penetration(
      solid(cube(), { rotation }),
      solid(cube(2), { position: turned(offset.map((value) => scale * value)), rotation, scale }),
    );
    expect(dot(triple(hit?.normal ?? { x: 0, y: 0, z: 0 }), turned(offset)), `${offset} at ${scale}`).toBeGreaterThan(
      0,
    );
  }
});
