// Cuts between parts, and faces that another shell buries, are no boundary.
import { expect, test } from 'vitest';
import {
  box,
  capsule,
  closest,
  Collider,
  compound,
  cone,
  contacts,
  contains,
  convex,
  cylinder,
  hull,
  mesh,
  penetration,
  relate,
  segment,
  type Shape,
  sphere,
  sweep,
} from '../../../src/3d/index.js';
import {
  anyPoint,
  anyPose,
  block,
  cube,
  dot,
  join,
  moved,
  plus,
  sheet,
  solid,
  surface,
  triple,
  voxels,
} from '../../support/meshes.js';
import { seeded, times } from '../../support/random.js';

const speck = (position: number[], radius = 0) => new Collider(sphere(radius), { position });
const stack = (below: Shape, above: Shape) =>
  compound([
    { shape: below, position: [0, -0.5, 0] },
    { shape: above, position: [0, 0.5, 0] },
  ]);

test('a point leaves a solid, its shells or its boxes by the nearest point of the boundary', () => {
  const random = seeded(1);
  for (let i = 0; i < 6; i++) {
    const { cells, soup, boxes, solid: outer } = voxels(random, 3, 0.75);
    const pose = i & 1 ? anyPose(random) : {};
    const shells = solid(join(...cells.map((low) => block(low, plus(low, [1, 1, 1])))));
    const skin = surface(soup, pose);
    for (const { shape } of [outer, boxes, shells]) {
      for (let j = 0; j < 15; j++) {
        const point = new Collider(
          hull([
            plus(
              random.pick(cells),
              times(3, () => random.range(0, 1)),
            ),
          ]),
          pose,
        );
        const hit = penetration(new Collider(shape, pose), point);
        expect(hit?.depth).toBeCloseTo(closest(skin, point).distance, 9);
        expect(hit && closest(skin, moved(point, triple(hit.normal), hit.depth)).distance).toBeLessThan(1e-9);
      }
    }
  }
});

test('a point leaves a sharp notch by its tip', () => {
  const outline = [
    [-5, -5],
    [5, -5],
    [5, 5],
    [0.1, 5],
    [0, 0],
    [-0.1, 5],
    [-5, 5],
  ];
  const positions = [-9, 9].flatMap((z) => outline.map((point) => [...point, z]));
  const sides = outline.flatMap((_, i) => [i, (i + 1) % 7, i + 7, (i + 1) % 7, ((i + 1) % 7) + 7, i + 7]);
  const ends = [5, 6, 0, 1, 2].flatMap((i) => [4, (i + 1) % 7, i, 11, i + 7, ((i + 1) % 7) + 7]);
  const notched = new Collider(mesh(positions, [...sides, ...ends], { solid: true }));
  expect(penetration(speck([0.3, -0.4, 1]), notched)).toEqual({
    depth: expect.closeTo(0.5, 12),
    normal: { x: expect.closeTo(0.6, 12), y: expect.closeTo(-0.8, 12), z: expect.closeTo(0, 12) },
  });
});

test('shells that overlap have the volume and the depths of their union', () => {
  const pair = solid(join(block([0, 0, 0], [4, 4, 4]), block([3, 0, 0], [7, 4, 4], 3)));
  expect(pair.shape.volume).toBeCloseTo(112, 7);
  expect(pair.shape.centroid.x).toBeCloseTo(3.5, 8);
  expect(solid(join(block([-2, -2, -2], [2, 2, 2]), cube())).shape.volume).toBeCloseTo(64, 9);
  expect(penetration(pair, speck([3.5, 2, 1.9]))?.depth).toBeCloseTo(1.9, 9);
  expect(penetration(pair, solid(cube(), { position: [3.5, 2, 2], scale: 0.2 }))?.depth).toBeCloseTo(2, 1);
});

test('a point between overlapping balls leaves by the crease', () => {
  const random = seeded(2);
  const pair = new Collider(compound([-0.6, 0.6].map((x) => ({ shape: sphere(1), position: [x, 0, 0] }))));
  for (let i = 0; i < 10; i++) {
    const [x, y, z] = [random.range(-0.1, 0.1), random.range(-0.3, 0.3), random.range(-0.3, 0.3)];
    expect(penetration(pair, speck([x, y, z]))?.depth).toBeCloseTo(Math.hypot(x, 0.8 - Math.hypot(y, z)), 6);
  }
});

test.each([
  ['two cylinders', stack(cylinder(1, 1), cylinder(1, 1))],
  ['a cylinder and a cone', stack(cylinder(2, 1), cone(1, 1))],
  ['a box and a cylinder', stack(box(4, 1, 4), cylinder(1, 1))],
  ['a solid mesh and a cylinder', stack(solid(block([-2, -0.5, -2], [2, 0.5, 2])).shape, cylinder(1, 1))],
])('the cut between %s is interior, and its rim is not', (_, shape) => {
  const tower = new Collider(shape);
  const guests = [
    sphere(0),
    segment([0, 0, -3], [0, 0, 3]),
    hull([
      [0, 0, -3],
      [0, 0, 3],
      [2, 0, 0],
    ]),
  ];
  for (const guest of guests) {
    const at = (x: number) => relate(tower, new Collider(guest, { position: [x, 0, 0] }));
    expect([0, 0.5, 0.999, 1].map(at), guest.type).toEqual(['overlapping', 'overlapping', 'overlapping', 'touching']);
  }
  expect(penetration(tower, speck([0.9, 0, 0]))?.depth).toBeLessThan(0.1 + 1e-6);
  expect(contains(tower, [0.3, 0, 0.2])).toBe(true);
});

