import { expect, test } from 'vitest';
import {
  closest,
  compound,
  contacts,
  explain,
  hull,
  penetration,
  raycast,
  sphere,
  sweep,
} from '../../../src/3d/index.js';
import { at } from '../../support/solids.js';

const ball = at(sphere(1));

test.each(
  Object.entries({
    penetration: (options) => penetration(ball, ball, options),
    closest: (options) => closest(ball, ball, options),
    contacts: (options) => contacts(ball, ball, options),
    explain: (options) => explain(ball, ball, options),
    raycast: (options) => raycast(ball, [0, 0, 0], [1, 0, 0], options),
    sweep: (options) => sweep(ball, [1, 0, 0], ball, options),
  }),
)('%s refuses a number in place of its options, and takes an out of null as none', (name, call) => {
  expect(() => call(100)).toThrow(`${name}: options is 100`);
  expect(call({ out: null })).toEqual(call(undefined));
});

test('an out whose vectors start as null is filled', () => {
  const out = { point: null, normal: null } as never;
  expect(raycast(ball, [2, 0, 0], [-1, 0, 0], { out })).toEqual(raycast(ball, [2, 0, 0], [-1, 0, 0]));
});

test('an angle, which turns only in 2D, is refused in a motion and in a part', () => {
  expect(() => sweep(ball, { x: 0, y: 0, z: 0, angle: 1 } as never, ball)).toThrow('motion.angle is 1');
  expect(() => compound([{ shape: ball.shape, angle: 1 } as never])).toThrow('parts[0].angle is 1');
});

test('a hull refuses a number in place of its options, and offers the right spelling of one', () => {
  expect(() => hull([[0, 0, 0]], 1)).toThrow('options');
  expect(() => hull([[0, 0, 0]], { raduis: 1 })).toThrow('Did you mean "radius"?');
});
