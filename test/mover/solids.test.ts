// What holds for the mover in both dimensions. A scene is drawn in x and y; in 3D it is deep in z.
import { describe, expect, test } from 'vitest';
import * as d2 from '../../src/2d/index.js';
import * as d3 from '../../src/3d/index.js';
import { seeded, times } from '../support/random.js';

const settings = [
  [2, 1, 0],
  [2, 1 / 16, 100_000],
  [3, 1, 0],
  [3, 1 / 16, 100_000],
];

describe.each(settings)('in %iD, with pixels of %f, %i from the origin', (dimension, unit, offset) => {
  const lib = dimension === 2 ? d2 : d3;
  const vector = (x, y, z = 0) => [x * unit, y * unit, z * unit].slice(0, dimension);
  const at = (x, y) => vector(x, y).map((value) => value + offset);
  const placeOf = ({ position }) => [(position.x - offset) / unit, (position.y - offset) / unit];
  const shift = (collider, x, y) => (collider.position = at(placeOf(collider)[0] + x, placeOf(collider)[1] + y));
  const turn = (collider, angle) =>
    dimension === 2 ? collider.setAngle(angle) : collider.setRotation([0, 0, Math.sin(angle / 2), Math.cos(angle / 2)]);
  const block = (left, low, right, high, options = {}) =>
    new lib.Collider(lib.box(...vector(right - left, high - low, 400)), {
      position: at((left + right) / 2, (low + high) / 2),
      ...options,
    });
  /** Each is 16 by 16. */
  const shapes = Object.entries({
    box: lib.box(...vector(16, 16, 16)),
    ball: (lib.circle ?? lib.sphere)(8 * unit),
  });

  function scene(shape, solids, x, y, options = { up: vector(0, 1) }) {
    const hero = new lib.Collider(shape, { position: at(x, y) });
    const world = [...solids, hero].reduce((made, collider) => made.add(collider), new lib.World());
    const mover = new lib.Mover(world, hero, options);
    const move = (x, y) => mover.move(vector(x, y));
    const expectAt = (x, y, digits = 1) =>
      placeOf(hero).forEach((value, axis) => expect(value).toBeCloseTo([x, y][axis], digits));
    const expectClear = () => solids.forEach((solid) => expect(lib.relate(hero, solid)).not.toBe('overlapping'));
    move(0, options.up ? -1 : 0);
    return { world, hero, mover, move, expectAt, expectClear };
  }

  describe.each(shapes)('a %s', (name, shape) => {
    test.each([5, 12, 90, 3000])('stays in a carriage that goes %f a frame, at the rear wall', (speed) => {
      const parts = [block(-40, -2, 40, 0), block(-41, 0, -40, 60), block(40, 0, 41, 60, { static: true })];
      const { hero, move } = scene(shape, parts, 0, 8);
      for (let frame = 0; frame < 40; frame++) {
        for (const part of parts) shift(part, speed, 0);
        expect(move(-1, -1)).toMatchObject({ grounded: true, pushedOut: expect.closeTo(0, 6) });
      }
      expect(placeOf(hero)[0] - placeOf(parts[0])[0]).toBeCloseTo(-32, 1);
    });

    test.each([3, 15, 150])('is pushed by a thin wall that goes %f a frame', (speed) => {
      for (const options of [{ up: vector(0, 1) }, {}]) {
        const wall = block(-20, 0, -19.9, 60);
        const { move, expectAt } = scene(shape, [block(-99, -9, 2000, 0), wall], 0, 8, options);
        const results = times(10, () => shift(wall, speed, 0) && move(0, -1));
        expectAt(10 * speed - 11.9, 8);
        expect(results[9].pushedOut / unit).toBeCloseTo(speed, 3);
      }
    });

    test('is pushed by a blade that turns past it, and not by a wheel that spins beside it', () => {
      const blade = block(-200, -0.1, 200, 0.1);
      const { hero, move } = scene(shape, [blade], 100, 12, {});
      turn(blade, 0.3);
      move(0, 0);
      expect(Math.atan2(placeOf(hero)[1], placeOf(hero)[0])).toBeGreaterThan(0.3);

      const wheel = new lib.Collider((lib.circle ?? lib.sphere)(50 * unit), { position: at(0, 0) });
      const beside = scene(shape, [wheel], 58.1, 0, {});
      for (const angle of [0.1, 0.6, 2]) expect(turn(wheel, angle) && beside.move(0, 0).pushedOut).toBe(0);
    });

    test('is pushed by a solid that goes just under 16 of its diameters, and not by one that goes just over', () => {
      const diameter = name === 'ball' ? 16 : 16 * Math.sqrt(dimension);
      for (const diameters of [15.9, 16.1]) {
        const wall = block(-40, -30, -39, 30);
        const { move, expectAt } = scene(shape, [wall], 0, 0, {});
        shift(wall, diameters * diameter, 0);
        move(0, 0);
        expectAt(diameters < 16 ? diameters * diameter - 31 : 0, 0);
      }
    });

    test('follows a curved wall of 400 facets in one move', () => {
      const facets = times(400, (i) => {
        const angle = (i / 400) * (Math.PI / 3);
        const facet = block(-6, -1, 6, 1);
        facet.position = at(4001 * Math.sin(angle), 4000 - 4001 * Math.cos(angle));
        return turn(facet, angle);
      });
      const { hero, move, expectClear } = scene(shape, facets, 0, 12, {});
      expect(move(9000, 0).hits.length).toBeGreaterThan(300);
      // The arc takes 4000 ln(2 + √3) of the motion, and the rest goes along its last tangent.
      const rest = 9000 - 4000 * Math.log(2 + Math.sqrt(3));
      expect(Math.abs(placeOf(hero)[0] - 2000 * Math.sqrt(3) - rest / 4)).toBeLessThan(10);
      expectClear();
    });

    test('runs up 200 steps in one move', () => {
      const steps = times(201, (i) => block(20 * i - 10, -50, 20 * i + 10 + (i === 200 ? 900 : 0), 4 * i));
      const { move, expectAt } = scene(shape, steps, 0, 8, { up: vector(0, 1), stepHeight: 5 * unit });
      expect(move(4500, -1).grounded).toBe(true);
      expectAt(4500, 808);
    });

    test('is not launched over a wall by a short ramp, however far it runs', () => {
      const ramp = turn(block(-20, -10, 20, 0), 0.6);
      shift(ramp, 60, 5);
      const { hero, move } = scene(shape, [block(-50, -9, 9000, 0), ramp, block(300, 0, 310, 60)], 0, 8);
      expect(move(8000, -1).onWall).toBe(true);
      expect(placeOf(hero)[0]).toBeCloseTo(292, 1);
    });

    test('is left alone by a solid that jumps far, that is added anew, or that another mover has', () => {
      const jumps = [
        (wall) => shift(wall, 900, 0),
        (wall, world) => world.remove(wall) && shift(wall, 80, 0) && world.add(wall),
        (wall, world) => new lib.Mover(world, wall).move(vector(0, 0)) && shift(wall, 80, 0),
      ];
      for (const jump of jumps) {
        const wall = block(-40, -30, -39, 30);
        const { world, move, expectAt } = scene(shape, [wall], 0, 0, {});
        jump(wall, world);
        move(0, 0);
        expectAt(0, 0, 6);
      }
    });

    test('bears a crate that sinks a little into its head, walks out from under it, and is crushed by a press', () => {
      const crate = block(-14, 17, 14, 40);
      const { move, expectAt } = scene(shape, [block(-99, -9, 99, 0, { static: true }), crate], 0, 8);
      shift(crate, 0, -1.1);
      turn(crate, -0.002);
      for (let frame = 0; frame < 5; frame++) expect(move(0, -1).pushedOut / unit).toBeLessThan(0.02);
      expectAt(0, 8);
      expect(times(4, () => move(1, -1)).every(({ grounded }) => grounded)).toBe(true);
      expectAt(4, 8);
      shift(crate, 0, -6);
      expect(move(0, -1).pushedOut / unit).toBeGreaterThan(8);
    });

    test.each([0.5, 2, 3, 70])('walks through a tunnel of its own height at %f', (speed) => {
      const tiles = times(4, (i) => block(32 + 16 * i, 16, 48 + 16 * i, 32));
      const floor = times(16, (i) => block(16 * i - 32, -16, 16 * i - 16, 0));
      const { hero, move, expectClear } = scene(shape, [...floor, ...tiles], 0, 8);
      const frames = Math.ceil(130 / speed);
      for (let frame = 0; frame < frames; frame++) {
        expect(move(speed, -1)).toMatchObject({ grounded: true, onWall: false });
        expectClear();
      }
      expect(placeOf(hero)[0]).toBeCloseTo(frames * speed, name === 'box' ? 6 : 1);
    });

    test('does not enter a gap that is a hair too narrow', () => {
      const { hero, move, expectClear } = scene(shape, [block(32, 7.999, 96, 32), block(32, -32, 96, -8)], 0, 0, {});
      times(30, () => move(2, 0));
      expect(placeOf(hero)[0]).toBeLessThan(32);
      expectClear();
    });

    test('finds a doorway of its own width by sliding along the wall', () => {
      const { hero, move, expectClear } = scene(shape, [block(8, 8, 99, 99), block(8, -99, 99, -8)], 0, -20, {});
      times(40, () => move(2, 1));
      expect(placeOf(hero)[0]).toBeGreaterThan(25);
      expectClear();
    });

    test('turns the corners of a maze that it just fits', () => {
      const walls = [block(8, 8, 40, 99), block(8, -24, 99, -8), block(56, -8, 99, 99)];
      const { move, expectAt, expectClear } = scene(shape, walls, -20, 0, {});
      times(40, () => move(2, 0));
      times(20, () => move(0, 2));
      expectAt(48, 40);
      expectClear();
    });

    test('drops into a shaft of its own width', () => {
      const { move, expectAt } = scene(shape, [block(-99, -99, -8, 0), block(8, -99, 99, 0)], 0, 21);
      times(20, () => move(0, -3));
      expectAt(0, -40);
    });

    test('goes on from a snapshot with the same bits, whatever happened since', () => {
      const random = seeded(3);
      const [raft, wall] = [block(-60, -4, 60, 0), block(-1, 0, 1, 30, { static: true })];
      const { hero, mover, move } = scene(shape, [block(-900, -20, 900, -4), raft, wall], 30, 8);
      const inputs = times(60, () => [random.range(-4, 4), random.range(-4, 1)]);
      const play = (frame) => {
        raft.position = at(30 * Math.sin(frame / 5), -2);
        wall.position = at(placeOf(hero)[0] + 40 * Math.sin(1.7 * frame), 15);
        const { pushedOut, ground } = move(...inputs[frame]);
        return [hero.position, pushedOut, ground === raft];
      };
      const snapshots = [];
      const record = times(60, (frame) => snapshots.push(mover.snapshot()) && play(frame));
      expect(record.filter(([, pushedOut]) => pushedOut > 16 * unit).length).toBeGreaterThan(0);
      expect(record.filter(([, , isOnRaft]) => isOnRaft).length).toBeGreaterThan(0);
      for (const from of times(55, (i) => (7 * i) % 55)) {
        mover.restore(snapshots[from]);
        mover.restore(mover.snapshot());
        expect(times(5, (i) => play(from + i))).toEqual(record.slice(from, from + 5));
      }
    });
  });

  test('a point does not enter the seam between flush tiles', () => {
    const walls = [block(32, 0, 96, 32), block(32, -32, 96, 0)];
    const { move, expectAt } = scene((lib.circle ?? lib.sphere)(0), walls, 0, 0, {});
    times(30, () => move(2, 0));
    expectAt(32, 0);
  });
});

test('restore refuses what is not a snapshot of its dimension', () => {
  const flat = new d2.Mover(new d2.World(), new d2.Collider(d2.circle(1)));
  const solid = new d3.Mover(new d3.World(), new d3.Collider(d3.sphere(1)));
  for (const wrong of [undefined, { dimension: 2 }, solid.snapshot()])
    expect(() => flat.restore(wrong)).toThrow(/2D mover/);
});

test('a mover that is refused leaves its world unwatched', () => {
  const world = new d2.World();
  expect(() => new d2.Mover(world, {})).toThrow(/Collider/);
  expect(() => new d2.Mover(world, new d2.Collider(d2.circle(1)), { stepHight: 1 })).toThrow(/stepHeight/);
  expect(world.proxies.observer).toBeNull();
});
