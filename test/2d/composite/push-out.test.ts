import { expect, test } from 'vitest';
import {
  box,
  closest,
  type Collider,
  compound,
  ellipse,
  hull,
  intersects,
  penetration,
  polygon,
  TileGrid,
} from '../../../src/2d/index.js';
import { type Random, seeded, times } from '../../support/random.js';
import { at, ring, star } from '../../support/shapes2d.js';

/** Holds a push to moves of `b`: its own ends in a touch, and no shorter one frees it. */
function expectShortest(random: Random, a: Collider, b: Collider, tolerance: number) {
  const { depth, normal } = penetration(a, b) ?? expect.fail('no hit');
  const { x, y } = b.position;
  b.setPosition(x + depth * normal.x, y + depth * normal.y);
  expect(Math.max(penetration(a, b)?.depth ?? 0, closest(a, b).distance)).toBeLessThan(tolerance);
  const heading = Math.atan2(normal.y, normal.x);
  const shorter = times(300, (i) => {
    const angle = heading + random.range(-1, 1) * (i % 2 ? Math.PI : 0.05);
    const length = (depth - 10 * tolerance) * (i % 3 ? 1 : random.range(0, 1));
    return intersects(a, b.setPosition(x + length * Math.cos(angle), y + length * Math.sin(angle)));
  });
  expect(shorter).not.toContain(false);
}

test.each([
  ['an ellipse', (random) => ellipse(random.range(0.02, 1.5), random.range(0.02, 1.5)), 1e-6],
  ['a polygon of many corners', (random) => hull(ring(random, 500), { radius: random.pick([0, 0.2]) }), 1e-9],
  ['curved parts', () => compound([0, 1].map((angle) => ({ shape: ellipse(1, 0.2), angle }))), 1e-6],
  ['a star of 100 corners', (random) => polygon(star(random, 100)), 1e-9],
])('%s deep in a concave polygon leaves by the shortest way', (_, make, tolerance) => {
  const random = seeded(41);
  for (let i = 0; i < 12; i++) {
    const a = at(polygon(star(random, random.pick([6, 10, 100]))), 0, 0, random.range(0, 7));
    expectShortest(
      random,
      a,
      at(make(random), random.range(-0.3, 0.3), random.range(-0.3, 0.3), random.range(0, 7)),
      tolerance,
    );
  }
});

test('a search through too many pieces ends with a push that still frees the shape', () => {
  const grid = new TileGrid({ columns: 601, rows: 601, cellSize: 1 });
  for (let cell = 0; cell < 601 * 601; cell += 2) grid.set(cell % 601, Math.floor(cell / 601), true);
  const { depth, normal } = penetration(grid, at(box(1.5, 1.5), 300, 310)) ?? expect.fail('no hit');
  expect([depth, normal.x, normal.y]).toEqual([291.75, 0, 1].map((value) => expect.closeTo(value, 6)));
});
