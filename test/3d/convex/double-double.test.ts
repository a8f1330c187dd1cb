import { expect, test } from 'vitest';
import { DoubleDouble } from '../../../src/3d/convex/double-double.js';
import { type Arithmetic, exactSign } from '../../../src/core/exact.js';
import { seeded } from '../../support/random.js';

/** (a - b)(c - d) + (e - f) - g h */
function polynomial<T>(math: Arithmetic<T>): T {
  const sum = math.add(math.multiply(math.difference(0, 1), math.difference(2, 3)), math.difference(4, 5));
  return math.subtract(sum, math.multiply(math.operand(6), math.operand(7)));
}

test.each([1, 1e-80, 1e-160])('a sign in twice the precision is the exact one, or is left open, at size %d', (size) => {
  const random = seeded(1);
  let settled = 0;
  for (let i = 0; i < 2000; i++) {
    const operands = new Float64Array(8).map(() => size * (i % 2 ? random.range(-1, 1) : random.int(-1, 1) / 3));
    const [a, b, c, d, , , g, h] = operands;
    // These leave the sum at about what floats round off.
    operands[4] = g * h;
    operands[5] = (a - b) * (c - d);
    const math = new DoubleDouble(operands);
    const sign = math.signOf(polynomial(math));
    if (sign === null) continue;
    settled++;
    expect(sign).toBe(exactSign(polynomial, operands));
  }
  expect(settled).toBeGreaterThan(size > 1e-100 ? 1400 : 100);
});
