import { describe, expect, test } from 'vitest';
import * as d2 from '../../src/2d/index.js';
import * as d3 from '../../src/3d/index.js';
import { seeded } from '../support/random.js';

test.each([
  [d2, d2.circle, { position: [1, 2], angle: 1, oneWay: [0, 1] }],
  [d3, d3.sphere, { position: [1, 2, 3], rotation: [0, 1, 0, 1], oneWay: [0, 1, 0] }],
])('an observer hears of every change, each time (%#)', (lib, ball, own) => {
  const collider = new lib.Collider(ball(1));
  const changes = { ...own, shape: ball(2), scale: 2, static: true, sensor: true, category: 2, mask: 3 };
  for (const [name, value] of [...Object.entries(changes), ...Object.entries(changes)]) {
    const heard = [];
    collider.observer = { changed: (changed) => heard.push(changed) };
    collider[name] = value;
    expect(heard, name).toEqual([collider]);
  }
});

describe.each([
  [d2, d2.box(2, 1), (i) => ({ position: [i, -i / 3], angle: i * 1e8 + 0.1 })],
  [d3, d3.box(2, 1, 1), (i) => ({ position: [i, -i / 3, 0.1], rotation: [i, 1, 2, 3] })],
])('in either dimension (%#)', (lib, shape, placeAt) => {
  const names = ['position', 'angle', 'rotation', 'scale', 'oneWay', 'shape', 'static', 'sensor', 'category', 'mask'];
  const read = (collider) => [...names.map((name) => collider[name]), collider.bounds, collider.vertices()];
  const { position: direction } = placeAt(1);
  const pieces = lib.compound([{ shape }, { shape, position: direction }]);
  const changes = [placeAt(2), { scale: 2 }, { oneWay: direction }, { static: true }, { sensor: true }, { mask: 6 }];

  test('changing a collider leaves those that were made like it as they were', () => {
    const before = read(new lib.Collider(shape));
    for (const change of [...changes, { category: 2 }, { shape: pieces }]) {
      const [changed, other] = [new lib.Collider(shape), new lib.Collider(shape)];
      const world = new lib.World().add(changed).add(other);
      expect(changed.traits).toBe(other.traits);
      expect(read(Object.assign(changed, change))).not.toEqual(before);
      const later = new lib.Collider(shape);
      world.add(later);
      expect([read(other), read(later)]).toEqual([before, before]);
    }
  });

  test('a collider reads the same to the bit in a world, after a pair query, and out of it again', () => {
    const random = seeded(3);
    const worlds = [new lib.World(), new lib.World()];
    const [free, held] = [new lib.Collider(shape), new lib.Collider(shape)];
    const wall = new lib.Collider(shape, { scale: 50 });
    for (const world of worlds)
      for (let i = 0; i < 40; i++)
        world.add(new lib.Collider(shape, { position: direction.map((v) => v * 900 * (i + 1)) }));
    for (let step = 0; step < 600; step++) {
      const change = random.pick([
        placeAt(random.range(-9, 9)),
        random.pick([{ shape }, { shape: pieces }, { scale: 1.5 }]),
      ]);
      for (const collider of [free, held]) Object.assign(collider, change);
      const world = random.pick(worlds);
      if (random.chance(0.3)) for (const other of worlds) other.remove(held);
      if (!worlds.some((other) => other.has(held))) world.add(held);
      if (random.chance(0.2)) expect(lib.penetration(wall, held)).toEqual(lib.penetration(wall, free));
      if (world.has(held)) {
        const hits = [];
        world.add(wall).collide((a, b, hit) => hits.push(structuredClone({ ...hit })));
        world.remove(wall);
        expect(hits).toEqual([lib.penetration(free, wall)]);
      }
      expect(read(held)).toEqual(read(free));
    }
  });

  test('frames and queries leave a pose with the world', () => {
    const colliders = [0, 1, 2].map((i) => new lib.Collider(shape, placeAt(i)));
    const world = colliders.reduce((made, collider) => made.add(collider), new lib.World());
    expect(world.collide()).toBeGreaterThan(0);
    expect(world.query(colliders[0])).toContain(colliders[1]);
    expect([world.nearest(colliders[0]), world.raycast(direction, direction)]).not.toContain(null);
    expect(world.sweepAll(colliders[0], direction)).not.toEqual([]);
    expect(colliders.map((collider) => read(collider) && collider.ownPose)).toEqual([null, null, null]);
  });
});
