import { expect, test } from 'vitest';
import {
  box,
  circle,
  closest,
  closestPoint,
  Collider,
  compound,
  contacts,
  contains,
  ellipse,
  encloses,
  explain,
  Mover,
  penetration,
  polygon,
  raycast,
  relate,
  segment,
  sweep,
  TileGrid,
  World,
} from '../../src/2d/index.js';
import { findPieces } from '../../src/2d/shapes/find-pieces.js';
import { IndexList } from '../../src/core/lists.js';
import { type Random, seeded, times } from '../support/random.js';
import { at, randomConvex, rectangle } from '../support/shapes2d.js';

const SQUARE = polygon(rectangle(0, 0, 1, 1));
const SLOPE = polygon([
  [0, 0],
  [1, 0],
  [1, 1],
]);
const STEP = polygon([
  [0, 0],
  [1, 0],
  [1, 1],
  [0.5, 1],
  [0.5, 0.5],
  [0, 0.5],
]);
const TILES = [false, false, true, true, true, true, true, true, SLOPE, STEP, segment([0, 1], [1, 1]), box(1, 3)];

const cellsOf = ({ columns, rows }: TileGrid) =>
  times(columns * rows, (i) => [i % columns, Math.floor(i / columns)] as const);

/** A grid after many edits, some made after it was queried, and a compound with a part for each of its tiles. */
function twins(random: Random, options = {}) {
  const grid = new TileGrid({ columns: random.int(1, 11), rows: random.int(1, 9), cellSize: 1, ...options });
  const tiles = random.pick([TILES, [true, true, true, true, true, false]]);
  for (let round = 0; round < 3; round++) {
    for (const cell of cellsOf(grid)) if (random.chance(0.7)) grid.set(...cell, random.pick(tiles));
    closest(grid, at(box(3, 3), 2, 2));
  }
  grid.set(0, 0, true);
  const parts = cellsOf(grid).flatMap((position) => {
    const tile = grid.get(...position);
    return tile === false ? [] : [{ shape: tile === true ? SQUARE : tile, position }];
  });
  return [grid, new Collider(compound(parts), options)] as const;
}

const brief = (value: unknown) =>
  JSON.parse(JSON.stringify(value ?? null), (_, part) => (typeof part === 'number' ? expect.closeTo(part, 7) : part));

test.each([
  [true, {}],
  [true, { position: [4, 3], angle: Math.PI / 2, scale: [-0.5, 1] }],
  [false, { position: [1, -2], angle: 0.6 }],
])('a grid answers every query as its fused tiles do (lattice: %s, %j)', (isOnLattice, options) => {
  const random = seeded(61);
  const number = (low: number, high: number) =>
    isOnLattice ? random.int(2 * low, 2 * high) / 2 : random.range(low, high);
  for (let i = 0; i < 40; i++) {
    const [grid, fused] = twins(random, options);
    const copy = new Collider(
      compound(grid.shape.definition.type === 'compound' ? grid.shape.definition.parts : []),
      options,
    );
    expect([grid.bounds, grid.shape.area, copy.bounds]).toEqual(brief([fused.bounds, fused.shape.area, fused.bounds]));
    for (let j = 0; j < 25; j++) {
      const probe = randomConvex(random, { isOnLattice }).setPosition(number(-2, 8), number(-2, 8));
      const motion = { x: number(-6, 6) || 1, y: number(-6, 6), angle: j % 5 ? 0 : 1 };
      const answers = (level: Collider) => ({
        relation: [relate(level, probe), explain(probe, level).relation],
        depth: [penetration(level, probe)?.depth, penetration(probe, level)?.depth].map((depth) => depth ?? -1),
        distance: [closest(probe, level).distance, closestPoint(level, probe.position)?.distance],
        inside: [contains(level, probe.position), encloses(level, probe), encloses(at(box(14, 14), 4, 4), level)],
        hasContacts: contacts(level, probe).length > 0,
        ray: raycast(level, probe.position, motion)?.distance ?? -1,
        time: sweep(probe, motion, level)?.time ?? -1,
      });
      expect(answers(grid)).toEqual(brief(answers(fused)));
    }
  }
});

test('a cell size that doubles cannot hold opens no crack beside a slope', () => {
  const slope = polygon([
    [0, 0],
    [0.1, 0],
    [0.1, 0.1],
  ]);
  const grid = new TileGrid({ columns: 100, rows: 1, cellSize: 0.1 });
  for (let column = 0; column < 100; column++) grid.set(column, 0, column % 2 ? true : slope);
  for (let column = 1; column < 100; column += 2)
    expect(relate(grid, at(circle(0), column * 0.1, 0.01))).toBe('overlapping');
});

test('a world and a mover see an edit at once, and no seam', () => {
  const grid = new TileGrid({ columns: 4096, rows: 4096, cellSize: 16, position: [-160, -48] });
  for (let i = 0; i < 300; i++) grid.set(i % 100, Math.floor(i / 100), true);
  const hero = at(box(12, 24), 0, 12);
  const world = new World().add(grid).add(hero);
  const mover = new Mover(world, hero, { up: [0, 1] });
  for (let frame = 0; frame < 404; frame++) mover.move([2, -2]);
  expect(hero.position.x).toBeCloseTo(808, 6);
  const { column, row } = grid.cellAt([808, -1]) ?? expect.fail('outside');
  grid.set(column, row, false);
  expect(world.raycast([808, 50], [0, -1], { ignore: hero })?.distance).toBe(66);
  for (let frame = 0; frame < 20; frame++) mover.move([0, -2]);
  expect(hero.position.y).toBeCloseTo(-4, 1);
  grid.set(0, 0, box(100, 100));
  expect(world.raycast([-200, 100], [0, -1])?.distance).toBe(98);
});

