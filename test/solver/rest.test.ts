import { describe, expect, test } from 'vitest';
import { times } from '../support/random.js';
import { SETTINGS, stage } from './stage.js';

describe.each(SETTINGS)('$name', (setting) => {
  test('a compound of many small parts rests on another, and not above it', () => {
    const { add, floor, blocks, run, at } = stage(setting);
    const row = blocks(
      times(100, (i) => [1, 1, 1.5 * i - 75, 0]),
      1,
    );
    floor();
    const [, upper] = [0.5, 1.6].map((y) => add(row, [y / 4, y]));
    run(0.5);
    expect(Math.abs(at(upper).y - 1.5)).toBeLessThan(0.04);
  });

  test.each([
    [0.15, 1.2, 0.6],
    [0.2, 2, 0.2],
    [0.1, 3, 1],
    [3, 0.05, 2],
  ])('a block of %f by %f by %f stands still and sleeps, on the floor and on a crate', (width, height, depth) => {
    const { add, floor, block, run, at } = stage(setting);
    floor();
    add(block(1, 1), [5, 0.5]);
    const blocks = times(2, (i) => add(block(width, height, depth), [5 * i, i + height / 2]));
    run(3);
    expect(blocks.map(({ awake }) => awake)).toEqual([false, false]);
    blocks.forEach((body, i) => expect(at(body).x).toBeCloseTo(5 * i, 2));
  });
});
