import { expect, test } from 'vitest';
import { box, capsule, circle, compound, hull, polygon, polyline, segment, type Shape } from '../../src/2d/index.js';
import type { Body, BodyOptions } from '../../src/physics2d/index.js';
import { seeded, times } from '../support/random.js';
import { rectangle } from '../support/shapes2d.js';
import { CRATE, scene, SPACE, speed, STATIC, x, y } from './scene.js';

type Add = (shape: Shape, x: number, y: number, options: BodyOptions) => unknown;
const floors: [string, (add: Add) => unknown][] = [
  ['tiles', (add) => times(140, (i) => add(CRATE, i >> 1, -0.5 - (i & 1), STATIC))],
  ['small tiles', (add) => times(280, (i) => add(box(0.25, 0.25), i / 4, -0.125, STATIC))],
  ['a compound', (add) => add(compound(times(70, (i) => ({ shape: CRATE, position: [i, -0.5] }))), 0, 0, STATIC)],
  ['a polyline', (add) => add(polyline(times(70, (i) => [i, 0])), 0, 0, STATIC)],
  [
    'an outline',
    (add) => add(polygon([...times(70, (i) => [i, -1 - (i % 3)]), ...times(24, (i) => [69 - 3 * i, 0])]), 0, 0, STATIC),
  ],
  ['kinematic tiles', (add) => times(70, (i) => add(CRATE, i, -0.5, { type: 'kinematic' }))],
];

test.each(floors)('nothing trips on the seams of %s', (_, lay) => {
  for (const shape of [
    CRATE,
    circle(0.5),
    capsule([-0.5, 0], [0.5, 0], 0.5),
    hull(rectangle(-0.4, -0.4, 0.4, 0.4), { radius: 0.1 }),
  ]) {
    for (const [pace, height] of [
      [0.7, 0.5],
      [6, 0.5],
      [31, 0.5],
      [9.3, 1.7],
    ]) {
      const { add, run } = scene();
      lay(add);
      const body = add(shape, 2, height, { friction: 0, velocity: [pace, 0] });
      run(2);
      expect([body.velocity.x, body.collider.angle, y(body)]).toEqual(
        [pace, 0, 0.5].map((value) => expect.closeTo(value, 2.5)),
      );
    }
  }
});

test('a crate that bounces across seams stays level', () => {
  for (const offset of [0.1, 0.3, 0.5, 0.77]) {
    const { add, run } = scene();
    times(9, (i) => add(CRATE, i - 4, -0.5, STATIC));
    const crate = add(CRATE, offset, 3, { restitution: 0.6 });
    expect(Math.max(...run(1.2, () => Math.abs(crate.angularVelocity)))).toBeLessThan(0.05);
  }
});

test.each([-0.3, -0.7, -2.2])('a crate that is placed at %f inside a floor of tiles comes up and sleeps', (height) => {
  const { add, run } = scene({ sleep: true });
  times(15 * 7, (i) => add(CRATE, (i % 15) - 7, -0.5 - Math.floor(i / 15), STATIC));
  const crate = add(CRATE, 0.3, height);
  run(4);
  expect([y(crate), crate.awake]).toEqual([expect.closeTo(0.5, 2), false]);
});

test.each([
  ['segment', segment([-0.5, 0], [0.5, 0])],
  ['point', circle(0)],
])('a %s lands and slides on ground with no thickness', (_, shape) => {
  const { add, run } = scene();
  add(polyline(times(30, (i) => [i, 0])), 0, 0, STATIC);
  const body = add(shape, 2, 2, { friction: 0, velocity: [5, 0] });
  expect(Math.min(...run(4, () => y(body)))).toBeGreaterThan(0);
  expect([body.velocity.x, y(body)]).toEqual([expect.closeTo(5, 2), expect.closeTo(0, 1.9)]);
});

test('a crate slides over a row of loose crates', () => {
  const { add, run, ground } = scene();
  ground();
  times(20, (i) => add(CRATE, i, 0.5));
  const crate = add(CRATE, 0, 1.5, { friction: 0, velocity: [5, 0] });
  run(3);
  expect(crate.velocity.x).toBeCloseTo(5, 1);
});

test('a crate pressed to a wall of tiles falls freely', () => {
  const { add, run } = scene({ gravity: [30, -10] });
  times(30, (i) => add(CRATE, 1, -i, STATIC));
  const crate = add(CRATE, 0, 0, { friction: 0 });
  run(2);
  expect(crate.velocity.y).toBeCloseTo(-20, 3);
});

test('a crate slides from tiles onto a ramp, and a real step stops it', () => {
  const slide = (obstacle: Shape) => {
    const { add, run } = scene();
    times(20, (i) => add(CRATE, i, -0.5, STATIC));
    add(obstacle, 5, 0, STATIC);
    const crate = add(CRATE, 2, 0.5, { friction: 0, velocity: [5, 0], fixedRotation: true });
    return Math.max(...run(2, () => x(crate)));
  };
  expect(
    slide(
      hull([
        [0, 0],
        [10, 0],
        [10, 3],
      ]),
    ),
  ).toBeGreaterThan(8);
  expect(slide(polygon(rectangle(0, 0, 3, 0.02)))).toBeCloseTo(4.5, 2);
});

test.each([0.15, 1, 3])('a wedge of slope %f that is driven along the floor stops at the wall', (slope) => {
  const corner = polygon([
    [-1, -1],
    [9, -1],
    [9, 0],
    [0, 0],
    [0, 5],
    [-1, 5],
  ]);
  for (const isTiled of [false, true]) {
    const { add, run } = scene({ gravity: [-10, -10] });
    if (isTiled) times(10, (i) => add(CRATE, Math.max(i - 1, 0) - 0.5, i === 0 ? 0.5 : -0.5, STATIC));
    else add(corner, 0, 0, STATIC);
    const wedge = add(
      hull([
        [0, 0],
        [2, 0],
        [2, 2 * slope],
      ]),
      1,
      0,
      { friction: 0, fixedRotation: true },
    );
    expect(Math.min(...run(3, () => x(wedge)))).toBeGreaterThan(-0.01);
    expect(speed(wedge)).toBeLessThan(1e-3);
  }
});

