import { describe, expect, test } from 'vitest';
import {
  box,
  capsule,
  closest,
  cone,
  convex,
  cylinder,
  ellipsoid,
  hull,
  penetration,
  segment,
  sphere,
  sweep,
} from '../../../src/3d/index.js';
import { ColliderSweep } from '../../../src/3d/queries/sweep.js';
import { seeded, times } from '../../support/random.js';
import {
  about,
  anywhere,
  at,
  cross,
  cubeCorners,
  direction,
  dot,
  plus,
  randomShape,
  scaled,
  triple,
} from '../../support/solids.js';

const motion = ([x, y, z], turn = undefined) => ({ x, y, z, turn });
const gapOf = (a, b) => -(penetration(a, b)?.depth ?? -closest(a, b).distance);
const floor = at(box(20, 2, 20), [0, -1, 0]);

function later(collider, { x, y, z, turn }, time: number) {
  const start = [...triple(collider.rotation), collider.rotation.w];
  const spin = turn ? about(turn, Math.hypot(...turn) * time) : [0, 0, 0, 1];
  const axis = plus(plus(cross(spin, start), start, spin[3]), spin, start[3]);
  return at(collider.shape, plus(triple(collider.position), [x, y, z], time), [
    ...axis,
    spin[3] * start[3] - dot(spin, start),
  ]);
}

test.each(['straight', 'turning'])('a %s sweep stops at a contact, with none before it', (kind) => {
  const random = seeded(kind.length);
  let hits = 0;
  for (let i = 0; i < 100; i++) {
    const shape = () => (random.chance(0.1) ? random.pick([cone, cylinder])(0.5, 1) : randomShape(random));
    const [a, b] = times(2, () => anywhere(random, shape(), 4));
    if (gapOf(a, b) <= 0) continue;
    const turn = () =>
      kind === 'turning' && random.chance(0.8) ? scaled(direction(random), random.range(0, 9)) : undefined;
    const aim = plus(plus(triple(b.position), triple(a.position), -1), direction(random));
    const [motionA, motionB] = [motion(scaled(aim, 2), turn()), motion(direction(random), turn())];
    const hit = sweep(a, motionA, b, { motionB });
    const gapAt = (time: number) => gapOf(later(a, motionA, time), later(b, motionB, time));
    expect(Math.min(...times(30, (k) => gapAt(((hit?.time ?? 1) * k) / 29)))).toBeGreaterThan(-1e-9);
    if (!hit) continue;
    hits++;
    expect(gapAt(hit.time)).toBeLessThan(1e-8);
    for (const one of [later(a, motionA, hit.time), later(b, motionB, hit.time)]) {
      expect(closest(one, at(sphere(0), triple(hit.point))).distance).toBeLessThan(1e-7);
    }
  }
  expect(hits).toBeGreaterThan(20);
});

describe.each([
  ['box', box(2, 2, 2)],
  ['hull', hull(cubeCorners())],
  ['sphere', sphere(1)],
  ['capsule', capsule([0, 0, -1], [0, 0, 1], 1)],
  ['cylinder', cylinder(1, 2)],
])('a %s on a floor', (_, shape) => {
  test.each([1, 1 - 1e-12])('at height %s slides, spins and leaves freely, and cannot go down', (y) => {
    const body = at(shape, [0, y, 0]);
    expect(sweep(body, [5, 0, 3], floor)).toBeNull();
    expect(sweep(body, [5, 0.1, 3], floor)).toBeNull();
    expect(sweep(body, motion([5, 0, 3], [0, 20, 0]), floor)).toBeNull();
    expect(sweep(body, [30, 0, 0], at(floor.shape, [20, -1, 0]))).toBeNull();
    const hit = sweep(body, [5, -0.1, 3], floor);
    expect(hit.time).toBeCloseTo(0, 9);
    expect(hit.normal.y).toBeCloseTo(-1, 9);
  });

  test('is stuck at time 0 if it starts sunk, whichever way it goes', () => {
    for (const way of [
      [0, 0, 0],
      [0, 5, 0],
    ])
      expect(sweep(at(shape, [0, 0.9, 0]), way, floor).time).toBe(0);
  });
});

test('wheels, logs and balls roll along a floor', () => {
  const roll = motion([6, 0, 0], [0, 0, -6]);
  expect(sweep(at(cylinder(1, 1), [0, 1, 0], about([1, 0, 0], Math.PI / 2)), roll, floor)).toBeNull();
  expect(sweep(at(capsule([0, 0, -1], [0, 0, 1], 1), [0, 1, 0]), roll, floor)).toBeNull();
  expect(sweep(at(sphere(1), [0, 1, 0]), roll, floor)).toBeNull();
  expect(sweep(at(box(2, 2, 2), [0, 1, 0]), roll, floor).time).toBeCloseTo(0, 8);
});

describe.each([
  ['an ellipsoid that is a ball', ellipsoid(1, 1, 1), 1],
  ['an ellipsoid that is round about z', ellipsoid(1, 1, 3), 1],
  ['an ellipsoid that was scaled round', ellipsoid(2, 1, 1), [0.5, 1, 2]],
  ['a ball by support function', convex(({ x, y, z }) => [x, y, z]), 1],
])('%s', (_, shape, scale) => {
  const roll = (distance: number, drop = 0) => motion([distance, -drop, 0], [0, 0, -distance]);
  const body = (x = 0, y = 1) => Object.assign(at(shape, [x, y, 0]), { scale });

  test('rolls any distance along a floor or a rail without a hit, near the origin and far from it', () => {
    for (const x of [0, 1e5]) {
      expect(sweep(body(x), roll(400), at(box(1000, 2, 1000), [x, -1, 0]))).toBeNull();
      expect(sweep(body(x), roll(400), at(cylinder(1, 1000), [x, -1, 0], about([0, 0, 1], Math.PI / 2)))).toBeNull();
    }
  });

  test('lands where it comes down while it rolls', () => {
    expect(sweep(body(0, 1.01), roll(100, 0.02), at(box(1000, 2, 1000), [0, -1, 0])).time).toBeCloseTo(0.5, 4);
  });
});