test('solid ground is left in one push, however deep', () => {
  const grid = new TileGrid({ columns: 1000, rows: 700, cellSize: 1 });
  for (let row = 0; row < 650; row++) for (let column = 0; column < 1000; column++) grid.set(column, row, true);
  expect(penetration(grid, at(circle(1), 500, 350))).toEqual({ depth: 301, normal: { x: 0, y: 1 } });
  expect(closestPoint(grid, [512, 384])?.distance).toBe(-266);
});

test('an edit tells the observer its cell, in the frame of the grid', () => {
  const grid = new TileGrid({ columns: 9, rows: 9, cellSize: 2, position: [50, 50], scale: [-1, 1] });
  const seen: number[][] = [];
  grid.observer = { changed: () => expect.fail('nothing else changed'), edited: (_, { aabb }) => seen.push([...aabb]) };
  grid.set(1, 3, true).set(1, 3, true).set(1, 3, SLOPE);
  expect(seen).toEqual([
    [-4, 6, -2, 8],
    [-4, 6, -2, 8],
  ]);
});

test('its shape is a snapshot, and it keeps any number of kinds of tile', () => {
  const grid = new TileGrid({ columns: 300, rows: 1, cellSize: 1 }).set(0, 0, true);
  const before = grid.shape;
  const tiles = times(300, (i) => (i === 0 ? ellipse(0.5, 0.25) : polygon(rectangle(0, 0, 1, i / 300))));
  tiles.forEach((tile, column) => grid.set(column, 0, tile));
  expect(tiles.every((tile, column) => grid.get(column, 0) === tile)).toBe(true);
  expect([before.area, grid.shape.area]).toEqual([1, expect.closeTo(149.5 + Math.PI / 8, 5)]);
  expect(raycast(grid, [270.5, 5], [0, -1])?.distance).toBeCloseTo(4.1, 12);
});

test('an empty grid meets nothing', () => {
  const grid = new TileGrid({ columns: 3, rows: 3, cellSize: 1, position: [1, 2] }).set(1, 1, true).set(1, 1, false);
  const probe = at(box(9, 9));
  expect([relate(grid, probe), closest(grid, probe).distance, contacts(grid, probe)]).toEqual([
    'separate',
    Infinity,
    [],
  ]);
  expect([closestPoint(grid, [2, 3]), raycast(grid, [0, 3], [1, 0]), sweep(probe, [1, 0], grid)]).toEqual([
    null,
    null,
    null,
  ]);
  expect([grid.static, grid.vertices(), grid.bounds.max, grid.get(-1, 7), grid.cellAt([0, 0])]).toEqual([
    true,
    [],
    { x: 1, y: 2 },
    false,
    null,
  ]);
  expect(() => explain(grid, probe)).toThrow(/empty TileGrid/);
});

test('bad arguments are named, and change nothing', () => {
  const size = { columns: 2, rows: 2, cellSize: 1 };
  expect(() => new TileGrid({ ...size, rows: 1.5 })).toThrow(/TileGrid: rows is 1.5/);
  expect(() => new TileGrid({ ...size, cellSize: 0 })).toThrow(/cellSize is 0/);
  expect(() => new TileGrid({ ...size, columns: 1e9 })).toThrow(/past the limit/);
  expect(() => new TileGrid({ columns: 2, rows: 2, cellsize: 1 } as never)).toThrow(/Did you mean "cellSize"/);
  const grid = new TileGrid({ ...size, scale: [1, 2] }).set(0, 0, true);
  expect(() => grid.set(2, 0, true)).toThrow(/cell \(2, 0\) is outside/);
  expect(() => grid.set(0.5, 0, true)).toThrow(/column is 0.5/);
  expect(() => grid.set(0, 0, 1 as never)).toThrow(/tile is 1/);
  expect(() => grid.set(0, 0, circle(1))).toThrow(/uneven/);
  expect(() => (grid.shape = box(1, 1))).toThrow(/made of its tiles/);
  expect(grid.get(0, 0)).toBe(true);
});

test('a search of any size lists each piece that meets its AABB, once', () => {
  const random = seeded(62);
  const grid = new TileGrid({ columns: 37, rows: 21, cellSize: 1, scale: [-1, 2] });
  for (const cell of cellsOf(grid)) grid.set(...cell, cell[0] < 20 && random.pick([true, true, false, STEP]));
  for (let i = 0; i < 200; i++) {
    const [left, low, width, height] = [
      random.range(-40, 2),
      random.range(-2, 42),
      random.range(0, 30),
      random.range(0, 30),
    ];
    const found = new IndexList();
    findPieces(grid.geometry, Float64Array.of(left, low, left + width, low + height), found);
    const met = cellsOf(grid).filter(
      ([x, y]) => -x >= left && -x - 1 <= left + width && 2 * y + 2 >= low && 2 * y <= low + height,
    );
    const counts = met
      .map((cell) => grid.get(...cell))
      .map((tile) => (typeof tile === 'boolean' ? +tile : tile.geometry.pieceCount));
    const count = counts.reduce((sum, each) => sum + each, 0);
    expect([found.length, new Set(found.items.subarray(0, found.length)).size]).toEqual([count, count]);
  }
});
