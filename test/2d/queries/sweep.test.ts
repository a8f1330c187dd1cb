import { describe, expect, test } from 'vitest';
import {
  box,
  capsule,
  circle,
  closest,
  Collider,
  compound,
  convex,
  ellipse,
  intersects,
  penetration,
  polygon,
  polyline,
  segment,
  sweep,
} from '../../../src/2d/index.js';
import { seeded, times } from '../../support/random.js';
import { at, randomConvex, rectangle, signedDepth, star } from '../../support/shapes2d.js';
import { pushAlong, rounded, slowDepth } from '../../support/twins2d.js';

const STILL = { x: 0, y: 0 };
const after = ({ shape, position, angle, scale }: Collider, motion, time: number) =>
  new Collider(shape, {
    position: [position.x + time * motion.x, position.y + time * motion.y],
    angle: angle + time * (motion.angle ?? 0),
    scale,
  });
const distanceTo = (collider: Collider, { x, y }) => closest(collider, at(circle(0), x, y)).distance;

/** Holds a sweep to snapshots: no overlap before its time, a touch at its point, and an overlap soon after. */
function checkBySnapshots(a, motion, b, motionB, tolerance: number, samples = 24) {
  const hit = sweep(a, motion, b, { motionB });
  const pair = (time: number) => [after(a, motion, time), after(b, motionB, time)] as const;
  if (signedDepth(a, b) > tolerance) {
    expect(hit?.time).toBe(0);
    return null;
  }
  const deepest = Math.max(...times(samples + 1, (k) => signedDepth(...pair(((hit?.time ?? 1) * k) / samples))));
  expect(deepest).toBeLessThan(tolerance);
  if (hit === null) return null;
  const [first, second] = pair(hit.time);
  expect(Math.max(distanceTo(first, hit.point), distanceTo(second, hit.point))).toBeLessThan(tolerance);
  expect(Math.hypot(hit.normal.x, hit.normal.y)).toBeCloseTo(1, 12);
  return { hit, first, second };
}

test.each([false, true])(
  'a straight sweep of convex shapes stops at the first contact (lattice: %s)',
  (isOnLattice) => {
    const random = seeded(11);
    const number = (reach: number) => (isOnLattice ? random.int(-reach, reach) : random.range(-reach, reach));
    let hits = 0;
    for (let i = 0; i < 1500; i++) {
      const [near, b] = times(2, () => randomConvex(random, { isOnLattice }));
      const motion = { x: 2 * number(3), y: 2 * number(3) };
      const a = after(near, motion, -0.5);
      const motionB = i % 3 ? STILL : { x: number(1), y: number(1) };
      const found = checkBySnapshots(a, motion, b, motionB, 1e-8, 12);
      if (found === null) continue;
      hits++;
      const { normal } = found.hit;
      expect(Math.abs(pushAlong(rounded(found.first), rounded(found.second), normal))).toBeLessThan(1e-8);
      expect((motion.x - motionB.x) * normal.x + (motion.y - motionB.y) * normal.y).toBeGreaterThan(0);
    }
    expect(hits).toBeGreaterThan(500);
  },
);

test('a turning sweep of convex shapes stops at the first contact', () => {
  const random = seeded(12);
  let hits = 0;
  for (let i = 0; i < 400; i++) {
    const [near, b] = times(2, () => randomConvex(random, { isOnLattice: i % 2 === 0 }));
    const spin = () => random.pick([0, 1e-7, 1, 30]) * random.range(-1, 1);
    const motion = { x: random.range(-6, 6), y: random.range(-6, 6), angle: spin() };
    const found = checkBySnapshots(
      after(near, { ...motion, angle: 0 }, -0.5),
      motion,
      b,
      { ...STILL, angle: spin() },
      1e-8,
    );
    if (found === null) continue;
    hits++;
    expect(Math.abs(slowDepth(rounded(found.first), rounded(found.second)))).toBeLessThan(1e-8);
  }
  expect(hits).toBeGreaterThan(100);
});

const inPieces = (random) =>
  random.pick([
    () => polygon(star(random)),
    () => polyline(star(random)),
    () => polygon(rectangle(-3, -3, 3, 3), { holes: [rectangle(-2, -2, 2, 2)] }),
    () =>
      compound(times(3, () => randomConvex(random)).map(({ shape, position, angle }) => ({ shape, position, angle }))),
  ])();
