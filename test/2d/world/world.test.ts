import { describe, expect, test } from 'vitest';
import * as lib from '../../../src/2d/index.js';
import { seeded, times } from '../../support/random.js';
import { at, randomConvex, star } from '../../support/shapes2d.js';
import { churn } from '../../support/worlds.js';

const { box, circle, Collider, ellipse, polygon, World } = lib;
const METHODS = ['auto', 'grid', 'sweep', 'bvh', 'quadtree'] as const;
const refusal = (code: string, text: string) =>
  expect.objectContaining({ code, message: expect.stringContaining(text) });

function worldOf(...colliders: lib.Collider[]) {
  const world = new World();
  for (const collider of colliders) world.add(collider);
  return world;
}

test.each(METHODS)('with %s, a world answers as the pair queries do', (broadPhase) => {
  churn(lib, 2, broadPhase, (random, isOnLattice) =>
    random.chance(0.1) ? at(polygon(star(random))) : randomConvex(random, { isOnLattice }),
  );
});

test.each(METHODS)('with %s, a heap gives all its pairs, and a heap that ignores itself costs little', (broadPhase) => {
  const [disc, world] = [circle(1), new World({ broadPhase })];
  times(200, () => world.add(at(disc)));
  expect(world.collide()).toBe((200 * 199) / 2);
  world.clear();
  // Trying all 200 million pairs would pass the time limit of a test.
  times(20_000, () => world.add(new Collider(disc, { category: 2, mask: 1 })));
  expect(world.add(at(disc)).collide()).toBe(20_000);
});

test('tiles that touch exactly are pairs at any distance from the origin', () => {
  for (const offset of [0, -(2 ** 30), 2 ** 48]) {
    const world = worldOf(...times(100, (i) => at(box(1, 1), offset + (i % 10), Math.floor(i / 10) - offset)));
    for (const broadPhase of METHODS) {
      world.broadPhase = broadPhase;
      expect(world.collide((_, __, hit) => expect(hit.depth).toBe(0))).toBe(2 * 9 * 10 + 2 * 9 * 9);
    }
  }
});

test('a static collider is not looked at from frame to frame, until it is moved', () => {
  const [wall, ball] = [new Collider(box(2, 2), { static: true }), at(circle(1), 9, 0)];
  const world = worldOf(wall, ball);
  world.collide();
  let reads = 0;
  // Its AABB is written only when it is touched in its tree.
  const { statics } = world.proxies.broad;
  const touch = statics.touch.bind(statics);
  statics.touch = (slot) => (reads++, touch(slot));
  times(5, (i) => (ball.setPosition(9, i), world.collide(), world.query(ball)));
  expect(reads).toBe(0);
  wall.setPosition(9, 4);
  expect([world.collide(), reads > 0]).toEqual([1, true]);
});

test('a collider belongs to one world, and adding or removing it twice does nothing', () => {
  const crate = new Collider(box(1, 1), { id: 'crate' });
  const [world, other] = [worldOf(crate, crate), new World()];
  expect(() => other.add(crate)).toThrow(refusal('invalid-state', '"crate" is in another world'));
  expect([world.size, other.size, other.remove(crate), world.has(crate)]).toEqual([1, 0, false, true]);
  expect([world.remove(crate), world.remove(crate), world.size]).toEqual([true, false, 0]);
  other.add(crate.setPosition(5, 5));
  expect([world.queryPoint([5, 5]), other.queryPoint([5, 5])]).toEqual([[], [crate]]);
});

test('an empty world finds nothing', () => {
  const world = new World();
  const probe = at(circle(1));
  expect([world.collide(), world.raycast([0, 0], [1, 0]), world.sweep(probe, [1, 0])]).toEqual([0, null, null]);
  expect([world.query(probe), world.raycastAll([0, 0], [1, 0]), [...world]]).toEqual([[], [], []]);
});

