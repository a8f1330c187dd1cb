import { deflateSync, gzipSync } from 'node:zlib';
import { expect, test } from 'vitest';
import { box, Collider, compound, penetration, raycast, sweep } from '../../src/2d/index.js';
import { seeded, times } from '../support/random.js';
import {
  boxOf,
  idsOf,
  isSolid,
  map,
  outline,
  propertyList,
  read,
  refusal,
  shapedTile,
  tiles,
  tileset,
  xmlMap,
} from './support.js';

const [H, V, D, HEX] = [0x80000000, 0x40000000, 0x20000000, 0x10000000];
const bytes = Buffer.from(Uint32Array.of(1, 0, H + 1, 1).buffer);
const layer = (data: string, attributes = '') =>
  xmlMap(`<layer name="Walls" width="2" height="2"><data ${attributes}>${data}</data></layer>`);
const packed = (data: Buffer, compression: string) =>
  layer(`\n  ${data.toString('base64')}\n `, `encoding="base64" compression="${compression}"`);
/** A zstd frame of one stored block, or of `header` and `blocks` as given. */
const zstd = (header = [0x20, 16], blocks = [(16 << 3) | 1, 0, 0, ...bytes]) =>
  Buffer.from([0x28, 0xb5, 0x2f, 0xfd, ...header, ...blocks]);

test.each([
  ['CSV', layer(`\r\n1,0,\r\n${H + 1},1\r\n`, 'encoding="csv"')],
  ['elements', layer(`<tile gid="1"/><tile/><tile gid="${H + 1}"/><tile gid="1"/>`)],
  ['base64', packed(bytes, '')],
  ['zlib', packed(deflateSync(bytes), 'zlib')],
  ['gzip', packed(gzipSync(bytes), 'gzip')],
  ['zstd', packed(zstd(), 'zstd')],
  ['zstd of undeclared size', packed(zstd([0, 0x58]), 'zstd')],
  [
    'a list with signed ids',
    map([
      tiles([
        [1, 0],
        [(H + 1) | 0, HEX + 1],
      ]),
    ]),
  ],
])('cells in %s are read row by row from the top left', async (_, files) => {
  const scene = await read(files);
  expect(
    [
      [8, 8],
      [24, 8],
      [8, 24],
      [24, 24],
    ].map(([x, y]) => isSolid(scene, x, y)),
  ).toEqual([true, false, true, true]);
});

test.each([
  ['too few cells', layer('1,0,1', 'encoding="csv"'), 'it has 3 cells, where 2 by 2 makes 4'],
  ['too many cells', layer('1,0,1,1,1', 'encoding="csv"'), 'it has 5 cells'],
  ['a word for a cell', layer('1,0,NaN,1', 'encoding="csv"'), 'column 0, row 1 is "NaN"'],
  ['a cell past 32 bits', layer('1,4294967296,0,1', 'encoding="csv"'), 'column 1, row 0'],
  ['a fraction for a cell', map([tiles([[1, 1.5]])]), 'column 1, row 0 is 1.5'],
  ['broken base64', layer('@@@', 'encoding="base64"'), 'not valid base64'],
  ['half a cell', packed(bytes.subarray(0, 14), ''), 'it has 3.5 cells'],
  ['zlib cut short', packed(deflateSync(bytes).subarray(0, 9), 'zlib'), 'damaged or cut short'],
  ['a wrong checksum', packed(Buffer.from([...deflateSync(bytes).subarray(0, -1), 0]), 'zlib'), 'damaged or cut short'],
  ['zstd cut short', packed(zstd().subarray(0, 12), 'zstd'), 'damaged or cut short'],
  ['gzip that inflates too far', packed(gzipSync(Buffer.alloc(1e7)), 'gzip'), 'inflates past the 4 cells'],
  ['zstd that inflates too far', packed(zstd([0, 0x58], [0x03, 0, 0x10, 7]), 'zstd'), 'inflates past the 4 cells'],
  ['zstd that asks for a gigabyte', packed(zstd([0, 20 << 3]), 'zstd'), 'inflates past the 4 cells'],
])('%s is refused, naming the layer', async (_, files, problem) => {
  const message = await refusal(read(files));
  expect(message).toMatch(/^damaged-data: map\.tm.: layer "Walls": /);
  expect(message).toContain(problem);
});