const curved = (random) =>
  random.pick([
    () => ellipse(random.range(0.05, 2), random.range(0.05, 2)),
    () => convex(({ x, y }) => (y < 0 ? [Math.sign(x) || 1, 0] : [x, y])),
    () =>
      compound([
        { shape: ellipse(1, 0.3), angle: 1 },
        { shape: box(1, 0.2), position: [1, 0] },
      ]),
  ])();

test.each([
  ['in pieces', inPieces, 1e-8, 300],
  ['that are curved', curved, 1e-5, 120],
])('shapes %s stop at the first contact, turning or not', (_, make, tolerance, count) => {
  const random = seeded(13);
  let hits = 0;
  for (let i = 0; i < count; i++) {
    const shapes = [make(random), i % 2 ? make(random) : randomConvex(random).shape];
    if (random.chance(0.5)) shapes.reverse();
    const bearing = random.range(0, 7);
    const [x, y] = [6 * Math.cos(bearing), 6 * Math.sin(bearing)];
    const [a, b] = [at(shapes[0], x, y, random.range(0, 7)), at(shapes[1], 0, 0, random.range(0, 7))];
    const spin = () => (i % 3 ? 0 : random.range(-5, 5));
    const motion = { x: random.range(-2, 2) - x, y: random.range(-2, 2) - y, angle: spin() };
    if (checkBySnapshots(a, motion, b, { x: random.range(-1, 1), y: 0, angle: spin() }, tolerance, 12)) hits++;
  }
  expect(hits).toBeGreaterThan(count / 2);
});

test('on a lattice of tiles, a sweep stops just where it would start to overlap, with the normal of an open face', () => {
  let hits = 0;
  const random = seeded(14);
  for (let i = 0; i < 1500; i++) {
    const cells = times(25, (k) => [k % 5, Math.floor(k / 5)]).filter((_, k) => k === 12 || random.chance(0.4));
    const level = at(compound(cells.map((position) => ({ shape: box(1, 1), position }))));
    const shape = random.pick([box(1, 1), circle(0.5), circle(0), segment([-0.5, 0], [0.5, 0]), box(2, 1)]);
    const body = at(shape, random.int(-4, 12) / 2, random.int(-4, 12) / 2);
    const motion = { x: 4 * random.int(-1, 1), y: 4 * random.int(-1, 1) };
    if (signedDepth(body, level) > 0) continue;
    const found = checkBySnapshots(body, motion, level, STILL, 1e-8, 32);
    const reversed = sweep(level, STILL, body, { motionB: motion });
    expect(reversed?.time ?? 2).toBeCloseTo(found?.hit.time ?? 2, 8);
    if (found === null) continue;
    hits++;
    const { hit, first } = found;
    // What has no width is also stopped where two tiles meet corner to corner, though it would enter neither.
    const isThin =
      shape.area === 0 && cells.filter(([x, y]) => Math.hypot(x - hit.point.x, y - hit.point.y) < 0.71).length > 1;
    expect(isThin || signedDepth(after(first, motion, 1e-4), level) > 0).toBe(true);
    expect(hit.normal.x * motion.x + hit.normal.y * motion.y).toBeGreaterThan(0);
    expect(distanceTo(at(box(1, 1), ...cells[hit.part]), hit.point)).toBeLessThan(1e-8);
  }
  expect(hits).toBeGreaterThan(100);
});

test('sliding along a surface or leaving it is no hit, and pressing into it is one at time 0', () => {
  const row = compound(times(20, (i) => ({ shape: box(1, 1), position: [i - 10, -0.5] })));
  const floors = [box(40, 0), row, polyline(times(20, (i) => [i - 10, 0]))];
  for (const angle of [0, 0.7]) {
    const turn = (x: number, y: number): [number, number] => [
      x * Math.cos(angle) - y * Math.sin(angle),
      x * Math.sin(angle) + y * Math.cos(angle),
    ];
    for (const floor of floors.map((shape) => at(shape, 0, 0, angle))) {
      for (const shape of [box(1, 2), circle(1), capsule([0, -0.5], [0, 0.5], 0.5), ellipse(2, 1)]) {
        const body = at(shape, ...turn(-3.5, 1), angle);
        expect([sweep(body, turn(9, 0), floor), sweep(body, turn(1, 1), floor), sweep(body, STILL, floor)]).toEqual([
          null,
          null,
          null,
        ]);
        const { time, normal } = sweep(body, turn(3, -1), floor);
        expect(time).toBeCloseTo(0, 5);
        expect(normal.y).toBeCloseTo(-Math.cos(angle), 3);
      }
    }
  }
});

