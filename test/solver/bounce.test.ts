import { describe, expect, test } from 'vitest';
import { times } from '../support/random.js';
import { ELASTIC, lengthOf, SETTINGS, stage, STATIC, WEIGHTLESS } from './stage.js';

describe.each(SETTINGS)('$name', (setting) => {
  test.each([
    [8, 0.5, 0.7],
    [12, 0.1, 0.5],
    [6, 1, 0.9],
  ])('%i balls of radius %f and restitution %f in a tube do not merge', (count, radius, restitution) => {
    const { add, floor, block, ball, run, at } = stage(setting);
    floor();
    for (const side of [-1, 1]) add(block(1, 60), [side * (0.5 + 1.02 * radius), 30], STATIC);
    const balls = times(count, (i) => add(ball(radius), [0, radius * (1.3 + 2.3 * i)], { restitution }));
    run(12);
    expect(Math.abs(at(balls.at(-1)).y / radius - (2 * count - 1))).toBeLessThan(0.2);
  });

  test.each([
    [0.05, 0.4],
    [0.3, 1.7],
    [2, 5],
  ])('an elastic ball of radius %f keeps a height of %f over ten bounces', (radius, height) => {
    const { add, floor, ball, run, at } = stage(setting);
    floor();
    const body = add(ball(radius), [0, radius + height], ELASTIC);
    const period = 2 * Math.sqrt(height / 5);
    const heights = run(10.5 * period, () => (at(body).y - radius) / height);
    expect(Math.max(...heights)).toBeLessThan(1.005);
    expect(Math.max(...heights.slice(-60 * period))).toBeGreaterThan(0.98);
  });

  test.each([5, 0.5, 0.02])('a ball bounces off a crate of %f times its mass as off the floor beneath', (mass) => {
    const { add, floor, block, ball, run, at } = stage(setting);
    floor();
    add(block(0.8, 0.8), [0, 0.4], { mass });
    const body = add(ball(0.2), [0, 4], { mass: 1, restitution: 0.7 });
    const rebound = Math.max(...run(2, () => at(body).y - 1).slice(50));
    expect(rebound / (3 * 0.7 ** 2)).toBeCloseTo(1, 1);
  });

  test.each([
    [6, 0.03],
    [25, 0.1],
    [200, 0.5],
  ])('a bank shot at %f m/s with a radius of %f leaves the wall where it met it', (speed, radius) => {
    for (let shot = 0; shot < 8; shot++) {
      const { add, floor, ball, run, at } = stage(setting, WEIGHTLESS);
      const away = speed * (0.05 + 0.0023 * shot);
      floor();
      const body = add(ball(radius), [-away / 2, radius + away], { velocity: [speed / 2, -speed], ...ELASTIC });
      run(0.15);
      expect(Math.abs(at(body).x - (at(body).y - radius) / 2)).toBeLessThan(0.02 * radius);
    }
  });

  test.each([40, 300])('sensors report the path of a ricochet at %f m/s, and no other', (speed) => {
    const reach = speed / 200;
    const spots = {
      before: [-reach, reach],
      spot: [0, 0],
      after: [reach, reach],
      chord: [0, reach],
      beyond: [reach, -reach],
    };
    for (let shot = 0; shot < 10; shot++) {
      const { simulation, add, block, ball, run } = stage(setting, WEIGHTLESS);
      const away = speed * (0.03 + 0.0017 * shot);
      add(block(100, 0.02), [0, -0.06], STATIC);
      for (const [id, spot] of Object.entries(spots)) add(ball(0.03), spot, { id, sensor: true, ...STATIC });
      add(ball(0.05), [-away, away], { velocity: [speed, -speed], ...ELASTIC });
      const heard = [];
      simulation.on('begin', (a) => a.collider.sensor && heard.push(a.collider.id));
      run(0.1);
      expect(heard.sort()).toEqual(['after', 'before', 'spot']);
    }
  });

  test.each([0.5, 4, 60])("a blow at %f m/s runs down Newton's cradle, off a cushion and back", (speed) => {
    for (const gap of [0, 0.002, 0.3]) {
      const { add, block, ball, run, velocityOf } = stage(setting, WEIGHTLESS);
      const row = times(5, (i) => add(ball(0.25), [i / 2, 0], ELASTIC));
      add(block(1, 4), [2.75 + gap, 0], { ...STATIC, ...ELASTIC });
      const cue = add(ball(0.25), [-0.73, 0], { velocity: [speed, 0], ...ELASTIC });
      run(0.2 + 1 / speed);
      expect(velocityOf(cue).x / speed, `gap ${gap}`).toBeCloseTo(-1, 1);
      for (const body of row) expect(lengthOf(velocityOf(body)) / speed, `gap ${gap}`).toBeLessThan(0.03);
    }
  });

  test.each(['ball', 'block', 'rod'])('a %s is not kicked by a corner that it clears by a centimetre', (kind) => {
    for (const speed of [0, 7, 90]) {
      for (let drop = 0; drop < 5; drop++) {
        const { add, block, ball, rod, run, velocityOf, spinOf } = stage(setting);
        add(block(2, 2), [-1, -1], STATIC);
        const shape = { ball: ball(0.3), block: block(0.6, 0.6), rod: rod(0.4, 0.1) }[kind];
        const body = add(shape, [0.31, 1 + 0.137 * drop], { velocity: [0, -speed] });
        run(1);
        expect(Math.abs(velocityOf(body).x) + Math.abs(spinOf(body))).toBeLessThan(1e-3);
        expect(velocityOf(body).y).toBeCloseTo(-speed - 10, 3);
      }
    }
  });
});
