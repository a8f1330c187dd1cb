import { expect, test } from 'vitest';
import { readLayers, readScene } from '../../src/formats/index.js';
import { fixtures, idsOf, map, objects, outline, propertyList, read, refusal, tiles, tileset } from './support.js';

const block = (more = {}) => ({ width: 8, height: 8, ...more });
const having = (values: object) => ({ properties: propertyList(values) });
const group = (name: string, layers: object[], more = {}) => ({ type: 'group', name, layers, ...more });

const town = map([
  group('Town', [
    objects([block({ type: 'Wall' }), block({ type: 'door', ...having({ locked: true, keys: 2 }) })], { name: 'Town' }),
    group('Érable', [objects([block({ id: 3, ...having({ locked: 'false' }) })], { name: 'Trees', class: 'nature' })]),
  ]),
  objects([block({ id: 4, type: 'wall' })], { name: 'Trees' }),
]);

test.each([
  [{ layers: ['TREES'] }, [3, 4]],
  [{ layers: ['town/érable/trees'] }, [3]],
  [{ layers: ['E\u0301rable'] }, [3]],
  [{ layers: ['Town'] }, [1, 2]],
  [{ classes: ['wall', 'Nature'] }, [1, 3, 4]],
  [{ layers: ['Trees'], classes: ['wall'] }, [4]],
  [{ properties: ['Locked'] }, [2]],
  [{ properties: ['locked=false', 'keys=2.0'] }, [2, 3]],
])('the selectors %j choose the objects %j', async (selectors, numbers) => {
  const scene = await read(town, selectors);
  expect(idsOf(scene).map((id) => Number(String(id).at(-1)))).toEqual(numbers);
  expect(scene.defects).toEqual([]);
});

test('a selector that selects nothing is a defect, and if none does, the error lists what there is', async () => {
  const scene = await read(town, { layers: ['Trees', 'Tress'] });
  expect([scene.matched, scene.defects]).toMatchObject([
    ['layer "Trees"'],
    [{ code: 'unmatched-selector', id: 'layer "Tress"' }],
  ]);
  expect(scene.layers.map(({ solid }) => solid)).toEqual([false, true, true]);
  for (const selectors of [{}, { layers: ['Tress'] }]) {
    expect(await refusal(read(town, selectors))).toMatch(
      /^nothing-solid: map.tmj: .*"Town\/Town", "Town\/Érable\/Trees", "Trees".*"door".*--layer/,
    );
  }
  expect(await refusal(read(map([tiles([[0]])]), { layers: ['Walls'] }))).toContain(
    'no tiles or shapes in layer "Walls"',
  );
  expect(await refusal(read(town, { layers: 'Trees' as never }))).toContain('layers is "Trees". Pass an array');
});

test.each([
  ['layer "World collisions"', objects([block()], { name: 'World collisions', visible: false })],
  ['layer "platforms"', tiles([[1]], { name: 'platforms' })],
  ['layer "Collision"', group('Collision', [tiles([[1]], { name: 'Rock' })])],
  ['property "solid"', tiles([[1]], { name: 'Rock', ...having({ solid: true }) })],
  ['property "collides"', tiles([[2]], { name: 'Rock' })],
  ['property "collidable"', objects([block(having({ collidable: true }))], { name: 'Things' })],
  ['property "bodyType=static"', objects([block(having({ bodyType: 'static' }))], { name: 'Things' })],
])('with no selector, %s is solid by convention, and is named', async (words, layer) => {
  const decoys = [
    tiles([[1]], { name: 'Wallpaper' }),
    tiles([[3]]),
    objects([block({ id: 9, ...having({ solid: false }) })]),
  ];
  const tilesets = [
    tileset({
      tiles: [
        { id: 1, ...having({ collides: true }) },
        { id: 2, ...having({ collides: false }) },
      ],
    }),
  ];
  const scene = await read(map([...decoys, layer], { tilesets }));
  expect([scene.colliders.length, scene.matched]).toEqual([1, [words]]);
});

test('a parallax layer is left out unless it is selected, and is reported either way', async () => {
  const files = map([tiles([[1]]), group('Far', [tiles([[1]], { name: 'Platforms' })], { parallaxx: 0.5 })]);
  for (const [selectors, ids] of [
    [{}, ['Walls']],
    [{ layers: ['Far'] }, ['Far/Platforms']],
  ] as const) {
    const scene = await read(files, selectors);
    expect([idsOf(scene), scene.defects]).toMatchObject([ids, [{ code: 'parallax-layer', id: 'Far/Platforms' }]]);
  }
});

test('lines of class platform and whatever says oneWay face up, and whatever says sensor is one', async () => {
  const line = { polyline: outline([0, 0], [9, 0]) };
  const list = [
    { ...line, type: 'platform' },
    line,
    block({ type: 'platform' }),
    block(having({ one_way: true })),
    block(having({ isSensor: true })),
  ];
  const { colliders } = await read(map([objects(list), tiles([[1]], having({ oneWay: true }))]));
  expect(colliders.map(({ oneWay }) => oneWay?.y ?? 0)).toEqual([-1, 0, 0, -1, 0, -1]);
  expect(colliders.map(({ sensor }) => sensor)).toEqual([false, false, false, false, true, false]);
});

test('the layers of a level can be listed without reading it', async () => {
  const layers = await readLayers(`${fixtures}/tiled/cave.tmx`);
  expect(layers).toEqual(
    (await readScene(`${fixtures}/tiled/cave.tmx`)).layers.map((layer) => ({ ...layer, solid: false })),
  );
  expect(layers[2]).toEqual({ name: 'Collision', path: 'Café/Collision', kind: 'objects', solid: false });
});
