// What holds for a world's queries in both dimensions.
import { describe, expect, test } from 'vitest';
import * as d2 from '../../src/2d/index.js';
import * as d3 from '../../src/3d/index.js';
import { seeded, times } from '../support/random.js';

const worldOf = (lib, colliders) => colliders.reduce((world, collider) => world.add(collider), new lib.World());

describe.each([2, 3])('in %iD', (dimension) => {
  const lib = dimension === 2 ? d2 : d3;
  const ball = lib.circle ?? lib.sphere;
  const vector = (x, y, z = 0) => [x, y, z].slice(0, dimension);
  const block = (x, y, z = 0, options = {}) =>
    new lib.Collider(lib.box(...vector(16, 16, 16)), { position: vector(x, y, z), ...options });

  test('a ray and a sweep of no width stop at every seam of a wall, in any unit, place and direction', () => {
    const random = seeded(dimension);
    for (let trial = 0; trial < 150; trial++) {
      const size = random.pick([16, 0.1, 0.3, 1e-4]);
      const turn = dimension === 2 ? { angle: random.range(0, 7) } : { rotation: times(4, () => random.range(-1, 1)) };
      const frame = { position: times(dimension, () => random.pick([0, 0.7, 1e5]) * size), ...(trial % 2 ? turn : {}) };
      const place = (...point) =>
        Object.values(new lib.Collider(lib.hull([vector(...point)]), { ...frame, scale: size }).vertices()[0]);
      const shape = lib.box(...vector(size, size, size));
      const cells = times(2 ** (dimension - 1), (i) => place(6.5, (i & 1) + 0.5, (i >> 1) + 0.5));
      const world = worldOf(
        lib,
        cells.map((position) => new lib.Collider(shape, { ...frame, position })),
      );
      const z = random.pick([1, 0.4]);
      const [from, to] = [place(0, 1, z), place(12, 1, z)];
      const motion = to.map((value, axis) => value - from[axis]);
      expect(world.raycast(from, motion)?.distance / size, `ray ${trial}`).toBeCloseTo(6, 6);
      const bullets = [ball(0), ball(1e-10 * size), lib.segment(vector(-size, 0), vector(0, 0))];
      if (dimension === 3) bullets.push(lib.box(0, 0, size / 9));
      for (const bullet of bullets) {
        const collider = new lib.Collider(bullet, { ...frame, position: from });
        const hit = world.sweep(collider, motion);
        expect(hit?.time, `${bullet.type} ${trial}`).toBeCloseTo(0.5, 7);
        Object.values(hit.normal).forEach((value, axis) => expect(value).toBeCloseTo(motion[axis] / size / 12, 4));
        expect(world.sweepAll(collider, motion)[0].time).toBeCloseTo(0.5, 7);
      }
    }
  });

  test('a point slides over a floor, and stops where a crate stands on it', () => {
    const floor = times(8, (i) => block(16 * (i >> 1), -8, i & 1 ? 8 : -8));
    const dot = new lib.Collider(ball(0), { position: vector(-20, 0) });
    const world = worldOf(lib, floor);
    expect(world.sweep(dot, vector(100, 0))).toBeNull();
    const crate = block(38, 8);
    const out = { point: {} };
    const { point } = out;
    expect(world.add(crate).sweep(dot, vector(100, 0), { out })).toBe(out);
    expect(out).toMatchObject({ collider: crate, time: expect.closeTo(0.5, 9), normal: { x: 1, y: 0 } });
    expect(point).toMatchObject({ x: expect.closeTo(30, 9), y: expect.closeTo(0, 9) });
    expect(world.sweep(dot, vector(100, 0), { ignore: crate })).toBeNull();
  });

  test('a crate passes a shaft that it just fits, and a point a slit, or two tiles that are not side by side', () => {
    const through = (shape, tiles) => worldOf(lib, tiles).sweep(new lib.Collider(shape), vector(200, 0));
    expect(through(block(0, 0).shape, [block(100, 16), block(100, -16)])).toBeNull();
    expect(through(ball(0), [block(100, 8.0001), block(100, -8)])).toBeNull();
    expect(through(ball(0), [block(100, 8), block(120, -8)])).toBeNull();
  });

  test('nearest finds what closest does, and of equals the first added', () => {
    const random = seeded(9);
    const spot = () => times(dimension, () => 4 * random.int(-20, 20));
    const shapes = [
      ball(2),
      lib.box(...vector(4, 8, 4)),
      lib.compound([0, 9].map((x) => ({ shape: ball(1), position: vector(x, 0) }))),
    ];
    const all = times(120, () => {
      const flags = { static: random.chance(0.5), sensor: random.chance(0.2), category: random.pick([1, 2]) };
      return new lib.Collider(random.pick(shapes), { position: spot(), ...flags });
    });
    const world = worldOf(lib, all);
    for (const subject of [...all.slice(0, 60), new lib.Collider(ball(0), { position: spot(), mask: 2 })]) {
      random.pick(all).position = spot();
      const options = {
        mask: random.pick([3, 1]),
        sensors: random.chance(0.5),
        maxDistance: random.pick([4, Infinity]),
      };
      const [wanted = null] = all
        .filter((other) => other !== subject && other.category & options.mask & subject.mask)
        .filter((other) => options.sensors || !other.sensor)
        .map((collider) => ({ collider, ...lib.closest(subject, collider) }))
        .filter(({ distance }) => distance <= options.maxDistance)
        .sort((a, b) => a.distance - b.distance);
      const found = world.nearest(subject, options);
      expect(found?.collider).toBe(wanted?.collider);
      expect({ ...found, collider: 0 }).toEqual({ ...wanted, collider: 0 });
    }
    const out = { pointA: {} };
    expect(world.nearest(all[0], { out }).pointA).toBe(out.pointA);
    expect(new lib.World().nearest(all[0])).toBeNull();
    expect(() => world.nearest(all[0], { maxDistance: -1 })).toThrow('maxDistance');
  });

  test('the depth in a shape of pieces is found only if it is read, and is that of the visit', () => {
    let calls = 0;
    const disc = lib.convex((direction) => (calls++, Object.values(direction)));
    const level = new lib.Collider(
      lib.compound([0, 16].map((x) => ({ shape: block(0, 0).shape, position: vector(x, 0) }))),
    );
    const sensor = new lib.Collider(disc, { position: vector(8, 5), sensor: true });
    const world = worldOf(lib, [level, sensor]);
    const callsOf = (visit) => {
      calls = 0;
      expect(world.collide(visit)).toBe(1);
      return calls;
    };
    callsOf((a, b, hit) => hit.depth);
    expect(callsOf(() => {})).toBe(callsOf(undefined));
    const wanted = lib.penetration(level, sensor);
    expect(wanted.depth).toBeCloseTo(4, 4);
    callsOf((a, b, hit) => {
      b.setShape(ball(1)).position = vector(99, 99);
      expect({ ...hit }).toEqual(wanted);
    });
  });
});

test('a callback that digs a tile grid can still read the hit, and an empty grid is near nothing', () => {
  const grid = new d2.TileGrid({ columns: 2, rows: 2, cellSize: 16 }).set(0, 0, true);
  const bullet = new d2.Collider(d2.circle(2), { position: [8, 17] });
  const world = worldOf(d2, [grid, bullet]);
  const hits = [];
  world.collide((_, __, hit) => hits.push(grid.set(0, 0, false) && { ...hit }));
  expect(hits).toEqual([{ depth: 1, normal: { x: 0, y: 1 } }]);
  expect(world.nearest(bullet)).toBeNull();
});
