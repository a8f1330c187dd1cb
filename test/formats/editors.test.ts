import { describe, expect, test } from 'vitest';
import { boxOf, fixtureFiles, idsOf, read, refusal } from './support.js';

const files = fixtureFiles();

describe('LDtk', () => {
  const path = 'ldtk/castle.ldtk';
  const project = () => JSON.parse(files[path]);
  const edited = (changes: object, selectors = {}) =>
    read({ ...files, [path]: { ...project(), ...changes } }, selectors, path);

  test('IntGrid cells stand at their level and their total offset, by value, and ladders are not solid', async () => {
    const scene = await edited({});
    expect(idsOf(scene)).toEqual(['Hall/Collisions/value=1', 'Hall/Collisions/stone', 'Cellar/Collisions/stone']);
    expect(scene.colliders.map(boxOf)).toEqual([
      [104, -48, 112, -40],
      [104, -40, 120, -32],
      [100, -50, 116, -34],
    ]);
    expect(scene.colliders[2].data).toEqual({
      name: 'stone',
      layer: 'Collisions',
      class: 'stone',
      properties: { value: 3 },
      level: 'Cellar',
      floor: 'depth 1',
    });
  });

  test.each([
    [{ layers: ['collisions'] }, 4],
    [{ layers: ['Hall/Collisions'] }, 3],
    [{ layers: ['Cellar'] }, 1],
    [{ classes: ['Ladder'] }, 1],
    [{ classes: ['1'] }, 1],
    [{ classes: ['rock'] }, 3],
  ])('the selectors %j choose %i colliders', async (selectors, count) => {
    expect((await edited({}, selectors)).colliders).toHaveLength(count);
  });

  test('an entity is a marker at its pivot, or its rectangle if it is selected', async () => {
    const data = { class: 'Chest', properties: { gold: 7 } };
    expect((await edited({})).markers).toMatchObject([
      { id: 'Hall/Things/Chest#5f0c2a10', position: { x: 113, y: -42 }, data },
    ]);
    const { colliders, markers } = await edited({}, { classes: ['loot'] });
    expect([colliders.map(boxOf), colliders[0].position, markers]).toEqual([
      [[109, -48, 117, -42]],
      { x: 113, y: -42 },
      [],
    ]);
  });

  test('each world has its own layout, and the levels of a linear one stand at the origin', async () => {
    const { levels } = project();
    const worlds = [
      { identifier: 'Row', worldLayout: 'LinearHorizontal', levels },
      { identifier: 'Grid', worldLayout: 'GridVania', levels: [levels[1]] },
    ];
    const { colliders } = await edited({ worldLayout: null, levels: [], worlds }, { layers: ['Cellar'] });
    expect(colliders.map((one) => [one.id, one.data.floor, boxOf(one)])).toEqual([
      ['Row/Cellar/Collisions/stone', 'Row/Cellar', [0, 0, 16, 16]],
      ['Grid/Cellar/Collisions/stone', 'Grid/depth 1', [100, -50, 116, -34]],
    ]);
  });

  test('very old files list their cells, with values from 0', async () => {
    const old = files[path].replace('"intGridCsv": [1, 0, 2, 3, 3, 2]', '"intGrid": [{"coordId": 4, "v": 2}]');
    const scene = await read({ ...files, [path]: old }, { layers: ['Hall/Collisions'] }, path);
    expect([idsOf(scene), boxOf(scene.colliders[0])]).toEqual([['Hall/Collisions/stone'], [112, -40, 120, -32]]);
  });

  test("a level's own file reads as it does through its project", async () => {
    const facts = ({ colliders }) => colliders.map((one) => [one.id, one.data, boxOf(one)]);
    expect(facts(await read(files, {}, 'ldtk/castle/Cellar.ldtkl'))).toEqual(facts(await edited({})).slice(2));
  });

  test('without its project, a level stands at its place and says that its values have no names', async () => {
    const level = { ...JSON.parse(files['ldtk/castle/Cellar.ldtkl']), worldX: 480, worldY: 16 };
    const { colliders, defects } = await read({ 'Cellar.ldtkl': level });
    expect([colliders.map(boxOf), defects]).toMatchObject([[[480, 16, 496, 32]], [{ code: 'missing-project' }]]);
  });

  test('a missing level, a short grid, a huge grid and a later version are refused with their place', async () => {
    const replaced = (from: string, to: string) =>
      refusal(read({ ...files, [path]: files[path].replace(from, to) }, {}, path));
    expect(await replaced('castle/Cellar', 'gone')).toContain('ldtk/castle.ldtk: level "Cellar": ldtk/gone.ldtkl');
    expect(await replaced('3, 3, 2]', '3]')).toContain('level "Hall", layer "Collisions": it has 4 cells');
    expect(await replaced('"__cWid": 3', '"__cWid": 40000000')).toMatch(/^limit-exceeded: .*layer "Collisions"/);
    expect(await replaced('1.5.3', '2.0.0')).toMatch(/^unsupported-version/);
  });
});

describe('PhysicsEditor', () => {
  test('a body is one collider under its key, in its own coordinates, with its sensors apart', async () => {
    const scene = await read(files, {}, 'bodies.json');
    expect(scene.colliders.map((one) => [one.id, one.sensor, boxOf(one)])).toEqual([
      ['boot', false, [0, 0, 18, 20]],
      ['boot/sole', true, [6, 21, 12, 27]],
      ['ball', false, [1, 2, 9, 10]],
    ]);
    const data = { name: 'left boot', properties: { isStatic: false, density: 0.1, group: -1 } };
    expect(scene.colliders[0]).toMatchObject({ static: false, category: 2, mask: 255, data });
    expect(scene.colliders[0].data.material).toMatchObject({ density: 0.1 });
    expect(scene.defects).toMatchObject([{ code: 'empty-body', id: 'ghost' }]);
  });

  test.each([
    { 'a.json': { generator_info: 'PhysicsEditor', boot: [{ shape: [0, 0, 1, 0, 0, 1] }] } },
    { 'a.json': { boot: [{ density: 2, filter: { categoryBits: 1 }, shape: [0, 0, 1, 0, 0, 1] }] } },
    { 'a.xml': '<!-- created with PhysicsEditor --><bodydef/>' },
  ])("another exporter's file is refused, naming the exporter to use", async (file) => {
    expect(await refusal(read(file))).toMatch(/^unsupported: .*Phaser \(MatterJS\)/);
  });
});
