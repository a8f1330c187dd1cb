import { expect, test } from 'vitest';
import { atan2, cos, radians, sin } from '../../src/core/trig.js';
import { seeded, times } from '../support/random.js';

test('sine and cosine are right to the rounding of the angle', () => {
  const random = seeded(1);
  for (const angle of times(20_000, () => random.range(-1, 1) * 10 ** random.range(-8, 15))) {
    const slack = 3e-16 * (1 + Math.abs(angle));
    expect(Math.abs(sin(angle) - Math.sin(angle))).toBeLessThan(slack);
    expect(Math.abs(cos(angle) - Math.cos(angle))).toBeLessThan(slack);
    expect(Math.abs(Math.hypot(sin(angle), cos(angle)) - 1)).toBeLessThan(5e-16);
  }
});

test('quarter turns are exact', () => {
  for (let quarters = -400; quarters <= 400; quarters++) {
    for (const angle of [(quarters * Math.PI) / 2, radians(90 * quarters)]) {
      expect([cos(angle) + 0, sin(angle) + 0]).toEqual(
        [
          [1, 0],
          [0, 1],
          [-1, 0],
          [0, -1],
        ][quarters & 3],
      );
    }
  }
});

test('atan2 agrees with the built-in one in every quadrant', () => {
  const random = seeded(2);
  for (const [x, y] of times(5000, () => [random.range(-3, 3), random.range(-3, 3)])) {
    expect(Math.abs(atan2(y, x) - Math.atan2(y, x))).toBeLessThan(1e-15);
  }
  expect(atan2(0, 0)).toBe(0);
});
