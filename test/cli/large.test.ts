// Scenes with more detail than a picture can show, or than the heap can hold.
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import v8 from 'node:v8';
import { afterEach, expect, test, vi } from 'vitest';
import { box, circle, Collider, compound, contains, ellipse } from '../../src/2d/index.js';
import { inBlocks } from '../../src/cli/blocks.js';
import { writeScene } from '../../src/formats/index.js';
import { Memory } from '../../src/formats/memory.js';
import { map, outline, read, refusal, shapedTile, tiles, tileset, xmlMap } from '../formats/support.js';
import { times } from '../support/random.js';
import { run, scratchFolder } from './support.js';

const { folder, scene } = scratchFolder();
const TOO_LARGE = "would not fit in Node's heap of 20 MB";
const shrinkHeap = () => vi.spyOn(v8, 'getHeapStatistics').mockReturnValue({ heap_size_limit: 20 << 20 } as never);
afterEach(() => vi.restoreAllMocks());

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
  const standIn = inBlocks([level], 400, new Memory()).standIns.get(level) as Collider;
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

const balls = (count: number, step: number) =>
  times(count, (i) => ({ type: 'circle', radius: 1, position: [step * i, 0] }));

test.each([
  ['JSON', { 'a.json': { colliders: [], notes: times(400_000, () => ({})) } }],
  ['XML', xmlMap('<a/>'.repeat(50_000))],
  ['colliders', { 'a.json': { format: 'oneshadow-scene', version: 1, dimension: 2, colliders: balls(6000, 3) } }],
  ['curved tiles', field(100, { ellipse: true, width: 14, height: 8 })],
  ['parts', { 'a.obj': `v 0 0 0\nv 1 0 0\nv 0 1 0\n${times(4000, (i) => `o p${i}\nf 1 2 3\n`).join('')}` }],
])('a file with too much for the heap is refused: %s', async (_, files) => {
  shrinkHeap();
  expect(await refusal(read(files))).toMatch(new RegExp(`^limit-exceeded: ${Object.keys(files)[0]}: .*${TOO_LARGE}`));
});

test('so are too many pairs, too large a picture and too long a text', async () => {
  shrinkHeap();
  await expect(run('check', scene('heap.json', balls(200, 0)))).rejects.toThrow(`were found ${TOO_LARGE}`);
  const row = scene('row.json', balls(3000, 3));
  expect((await run('check', row)).status).toBe(0);
  await expect(run('check', row, '--svg', join(folder, 'row.svg'))).rejects.toThrow(`the picture ${TOO_LARGE}`);
  const wordy = new Collider(circle(1), { data: { name: 'a'.repeat(6e6) } });
  expect(() => writeScene({ colliders: [wordy] })).toThrow(TOO_LARGE);
});