test('bad input is refused by name, and the world stays as it was', () => {
  const crate = at(box(1, 1));
  const world = worldOf(crate);
  const bad = (value: unknown) => value as never;
  for (const [call, code, text] of [
    [() => new World({ broadPhase: bad('octree') }), 'invalid-argument', 'auto, grid, sweep, bvh, quadtree'],
    [() => (world.broadPhase = bad('toString')), 'invalid-argument', 'broadPhase'],
    [() => new World(bad('grid')), 'invalid-argument', 'options'],
    [() => world.add(bad(box(1, 1))), 'invalid-argument', 'add: collider'],
    [() => world.collide(bad(3)), 'invalid-argument', 'a function'],
    [() => world.on(bad('start'), () => {}), 'invalid-argument', "'begin' or 'end'"],
    [() => world.on('end', bad(null)), 'invalid-argument', 'listener'],
    [() => world.query(crate, { mask: 0.5 }), 'invalid-argument', 'query: mask'],
    [() => world.query(crate, { ignore: bad('crate') }), 'invalid-argument', 'ignore'],
    [() => world.query(crate, { out: bad({}) }), 'invalid-argument', 'out'],
    [() => world.raycast([0, 0], [1, 0], bad(100)), 'invalid-argument', 'raycast: options'],
    [() => world.raycast([0, 0], [0, 0]), 'out-of-range', 'direction'],
    [() => world.raycastAll([0, 0], [1, 0], { maxDistance: -1 }), 'out-of-range', 'maxDistance'],
    [() => world.queryPoint([NaN, 0]), 'not-finite', 'point.x'],
    [() => world.queryBounds({ min: [0, 2], max: [1, 1] }), 'out-of-range', 'min.y is 2'],
    [() => world.sweep(crate, [Infinity, 0]), 'not-finite', 'motion.x'],
  ] as const) {
    expect(call).toThrow(refusal(code, text));
  }
  expect([world.broadPhase, world.queryPoint([0, 0])]).toEqual(['auto', [crate]]);
});

