import { expect, test } from 'vitest';
import { formatPoints, parsePoints } from '../../lab/views/pair/points.js';

const TRIANGLE: [number, number][] = [
  [0, 0],
  [10.5, -2],
  [3, 1e-7],
];

test.each([
  formatPoints(TRIANGLE),
  JSON.stringify(TRIANGLE),
  JSON.stringify(TRIANGLE.flat()),
  JSON.stringify(TRIANGLE.map(([x, y]) => ({ y, x }))),
  'const points = [{ x: 0, y: 0 }, { x: 10.5, y: -2 }, { x: 3, y: 1e-7 },];',
  'new Vec2(0, 0), new Vec2(10.5, −2), new Vec2(3, 1E-7)',
  '0,0 10.5,-2 3,1e-7',
  '\ufeff"X","Y"\n0,0\n\n10.5,-2\n3,1e-7',
  '0\t0\r\n10.5\t-2\r\n3\t.0000001\r\n',
])('points are read from %j', (text) => {
  expect(parsePoints(text)).toEqual(TRIANGLE);
});

test.each([
  ['', 'There are no points'],
  ['[1, 2, 3]', 'Point 2 needs 2 numbers, and has 1'],
  ['1 2 3\n4 5 6', 'Line 1 has an odd count'],
  ['0;0\n10,5;2,5', 'Line 2 seems to have decimal commas'],
  ['[1, 2, 3], [4, 5, 6]', 'Point 1 needs 2 numbers, and has 3'],
  ['[1, 2], [NaN, 4]', 'Point 2: "NaN" is not a finite number'],
  ['1 1e999', '"1e999" is not a finite number'],
  ['[1, 2], [3, 4], [5, 6', 'A bracket is not closed'],
])('%j is refused, and the message says where', (text, message) => {
  expect(() => parsePoints(text)).toThrow(message);
});
