// A compound is the union of its parts: in its mass, and in the way out of it.
import { expect, test } from 'vitest';
import {
  box,
  capsule,
  closestPoint,
  Collider,
  compound,
  cone,
  contains,
  convex,
  cylinder,
  decompose,
  ellipsoid,
  encloses,
  hull,
  type Shape,
  sphere,
} from '../../../src/3d/index.js';
import { Body } from '../../../src/physics3d/index.js';
import { anyPoint, anyPose, block, cube, join, plus, solid, torus, triple } from '../../support/meshes.js';
import { type Random, seeded, times } from '../../support/random.js';

const pair = (shape: Shape, position: number[], rotation?: number[]) =>
  compound([{ shape }, { shape, position, rotation }]);
const massOf = (shape: Shape) => {
  const { volume, x, y, z, covariance } = shape.massProperties();
  return [volume, x, y, z, ...covariance];
};
const near = (values: number[], digits: number) => values.map((value) => expect.closeTo(value, digits));
const asMesh = (width: number, height: number, depth: number) =>
  solid(block([-width / 2, -height / 2, -depth / 2], [width / 2, height / 2, depth / 2])).shape;

test('boxes on a lattice, as boxes, meshes or nested, have the mass of the cells that they cover', () => {
  const random = seeded(1);
  for (let trial = 0; trial < 18; trial++) {
    const cells = new Map<string, number[]>();
    const parts = times(5, (i) => {
      const [low, [width, height, depth]] = [times(3, () => random.int(0, 2)), times(3, () => random.int(1, 3))];
      times(width, (x) =>
        times(height, (y) => times(depth, (z) => cells.set(`${plus(low, [x, y, z])}`, plus(low, [x, y, z])))),
      );
      const shape = (trial % 3 === 0 && i < 2 ? asMesh : box)(width, height, depth);
      return { shape, position: plus(low, [width, height, depth], 0.5) };
    });
    const pose = anyPose(random, trial & 1 ? 1000 : 1);
    const shapes = [
      [{ shape: compound(parts.slice(0, 2)) }, ...parts.slice(2)],
      [...cells.values()].map((low) => ({ shape: box(1, 1, 1), position: plus(low, [0.5, 0.5, 0.5]) })),
    ];
    const [got, want] = shapes.map((list) => massOf(compound([{ shape: compound(list), ...pose }])));
    expect(got).toEqual(near(want, 6));
    expect(want[0]).toBeCloseTo(cells.size, 9);
  }
});

test('tumbled boxes have the mass of the same boxes as meshes', () => {
  const random = seeded(2);
  for (let trial = 0; trial < 5; trial++) {
    const poses = times(6, () => anyPose(random, 0.7));
    const [got, want] = [box(1, 2, 0.5), asMesh(1, 2, 0.5)].map((shape) =>
      massOf(compound(poses.map((pose) => ({ shape, ...pose })))),
    );
    expect(got).toEqual(near(want, 8));
  }
});

test('the hulls of a decomposition weigh what their union does', () => {
  const ring = solid(torus(16, 6)).shape;
  const hulls = decompose(ring);
  // A small mesh within each makes them all be measured as shells.
  const specks = hulls.definition.parts.map(({ shape }) => ({
    shape: asMesh(1e-3, 1e-3, 1e-3),
    position: shape.centroid,
  }));
  expect(massOf(hulls)).toEqual(near(massOf(compound([{ shape: hulls }, ...specks])), 6));
  expect(hulls.volume).toBeGreaterThan(0.9999 * ring.volume);
  expect(hulls.volume).toBeLessThan(1.2 * ring.volume);
});

test('round parts that overlap have the volume of their union', () => {
  const within = (shape: Shape, want: number) => expect(Math.abs(shape.volume / want - 1)).toBeLessThan(5e-4);
  for (const apart of [0.1, 1, 1.9]) {
    within(pair(sphere(1), [apart, 0, 0]), (Math.PI * (32 - (4 + apart) * (2 - apart) ** 2)) / 12);
  }
  within(pair(cylinder(1, 4), [0, 0, 0], [1, 0, 0, 1]), 8 * Math.PI - 16 / 3);
  within(pair(ellipsoid(1, 2, 3), [0, 2, 0]), (6 * Math.PI * 27) / 12);
  within(pair(cone(1, 2), [0, 1, 0]), ((2 * Math.PI) / 3) * (2 - 1 / 8));
  for (const base of [box(4, 2, 4), asMesh(4, 2, 4)]) {
    within(compound([{ shape: sphere(1), position: [0, 1, 0] }, { shape: base }]), 32 + (2 * Math.PI) / 3);
  }
});