describe('queries', () => {
  const row = () => {
    const colliders = times(
      4,
      (i) => new Collider(box(1, 1), { position: [2 * i + 2, 0], category: 1 << i, sensor: i === 0 }),
    );
    return { colliders, world: worldOf(...colliders) };
  };

  test('all of them take mask, ignore, filter and sensors', () => {
    const { colliders, world } = row();
    const [bar, ball] = [at(box(20, 1)), at(circle(0.5))];
    const collidersOf = (hits: { collider: lib.Collider }[]) => hits.map(({ collider }) => collider);
    for (const [options, numbers] of [
      [{ sensors: true }, [0, 1, 2, 3]],
      [{ sensors: false }, [1, 2, 3]],
      [{ mask: 12 }, [2, 3]],
      [{ mask: 0 }, []],
      [{ sensors: false, ignore: colliders[1] }, [2, 3]],
      [{ ignore: [colliders[0], colliders[2]] }, [1, 3]],
      [{ ignore: new Set(colliders.slice(0, 3)) }, [3]],
      [{ filter: ({ position }: lib.Collider) => position.x > 5 }, [2, 3]],
    ] as const) {
      const wanted = numbers.map((number) => colliders[number]);
      expect(world.query(bar, options)).toEqual(wanted);
      expect(world.queryBounds(bar.bounds, options)).toEqual(wanted);
      expect(colliders.flatMap(({ position }) => world.queryPoint(position, options))).toEqual(wanted);
      expect(collidersOf(world.raycastAll([0, 0], [1, 0], options))).toEqual(wanted);
      expect(collidersOf(world.sweepAll(ball, [20, 0], options))).toEqual(wanted);
      expect(world.raycast([0, 0], [1, 0], options)?.collider).toBe(wanted[0]);
      expect(world.sweep(ball, [20, 0], options)?.collider).toBe(wanted[0]);
    }
  });

  test('out is refilled and returned, and a miss leaves a hit alone', () => {
    const { colliders, world } = row();
    const [list, hits, hit] = [[...colliders], world.raycastAll([0, 0], [1, 0]), {}];
    const [first] = hits;
    expect(world.queryPoint([4, 0], { out: list })).toBe(list);
    expect(list).toEqual([colliders[1]]);
    expect(world.raycastAll([7, 0], [1, 0], { out: hits })).toBe(hits);
    expect([hits.length, hits[0] === first, first.distance]).toEqual([1, true, 0.5]);
    expect(world.raycast([0, 0], [1, 0], { out: hit })).toBe(hit);
    expect(world.raycast([0, 0], [-1, 0], { out: hit })).toBeNull();
    expect(hit).toEqual({
      collider: colliders[1],
      distance: 3.5,
      point: { x: 3.5, y: 0 },
      normal: { x: -1, y: 0 },
      part: 0,
    });
  });

  test('a filter may query, move, add, remove and throw', () => {
    const { colliders, world } = row();
    times(50, (i) => world.add(at(box(1, 1), i, 9)));
    const meddle = (collider: lib.Collider) => {
      world.remove(colliders[2]);
      world.add(at(box(1, 1), 0, 30));
      expect(world.raycast([0, 20], [0, 1])?.distance).toBe(9.5);
      expect(world.queryPoint(collider.position)).toEqual([collider]);
      return collider !== colliders[1];
    };
    expect(world.raycast([0, 0], [1, 0], { filter: meddle })).toMatchObject({ collider: colliders[3], distance: 7.5 });
    expect(world.query(at(box(20, 1)), { filter: meddle })).toEqual([colliders[0], colliders[3]]);
    expect(() => world.raycast([0, 0], [1, 0], { filter: () => JSON.parse('') })).toThrow(SyntaxError);
    expect(world.raycast([0, 0], [1, 0])?.collider).toBe(colliders[1]);
  });

  test('bounds find shapes and not their boxes, to the last bit', () => {
    const [disc, oval] = [at(circle(1)), at(ellipse(2, 1), 9, 0)];
    const world = worldOf(disc, oval);
    expect(world.queryBounds({ min: [0.8, 0.8], max: [7.3, 5] })).toEqual([]);
    expect(world.queryBounds({ min: [1, -1e15], max: [1e15, 1e15] })).toEqual([disc, oval]);
    expect(world.queryBounds({ min: [1 + 2 ** -52, -1], max: [7.1, 1] })).toEqual([oval]);
  });

  test('a ray or a sweep into the seam of two tiles meets the floor, not a hidden side', () => {
    for (const direction of [-1, 1]) {
      for (const order of [-1, 1]) {
        const world = worldOf(...times(6, (i) => at(box(2, 2), order * (2 * i - 5), -1)));
        expect(world.raycast([-3 * direction, 3], [direction, -1])?.normal).toEqual({ x: 0, y: 1 });
        expect(world.raycast([-3 * direction, 1], [3 * direction, -1])?.normal).toEqual({ x: 0, y: 1 });
        const crate = at(box(1, 1), -3.5 * direction, 3.5);
        expect(world.sweep(crate, [6 * direction, -6])).toMatchObject({
          time: 0.5,
          normal: { x: 0, y: expect.closeTo(-1, 12) },
        });
        expect(world.sweep(crate.setPosition(-3, 0.5), [6, 0])).toBeNull();
      }
    }
  });

  test('a one-way platform stops a sweep only from the side that it faces, and stops every ray', () => {
    const world = worldOf(new Collider(box(9, 1), { oneWay: [0, 1] }));
    expect(world.sweep(at(circle(0.5), 0, 3), [0, -4])?.time).toBe(0.5);
    expect(world.sweep(at(circle(0.5), 0, -3), [0, 9])).toBeNull();
    expect(world.sweep(at(circle(0.5)), [0, -1])).toBeNull();
    expect(world.raycast([0, -3], [0, 1])?.distance).toBe(2.5);
  });

  test('of equal hits, the collider added first wins, however the tree has grown', () => {
    const random = seeded(3);
    const twins = times(40, () => at(box(2, 2), random.range(-50, 50), random.range(-50, 50)));
    const world = worldOf(...twins);
    for (const twin of twins.toReversed()) world.query(twin.setPosition(5, 0));
    expect(world.raycast([0, 0], [1, 0])?.collider).toBe(twins[0]);
    expect(world.sweep(at(circle(1)), [9, 0])?.collider).toBe(twins[0]);
    expect(world.raycastAll([0, 0], [1, 0]).map(({ collider }) => twins.indexOf(collider))).toEqual([...twins.keys()]);
  });
});

test('a region meets an ellipse that it reaches by a hair, and not one that it misses by one', () => {
  const random = seeded(3);
  const world = worldOf(new Collider(ellipse(2, 1)));
  for (const angle of times(40, () => random.range(0, Math.PI / 2))) {
    const hair = 10 ** random.range(-5, -1);
    const count = (scale) =>
      world.queryBounds({ min: [2 * scale * Math.cos(angle), scale * Math.sin(angle)], max: [9, 9] }).length;
    expect([count(1 - hair), count(1 + hair)]).toEqual([1, 0]);
  }
});
