import { describe, expect, test } from 'vitest';
import { times } from '../support/random.js';
import { lengthOf, SETTINGS, stage, STATIC, WEIGHTLESS } from './stage.js';

describe.each(SETTINGS)('$name', (setting) => {
  test.each([
    [0.2, 60],
    [1, 30],
    [6, 8],
  ])('a blade %f long, hinged at its end, keeps %f radians a second', (length, spin) => {
    const { add, block, hinge, run, spinOf } = stage(setting, WEIGHTLESS);
    const blade = add(block(length, length / 12, length / 8), [length / 2, 0], {
      spin,
      velocity: [0, (spin * length) / 2],
    });
    hinge(null, blade, [0, 0]);
    run(5);
    expect(spinOf(blade) / spin).toBeGreaterThan(0.96);
    expect(spinOf(blade) / spin).toBeLessThan(1.01);
  });

  test.each([
    [8, 0.15],
    [25, 0.6],
  ])('a chain of %i links, each %f long, swings a ball of 1,000 times their mass', (count, link) => {
    const { add, rod, ball, hinge, run, at } = stage(setting);
    const links = times(count, (i) => add(rod(0.8 * link, 0.1 * link), [(i + 0.5) * link, 0], { mass: 1 }));
    const weight = add(ball(link), [(count + 1) * link, 0], { mass: 1000 });
    [...links, weight].forEach((body, i) => hinge(links[i - 1] ?? null, body, [i * link, 0]));
    expect(Math.max(...run(3, () => lengthOf(at(weight)))) / ((count + 1) * link)).toBeLessThan(1.02);
  });

  test('a net hangs within 1% of its length', () => {
    const { physics, simulation, add, ball, run, at } = stage(setting);
    const knots = times(8 * 24, (i) => add(ball(0.05), [0.3 * (i % 8), -0.3 * (i >> 3)], i < 8 ? STATIC : {}));
    for (let i = 8; i < knots.length; i++) {
      for (const j of i % 8 ? [i - 8, i - 1] : [i - 8]) simulation.add(new physics.DistanceJoint(knots[j], knots[i]));
    }
    run(2);
    expect(Math.abs(at(knots.at(-4)).y / (-0.3 * 23) - 1)).toBeLessThan(0.01);
  });
});

test('a net of 1,600 hangs from a few knots with its joints closed, though it is a crowd', () => {
  const { add, ball, hinge, run } = stage({ dimension: 2 });
  const isHook = (i) => i > 16 && i < 23;
  const knots = times(1600, (i) => add(ball(0.4), [i % 40, -Math.floor(i / 40)], isHook(i) ? STATIC : { group: 1 }));
  const joints = knots.flatMap((knot, i) => {
    const [x, y] = [i % 40, -Math.floor(i / 40)];
    const above = y < 0 ? [hinge(knots[i - 40], knot, [x, y + 0.5])] : [];
    return x > 0 && !(isHook(i) && isHook(i - 1)) ? [...above, hinge(knots[i - 1], knot, [x - 0.5, y])] : above;
  });
  run(1);
  const gaps = joints.map(({ anchorA, anchorB }) => Math.hypot(anchorA.x - anchorB.x, anchorA.y - anchorB.y));
  expect(Math.max(...gaps)).toBeLessThan(0.15);
});
