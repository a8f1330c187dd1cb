// What a level takes from the files around it, and from the classes and properties of its smallest parts.
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { describe, expect, onTestFinished, test } from 'vitest';
import { readLayers, readScene } from '../../src/formats/index.js';
import { boxOf, idsOf, isSolid, map, objects, outline, propertyList, read, refusal } from './support.js';
import { shapedTile, tiles, tileset, xmlMap } from './support.js';

const box = (more = {}) => ({ x: 0, y: 0, width: 16, height: 8, ...more });

describe("a tile's own shapes", () => {
  const hurt = box({ type: 'hurt', properties: propertyList({ sensor: true }) });
  const tilesets = [tileset({ tiles: [{ ...shapedTile(0, box({ y: 8 }), hurt), type: 'trap' }] })];
  const facts = ({ colliders }) => colliders.map((one) => [one.id, one.sensor, boxOf(one)]);

  test('keep their class and properties, in a layer and in a tile object', async () => {
    expect(facts(await read(map([tiles([[1, 1]])], { tilesets })))).toEqual([
      ['Walls/trap', false, [0, 8, 32, 16]],
      ['Walls/hurt', true, [0, 0, 32, 8]],
    ]);
    expect(facts(await read(map([objects([{ gid: 1, y: 16 }])], { tilesets })))).toEqual([
      ['Collision#1', false, [0, 8, 16, 16]],
      ['Collision#1/hurt', true, [0, 0, 16, 8]],
    ]);
  });

  test("are selected by their own class, or by their tile's", async () => {
    const level = map([tiles([[1]])], { tilesets });
    expect(idsOf(await read(level, { classes: ['hurt'] }))).toEqual(['Walls/hurt']);
    expect(idsOf(await read(level, { classes: ['trap'] }))).toHaveLength(2);
  });

  test.each([
    box({ properties: propertyList({ oneWay: true }) }),
    box({ type: 'one-way' }),
    { type: 'platform', polyline: outline([0, 0], [16, 0]) },
  ])('are one-way apart from the plain tiles beside them (%#)', async (shape) => {
    const scene = await read(map([tiles([[1, 2]])], { tilesets: [tileset({ tiles: [shapedTile(0, shape)] })] }));
    expect(scene.colliders.map(({ oneWay }) => oneWay?.y)).toEqual([-1, undefined]);
  });
});

test('an empty tileset leaves its first id to the next', async () => {
  const empty = { firstgid: 1, name: 'empty', tilewidth: 1, tileheight: 1, tilecount: 0 };
  const scene = await read(map([tiles([[1]])], { tilesets: [empty, tileset()] }));
  expect([scene.colliders.map(boxOf), scene.defects]).toEqual([[[0, 0, 16, 16]], []]);
});

test.each([
  ...['No Collision', 'NoCollision', 'no_collisions', 'nocollision', 'Non-Solid', 'collision off', 'collisionless'].map(
    (name) => [name, false],
  ),
  ...['Layer1NoCollision', 'CollisionOff2', 'DisableCollision'].map((name) => [name, false]),
  ...['Piano Collision', 'DinoCollision', 'Collision No 2', 'collision offset', 'Ground'].map((name) => [name, true]),
])('in a group named Walls, a layer named %s is solid: %s', async (name, solid) => {
  const layers = [tiles([[1, 0]]), tiles([[0, 1]], { name })];
  expect(isSolid(await read(map([{ type: 'group', name: 'Walls', layers }])), 24, 8)).toBe(solid);
});

test('friction, restitution and density become the material, from the object or its layer', async () => {
  const layer = objects([box({ properties: propertyList({ Friction: 0.1 }) })], {
    properties: propertyList({ friction: 0.9, restitution: '0.5', density: 'heavy' }),
  });
  expect((await read(map([layer]))).colliders[0].data.material).toEqual({ friction: 0.1, restitution: 0.5 });
});

test('an object that was rounded to six digits says by how much', async () => {
  const { colliders } = await read(map([objects([box({ x: 1234.57, y: 12.3457 }), box()])]));
  expect(colliders[0].data.precision).toBeCloseTo(0.005, 3);
  expect(colliders[1].data.precision).toBeUndefined();
});

test('a misspelt option is refused', async () => {
  expect(await refusal(read(map([tiles([[1]])]), { layer: ['Walls'] } as never))).toContain('Did you mean "layers"?');
});

