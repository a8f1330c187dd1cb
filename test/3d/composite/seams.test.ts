// Nothing catches on the edge between two triangles, or on the cut between two parts.
import { expect, test } from 'vitest';
import {
  box,
  capsule,
  Collider,
  compound,
  contacts,
  cylinder,
  hull,
  penetration,
  type Shape,
  sphere,
  sweep,
} from '../../../src/3d/index.js';
import { block, cube, dot, join, plus, sheet, solid, surface, triple } from '../../support/meshes.js';
import { seeded, times } from '../../support/random.js';

const tiles = times(64, (i) => ({ shape: box(1, 1, 1), position: [(i % 8) - 3.5, -0.5, (i >> 3) - 3.5] }));
const FLOORS: [string, Shape][] = [
  ['a surface', surface(sheet(8, 8, (u, v) => [u - 4, 0, v - 4])).shape],
  ['a solid', solid(block([-4, -1, -4], [4, 0, 4], 8)).shape],
  ['a compound', compound(tiles)],
];
/** Each reaches 0.5 below its position; and how many points it rests on. */
const BODIES: [Shape, number][] = [
  [box(1, 1, 1), 4],
  [sphere(0.5), 1],
  [capsule([0, -0.25, 0], [0, 1, 0], 0.25), 1],
  [capsule([-0.6, 0, 0], [0.6, 0, 0], 0.5), 2],
  [
    hull([
      [0, -0.5, 1],
      [1, -0.5, 0],
      [-1, -0.5, -1],
      [0, 1, 0],
    ]),
    3,
  ],
  [cylinder(0.4, 1), 4],
];

/** Places a floor and a body in one frame, level or tilted. */
function scene(floor: Shape, body: Shape, at: number[], isTilted: boolean) {
  const rotation = isTilted ? [0.1, 0.2, 0.3, 0.9] : [0, 0, 0, 1];
  const turn = (point: number[]) => triple(new Collider(hull([point]), { rotation }).vertices()[0]);
  return {
    ground: new Collider(floor, { rotation }),
    mover: new Collider(body, { position: turn(at), rotation }),
    turn,
    up: turn([0, 1, 0]),
  };
}

test.each(FLOORS)('a body on %s has one manifold, with the normal of the floor', (_, floor) => {
  const random = seeded(1);
  for (let i = 0; i < 240; i++) {
    const [body, count] = BODIES[i % BODIES.length];
    const depth = random.pick([0, 0.02, 1e-7, -0.01]);
    const near = () => random.int(-2, 2) / 2 + random.pick([0, 0, 0.003, -0.003, random.range(0, 1)]);
    const at = [near(), 0.5 - depth, near()];
    const { ground, mover, up } = scene(floor, body, at, random.chance(0.5));
    const label = `${body.type} at ${at}, turned ${ground.rotation.x}`;
    const sign = random.pick([1, -1]);
    const manifolds = sign > 0 ? contacts(ground, mover, { margin: 0.03 }) : contacts(mover, ground, { margin: 0.03 });
    expect(manifolds, label).toHaveLength(1);
    expect(dot(triple(manifolds[0].normal), up), label).toBeCloseTo(sign, 8);
    // A triangular base may keep a fourth point, where a seam crosses its rim.
    expect(count === 3 ? [3, 4] : [count], label).toContain(manifolds[0].points.length);
    for (const point of manifolds[0].points) expect(point.depth, label).toBeCloseTo(depth, 6);
    if (depth > 1e-3)
      expect(dot(triple(penetration(ground, mover)?.normal ?? expect.unreachable()), up), label).toBeCloseTo(1, 8);
  }
});

