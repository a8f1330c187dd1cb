import { describe, expect, test } from 'vitest';
import { box, Collider, OneshadowError, raycast, sweep, World } from '../../src/2d/index.js';

const a = new Collider(box(2, 2));
const b = new Collider(box(2, 2), { position: [1, 0] });
const world = new World().add(b);

describe.each(
  Object.entries({
    raycast: (options) => raycast(b, [-5, 0], [1, 0], options),
    sweep: (options) => sweep(a, [1, 0], b, options),
    'world.raycast': (options) => world.raycast([-5, 0], [1, 0], options),
    'world.sweep': (options) => world.sweep(a, [1, 0], options),
  }),
)('%s', (_, query) => {
  test.each([[100], [[1, 0]], [{ out: 5 }], [{ out: [] }]])('refuses %j as its options', (options) => {
    expect(() => query(options)).toThrow(OneshadowError);
  });

  test('takes the null of an earlier miss as no out', () => {
    expect(query({ out: null })).toEqual(query(undefined));
  });
});