describe('a Tiled project', () => {
  const member = (name, value, more = {}) => ({ name, value, ...more });
  const project = {
    propertyTypes: [
      { type: 'enum', name: 'Side', values: ['left'] },
      {
        type: 'class',
        name: 'Loot',
        members: [member('gold', 1), member('tags', [{ type: 'int', value: 2 }], { type: 'list' })],
      },
      {
        type: 'class',
        name: 'Crate',
        members: [member('solid', true), member('loot', { gold: 5 }, { type: 'class', propertyType: 'Loot' })],
      },
    ],
  };
  const options = { list: (folder) => (folder === '.' ? ['game.tiled-project'] : []) };
  const propertiesIn = async (level) =>
    (await read({ ...level, 'game.tiled-project': project }, options)).colliders.map(({ data }) => data.properties);

  test('gives a class its defaults, under what the object sets at any depth', async () => {
    const own = [member('loot', { tags: [{ type: 'string', value: 'a' }] }, { type: 'class' })];
    const crates = [box({ type: 'Crate' }), box({ type: 'Crate', properties: own }), box()];
    expect(await propertiesIn(map([objects(crates, { name: 'Things' })]))).toEqual([
      { solid: true, loot: { gold: 5, tags: [2] } },
      { solid: true, loot: { gold: 5, tags: ['a'] } },
    ]);
  });

  test('fills a property of a class type, in XML too', async () => {
    const property = `<property name="drop" type="class" propertytype="Loot">
      <properties><property name="gold" type="int" value="9"/></properties></property>`;
    const object = `<object id="1" width="4" height="4"><properties>${property}</properties></object>`;
    expect(await propertiesIn(xmlMap(`<objectgroup name="Collision">${object}</objectgroup>`))).toEqual([
      { drop: { gold: 9, tags: [2] } },
    ]);
  });

  test('is found on disk, in a folder above the map, and gives tiles their defaults', async () => {
    const folder = mkdtempSync(join(tmpdir(), 'oneshadow-'));
    onTestFinished(() => rmSync(folder, { recursive: true }));
    mkdirSync(join(folder, 'maps'));
    const level = map([tiles([[1, 2]], { name: 'Ground' })], {
      tilesets: [tileset({ tiles: [{ id: 1, type: 'Crate' }] })],
    });
    writeFileSync(join(folder, 'maps/a.tmj'), JSON.stringify(level['map.tmj']));
    writeFileSync(join(folder, 'game.tiled-project'), JSON.stringify(project));
    expect(idsOf(await readScene(join(folder, 'maps/a.tmj')))).toEqual(['Ground/Crate']);
  });

  test('is refused if a class holds itself', async () => {
    const loop = { type: 'class', name: 'A', members: [member('a', {}, { type: 'class', propertyType: 'A' })] };
    const files = { ...map([objects([box({ type: 'A' })])]), 'game.tiled-project': { propertyTypes: [loop] } };
    expect(await refusal(read(files, options))).toMatch(/^limit-exceeded: .*64 deep/);
  });
});

describe('a Tiled world', () => {
  const room = map([tiles([[1]])])['map.tmj'];
  const maps = { 'room-0-0.tmj': room, 'room-2--1.tmj': room };
  const pattern = { regexp: 'room-(\\d+)-(-?\\d+)\\.tmj', multiplierX: 100, multiplierY: 50, offsetX: 1 };
  const list = () => [...Object.keys(maps), 'notes.txt'];

  test('puts each map at its offset, under its name', async () => {
    const files = {
      'a.world': { maps: [{ fileName: 'room-0-0.tmj' }, { fileName: 'room-2--1.tmj', x: 32, y: -16 }] },
      ...maps,
    };
    const scene = await read(files);
    expect(scene.colliders.map((one) => [one.id, one.data.level, boxOf(one)])).toEqual([
      ['room-0-0/Walls', 'room-0-0', [0, 0, 16, 16]],
      ['room-2--1/Walls', 'room-2--1', [32, -16, 48, 0]],
    ]);
    expect(idsOf(await read(files, { layers: ['room-0-0'] }))).toEqual(['room-0-0/Walls']);
    expect(await readLayers('a.world', { read: (path) => JSON.stringify(files[path]) })).toMatchObject([
      { path: 'Walls' },
    ]);
  });

  test('finds maps by a pattern, where the folder can be listed', async () => {
    const files = { 'a.world': { type: 'world', patterns: [pattern] }, ...maps };
    expect((await read(files, { list })).colliders.map(boxOf)).toEqual([
      [1, 0, 17, 16],
      [201, -50, 217, -34],
    ]);
    expect(await refusal(read(files))).toContain('its folder cannot be listed');
  });

  test('reads a map once if it is both listed and matched', async () => {
    const world = { patterns: [pattern], maps: [{ fileName: './room-0-0.tmj', x: 7 }] };
    expect((await read({ 'a.world': world, ...maps }, { list })).colliders.map(({ position }) => position.x)).toEqual([
      7, 201,
    ]);
  });

  test.each(['(a+)+b', '(', 'room'])('refuses the pattern %s', async (regexp) => {
    expect(await refusal(read({ 'a.world': { patterns: [{ regexp }] }, ...maps }, { list }))).toContain('regexp is');
  });
});
