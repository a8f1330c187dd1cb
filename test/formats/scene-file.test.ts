import { readFileSync } from 'node:fs';
import { toJsonSchema } from '@valibot/to-json-schema';
import Ajv from 'ajv';
import { format } from 'prettier';
import * as v from 'valibot';
import { expect, test } from 'vitest';
import { box, circle, Collider, compound, convex, ellipse, raycast, TileGrid, World } from '../../src/2d/index.js';
import * as solid from '../../src/3d/index.js';
import { type Scene3D, writeScene } from '../../src/formats/index.js';
import { definitionsFor } from '../../src/formats/scene-file/schema.js';
import { times } from '../support/random.js';
import { boxOf, fixtureFiles, idsOf, read, refusal } from './support.js';

const files = fixtureFiles();
const schemaPath = new URL('../../schema/scene.schema.json', import.meta.url);
const scene = (colliders: object[], more = {}) => ({
  'a.json': { format: 'oneshadow-scene', version: 1, dimension: 2, colliders, ...more },
});
const isValid = new Ajv({ strict: false }).compile(JSON.parse(readFileSync(schemaPath, 'utf8')));

test('the published schema is the one that the reader enforces', async () => {
  const [flat, deep] = [definitionsFor(2), definitionsFor(3)];
  const named = (parts: object, suffix: string) =>
    Object.entries(parts).map(([name, schema]) => [name + suffix, schema]);
  const definitions = Object.fromEntries([...named(flat, '2d'), ...named(deep, '3d')]);
  const schema = toJsonSchema(v.pipe(v.union([flat.scene, deep.scene]), v.title('oneshadow scene file')), {
    definitions,
  });
  // After a change, `npx vitest run scene-file -u` writes it again.
  const text = await format(JSON.stringify(schema), { parser: 'json', printWidth: 120 });
  await expect(text).toMatchFileSnapshot('../../schema/scene.schema.json');
});

test.each(['scene-v1-2d.json', 'scene-v1-3d.json', 'scene-v2-3d.json', 'scene-v2-terrain.json', 'scene-v2-grid.json'])(
  'the stored %s fits the schema, and is written back byte for byte',
  async (path) => {
    expect(isValid(JSON.parse(files[path]))).toBe(true);
    expect(writeScene(await read(files, {}, path))).toBe(files[path]);
  },
);

test('a stored 2D file of version 1 keeps its meaning', async () => {
  const { colliders, markers } = await read(files, {}, 'scene-v1-2d.json');
  expect(colliders.map(boxOf)).toEqual([
    ...[
      [9.5, -2, 10.5, 2],
      [-3, -3, 3, 3],
      [0, 5, 3, 5],
      [-0.5, -0.5, 0.5, 2.5],
      [-0.25, -0.25, 2.25, 1.25],
    ],
    ...[
      [0, 0, 2, 2],
      [-1, -2, 1, 2],
      [0, 0, 4, 4],
      [0, -4, 4, 2],
    ],
  ]);
  expect(colliders[1]).toMatchObject({ id: 7, sensor: true, static: false, category: 4, mask: 6 });
  expect(colliders[2]).toMatchObject({ static: true, oneWay: { x: 0, y: -1 } });
  expect(colliders[3].data).toEqual({
    name: '',
    layer: 'Actors',
    class: 'hero',
    properties: { lives: 3 },
    team: 'red',
  });
  expect(colliders[8].shape.definition['parts'][0].shape).toBe(colliders[7].shape);
  expect(markers[0].position).toEqual({ x: 1, y: 2 });
});

test('a stored 3D file of version 1 keeps its meaning', async () => {
  const { dimension, colliders } = (await read(files, {}, 'scene-v1-3d.json')) as unknown as Scene3D;
  expect([dimension, colliders[0].bounds]).toEqual([3, { min: { x: 19, y: -2, z: -6 }, max: { x: 21, y: 2, z: 6 } }]);
  const volumes = [48, 4 / 3, 0, 2 / 3, 1 / 6, 2, 1, 8, 1].map((volume, i) =>
    [0, 4, 8].includes(i) ? volume : volume * Math.PI,
  );
  volumes.forEach((volume, i) => expect(colliders[i].shape.volume).toBeCloseTo(volume, 9));
});