test.each(FLOORS)('a body slides across %s without a hit, and lands on a seam with its normal', (_, floor) => {
  const random = seeded(2);
  for (let i = 0; i < 120; i++) {
    const [body] = BODIES[i % BODIES.length];
    const at = [random.int(-2, 2) / 2, 0.5 - random.pick([0, 2e-9]), random.int(-2, 2) / 2];
    const level = [random.int(-2, 2), 0, random.pick([0, 1, random.range(-1, 1)])];
    const isTilted = random.chance(0.5);
    const { ground, mover, turn, up } = scene(floor, body, at, isTilted);
    const label = `${body.type} at ${at} along ${level}, tilted ${isTilted}`;
    expect(sweep(mover, turn(level), ground), label).toBeNull();
    const above = scene(floor, body, plus(plus(at, level, -1), [0, 1, 0]), isTilted).mover;
    const hit = sweep(above, turn(plus([0, -2, 0], level, 2)), ground);
    expect(hit?.time, label).toBeCloseTo(0.5, 6);
    expect(dot(triple(hit?.normal ?? expect.unreachable()), up), label).toBeCloseTo(-1, 6);
  }
});

test('a crate in a corner has the floor and the wall, and its ids last while it slides a little', () => {
  const room = surface(cube(2), { scale: 10 });
  const at = (z: number) => contacts(room, new Collider(box(1, 1, 1), { position: [4.51, -4.52, z] }));
  const manifolds = at(0.1).toSorted((m, n) => m.normal.y - n.normal.y);
  expect(manifolds.map(({ normal }) => triple(normal).map((value) => Math.round(1e6 * value) / 1e6 + 0))).toEqual([
    [-1, 0, 0],
    [0, 1, 0],
  ]);
  expect(manifolds.map(({ points }) => points.map(({ depth }) => +depth.toFixed(9)))).toEqual([
    times(4, () => 0.01),
    times(4, () => 0.02),
  ]);
  const ids = (z: number) =>
    at(z)
      .flatMap(({ points }) => points.map(({ id }) => id))
      .sort();
  expect(ids(0.11)).toEqual(ids(0.1));
  expect(new Set(ids(0.1)).size).toBe(8);
});

test('the foot of a ramp is a ramp, and no kerb', () => {
  const road = surface(
    join(
      sheet(1, 1, (u, v) => [4 * u - 4, 0, 4 * v - 2]),
      sheet(1, 1, (u, v) => [4 * u, 3 * u, 4 * v - 2]),
    ),
  );
  const crate = (x: number, y: number) => new Collider(box(1, 1, 1), { position: [x, y, 0] });
  const hit = sweep(crate(-2, 0.5), [3, 0, 0], road);
  expect(hit?.time).toBeCloseTo(0.5, 9);
  expect(hit?.normal.x).toBeCloseTo(0.6, 9);
  for (const x of [-0.505, -0.5, -0.495, -0.48]) {
    const slopes = contacts(road, crate(x, 0.48), { margin: 0.02 }).map(({ normal }) => +normal.y.toFixed(6));
    expect(slopes.sort()).toEqual(x < -0.49 ? [1] : [0.8, 1]);
  }
});

test('a ball deep in a solid is stuck, and has a contact that leads out', () => {
  const [rock, ball] = [solid(cube(2), { scale: 10 }), new Collider(sphere(0.5), { position: [1, 3, 0] })];
  expect(penetration(rock, ball)?.depth).toBeCloseTo(2.5, 9);
  expect(sweep(ball, [0.1, 0, 0], rock)).toMatchObject({ time: 0, normal: { y: -1 } });
  expect(contacts(rock, ball)).toMatchObject([{ normal: { y: 1 }, points: [{ depth: expect.closeTo(2.5, 9) }] }]);
  ball.setPosition(1, 4.8, 0);
  expect(contacts(rock, ball)).toMatchObject([{ normal: { y: 1 }, points: [{ depth: expect.closeTo(0.7, 9) }] }]);
});

test('a crate wedged in a corridor is held by both walls', () => {
  const corridor = surface(join(...[-0.49, 0.49].map((x) => sheet(8, 8, (u, v) => [x, u - 4, v - 4]))));
  const manifolds = contacts(corridor, new Collider(box(1, 1, 1), { position: [0, 0.503, 0.2] }));
  expect(manifolds.map(({ normal }) => normal.x).sort()).toEqual([-1, 1]);
  expect(manifolds.flatMap(({ points }) => points.map(({ depth }) => +depth.toFixed(9)))).toEqual(times(8, () => 0.01));
});
