import { expect, test } from 'vitest';
import {
  box,
  circle,
  Collider,
  compound,
  closestPoint,
  contacts,
  contains,
  convex,
  ellipse,
  encloses,
  explain,
  hull,
  penetration,
  raycast,
  relate,
  sweep,
} from '../../../src/2d/index.js';
import { seeded, times } from '../../support/random.js';
import { at, randomConvex, signedDepth } from '../../support/shapes2d.js';

test('an ellipse answers as a fine polygon on it does', () => {
  const random = seeded(4);
  const unitCircle = times(6000, (i) => [Math.cos((i * Math.PI) / 3000), Math.sin((i * Math.PI) / 3000)]);
  const kinds = [
    [1, 1],
    [1.5, 0.6],
    [1.5, 0.01],
    [0, 1],
  ].map(([x, y]) => [ellipse(x, y), hull(unitCircle.map((p) => [x * p[0], y * p[1]]))]);
  const twins = () => {
    const pose = { position: [random.range(-1, 1), random.range(-1, 1)], angle: random.range(0, 7) };
    return random.pick(kinds).map((shape) => new Collider(shape, pose));
  };
  for (let i = 0; i < 600; i++) {
    const [a, twinA] = twins();
    const [b, twinB] = i % 2 ? twins() : Array(2).fill(randomConvex(random));
    expect(Math.abs(signedDepth(a, b) - signedDepth(twinA, twinB))).toBeLessThan(2e-6);
    expect(explain(a, b).relation).toBe(relate(a, b));
  }
});

test('concentric round ellipses part by the sum of their radii', () => {
  expect(penetration(at(ellipse(2, 2)), at(ellipse(1, 1)))?.depth).toBeCloseTo(3, 5);
});

test('a support function stands for the shape that it describes', () => {
  const square = convex(({ x, y }) => [x < 0 ? -1 : 1, y < 0 ? -1 : 1]);
  const random = seeded(5);
  for (let i = 0; i < 300; i++) {
    const other = randomConvex(random);
    expect(signedDepth(at(square, 1, 0, 0.3), other)).toBeCloseTo(signedDepth(at(box(2, 2), 1, 0, 0.3), other), 6);
  }
  expect(square.area).toBeCloseTo(4, 9);
});

test('an ellipse scales unevenly, has tight bounds, and works as a part', () => {
  const egg = new Collider(ellipse(1, 1), { scale: [3, 1], angle: Math.PI / 2 });
  expect(egg.bounds).toEqual({ min: { x: -1, y: -3 }, max: { x: 1, y: 3 } });
  expect([contains(egg, [0, 2.99]), contains(egg, [0.8, 2])]).toEqual([true, false]);
  expect([encloses(egg, at(circle(0.99))), encloses(egg, at(circle(1.01)))]).toEqual([true, false]);
  const eggs = at(compound([-1, 1].map((x) => ({ shape: ellipse(2, 1), position: [x, 0] }))));
  expect(penetration(eggs, at(circle(0.5), 3, 0))?.depth).toBeCloseTo(0.5, 5);
  expect(penetration(eggs, at(box(8, 1), 0, 0.75))?.depth).toBeCloseTo(0.75, 5);
});

test('a support function may itself query, with curves and composites too', () => {
  const [egg, ell] = [at(ellipse(1, 2)), at(compound([-1, 0].map((x) => ({ shape: box(1, 1), position: [x, 0.2] }))))];
  const everything = (a: Collider, b: Collider) => [
    penetration(a, b),
    contacts(a, b),
    closestPoint(a, [0.1, 0.3]),
    raycast(a, [-5, 0.3], [1, 0]),
    sweep(a, { x: 1, y: 0, angle: 1 }, at(b.shape, 3, 0)),
  ];
  let calls = Infinity;
  const disc = convex(({ x, y }) => {
    if (calls++ % 7 === 0) everything(egg, ell);
    return [x, y];
  });
  const quiet = everything(at(disc), ell);
  calls = 0;
  expect(everything(at(disc), ell)).toEqual(quiet);
  expect(calls).toBeGreaterThan(50);
});

test.each([ellipse(1, 1), convex(({ x, y }) => [x, y])])(
  'a ball given as $type rolls without a hit, until it meets a wall',
  (ball) => {
    const roll = { x: 100, y: 0, angle: -100 };
    const floor = { shape: box(1000, 2), position: [0, -1] };
    expect(sweep(at(ball, 0, 1), roll, at(floor.shape, 0, -1))).toBeNull();
    expect(sweep(at(ball, 0, 1), { ...roll, x: 0 }, at(ball, 2, 1), { motionB: { x: 0, y: 0, angle: 70 } })).toBeNull();
    expect(
      sweep(at(ball, 0, 1), roll, at(compound([floor, { shape: box(2, 9), position: [62, 0] }])))?.time,
    ).toBeCloseTo(0.6, 6);
    expect(sweep(at(ball, 0, 1.5), { ...roll, y: -1 }, at(floor.shape, 0, -1))?.time).toBeCloseTo(0.5, 5);
  },
);

test('an egg that rolls from its side is blocked at once, and one that rolls from its tip is not', () => {
  const floor = at(box(1000, 2), 0, -1);
  expect(sweep(at(ellipse(1.001, 1), 0, 1), { x: 9, y: 0, angle: -9 }, floor)?.time).toBeCloseTo(0, 2);
  expect(sweep(at(ellipse(1, 2), 0, 2), { x: 9, y: 0, angle: -9 }, floor)).toBeNull();
});

test('an ellipse is enclosed up to its very tangent, by a curve, a box and pieces', () => {
  const halves = compound([-1, 1].map((x) => ({ shape: box(2, 2), position: [x, 0] })));
  for (const outer of [ellipse(2, 1), box(4, 2), halves]) {
    const fits = (scale: number) =>
      encloses(at(outer, 5, 1, 0.3), new Collider(ellipse(2, 1), { position: [5, 1], angle: 0.3, scale }));
    expect([0.5, 0.99, 0.9999, 1.0001, 1.01, 2].map(fits)).toEqual([true, true, true, false, false, false]);
  }
  expect(encloses(at(box(4, 2)), at(ellipse(2, 1)))).toBe(true);
});