test.each([
  [0, [1, -14, 4, -9]],
  [H, [12, -14, 15, -9]],
  [V, [1, 9, 4, 14]],
  [H + V, [12, 9, 15, 14]],
  [D, [2, 1, 7, 4]],
  [D + H, [25, 1, 30, 4]],
  [D + V, [2, 12, 7, 15]],
  [D + H + V, [25, 12, 30, 15]],
])('a tall tile with flags %i is transposed, then flipped, and stays anchored bottom left', async (flags, expected) => {
  const tall = tileset({ tileheight: 32, tiles: [shapedTile(0, { x: 1, y: 2, width: 3, height: 5 })] });
  expect(boxOf((await read(map([tiles([[flags + 1]])], { tilesets: [tall] }))).colliders[0])).toEqual(expected);
});

test.each([
  ['an offset is not flipped', { tileoffset: { x: 3, y: 5 } }, [3, 13, 35, 21]],
  [
    'a tile stretched to the grid scales its offset',
    { tileoffset: { x: 4, y: 1 }, tilerendersize: 'grid' },
    [2, 2, 18, 18],
  ],
  [
    'a tile that keeps its aspect is centred',
    { tilerendersize: 'grid', fillmode: 'preserve-aspect-fit' },
    [0, 6, 16, 10],
  ],
])('%s', async (_, settings, expected) => {
  const wide = tileset({ tilewidth: 32, tileheight: 8, ...settings });
  expect(boxOf((await read(map([tiles([[H + V + 1]])], { tilesets: [wide] }))).colliders[0])).toEqual(expected);
});

test('a tile of a collection has its own size, and its id may pass the count', async () => {
  const entries = [
    { id: 9, image: 'a.png', imagewidth: 10, imageheight: 20 },
    { id: 40, image: 'b.png', imagewidth: 64, imageheight: 64, width: 5, height: 6, type: 'cut' },
    { id: 41, image: 'c.png', type: 'unsized' },
  ];
  const collection = tileset({
    firstgid: 101,
    image: undefined,
    tilewidth: 64,
    tileheight: 64,
    tilecount: 3,
    tiles: entries,
  });
  const scene = await read(map([tiles([[110, 141, 142]])], { tilesets: [collection, tileset()] }));
  expect(scene.colliders.map(boxOf)).toEqual([
    [0, -4, 10, 16],
    [16, 10, 21, 16],
    [32, -48, 96, 16],
  ]);
  expect(scene.defects).toMatchObject([{ code: 'unknown-size', id: 'Walls/unsized', point: { x: 32, y: 16 } }]);
});

test('a tile past the end of its tileset is a defect, and one before any tileset an error', async () => {
  const scene = await read(map([tiles([[1, 9]])], { tilesets: [tileset({ tilecount: 4 })] }));
  expect(scene.defects).toMatchObject([{ code: 'unknown-tile', point: { x: 16, y: 16 } }]);
  expect(await refusal(read(map([tiles([[2]])], { tilesets: [tileset({ firstgid: 5 })] })))).toContain(
    'tile 2 is in none',
  );
});

test('chunks of an infinite map lie at their own places, and fuse across their borders', async () => {
  const chunk = (x: number, y: number) => ({ x, y, width: 2, height: 2, data: [1, 1, 1, 1] });
  const chunks = [chunk(0, -2), chunk(-2, -4), chunk(-2, -2), chunk(0, -4), chunk(1e6, 0)];
  const scene = await read(
    map([{ type: 'tilelayer', name: 'Walls', startx: -2, starty: -4, chunks }], { infinite: true }),
  );
  expect(boxOf(scene.colliders[0])).toEqual([-32, -64, 16_000_032, 32]);
  expect(scene.colliders[0].shape.definition).toMatchObject({
    parts: [{ shape: { area: 64 * 64 } }, { shape: { area: 32 * 32 } }],
  });
});

test('tiles are fused by class and properties, so spikes stay apart from ground', async () => {
  const entries = [
    { id: 1, class: 'spikes' },
    { id: 2, properties: propertyList({ slippery: true, grip: 0.1 }) },
    { id: 3, properties: propertyList({ grip: 0.1, slippery: true }) },
  ];
  const scene = await read(map([tiles([[1, 2, 3, 4, 5, 2]])], { tilesets: [tileset({ tiles: entries })] }));
  expect(idsOf(scene)).toEqual(['Walls', 'Walls/spikes', 'Walls/slippery+grip=0.1']);
  expect(scene.colliders.map(({ shape }) => shape.area / 256)).toEqual([2, 2, 2]);
  expect(scene.colliders[1].data).toEqual({ name: 'Walls', layer: 'Walls', class: 'spikes', properties: {} });
});

test('JSON from before Tiled 1.2 keys tiles and their properties by id, and says "false" as text', async () => {
  const old = tileset({
    tiles: { 2: shapedTile(2, { width: 4, height: 4 }) },
    tileproperties: { 0: { collides: 'false' }, 2: { collides: 'true' } },
  });
  const scene = await read(
    map([tiles([[1, 3]], { name: 'World', properties: { dark: 'true' } })], {
      type: undefined,
      version: 1,
      tilesets: [old],
    }),
  );
  expect(scene.colliders.map(boxOf)).toEqual([[16, 0, 20, 4]]);
});

