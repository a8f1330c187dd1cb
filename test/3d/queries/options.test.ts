import { expect, test } from 'vitest';
import { closest, contacts, explain, hull, penetration, raycast, sphere, sweep } from '../../../src/3d/index.js';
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
    hull: (options) => hull([[0, 0, 0]], options).definition,
  }),
)('%s refuses a number in place of its options, and takes an out of null as none', (name, call) => {
  expect(() => call(100)).toThrow(`${name}: options is 100`);
  expect(call({ out: null })).toEqual(call(undefined));
});