test('a wheel rolls along a floor, and a box that tips on it is blocked at once', () => {
  const floor = at(box(40, 2), 0, -1);
  expect(sweep(at(circle(1), 0, 1), { x: 5, y: 0, angle: -5 }, floor)).toBeNull();
  expect(sweep(at(box(2, 2), 0, 1), { x: 0, y: 0, angle: 1 }, floor).time).toBeCloseTo(0, 8);
  expect(sweep(at(box(2, 2), 0, 1), { x: 0, y: 3, angle: 1 }, floor)).toBeNull();
});

test('a line that is hinged on another is stopped as it swings through', () => {
  const [door, sill] = [at(segment([0, 0], [0, 2])), at(segment([-5, 0], [5, 0]))];
  expect(sweep(door, { ...STILL, angle: 1.5 }, sill)).toBeNull();
  expect(sweep(door, { ...STILL, angle: 2 }, sill)?.time).toBeCloseTo(Math.PI / 4, 8);
});

test('turning shapes of many pieces meet when the first pair of their parts does', () => {
  const random = seeded(17);
  for (let i = 0; i < 12; i++) {
    const around = () => times(2, () => random.range(-4, 4));
    const [partsA, partsB] = times(2, () => times(20, () => ({ shape: box(0.2, 0.1), position: around() })));
    const [motion, motionB] = [14, 1].map((x) => ({ x, y: 0, angle: random.range(-4, 4) }));
    const timeOf = (a, b) => sweep(at(a, -12), motion, at(b), { motionB })?.time ?? 2;
    const [singlesA, singlesB] = [partsA, partsB].map((parts) => parts.map((part) => compound([part])));
    const first = Math.min(...singlesA.flatMap((a) => singlesB.map((b) => timeOf(a, b))));
    expect(timeOf(compound(partsA), compound(partsB))).toBeCloseTo(first, 8);
  }
});

test('a blade that spins a whole turn hits what it is clear of at both ends', () => {
  const hit = sweep(at(segment([0, 0], [2, 0])), { x: 0, y: 0, angle: 2 * Math.PI }, at(circle(0), 0, 1));
  expect(hit.time).toBeCloseTo(0.25, 8);
  expect(hit.normal.x).toBeCloseTo(-1, 6);
});

test.each([1e1, 1e6, 1e12])('nothing passes through a line or one of its joints at a speed of %f', (speed) => {
  const walls = [
    segment([5, -9], [5, 9]),
    polyline([
      [5, -9],
      [5, 0],
      [5, 9],
    ]),
    polyline([
      [9, -9],
      [5, 0],
      [9, 9],
    ]),
  ];
  for (const wall of walls.map((shape) => at(shape))) {
    for (const shape of [circle(0), circle(1e-4), segment([-1, 0], [0, 0]), ellipse(1e-4, 2e-4)]) {
      for (const angle of [0, 1e-3]) {
        expect(sweep(at(shape), { x: speed, y: 0, angle }, wall).time * speed).toBeCloseTo(5, 3);
      }
    }
  }
});

test('a start in overlap is a hit at time 0, with the normal of the push out of the whole shape', () => {
  const row = at(compound(times(9, (i) => ({ shape: box(1, 4), position: [i - 4, -2] }))));
  for (const motion of [STILL, { x: 0, y: 9 }, { x: 1, y: 0, angle: 2 }]) {
    for (const shape of [box(0.4, 1), circle(0)]) {
      const { time, normal } = sweep(at(shape, 0.5, -0.4), motion, row) ?? {};
      expect([time, normal]).toEqual([0, { x: 0, y: -1 }]);
    }
  }
});

test('a shape that has just been pushed out can move away', () => {
  let pushes = 0;
  const random = seeded(15);
  for (let i = 0; i < 300; i++) {
    const [a, b] = times(2, () => randomConvex(random));
    if (!intersects(a, b)) continue;
    pushes++;
    const push = penetration(a, b) ?? expect.fail('no hit');
    expect(sweep(after(b, push.normal, push.depth), push.normal, a)).toBeNull();
  }
  expect(pushes).toBeGreaterThan(30);
});

