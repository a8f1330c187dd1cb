// Scenes with more detail than a picture can show, or past a limit.
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { box, circle, Collider, compound, contains, ellipse } from '../../src/2d/index.js';
import { inBlocks } from '../../src/cli/svg/blocks.js';
import { map, outline, shapedTile, tiles, tileset } from '../formats/support.js';
import { times } from '../support/random.js';
import { run, scratchFolder } from './support.js';

const { folder, scene } = scratchFolder();

const field = (size: number, object: object) =>
  map([tiles(times(size, () => times(size, () => 1)))], { tilesets: [tileset({ tiles: [shapedTile(0, object)] })] });

test('tiles smaller than a pixel or two are drawn as blocks, and the key says so', async () => {
  const [path, svg] = [join(folder, 'slopes.tmj'), join(folder, 'slopes.svg')];
  writeFileSync(path, JSON.stringify(field(420, { polygon: outline([0, 16], [16, 16], [16, 0]) })['map.tmj']));
  await run('check', path, '--svg', svg);
  const picture = readFileSync(svg, 'utf8');
  expect(picture).toContain('small shapes are drawn as blocks');
  expect(picture.length).toBeLessThan(100_000);
});

test('blocks cover the small pieces and no more, and large pieces keep their form', () => {
  const speck = ellipse(1, 0.5);
  const specks = times(400, (i) => ({ shape: speck, position: [2 * (i % 20), 2 * Math.floor(i / 20)] }));
  const large = [box(100, 100), circle(50), ellipse(50, 25)].map((shape, i) => ({
    shape,
    position: [200 * i + 200, 0],
  }));
  const level = new Collider(compound([...specks, ...large]), { position: [5, 7], scale: [-1, 1] });
  const standIn = inBlocks([level], 400).standIns.get(level) as Collider;
  const holds = ([x, y]: number[]) => contains(standIn, [5 - x, 7 + y]);
  expect([...specks.map(({ position }) => position), [249, 49], [449, 0], [600, 24]].every(holds)).toBe(true);
  expect(
    [
      [45, 20],
      [20, 45],
      [251, 0],
      [440, 40],
      [640, 20],
    ].some(holds),
  ).toBe(false);
});

test('more pairs than the limit are refused before any is measured', async () => {
  const heap = scene(
    'heap.json',
    times(3300, () => ({ type: 'circle', radius: 1 })),
  );
  await expect(run('check', heap)).rejects.toThrow('past the limit of 5 million pairs');
});
