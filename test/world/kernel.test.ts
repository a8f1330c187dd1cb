// A frame runs in a kernel on flat memory. Its twin is `penetration` on every pair. If that changes its arithmetic for
// circles, spheres, boxes or small polygons, src/2d/world/kernel or src/3d/world/kernel must follow.
import { afterEach, describe, expect, test, vi } from 'vitest';
import * as d2 from '../../src/2d/index.js';
import * as d3 from '../../src/3d/index.js';
import { seeded, times } from '../support/random.js';

afterEach(() => vi.unstubAllGlobals());

describe.each([2, 3])('in %iD', (dimension) => {
  const lib = dimension === 2 ? d2 : d3;
  const ball = lib.circle ?? lib.sphere;

  /** On a lattice, many pairs touch exactly or tie between faces. */
  function crowd(seed, { count = 220, unit = 1, offset = 0, isOnLattice = false }) {
    const random = seeded(seed);
    const number = (low, high) => unit * (isOnLattice ? random.int(4 * low, 4 * high) / 4 : random.range(low, high));
    const point = (reach = 1) => times(dimension, () => number(-reach, reach));
    const box = () => lib.box(...times(dimension, () => number(0.5, 2)));
    const corners = ([x, y, z]) =>
      times(2 ** dimension, (i) => [x, y, z].slice(0, dimension).map((v, k) => v + unit * ((i >> k) & 1)));
    const shapes = [
      box,
      box,
      () => ball(number(0, 1)),
      () => lib.capsule(...Array(2).fill(point()), number(0.25, 1)),
      () => lib.hull(corners(point())),
      () => lib.hull(times(random.int(3, 40), () => point())),
      () =>
        lib.hull(
          times(5, () => point()),
          { radius: number(0, 0.25) },
        ),
      () => lib.capsule(point(), point(), number(0, 0.5)),
      () => lib.compound(times(2, () => ({ shape: box(), position: point() }))),
    ];
    const turn = () => {
      const angle = isOnLattice ? (random.int(0, 3) * Math.PI) / 2 : random.range(0, 7);
      if (dimension === 2) return { angle };
      return {
        rotation:
          random.chance(0.3) || isOnLattice
            ? [0, Math.sin(angle / 2), 0, Math.cos(angle / 2)]
            : times(4, () => random.range(-1, 1)),
      };
    };
    const place = () => point(Math.round(0.6 * count ** (1 / dimension))).map((value) => value + offset);
    const all = times(count, (data) => new lib.Collider(random.pick(shapes)(), { position: place(), ...turn(), data }));
    return { all, random, place, shapes, world: all.reduce((world, one) => world.add(one), new lib.World()) };
  }

  function hitsOf(world) {
    const hits = [];
    world.collide((a, b, { depth, normal }) => hits.push([a.data, b.data, depth, ...Object.values(normal)]));
    return hits;
  }

  test.each([
    [{}],
    [{ isOnLattice: true }],
    [{ isOnLattice: true, unit: 0.1, offset: 1e5 }],
    [{ unit: 1e-9 }],
    [{ unit: 1e6, offset: 1e14 }],
  ])('a frame gives the hits of penetration, in the same bits and order without WebAssembly: %j', (scene) => {
    const { all, world } = crowd(1, scene);
    const hits = hitsOf(world);
    const wanted = all.flatMap((a, i) =>
      all.slice(i + 1).flatMap((b) => {
        const hit = lib.penetration(a, b);
        return hit ? [[a.data, b.data, hit.depth, ...Object.values(hit.normal)]] : [];
      }),
    );
    expect(wanted.length).toBeGreaterThan(100);
    expect(hits.toSorted((m, n) => m[0] - n[0] || m[1] - n[1])).toEqual(wanted);
    expect(String(world.proxies.narrow.tables.heap.kernel.collideBatch)).toContain('[native code]');
    vi.stubGlobal('WebAssembly', undefined);
    expect(hitsOf(crowd(1, scene).world)).toEqual(hits);
  });

  test('over many batches, no hit is stale though callbacks push, reshape, remove and add', () => {
    const { world, random, place, shapes } = crowd(2, { count: 1500 });
    const faults = [];
    const count = world.collide((a, b, hit) => {
      const isRight = world.has(a) && world.has(b) && JSON.stringify(hit) === JSON.stringify(lib.penetration(a, b));
      if (!isRight) faults.push([a.data, b.data]);
      if (random.chance(0.2)) b.position = Object.values(b.position).map((value) => value + random.range(-0.3, 0.3));
      if (random.chance(0.05)) a.setShape(random.pick(shapes)());
      if (random.chance(0.05)) world.remove(a);
      if (random.chance(0.4)) world.add(new lib.Collider(b.shape, { position: place() }));
    });
    expect(world.proxies.pairs.length / 2).toBeGreaterThan(2048);
    expect([faults, count > 500]).toEqual([[], true]);
  });

  test('shapes that are no longer used do not pile up', () => {
    const [a, b] = times(2, () => new lib.Collider(ball(1)));
    const world = new lib.World().add(a).add(b);
    world.proxies.narrow.widen();
    const sizeAfter = (frames) => {
      for (let radius = 1; radius <= frames; radius++) {
        b.setShape(ball(radius));
        expect(hitsOf(world)[0][2]).toBe(1 + radius);
      }
      return world.proxies.narrow.shapes.bytes;
    };
    const size = sizeAfter(600);
    expect([size > 0, sizeAfter(1200)]).toEqual([true, size]);
  });
});

test('a world too large for the cache sees every move, whether it comes before or after a turn', () => {
  const plank = d2.box(3, 1);
  const all = times(17_000, (i) => new d2.Collider(plank, { position: [4 * (i % 100), 4 * Math.floor(i / 100)] }));
  const world = all.reduce((made, one) => made.add(one), new d2.World());
  expect(world.collide()).toBe(0);
  all.forEach((one, i) => one.setPosition(2 * (i % 100), 2.5 * Math.floor(i / 100)));
  for (const one of all) one.setAngle(Math.PI / 2);
  expect(world.collide()).toBe(169 * 100);
});