test('rods that overlap end to end have the mass of one, and a part within another adds nothing', () => {
  const rod = (half: number) => capsule([0, -half, 0], [0, half, 0], 0.2);
  const joined = compound([-1, 1].map((y) => ({ shape: rod(1.5), position: [0, y, 0] })));
  expect(massOf(joined)).toEqual(near(massOf(rod(2.5)), 3));
  for (const shape of [sphere(1), cylinder(1, 2), box(1, 2, 3)]) {
    expect(massOf(pair(shape, [0, 0, 0]))).toEqual(near(massOf(shape), 5));
    expect(massOf(compound([{ shape }, { shape: box(9, 9, 9) }]))).toEqual(near(massOf(box(9, 9, 9)), 9));
  }
});

test('a body of overlapping parts weighs and turns as their union does', () => {
  const parts = compound([-0.5, 0.5].map((x) => ({ shape: box(2, 1, 1), position: [x, 0, 0] })));
  const [got, want] = [parts, box(3, 1, 1)].map((shape) => new Body(new Collider(shape, { scale: [1, 2, 3] })));
  expect([got.mass, ...got.inertia]).toEqual(near([want.mass, ...want.inertia], 9));
});

const KINDS: ((random: Random) => Shape)[] = [
  (random) => sphere(random.range(0.5, 1)),
  (random) => capsule(anyPoint(random, 0.7), anyPoint(random, 0.7), 0.5),
  () => cylinder(0.7, 1.5),
  () => cone(1, 2),
  () => ellipsoid(1, 0.5, 0.8),
  () => box(1, 1.5, 2),
  (random) =>
    hull(
      times(5, () => anyPoint(random, 0.5)),
      { radius: 0.4 },
    ),
  () => convex(({ x, y, z }) => [0.8 * x, 0.8 * y, 0.8 * z]),
  () => solid(cube(2)).shape,
];

test('the way out of round parts ends in the open, and all that is nearer is covered', () => {
  const random = seeded(3);
  for (let trial = 0; trial < 40; trial++) {
    const parts = times(random.int(3, 8), (i) => ({
      shape: (i === 0 ? KINDS[trial % 5] : random.pick(KINDS))(random),
      ...anyPose(random, 0.7),
    }));
    const pose = anyPose(random, trial & 1 ? 1000 : 0);
    const collider = new Collider(compound(parts), pose);
    const point = plus(triple(collider.position), anyPoint(random, 0.2));
    const { distance, normal } = closestPoint(collider, point) ?? { distance: NaN, normal: null };
    if (distance >= 0) continue;
    for (const part of parts) {
      const alone = new Collider(compound([part]), pose);
      expect(closestPoint(alone, plus(point, triple(normal), -distance))?.distance, `${trial}`).toBeGreaterThan(-1e-6);
    }
    for (let i = 0; i < 300; i++) {
      const way = i & 1 ? anyPoint(random) : plus(triple(normal), anyPoint(random, 0.1));
      expect(contains(collider, plus(point, way, (-distance - 1e-5) / Math.hypot(...way))), `${trial}`).toBe(true);
    }
  }
});

test('a point leaves by a pinhole between balls, which few directions lead to', () => {
  const random = seeded(4);
  for (let trial = 0; trial < 10; trial++) {
    // Six balls about a seventh leave a hole on each diagonal. A small ball plugs all but one.
    const signs = times(8, (i) => times(3, (k) => ((i >> k) & 1 ? 1 : -1)));
    const parts = [
      ...times(6, (i) => ({ shape: sphere(0.9), position: times(3, (k) => (k === i % 3 ? (i < 3 ? 1 : -1) : 0)) })),
      ...signs.slice(0, 7).map((position) => ({ shape: sphere(0.5), position: plus([0, 0, 0], position, 0.6) })),
      { shape: sphere(0.5) },
    ];
    const collider = new Collider(compound([{ shape: compound(parts), rotation: anyPose(random).rotation }]));
    // On the diagonal, (t - 1)² + 2t² = 0.81.
    expect(closestPoint(collider, [0, 0, 0])?.distance).toBeCloseTo(
      (-Math.sqrt(3) * (1 + Math.sqrt(1 - 3 * 0.19))) / 3,
      8,
    );
  }
});

test('a point leaves by a sealed gap between parts, if that is nearest', () => {
  const walls = times(6, (i) => ({
    shape: sphere(0.99),
    position: times(3, (k) => (k === i % 3 ? (i < 3 ? 1 : -1) : 0)),
  }));
  expect(closestPoint(new Collider(compound(walls)), [0.1, 0, 0])?.distance).toBeCloseTo(-0.09, 8);
});

