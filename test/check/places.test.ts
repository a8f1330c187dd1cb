import { expect, test } from 'vitest';
import { box, circle, Collider, compound, penetration, segment, TileGrid } from '../../src/2d/index.js';
import { findClashes } from '../../src/check/index.js';
import { seeded, times } from '../support/random.js';

const TILE = box(16, 16);

/** A layer with a tile for each `#`, none of them fused. */
function layer(id: string, rows: string[], options = {}) {
  const cells = rows.flatMap((row, y) =>
    [...row].flatMap((mark, x) => (mark === '#' ? [[16 * x + 8, 16 * y + 8]] : [])),
  );
  return new Collider(compound(cells.map((position) => ({ shape: TILE, position }))), {
    id,
    data: { layer: id },
    ...options,
  });
}

const rowsOf = async (...colliders) => (await findClashes(colliders)).pairs;

test('a plank that is sunk into two towers has a row for each, with its own depth', async () => {
  const plank = new Collider(box(64, 10), { id: 'plank', position: [40, 14] });
  const towers = layer('towers', ['', '#', '#']);
  const two = new Collider(compound([{ shape: towers.shape }, { shape: towers.shape, position: [64, -2] }]), {
    data: towers.data,
  });
  expect(await rowsOf(two, plank)).toMatchObject([
    { depth: 5, normal: { x: 0, y: -1 }, region: { min: { x: 64, y: 14 }, max: { x: 72, y: 19 } } },
    { depth: 3, normal: { x: 0, y: -1 }, region: { min: { x: 8, y: 16 }, max: { x: 16, y: 19 } } },
  ]);
});

test('a cut between tiles is no way out, and a ceiling is no part of a place in the floor', async () => {
  const post = new Collider(box(2, 20), { position: [33.5, 0] });
  expect(await rowsOf(layer('floor', ['#####', '#####']), post)).toMatchObject([{ depth: 10, normal: { y: -1 } }]);
  const crate = new Collider(box(16, 16), { position: [40, 27] });
  expect(await rowsOf(layer('shaft', ['#####', '', '#####']), crate)).toMatchObject([{ depth: 3 }]);
});

test('a shape that is sunk into level ground has the push out of the whole layer, in any pose', async () => {
  const random = seeded(1);
  for (let round = 0; round < 60; round++) {
    const [angle, scale] = [random.range(-3, 3), 10 ** random.int(-2, 2)];
    const ground = layer(
      'ground',
      times(4, () => '#'.repeat(12)),
      { angle, scale },
    );
    const [x, y] = [random.range(60, 130) * scale, random.range(0, 9) * scale];
    const position = [x * Math.cos(angle) - y * Math.sin(angle), x * Math.sin(angle) + y * Math.cos(angle)];
    const shape = round % 2 ? circle(random.range(1, 12)) : box(random.range(1, 30), random.range(1, 12));
    const thing = new Collider(shape, { position, scale, angle: random.range(-3, 3) });
    const rows = await rowsOf(ground, thing);
    expect(rows).toHaveLength(1);
    expect(rows[0].depth / scale).toBeCloseTo(penetration(ground, thing).depth / scale, 6);
  }
});

test('two layers have a row for each place, and one row if they only touch', async () => {
  const walls = layer('walls', ['#...#...#']);
  expect(
    (await rowsOf(walls, layer('spikes', ['#.......#'], { position: [0, 12] }))).map(({ depth }) => depth),
  ).toEqual([4, 4]);
  expect(await rowsOf(walls, layer('floor', ['', '#########']))).toMatchObject([{ relation: 'touching' }]);
});

test('a segment in the cut between two tiles overlaps the layer', async () => {
  const wire = new Collider(segment([16, 10], [16, 12]));
  expect(await rowsOf(layer('wall', ['##', '##']), wire)).toMatchObject([{ relation: 'overlapping', depth: 12 }]);
});

test('a sensor over a whole layer is measured by its deepest pieces', async () => {
  const sensor = new Collider(box(400, 400), { position: [160, 160], sensor: true });
  expect(
    await rowsOf(
      layer(
        'all',
        times(20, () => '#'.repeat(20)),
      ),
      sensor,
    ),
  ).toMatchObject([{ piecewise: true }]);
});

test('a baseline knows each place by itself', async () => {
  const walls = layer('walls', ['#...#...#']);
  const spikes = (row: string) => layer('spikes', [row], { position: [0, 12] });
  const baseline = await findClashes([walls, spikes('#...#')]);
  const { pairs, resolved } = await findClashes([walls, spikes('....#...#')], { baseline });
  expect(pairs.map(({ region, known }) => [region.min.x, known])).toEqual([
    [64, true],
    [128, undefined],
  ]);
  expect(resolved).toMatchObject([{ region: { min: { x: 0 } } }]);
});

test('a tile grid is a tile layer, and an empty one meets nothing', async () => {
  const grid = new TileGrid({ columns: 8, rows: 2, cellSize: 16 });
  const plank = new Collider(box(64, 10), { position: [40, 14] });
  expect(await rowsOf(grid, plank)).toEqual([]);
  for (const column of [0, 4]) grid.set(column, 1, true);
  expect(await rowsOf(grid, plank)).toMatchObject([{ depth: 3 }, { depth: 3 }]);
});