test('points may be objects, and colliders with no id get one that no other has', async () => {
  const file = scene(
    [
      { type: 'segment', a: { y: 2, x: 1 }, b: [3, 4], position: { x: 1, y: 0 } },
      { id: 'segment#1', type: 'circle', radius: 1 },
    ],
    { $schema: 'x' },
  );
  const loaded = await read(file);
  expect([idsOf(loaded), boxOf(loaded.colliders[0]), isValid(file['a.json'])]).toEqual([
    ['segment#1~2', 'segment#1'],
    [2, 2, 4, 4],
    true,
  ]);
});

test.each([
  [{ type: 'box', width: 1 }, 'invalid-file', 'height is missing'],
  [{ type: 'circle', radius: -1 }, 'out-of-range', 'radius is -1'],
  [{ type: 'circle', radius: null }, 'invalid-file', 'radius is null. It must be a number'],
  [{ type: 'circle', radius: 1, postion: [0, 0] }, 'invalid-file', 'postion is not a field'],
  [
    { type: 'circle', radius: 1, position: [0, 0, 0] },
    'invalid-file',
    'position is an array of 3. It must have 2 numbers',
  ],
  [{ type: 'circle', radius: 1, position: { x: 1, y: '2' } }, 'invalid-file', 'position.y is "2"'],
  [{ type: 'circle', radius: 1, scale: [1, null] }, 'invalid-file', 'scale[1] is null'],
  [{ type: 'circle', radius: 1, data: { properties: [] } }, 'invalid-file', 'data.properties is an array of 0'],
  [{ type: 'sphere', radius: 1 }, 'invalid-file', 'type is "sphere". It must be "circle" or'],
  [
    {
      type: 'polygon',
      points: [
        [0, 0],
        [1, 1e16],
      ],
    },
    'limit-exceeded',
    'points[1][1] is 10000000000000000',
  ],
  [{ type: 'polygon', points: times(100_001, () => [0, 0]) }, 'limit-exceeded', 'points is an array of 100001'],
  [{ type: 'compound', parts: [{ type: 'hull', points: [] }] }, 'invalid-file', 'parts[0].points is empty'],
])('a collider that the schema forbids is refused with its place (%#)', async (entry, code, problem) => {
  const file = scene([{ id: 'x', ...entry }]);
  expect(await refusal(read(file))).toContain(`${code}: a.json: colliders[0] ("x"): ${problem}`);
  expect(isValid(file['a.json'])).toBe(false);
});

test('what no schema can see is refused too', async () => {
  const ball = { id: 'x', type: 'circle', radius: 1 };
  expect(await refusal(read(scene([ball], { version: 99 })))).toMatch(
    /^unsupported-version: a.json: .*version 99.*Update/,
  );
  expect(await refusal(read(scene([ball, ball])))).toContain('colliders[1]: the id "x" is used twice');
  expect(await refusal(read(scene([{ ...ball, scale: [1, 2] }])))).toMatch(/^invalid-shape: a.json: colliders\[0\]/);
  expect(await refusal(read(scene([], { shapes: [{ type: 'shared', shape: 0 }] })))).toContain('shapes[0]: shape is 0');
  expect(
    await refusal(read({ 'a.json': JSON.stringify(scene([ball])['a.json']).replace('"radius":1', '"radius":1e999') })),
  ).toMatch(/^not-finite/);
  expect(await refusal(read(scene([{ ...ball, id: 1e300 }])))).toContain('id is 1e+300');
  const unturned = { type: 'sphere', radius: 1, rotation: [0, 0, 0, 0] };
  expect(await refusal(read(scene([unturned], { dimension: 3 })))).toMatch(/colliders\[0\].*rotation/);
});