test('an ellipsoid that is all but round is stopped as it starts to roll onto its long axis', () => {
  const hit = sweep(at(ellipsoid(1.001, 1, 1), [0, 1, 0]), motion([6, 0, 0], [0, 0, -6]), floor);
  expect(hit.time).toBeLessThan(0.005);
});

test('a bar that spins a million times beside a wall misses it', () => {
  const bar = at(box(2, 0.1, 0.1), [0, 1.01, 0]);
  expect(sweep(bar, motion([3, 0, 0], [0, 0, 6e6]), floor)).toBeNull();
});

test('a tilted crate that has landed on one triangle slides over the edge of the next', () => {
  const [near, far] = [-10, 10].map((end) =>
    at(
      hull([
        [10, 0, -10],
        [-10, 0, 10],
        [end, 0, end],
      ]),
    ),
  );
  for (let i = 0; i < 1000; i++) {
    const crate = at(box(1, 1, 1), [-2, 2, 0], [...[1, 10, 100].map((unit) => (Math.floor(i / unit) % 10) / 10), 1]);
    crate.setPosition(-2, 2 - 4 * sweep(crate, [0, -4, 0], near).time, 0);
    expect(sweep(crate, [4, 0, 0], far)).toBeNull();
  }
});

test('a door swings on a hinge that touches the wall, until it lies against it', () => {
  const door = at(hull(cubeCorners().map(([x, y, z]) => [2 * x + 2, (y + 1) / 20, z])));
  expect(sweep(door, motion([0, 0, 0], [0, 0, 1.5]), floor)).toBeNull();
  expect(sweep(door, motion([0, 0, 0], [0, 0, Math.PI]), floor).time).toBeCloseTo(0.5, 7);
  const leaf = at(
    hull([
      [0, 0, -1],
      [0, 0, 1],
      [4, 0, 0],
    ]),
  );
  expect(sweep(leaf, motion([0, 0, 0], [0, 0, 2 * Math.PI]), floor).time).toBeCloseTo(0.5, 7);
});

test('a bar that turns in place hits what neither its first nor its last pose meets', () => {
  const hit = sweep(at(segment([0, 0, 0], [4, 0, 0])), motion([0, 0, 0], [0, 0, Math.PI]), at(sphere(1), [0, 2, 0]));
  expect(hit.time).toBeCloseTo(1 / 3, 8);
});

test('crossing a shape with no thickness is a hit, and moving within its plane is not', () => {
  const sheet = at(
    hull([
      [0, -1, -1],
      [0, 1, -1],
      [0, 0, 1],
    ]),
  );
  expect(sweep(at(sphere(0), [-1, 0, 0]), [4, 0, 0], sheet)).toMatchObject({
    time: 0.25,
    normal: { x: 1, y: 0, z: 0 },
  });
  expect(sweep(at(sphere(0), [-1e-14, 0, 0]), [4, 0, 0], sheet).time).toBeCloseTo(0, 12);
  expect(sweep(at(sphere(0), [1e-14, 0, 0]), [4, 0, 0], sheet)).toBeNull();
  expect(sweep(at(sheet.shape, [0, 5, 0]), [0, -10, 0], sheet)).toBeNull();
  const [wire, blade] = [at(segment([2, 0, -1], [2, 0, 1])), at(segment([0, 0, 0], [0, 4, 0]), [0, -1, 0])];
  expect(sweep(blade, [4, 0, 0], wire).time).toBe(0.5);
  expect(sweep(blade, motion([0, 0, 0], [0, 0, -2]), wire).time).toBeCloseTo(Math.atan(2) / 2, 8);
});

test('a bullet does not pass a thin wall at any speed', () => {
  for (const speed of [10, 1e6, 1e12]) {
    const hit = sweep(at(sphere(1e-3)), [speed, 0, 0], at(box(1e-4, 9, 9), [5, 0, 0]));
    expect(hit.time * speed).toBeCloseTo(5 - 1e-3 - 5e-5, 9);
  }
});

test('landing at a seam gives the normal of the floor, whichever tile is tried first', () => {
  for (const shape of [box(1, 1, 1), hull(cubeCorners(0.5))]) {
    const tiles = [at(box(2, 2, 2), [-1, -1, 0]), at(box(2, 2, 2), [1, -1, 0])];
    for (const order of [tiles, tiles.toReversed()]) {
      const [cast, body] = [new ColliderSweep().read('test', [4, -2, 0]), at(shape, [-2.5, 1.5, 0])];
      for (const tile of order) cast.cast(body, tile);
      expect(cast.report()).toMatchObject({ time: 0.5, normal: { x: 0, y: -1, z: 0 } });
    }
  }
});

test('a bad motion is refused by name', () => {
  expect(() => sweep(floor, motion([0, 0, 0], [0, NaN, 0]), floor)).toThrow(/motion\.turn\.y is NaN/);
  expect(() => sweep(floor, [0, 0, 0], floor, { motionB: [1, 2] })).toThrow(/motionB\.z is undefined/);
});
