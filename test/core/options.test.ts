import { describe, expect, test } from 'vitest';
import { box, Collider, Mover, OneshadowError, raycast, sweep, World } from '../../src/2d/index.js';
import * as d3 from '../../src/3d/index.js';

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

describe('an unknown option', () => {
  const cube = d3.box(1, 1, 1);

  test.each([
    [
      () => new Collider(a.shape, { isStatic: true }),
      'Collider: there is no option "isStatic". Did you mean "static"?',
    ],
    [() => new Collider(a.shape, { postion: [0, 0] }), 'Did you mean "position"?'],
    [() => new Collider(a.shape, { x: 3 }), 'The options are id, data,'],
    [() => new Collider(a.shape, { rotation: 1 }), 'Pass angle, in radians'],
    [() => new d3.Collider(cube, { userData: 1 }), 'Did you mean "data"?'],
    [() => new d3.Collider(cube, { angle: 1 }), 'Pass rotation, a quaternion'],
    [() => new World({ broadphase: 'grid' }), 'Did you mean "broadPhase"?'],
    [() => new d3.World({ cellSize: 4 }), 'The options are broadPhase.'],
    [() => new Mover(world, a, { step: 1 }), 'Did you mean "stepHeight"?'],
    [() => new d3.Mover(new d3.World(), new d3.Collider(cube), { maxSlopeAngle: 1 }), 'Did you mean "maxSlope"?'],
  ])('is refused with a remedy (%#)', (make, message) => {
    expect(make).toThrow(message);
  });

  test('passes if it is undefined, and so do the fields of a collider that is copied, of a point and of out', () => {
    expect(new Collider(a.shape, { isStatic: undefined }).static).toBe(false);
    expect(new Collider(a.shape, b).position).toEqual({ x: 1, y: 0 });
    expect(new Collider(a.shape, { position: { x: 1, y: 2, name: 'spawn' } }).position).toEqual({ x: 1, y: 2 });
    expect(world.raycast([-5, 0], [1, 0], { out: { note: 1 } }).note).toBe(1);
  });
});