test('parts nest 64 deep and no deeper, and shared shapes cannot multiply without bound', async () => {
  const nested = (depth: number) =>
    depth === 0 ? { type: 'circle', radius: 1 } : { type: 'compound', parts: [nested(depth - 1)] };
  expect((await read(scene([nested(64)]))).colliders).toHaveLength(1);
  expect(await refusal(read(scene([nested(65)])))).toMatch(/^limit-exceeded: .*64 deep/);
  const shapes = times(5, (i) =>
    i === 0 ? nested(0) : { type: 'compound', parts: times(300, () => ({ type: 'shared', shape: i - 1 })) },
  );
  expect(await refusal(read(scene([], { shapes })))).toMatch(/^limit-exceeded: a.json: shapes\[3\]/);
});

test('a crossing outline in a part is reported where it is in the world', async () => {
  const part = {
    type: 'polygon',
    points: [
      [0, 0],
      [2, 2],
      [2, 0],
      [0, 2],
    ],
    position: [1, 0],
  };
  const { defects } = await read(scene([{ id: 'x', type: 'compound', parts: [part], position: [10, 10], scale: 2 }]));
  expect(defects).toMatchObject([{ code: 'crossing-edges', id: 'x', point: { x: 14, y: 12 } }]);
});

test('a converted level has the same vertices and data, and can still be selected from', async () => {
  const level = await read(files, {}, 'tiled/cave.tmx');
  const converted = { 'a.json': writeScene(level) };
  const facts = ({ colliders, markers }) => [
    colliders.map((one) => [one.id, one.vertices(), one.data, one.oneWay, one.static]),
    markers,
  ];
  expect(facts(await read(converted))).toEqual(facts(level));
  expect(idsOf(await read(converted, { layers: ['platforms'], classes: ['spikes'] }))).toEqual([
    'Café/Platforms/spikes',
  ]);
  expect(isValid(JSON.parse(converted['a.json']))).toBe(true);
});

test('a compound of many parts writes each shape once, and reads back with its parts in their order', async () => {
  const shapes = [box(1, 2), circle(0.5), compound([{ shape: ellipse(1, 0.5), position: [0.25, 0] }])];
  const parts = times(5000, (i) => ({ shape: shapes[i % 3], position: [4 * i, i % 7], angle: (i % 4) / 3 }));
  const original = new Collider(compound(parts), { id: 'row' });
  const text = writeScene({ colliders: [original] });
  const [copy] = (await read({ 'a.json': text })).colliders;
  expect(JSON.parse(text).shapes).toHaveLength(3);
  expect(writeScene({ colliders: [copy] })).toBe(text);
  expect(copy.bounds).toEqual(original.bounds);
  expect(copy.shape.area).toBeCloseTo(original.shape.area, 6);
  for (const axis of ['x', 'y']) expect(copy.shape.centroid[axis]).toBeCloseTo(original.shape.centroid[axis], 6);
  for (const i of [0, 1, 2, 4097, 4999]) {
    expect(raycast(copy, [4 * i, -9], [0, 1])).toEqual({ ...raycast(original, [4 * i, -9], [0, 1]), part: i });
    expect(copy.shape.definition['parts'][i]).toMatchObject({ position: parts[i].position, angle: parts[i].angle });
  }
});

test.each([{ postion: [0, 0] }, { position: [0] }, { angle: '1' }, { shape: 0.5 }])(
  'a slip in a shared part is refused: %j',
  async (slip) => {
    const whole = { type: 'compound', parts: [{ type: 'shared', shape: 0, ...slip }] };
    const file = scene([whole], { shapes: [{ type: 'circle', radius: 1 }] });
    expect(await refusal(read(file))).toContain(`parts[0].${Object.keys(slip)[0]} is`);
  },
);

test('a stored file of version 2 keeps its meaning, and converts to another unit', async () => {
  const stored = (options) => read(files, options, 'scene-v2-3d.json') as unknown as Promise<Scene3D>;
  const [{ unit, colliders }, converted] = [await stored({}), await stored({ unit: 'cm' })];
  expect([unit, colliders[0].data.material, colliders[1].data, colliders[2].data]).toEqual([
    'm',
    { friction: 0.2 },
    'floor',
    { a: null },
  ]);
  expect([
    converted.unit,
    converted.colliders[0].bounds.max,
    converted.colliders[0].data.precision,
    converted.markers[0].position,
  ]).toEqual(['cm', { x: 250, y: 100, z: 150 }, 50, { x: 100, y: 200, z: 300 }]);
});