test('a point between two balls or capsules that only touch is free', () => {
  for (const shape of [sphere(0.5), capsule([-1, 0, 0], [1, 0, 0], 0.5)]) {
    expect(relate(new Collider(stack(shape, shape)), speck([0, 0, 0]))).toBe('touching');
  }
});

test('a point in the cut between a box and a mesh overlaps, even on the edge of a triangle', () => {
  const pair = new Collider(stack(box(1, 1, 1), solid(cube()).shape));
  for (let i = -4; i <= 4; i++) {
    for (const z of [i / 10, -i / 10, 0.4 - (0.4 - i / 10)])
      expect(relate(pair, speck([i / 10, 0, z]))).toBe('overlapping');
  }
});

test.each([
  ['boxes', box(2, 1, 2)],
  ['cylinders', cylinder(1, 1)],
])('what has next to no width is stopped at the seam between %s', (_, part) => {
  const wall = new Collider(stack(part, part));
  const bullets = [0, 1e-12, 1e-9, 3e-9, 1e-8, 1e-7].map((radius) => sphere(radius));
  for (const bullet of [...bullets, segment([-1, 0, 0], [0, 0, 0]), box(1e-9, 1e-9, 0.001)]) {
    const hit = sweep(new Collider(bullet, { position: [-5, 0, 0] }), [8, 0, 0], wall);
    expect(hit?.time, JSON.stringify(bullet.definition)).toBeCloseTo(0.5, 5);
    expect(hit?.normal.x, JSON.stringify(bullet.definition)).toBeCloseTo(1, 3);
  }
});

test('the normal from a closed surface to another mesh leads from a to b', () => {
  const random = seeded(4);
  for (let i = 0; i < 20; i++) {
    const offset = plus([random.pick([-0.7, -0.4, 0.3, 0.8]), 0, 0], anyPoint(random, i & 1 ? 0.1 : 0));
    for (const make of [surface, solid]) {
      const hit = penetration(surface(cube(2)), make(cube(), { position: offset }));
      expect(hit && dot(triple(hit.normal), offset), `${offset}`).toBeGreaterThan(0);
    }
  }
});

test('a tilted box that was landed on a flat mesh slides over its diagonal', () => {
  const random = seeded(3);
  const floor = surface(sheet(1, 1, (u, v) => [20 * u - 10, 0, 20 * v - 10]));
  for (let i = 0; i < 400; i++) {
    const crate = new Collider(box(1, 1, 1), {
      rotation: [...times(3, () => random.int(0, 9) / 10), 1],
      position: [-2, 2, 0],
    });
    crate.setPosition(-2, 2 - 4 * (sweep(crate, [0, -4, 0], floor)?.time ?? NaN), 0);
    expect(sweep(crate, [4, 0, 0], floor), JSON.stringify(crate.rotation)).toBeNull();
  }
});

test('something thin that turns past the edge of a solid mesh is stopped where it is by a box', () => {
  const random = seeded(5);
  const targets = [solid(cube(), { scale: 2 }), new Collider(box(2, 2, 2))];
  const rod = segment([0, 0, 0], [1.5, 0, 0]);
  const past = { x: -1, y: 0, z: -2, turn: [0, 0, 2] };
  expect(sweep(new Collider(rod, { position: [1.5, 0, 0] }), past, targets[0])).toBeNull();
  for (let i = 0; i < 60; i++) {
    const position = [random.int(-4, 4) / 2, random.int(0, 2), random.int(-4, 4) / 2];
    const motion = {
      x: random.int(-2, 2),
      y: 0,
      z: random.int(-2, 2),
      turn: random.pick([
        [0, 2, 0],
        [0, 0, random.int(-3, 3)],
      ]),
    };
    const guest = new Collider(random.pick([rod, box(2, 0, 1)]), { position });
    const [got, want] = targets.map((target) => sweep(guest, motion, target)?.time ?? -1);
    expect(got, JSON.stringify([position, motion])).toBeCloseTo(want, 3);
  }
});

test('a query on a mesh from inside a support function leaves the outer one alone', () => {
  const [rock, other] = [solid(cube(2), { scale: 2 }), speck([0.9, 0, 0], 0.3)];
  let isNested = false;
  const support = ({ x, y, z }: { x: number; y: number; z: number }) => {
    if (isNested) expect(contacts(rock, other)[0].points[0].depth).toBeCloseTo(0.4, 9);
    return [x / 2, y / 2, z / 2];
  };
  const ball = new Collider(convex(support), { position: [0.3, 1.3, 0.2] });
  const ask = () => [penetration(rock, ball), contacts(rock, ball), sweep(ball, [0, -1, 0], rock)];
  const alone = ask();
  isNested = true;
  expect(ask()).toEqual(alone);
});