test('a fused layer is solid exactly where its cells are, with any mix of tiles and chunks', async () => {
  const random = seeded(1);
  const entries = [
    shapedTile(1, { y: 8, width: 16, height: 8 }),
    shapedTile(2, { polygon: outline([0, 0], [16, 16], [0, 16]) }),
    { id: 3, type: 'ice' },
  ];
  const covers = [() => false, () => true, (_, y) => y > 8, (x, y) => y > x, () => true];
  for (let round = 0; round < 20; round++) {
    const rows = times(24, () => times(24, () => (random.chance(round / 20) ? 1 : random.int(0, 4))));
    const size = random.pick([24, 8, 3]);
    const chunks = times((24 / size) ** 2, (i) => {
      const [x, y] = [(i * size) % 24, Math.floor((i * size) / 24) * size];
      return {
        x,
        y,
        width: size,
        height: size,
        data: rows.slice(y, y + size).flatMap((row) => row.slice(x, x + size)),
      };
    }).filter(({ data }) => data.some(Boolean));
    const scene = await read(
      map([{ type: 'tilelayer', name: 'Walls', chunks }], { tilesets: [tileset({ tiles: entries })] }),
    );
    for (let i = 0; i < 400; i++) {
      const [x, y] = [random.range(0, 384), random.range(0, 384)];
      expect(isSolid(scene, x, y)).toBe(covers[rows[y >> 4][x >> 4]](x % 16, y % 16));
    }
    const area = rows.flat().reduce((total, value) => total + [0, 256, 128, 128, 256][value], 0);
    expect(scene.colliders.reduce((total, { shape }) => total + shape.area, 0)).toBe(area);
  }
});

test('a layer of very many parts is the same shape as the compound of those parts', async () => {
  const random = seeded(2);
  const round = shapedTile(1, { x: 2, y: 3, width: 12, height: 6, rotation: 20, ellipse: true });
  const rows = times(20, () => times(20, () => random.int(0, 2)));
  const [fused] = (await read(map([tiles(rows)], { tilesets: [tileset({ tiles: [round] })] }))).colliders;
  const twin = new Collider(compound(fused.shape.definition['parts']));
  expect(fused.vertices()).toEqual(twin.vertices());
  expect(fused.shape.centroid.x).toBeCloseTo(twin.shape.centroid.x, 9);
  expect(raycast(fused, [-5, 100], [1, 0.3])).toEqual(raycast(twin, [-5, 100], [1, 0.3]));
});

test('a fused floor has no seams, whatever the offset and the size of the tiles', async () => {
  const odd = tileset({ tilewidth: 49, tileheight: 49, tilerendersize: 'grid', tiles: [{ id: 1 }] });
  const scene = await read(
    map(
      [
        tiles(
          [
            [1, 2, 1, 2],
            [1, 0, 1, 1],
          ],
          { offsetx: 0.1, offsety: 0 },
        ),
      ],
      { tilesets: [odd] },
    ),
  );
  const crate = new Collider(box(2, 2), { position: [2, -1] });
  expect(sweep(crate, { x: 60, y: 0 }, scene.colliders[0])).toBeNull();
  expect(penetration(scene.colliders[0], crate.setPosition(16.1, 3))).toEqual({ depth: 4, normal: { x: 0, y: -1 } });
});

test("an isometric map staggers its cells, and projects an isometric tileset's shapes", async () => {
  const grid = { orientation: 'isometric', width: 32, height: 16 };
  const blocks = tileset({
    tilewidth: 32,
    tileheight: 40,
    grid,
    tiles: [shapedTile(0, { width: 16, height: 16 }), { id: 1, type: 'bare' }],
  });
  const settings = { orientation: 'isometric', width: 3, height: 2, tilewidth: 32, tilesets: [blocks] };
  const scene = await read(
    map(
      [
        tiles([
          [0, 0, 1],
          [2, 0, 0],
        ]),
      ],
      settings,
    ),
  );
  expect(scene.colliders.map(boxOf)).toEqual([
    [48, 16, 80, 32],
    [0, 8, 32, 24],
  ]);
  expect(scene.colliders[0].shape.area).toBe(256);
});

test.each(['staggered', 'hexagonal', 'oblique'])('a map that is %s is refused by name', async (orientation) => {
  expect(await refusal(read(map([tiles([[1]])], { orientation })))).toContain(
    `unsupported: map.tmj: the orientation "${orientation}"`,
  );
});