test.each([0, 1e-7, 1e-5, 1e-3, 0.1])(
  'a point %d from the axis of round parts leaves by the nearest side',
  (offset) => {
    const point = [0.6 * offset, 0, 0.8 * offset];
    const depthIn = (shape: Shape, half: number, scale = [1, 1, 1]) => {
      const parts = [-half, half].map((y) => ({ shape, position: [0, y, 0] }));
      return -(closestPoint(new Collider(compound(parts), { scale }), point)?.distance ?? NaN);
    };
    expect(depthIn(sphere(1), 0.6)).toBeCloseTo(0.8 - offset, 8);
    expect(depthIn(cylinder(1, 2), 1)).toBeCloseTo(1 - offset, 5);
    expect(depthIn(cylinder(0.5, 1), 0.5, [2, -3, 2])).toBeCloseTo(1 - offset, 5);
    expect(depthIn(cylinder(0.5, 2), 1, [2, 2, 2])).toBeCloseTo(1 - offset, 5);
    expect(depthIn(ellipsoid(1, 2, 1), 1.2)).toBeCloseTo(0.8 - offset, 5);
  },
);

test('a point leaves boxes that overlap as it leaves the same boxes as the shells of a mesh', () => {
  const random = seeded(5);
  for (let trial = 0; trial < 12; trial++) {
    const lows = times(14, () => times(3, () => random.int(0, 4) / 2));
    const pose = trial & 1 ? anyPose(random, 1000) : {};
    const shells = solid(join(...lows.map((low) => block(low, plus(low, [1, 1.5, 2])))), pose);
    const boxes = new Collider(
      compound(lows.map((low) => ({ shape: box(1, 1.5, 2), position: plus(low, [0.5, 0.75, 1]) }))),
      pose,
    );
    for (let i = 0; i < 20; i++) {
      const local = times(3, () => (i & 1 && trial % 2 === 0 ? random.int(2, 5) / 2 : random.range(1, 2.5)));
      const [point] = new Collider(hull([local]), pose).vertices();
      expect(closestPoint(boxes, point)?.distance).toBeCloseTo(closestPoint(shells, point)?.distance ?? NaN, 8);
    }
  }
});

test('round parts enclose a ball exactly when its centre is deeper than its radius', () => {
  const random = seeded(6);
  let tried = 0;
  for (let trial = 0; trial < 16; trial++) {
    const parts = times(5, () => ({ shape: KINDS[trial % 4](random), ...anyPose(random, 0.5) }));
    const collider = new Collider(
      compound(trial % 4 === 3 ? [-1, 1].map((y) => ({ shape: cylinder(1, 2), position: [0, y, 0] })) : parts),
    );
    const position = anyPoint(random, 0.2);
    const depth = -(closestPoint(collider, position)?.distance ?? NaN);
    if (depth <= 0) continue;
    tried++;
    const fits = (shape: Shape) => encloses(collider, new Collider(shape, { position }));
    const [small, large] = [1.1, 2.1].map((factor) => factor * depth);
    expect(
      [sphere(0.98 * depth), sphere(1.02 * depth), box(small, small, small), box(large, large, large)].map(fits),
    ).toEqual([true, false, true, false]);
  }
  expect(tried).toBeGreaterThan(10);
});

test('a point leaves a fine mesh and boxes as it leaves the same parts as shells', () => {
  const random = seeded(7);
  const ring = torus(48, 16);
  for (let trial = 0; trial < 4; trial++) {
    const centers = times(6, () => plus([2, 0, 0], anyPoint(random, 0.4)));
    const parts = centers.map((position) => ({ shape: box(0.8, 0.8, 0.8), position }));
    const mixed = new Collider(compound([{ shape: solid(ring).shape }, ...parts]));
    const shells = solid(
      join(ring, ...centers.map((at) => block(plus(at, [1, 1, 1], -0.4), plus(at, [1, 1, 1], 0.4)))),
    );
    for (const point of times(10, () => plus([2, 0, 0], anyPoint(random, 0.3)))) {
      expect(closestPoint(mixed, point)?.distance).toBeCloseTo(closestPoint(shells, point)?.distance ?? NaN, 7);
    }
  }
});

test('a wall of 14,400 bricks does not enclose a box where one brick is short', () => {
  const [brick, short] = [box(1, 1, 1), box(0.99, 1, 1)];
  const wall = times(120 * 120, (i) => ({
    shape: i === 9_001 ? short : brick,
    position: [(i % 120) - 59.5, Math.floor(i / 120) - 59.5, 0],
  }));
  expect(encloses(new Collider(compound(wall)), new Collider(box(119.5, 119.5, 0.5)))).toBe(false);
});