test.each(['floor', '', 7, 0, false, null, [[1, 'a']], { a: 1 }, { name: 5, layer: 'Walls' }])(
  'the data %j comes back as it was',
  async (data) => {
    const text = writeScene({
      colliders: [new Collider(circle(1), { data })],
      markers: [{ id: 'm', position: { x: 0, y: 0 }, data }],
    });
    const { colliders, markers } = await read({ 'a.json': text });
    expect([colliders[0].data, markers[0].data, isValid(JSON.parse(text))]).toEqual([data, data, true]);
  },
);

test('a stored height field keeps its heights', async () => {
  const [hill] = ((await read(files, {}, 'scene-v2-terrain.json')) as unknown as Scene3D).colliders;
  expect([hill.shape.type, hill.bounds.max.x, solid.raycast(hill, [0, 9, -1], [0, -1, 0]).distance]).toEqual([
    'heightfield',
    2,
    7.5,
  ]);
});

test('a stored tile grid can still be edited, and an empty one is stored too', async () => {
  const [grid] = (await read(files, {}, 'scene-v2-grid.json')).colliders as TileGrid[];
  expect([grid.get(0, 0), grid.get(1, 0)['type'], grid.get(2, 0), grid.get(0, 1), grid.get(1, 1)]).toEqual([
    false,
    'circle',
    true,
    true,
    false,
  ]);
  expect(boxOf(grid.set(2, 1, true) as never)).toEqual([10, -2, 58, 32]);
  const empty = new TileGrid({ columns: 9, rows: 9, cellSize: 1, static: false });
  expect((await read({ 'a.json': writeScene({ colliders: [empty] }) })).colliders[0]).toMatchObject({
    rows: 9,
    static: false,
  });
  for (const runs of [[5, 1], [6, 2], [6]]) {
    expect(await refusal(read(scene([{ type: 'tileGrid', columns: 3, rows: 2, cellSize: 1, runs }])))).toContain(
      'runs must be',
    );
  }
});

test('a file of version 1 may have any unit, which means nothing', async () => {
  expect((await read(scene([{ type: 'circle', radius: 1 }], { unit: 'px' }))).unit).toBe(null);
});

test('a world can be written with the fields of instances, but without links to the running program', () => {
  class Enemy {
    health = 3;
  }
  class Sprite {
    parent = { children: [this] };
  }
  const all = [
    new Enemy(),
    new Date(0),
    new Sprite(),
    Object.assign(new Enemy(), { draw() {} }),
    new AbortController(),
  ];
  const world = new World();
  for (const data of all) world.add(new Collider(box(1, 2), { data }));
  const stored = JSON.parse(writeScene({ colliders: world })).colliders.map(({ userData }) => userData);
  expect(stored).toEqual([{ health: 3 }, '1970-01-01T00:00:00.000Z', undefined, undefined, undefined]);
});

test('what a file cannot hold is refused', () => {
  const write =
    (...colliders) =>
    () =>
      writeScene({ colliders });
  const loop = {};
  expect(write(new Collider(convex((direction) => direction)))).toThrow('a function cannot be stored');
  expect(write(new Collider(circle(1)), new solid.Collider(solid.sphere(1)))).toThrow('colliders[1]');
  expect(write(new Collider(circle(1), { id: 1 }), new Collider(circle(1), { id: '1' }))).toThrow('used twice');
  expect(write(new Collider(circle(1), { data: Object.assign(loop, { loop }) }))).toThrow('cannot be written as JSON');
  expect(write(new Collider(circle(1), { id: Infinity }))).toThrow('id is Infinity');
  for (const data of [NaN, 1n, { tags: new Set([1]) }, new Map(), new Float32Array(2), [/a/]])
    expect(write(new Collider(circle(1), { data }))).toThrow('as JSON');
  expect(() => writeScene({ colliders: [], marker: [] } as never)).toThrow('"markers"');
  expect(write(circle(1))).toThrow('Pass a Collider');
});