test('the time is the same in any unit and far from the origin', () => {
  const random = seeded(16);
  for (let i = 0; i < 200; i++) {
    const shapes = [randomConvex(random).shape, inPieces(random)];
    const [y, angle] = [random.range(-2, 2), i % 2 ? 0 : random.range(-4, 4)];
    const timeAt = (scale: number, offset: number) => {
      const a = new Collider(shapes[0], { scale, position: [offset - 8 * scale, offset + y * scale] });
      const b = new Collider(shapes[1], { scale, position: [offset, offset] });
      return sweep(a, { x: 12 * scale, y: 0, angle }, b)?.time ?? 2;
    };
    for (const [scale, offset] of [
      [1e-9, 0],
      [1e9, 0],
      [1, 1e7],
    ])
      expect(timeAt(scale, offset)).toBeCloseTo(timeAt(1, 0), 5);
  }
});

test('out is filled in place by a hit and left alone by a miss, and bad motion is refused', () => {
  const [a, b, out] = [at(box(2, 2)), at(box(2, 2), 6, 0), {}];
  expect(sweep(a, [8, 0], b, { out })).toBe(out);
  expect(sweep(a, [0, 8], b, { out })).toBeNull();
  expect(out).toMatchObject({ time: 0.5, point: { x: 5 }, normal: { x: 1, y: 0 }, part: 0 });
  expect(() => sweep(a, [NaN, 0], b)).toThrow(/motion\.x/);
  expect(() => sweep(a, STILL, b, { motionB: { x: 0, y: 0, angle: Infinity } })).toThrow(/motionB\.angle/);
});

describe('very many turns', () => {
  const bar = () => new Collider(box(4, 0.2));
  const spin = (x: number, turns = 1e7) => ({ x, y: 0, angle: 2 * Math.PI * turns });
  const wallAt = (x: number) => new Collider(box(2, 40), { position: [x + 1, 0] });
  const TIP = Math.hypot(2, 0.1);

  test('a bar spins on the spot, or along a wall, just clear of it', () => {
    expect(sweep(bar(), spin(0), wallAt(TIP + 1e-4))).toBeNull();
    expect(sweep(bar(), { ...spin(0), y: 5 }, wallAt(TIP + 1e-4))).toBeNull();
    expect(sweep(wallAt(TIP + 1e-4), [0, 5], bar(), { motionB: spin(0) })).toBeNull();
  });

  test('a spinning bar hits a wall within the turn in which its tips first reach that', () => {
    const { time } = sweep(bar(), spin(2), wallAt(TIP + 1)) ?? expect.fail('no hit');
    expect(time).toBeGreaterThanOrEqual(0.5 - 1e-8);
    expect(time).toBeLessThan(0.5 + 2e-7);
  });

  test('a ball drifts within the ring that a weight on a wheel sweeps out, until it reaches that', () => {
    const wheel = new Collider(compound([{ shape: box(1, 1), position: [3.5, 0] }]));
    const ball = new Collider(circle(1));
    expect(sweep(wheel, spin(1.9), ball)).toBeNull();
    expect(sweep(wheel, spin(4), ball)?.time).toBeCloseTo(0.5, 6);
  });

  test('a sweep of many turns agrees with the same motion taken a quarter turn at a time', () => {
    const random = seeded(77);
    const shapes = [box(3, 0.3), capsule([1, 0], [2, 1], 0.2), ellipse(1.5, 0.4), segment([2, -1], [2, 1])];
    for (let i = 0; i < 40; i++) {
      const [a, b] = [0, 1].map(() => new Collider(random.pick(shapes)));
      const [x, y, angle, angleB] = [random.range(3, 7), random.range(-3, 3), 50 * Math.PI, random.pick([0, 0, 1, 40])];
      b.setPosition(6, 0);
      const whole = sweep(a, { x, y, angle }, b, { motionB: { x: 0, y: 0, angle: angleB } })?.time ?? 2;
      let time = 2;
      for (let step = 0; step < 100 && time === 2; step++) {
        a.setPosition((x * step) / 100, (y * step) / 100).setAngle((angle * step) / 100);
        b.setAngle((angleB * step) / 100);
        const motionB = { x: 0, y: 0, angle: angleB / 100 };
        const hit = sweep(a, { x: x / 100, y: y / 100, angle: angle / 100 }, b, { motionB });
        if (hit) time = (step + hit.time) / 100;
      }
      expect(whole).toBeCloseTo(time, 6);
    }
  });

  test('blades that mesh while they drift are refused past the limit, and no hit is made up', () => {
    const other = bar()
      .setPosition(3, 0)
      .setAngle(Math.PI / 2);
    expect(sweep(bar(), spin(0), other, { motionB: spin(0, -1e7) })).toBeNull();
    expect(() => sweep(bar(), spin(0.01), other, { motionB: spin(0, -1e7) })).toThrow(/limit of 100,000 steps/);
  });
});
