import { expect, test } from 'vitest';
import {
  box,
  circle,
  closest,
  Collider,
  compound,
  contains,
  convex,
  ellipse,
  encloses,
  explain,
  hull,
  penetration,
  relate,
} from '../../../src/2d/index.js';
import { seeded, times } from '../../support/random.js';
import { at, randomConvex } from '../../support/shapes2d.js';

const signedDepth = (a: Collider, b: Collider) => penetration(a, b)?.depth ?? -closest(a, b).distance;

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