test('nothing leaves a room with thin walls, however fast it flies and spins', () => {
  const random = seeded(1);
  const bent = polygon([
    [0, 0],
    [0.6, 0],
    [0.6, 0.1],
    [0.1, 0.1],
    [0.1, 0.6],
    [0, 0.6],
  ]);
  for (let i = 0; i < 60; i++) {
    const { add, run } = scene();
    const corners = rectangle(-5, -5, 5, 5);
    if (i % 2) add(polyline([...corners, corners[0]]), 0, 0, STATIC);
    else
      times(4, (k) =>
        add(box(0.01, 10.01), 5 * Math.cos((k * Math.PI) / 2), 5 * Math.sin((k * Math.PI) / 2), {
          ...STATIC,
          angle: (k * Math.PI) / 2,
        }),
      );
    const bodies = times(4, (k) => {
      const pace = random.pick([20, 200, 5000]);
      const shape = random.pick([circle(0.02), circle(0.5), box(0.1, 0.1), box(1.5, 0.05), bent]);
      const velocity = [random.range(-pace, pace), random.range(-pace, pace)];
      return add(shape, 2 * k - 3, 0, {
        velocity,
        angularVelocity: random.range(-40, 40),
        restitution: random.pick([0, 0.9]),
      });
    });
    // The centre of the bent shape is outside it, and may be over the wall while an arm is being pushed back.
    const room = (body: Body) => (body.collider.shape === bent ? 5.2 : 5);
    const beyond = (body: Body) => Math.max(Math.abs(body.center.x), Math.abs(body.center.y)) - room(body);
    expect(Math.max(...run(1.5, () => Math.max(...bodies.map(beyond)))), `room ${i}`).toBeLessThan(0);
  }
});

test('a ball that is struck within a step does not go through the wall behind it', () => {
  const { add, run } = scene(SPACE);
  add(segment([3, -9], [3, 9]), 0, 0, STATIC);
  add(circle(0.5), -1, 0, { mass: 1000, velocity: [900, 0] });
  const ball = add(circle(0.1), 0, 0);
  expect(Math.max(...run(1, () => x(ball)))).toBeLessThan(3);
});

test('a fast ball passes close by a corner untouched', () => {
  const { add, run } = scene(SPACE);
  add(CRATE, 10, -0.5, STATIC);
  const ball = add(circle(0.5), 0, 0.53, { velocity: [170, 0] });
  run(0.2);
  expect(ball.velocity).toEqual({ x: 170, y: 0 });
});

test.each(['dynamic', 'kinematic'] as const)(
  'a bullet hits a thin %s plate, even if it is fired within the step',
  (type) => {
    for (const isStruck of [false, true]) {
      const { add, run } = scene(SPACE);
      const plate = add(box(0.02, 4), 6, 0, { type, mass: 1e6, velocity: [-1, 0] });
      if (isStruck) add(circle(0.5), -0.6, 0, { mass: 10, velocity: [2000, 0] });
      const bullet = add(circle(0.02), 0, 0, { bullet: true, mass: 1, velocity: [isStruck ? 0 : 2000, 0] });
      expect(Math.min(...run(0.05, () => x(plate) - x(bullet)))).toBeGreaterThan(0);
    }
  },
);

test.each([
  ['box', box(6, 0.4), 0.2],
  ['segment', segment([-3, 0], [3, 0]), 0],
])('a one-way %s lets a body jump through, catches it, and lets it drop', (_, shape, top) => {
  for (const body of [CRATE, circle(0.5), capsule([0, -0.3], [0, 0.3], 0.2)]) {
    for (const pace of [8, 40]) {
      const { add, run } = scene({ sleep: true });
      add(shape, 0, 0, { ...STATIC, oneWay: [0, 1] });
      const hero = add(body, 0, -2, { velocity: [0, pace], fixedRotation: true });
      run(0.5);
      expect(hero.velocity.y).toBeCloseTo(pace - 5, 9);
      run(9);
      expect(y(hero)).toBeCloseTo(top + 0.5, 3);
      hero.dropThrough = true;
      run(1 / 60);
      hero.dropThrough = false;
      run(1.2);
      expect(y(hero)).toBeLessThan(-4);
    }
  }
});

test('a jump that falls short of a one-way platform comes back down, and its side blocks nothing', () => {
  const { add, run } = scene();
  add(box(6, 0.4), 0, 0, { ...STATIC, oneWay: [0, 1] });
  const short = add(CRATE, 0, -2, { velocity: [0, 7] });
  const sideways = add(CRATE, -5, 0.1, { velocity: [3, 0], gravityScale: 0, category: 3, mask: 1 });
  short.collider.category = 2;
  short.collider.mask = 1;
  sideways.collider.mask = 1;
  run(3);
  expect(speed(short)).toBeCloseTo(23, 9);
  expect(sideways.velocity).toEqual({ x: 3, y: 0 });
});

test('a rising one-way platform lifts a stack', () => {
  const { add, run } = scene();
  add(box(6, 0.2), 0, -0.1, { type: 'kinematic', velocity: [0, 2], oneWay: [0, 1] });
  const top = times(5, (row) => add(CRATE, 0, row + 0.5))[4];
  run(3);
  expect(y(top)).toBeCloseTo(10.5, 1.5);
});
