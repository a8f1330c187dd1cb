import { describe, expect, test } from 'vitest';
import { seeded, times } from '../support/random.js';
import { lengthOf, SETTINGS, stage, STATIC, WEIGHTLESS } from './stage.js';

describe.each(SETTINGS)('$name', (setting) => {
  const seed = SETTINGS.indexOf(setting);

  test.each([false, true])('a shaken and turning kinematic box keeps what is in it (bullet: %s)', (bullet) => {
    const { library, add, block, ball, rod, vector, run } = stage(setting);
    const walls = times(2 * setting.dimension, (i) => ({
      shape: block(...times(3, (axis) => (axis === i >> 1 ? 0.06 : 3.12))),
      position: vector(times(3, (axis) => (axis === i >> 1 ? (i % 2 ? 1.53 : -1.53) : 0))),
    }));
    const cage = add(library.compound(walls), [0, 0], { type: 'kinematic', spin: 2 });
    const shapes = [ball(0.12), block(0.25, 0.2), rod(0.25, 0.06)];
    const bodies = times(24, (i) => add(shapes[i % 3], [(i % 6) * 0.45 - 1.1, Math.floor(i / 6) / 2 - 1], { bullet }));
    run(2.5, (frame) => (cage.velocity = vector([25 * Math.cos(frame / 4), 15 * Math.sin(frame / 7)])));
    const { position, angle, rotation } = cage.collider;
    const inside = new library.Collider(block(3, 3), rotation ? { position, rotation } : { position, angle });
    expect(bodies.filter(({ center }) => !library.contains(inside, center)).length).toBe(0);
  });

  test('thin rods that whirl and bounce stay in a room with walls a centimetre thick', () => {
    const random = seeded(seed);
    const around = (size) => times(3, () => random.range(-size, size));
    for (let trial = 0; trial < 6; trial++) {
      const { add, block, rod, run, at } = stage(setting);
      for (let wall = 0; wall < 2 * setting.dimension; wall++) {
        const place = times(3, (axis) => (axis === wall >> 1 ? (wall % 2 ? 5 : -5) : 0));
        add(block(...place.map((value) => (value ? 0.01 : 10.01))), place, STATIC);
      }
      const bodies = times(4, (i) => {
        const motion = { velocity: around(random.pick([200, 5000])), spin: random.range(-40, 40), restitution: 0.9 };
        return add(i % 2 ? rod(1.4, 0.02) : block(1.5, 0.05, 0.05), [2 * i - 3, 0], motion);
      });
      const reaches = run(0.5, () => bodies.flatMap((body) => Object.values(at(body)).map(Math.abs)));
      expect(Math.max(...reaches.flat()), `room ${trial}`).toBeLessThan(5);
    }
  });

  test('bodies 300 times as dense press nothing through a trough with no thickness', () => {
    const random = seeded(seed);
    const { add, block, ball, rod, sheet, run, at } = stage(setting);
    add(
      sheet([
        [-3, 50],
        [-3, 1],
        [0, 0],
        [3, 1],
        [3, 50],
      ]),
      [0, 0],
      STATIC,
    );
    const size = () => random.range(0.1, 1);
    const shapes = [() => block(size(), size()), () => ball(size() / 2), () => rod(size(), 0.05)];
    const bodies = times(40, (i) =>
      add(shapes[i % 3](), [(i % 4) * 1.4 - 2.1, 2 + 1.5 * (i >> 2)], { angle: 6 * size(), density: i < 28 ? 1 : 300 }),
    );
    run(3);
    expect(bodies.map(at).filter(({ x, y }) => Math.abs(x) > 3 || y < Math.abs(x) / 3)).toEqual([]);
  });

  test.each([0.4, 2])('cups %f wide that are thrown together do not lock through each other', (size) => {
    const random = seeded(seed);
    const parts = [
      [1, 0.08, 0, -0.36],
      [0.08, 0.72, -0.46, 0.04],
      [0.08, 0.72, 0.46, 0.04],
    ];
    for (let trial = 0; trial < 4; trial++) {
      const { add, floor, blocks, run, deepestOverlap } = stage(setting);
      const cup = blocks(
        parts.map((part) => part.map((value) => value * size)),
        size,
      );
      floor();
      for (let i = 0; i < 4; i++) {
        const place = [random.range(0, 0.4) * size, (0.7 + 1.5 * i) * size];
        add(cup, place, { angle: random.range(0, 6), velocity: [0, i === 3 ? -25 : 0] });
      }
      run(4);
      expect(deepestOverlap() / size).toBeLessThan(0.03);
    }
  });

  test.each([
    [10, 50],
    [40, 5],
    [150, 0.2],
  ])('a blow at %f m/s by %f times the mass of a plank does not go through a hanging bridge', (speed, mass) => {
    for (const x of [0.25, 0.5, 1.05]) {
      const { add, block, ball, hinge, run, at } = stage(setting);
      const planks = times(10, (i) => add(block(1, 0.1, 3), [i - 4.5, 0], { mass: 1 }));
      planks.forEach((plank, i) => hinge(planks[i - 1] ?? null, plank, [i - 5, 0]));
      hinge(null, planks[9], [5, 0]);
      run(1);
      const body = add(ball(0.2), [x, 2], { mass, velocity: [0, -speed] });
      const clearances = run(0.6, () => at(body).y - Math.min(...planks.map((plank) => at(plank).y)));
      expect(Math.min(...clearances), `at ${x}`).toBeGreaterThan(0);
    }
  });

  test.each([0, 0.3, 5])('a stick with no thickness, let go %f above a line, stays on it', (height) => {
    const { library, add, sheet, vector, run, at } = stage(setting);
    add(
      sheet([
        [-20, 0],
        [0, 0],
        [0.7, 0],
        [20, 0],
      ]),
      [0, 0],
      STATIC,
    );
    const stick = library.segment(vector([-0.6, 0]), vector([0.6, 0]));
    const sticks = [-5, 0.1].map((x) => add(stick, [x, height]));
    run(2);
    for (const body of sticks) expect(Math.abs(at(body).y)).toBeLessThan(0.01);
  });

  test.each([12, 55, 800])('a point at %f m/s stops at the seam of a wall', (speed) => {
    const { add, block, ball, run, at, velocityOf } = stage(setting, WEIGHTLESS);
    times(8, (i) => add(block(1, 1), [2.5 + (i >> 1), (i % 2) - 0.5], STATIC));
    const shot = add(ball(0), [0, 0], { mass: 1, velocity: [speed, 0] });
    run(1);
    expect(Math.abs(at(shot).x - 2)).toBeLessThan(0.01);
    expect(lengthOf(velocityOf(shot))).toBeLessThan(0.01);
  });

  test('small fast things of any shape stop at a sheet', () => {
    const random = seeded(seed);
    const { add, block, ball, rod, sheet, run, at } = stage(setting);
    add(
      sheet([
        [-900, 0],
        [20, 0],
        [900, 0],
      ]),
      [0, 0],
      STATIC,
    );
    const shapes = [ball(0.01), block(0.05, 0.2), rod(0.8, 0.02)];
    const shots = times(30, (i) =>
      add(shapes[i % 3], [2 * i, random.range(1, 9)], { velocity: [0, -random.range(30, 700)], angle: i, spin: i }),
    );
    run(0.4);
    expect(shots.map(at).filter(({ y }) => y < 0)).toEqual([]);
  });

  test('crates that start in the floor or above it settle and sleep, with no unit given', () => {
    const { add, floor, block, run, at } = stage(setting);
    floor();
    const crates = [add(block(0.5, 0.5), [-3, 0.1]), ...times(5, (i) => add(block(0.5, 0.5), [0, 0.3 + 0.56 * i]))];
    run(2.5);
    expect(at(crates[0]).y).toBeCloseTo(0.25, 2);
    expect(at(crates[5]).y).toBeCloseTo(2.25, 1);
    expect(crates.filter(({ awake }) => awake).length).toBe(0);
  });
});
