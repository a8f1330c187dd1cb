import { expect, test } from 'vitest';
import { bigArithmetic } from '../../src/core/exact-bigint.js';
import { exactSign, type Polynomial } from '../../src/core/exact.js';
import { convexHull, orientation } from '../../src/core/planar.js';
import { seeded, times } from '../support/random.js';

const operands = /* @__PURE__ */ new Float64Array(32);

const differenceOfSquares: Polynomial = (math) => {
  const left = math.multiply(math.difference(0, 1), math.difference(2, 3));
  const right = math.multiply(math.difference(4, 5), math.add(math.operand(6), math.operand(7)));
  return math.subtract(math.multiply(left, left), math.multiply(right, right));
};

test('expansions give the sign that BigInt gives, also where all but the last bits cancel', () => {
  const random = seeded(1);
  const seen = new Set();
  for (let i = 0; i < 5000; i++) {
    const values = times(4, () => random.range(-1, 1) * 2 ** random.int(-40, 40));
    operands.set([...values, ...values.map((value) => value * (1 + random.pick([0, 0, 0, 1, -1]) * 2 ** -52))]);
    operands[7] *= -1;
    const want = Math.sign(Number(differenceOfSquares(bigArithmetic(operands)).digits));
    expect(exactSign(differenceOfSquares, operands)).toBe(want);
    seen.add(want);
  }
  expect(seen.size).toBe(3);
});

test('a turn too small for its products to be doubles still has a sign', () => {
  expect(orientation(Float64Array.of(0, 0, 1e-200, 0, 0, 1e-200), 0, 2, 4)).toBe(1);
  expect(orientation(Float64Array.of(5e-324, 0, 1, 1, 2, 2), 0, 2, 4)).toBe(-1);
});

test('a hull leaves out repeated, collinear and inner points', () => {
  expect(convexHull(Float64Array.of(2, 2, 0, 0, 1, 0, 2, 0, 1, 1, 0, 2, 0, 0))).toEqual([2, 6, 0, 10]);
  expect(convexHull(Float64Array.of(1, 1, 3, 3, 2, 2))).toEqual([0, 2]);
  expect(convexHull(Float64Array.of(1, 1, 1, 1))).toEqual([0]);
});
