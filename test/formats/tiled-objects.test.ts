import { expect, test } from 'vitest';
import { contains } from '../../src/2d/index.js';
import { writeScene } from '../../src/formats/index.js';
import { seeded } from '../support/random.js';
import {
  boxOf,
  fixtureFiles,
  idsOf,
  isSolid,
  map,
  objects,
  outline,
  propertyList,
  read,
  refusal,
  shapedTile,
  tileset,
  xmlMap,
} from './support.js';

const first = async (object: object, settings = {}) => (await read(map([objects([object])], settings))).colliders[0];

test.each([
  ['rectangle', {}, 'hull', 32],
  ['ellipse', { ellipse: true }, 'compound', 8 * Math.PI],
  ['capsule', { capsule: true }, 'capsule', 16 + 4 * Math.PI],
  ['polygon', { polygon: outline([8, 4], [0, 4], [4, 3], [0, 0], [8, 0]) }, 'polygon', 24],
  ['polyline', { polyline: outline([8, 4], [0, 4], [0, 0]) }, 'polyline', 0],
])('a %s turns clockwise about its own position', async (_, shape, type, area) => {
  const collider = await first({ x: 100, y: 50, width: 8, height: 4, rotation: 90, ...shape });
  expect(boxOf(collider)).toEqual([96, 50, 100, 58]);
  expect(collider).toMatchObject({ position: { x: 100, y: 50 }, angle: Math.PI / 2, static: true, shape: { type } });
  expect(collider.shape.area).toBeCloseTo(area, 9);
});

test('an ellipse with equal sides is an exact circle', async () => {
  const collider = await first({ x: 1, y: 2, width: 6, height: 6, ellipse: true });
  expect([collider.radius, collider.vertices()]).toEqual([3, [{ x: 4, y: 5 }]]);
});

test('points and boxes of no size are markers from any layer, and text is nothing', async () => {
  const list = [
    { name: 'spawn', point: true, x: 3, y: 4 },
    { x: 5, ellipse: true },
    { text: { text: 'hi' }, width: 9, height: 9 },
  ];
  const scene = await read(
    map([
      objects(list, { name: 'Notes', offsetx: 10 }),
      objects([
        { id: 8, width: 1, height: 1 },
        { ...list[2], id: 9 },
      ]),
    ]),
  );
  expect(idsOf(scene)).toEqual(['Collision#8']);
  expect(scene.markers).toMatchObject([{ id: 'Notes/spawn#1', position: { x: 13, y: 4 } }, { id: 'Notes#2' }]);
});

test.each([
  [undefined, [100, 42, 132, 50]],
  ['topleft', [100, 50, 132, 58]],
  ['top', [84, 50, 116, 58]],
  ['topright', [68, 50, 100, 58]],
  ['left', [100, 46, 132, 54]],
  ['center', [84, 46, 116, 54]],
  ['right', [68, 46, 100, 54]],
  ['bottom', [84, 42, 116, 50]],
  ['bottomright', [68, 42, 100, 50]],
])('a tile object aligned %s has its position there', async (objectalignment, expected) => {
  const collider = await first(
    { gid: 1, x: 100, y: 50, width: 32, height: 8 },
    { tilesets: [tileset({ objectalignment })] },
  );
  expect(boxOf(collider)).toEqual(expected);
});

test("a tile object of no size has its tile's, and inherits its class and properties", async () => {
  const tile = { id: 0, type: 'coin', properties: propertyList({ worth: 1, shiny: true }) };
  const collider = await first(
    { gid: 1, properties: propertyList({ worth: 5 }) },
    { tilesets: [tileset({ tiles: [tile] })] },
  );
  expect(boxOf(collider)).toEqual([0, -16, 16, 0]);
  expect(collider.data).toEqual({ name: '', layer: 'Collision', class: 'coin', properties: { worth: 5, shiny: true } });
});

test('the shapes of a tile object turn, stretch, flip, shift and turn again, in that order', async () => {
  const random = seeded(3);
  const unturn = (x: number, y: number, degrees: number) => {
    const [cos, sin] = [Math.cos((degrees * Math.PI) / 180), Math.sin((degrees * Math.PI) / 180)];
    return [cos * x + sin * y, cos * y - sin * x];
  };
  const insides = {
    rectangle: (x, y) => x > 0 && x < 10 && y > 0 && y < 4,
    ellipse: (x, y) => Math.hypot((x - 5) / 5, (y - 2) / 2) < 1,
    capsule: (x, y) => Math.hypot(Math.max(Math.abs(x - 5) - 3, 0), y - 2) < 2,
  };
  let hits = 0;
  for (let round = 0; round < 45; round++) {
    const kind = Object.keys(insides)[round % 3];
    const [own, rotation, across, down] = [
      random.range(-40, 40),
      random.range(-180, 180),
      random.chance(0.5),
      random.chance(0.5),
    ];
    const [width, height] = [random.pick([16, 40]), random.pick([16, 40])];
    const tile = shapedTile(0, { x: 3, y: 5, width: 10, height: 4, rotation: own, [kind]: true });
    const gid = 1 + (across ? 0x80000000 : 0) + (down ? 0x40000000 : 0);
    const collider = await first(
      { gid, x: 7, y: 9, width, height, rotation },
      { tilesets: [tileset({ tiles: [tile], tileoffset: { x: 2, y: -1 } })] },
    );
    const { min, max } = collider.bounds;
    for (let i = 0; i < 60; i++) {
      const point = [random.range(min.x - 1, max.x + 1), random.range(min.y - 1, max.y + 1)];
      const [localX, localY] = unturn(point[0] - 7, point[1] - 9, rotation);
      const [x, y] = [(localX * 16) / width - 2, (localY * 16) / height + 17];
      const isInside = insides[kind](...unturn((across ? 16 - x : x) - 3, (down ? 16 - y : y) - 5, own));
      expect(contains(collider, point)).toBe(isInside);
      hits += Number(isInside);
    }
  }
  expect(hits).toBeGreaterThan(500);
});

test('on an isometric map, shapes are projected and a tile object stands on its bottom centre', async () => {
  const settings = { orientation: 'isometric', height: 4, tilewidth: 32 };
  expect((await first({ x: 16, y: 0, width: 16, height: 32 }, settings)).vertices()).toEqual(
    outline([80, 8], [96, 16], [64, 32], [48, 24]),
  );
  expect(boxOf(await first({ gid: 1, x: 16, y: 16 }, settings))).toEqual([56, 0, 72, 16]);
  const { shape } = await first({ width: 16, height: 16, ellipse: true }, settings);
  expect(shape.area).toBeCloseTo(64 * Math.PI, 9);
});

test("an instance overrides its template field by field, and the template's tile is from its own tileset", async () => {
  const instances = [
    {},
    { rotation: 0, name: 'cask', width: 64, properties: propertyList({ mass: 1 }) },
    { gid: 1, rotation: 0 },
  ];
  const files = {
    ...map([objects(instances.map((own) => ({ template: 'tiled/barrel.tj', ...own })))]),
    ...fixtureFiles(),
  };
  const { colliders } = await read(files);
  expect(colliders.map(boxOf)).toEqual([
    [1, 4, 17, 36],
    [8, -17, 72, -1],
    [0, -16, 32, 0],
  ]);
  expect(colliders.map(({ data }) => [data.name, data.class, data.properties])).toEqual([
    ['keg', 'barrel', { mass: 12.5, sound: 'slosh' }],
    ['cask', 'barrel', { mass: 1, sound: 'slosh' }],
    ['keg', '', { sound: 'slosh' }],
  ]);
});

test("an instance has its template's shape unless it has its own", async () => {
  const instances = [{ template: 'a.tx' }, { template: 'a.tx', polyline: outline([0, 0], [5, 5]) }];
  const scene = await read({
    ...map([objects(instances)]),
    'a.tx': '<template><object><polygon points="0,0 4,0 0,4"/></object></template>',
  });
  expect(scene.colliders.map(({ shape }) => shape.type)).toEqual(['polygon', 'polyline']);
});

test('files that refer to themselves, or to the wrong kind of file, are refused', async () => {
  const using = map([objects([{ template: 'a.tx' }])]);
  expect(await refusal(read({ ...using, 'a.tx': '<template><object template="a.tx"/></template>' }))).toContain(
    'a.tx: object: a template cannot',
  );
  expect(
    await refusal(read({ ...using, 'a.tx': '<template><tileset source="map.tmj"/><object gid="1"/></template>' })),
  ).toContain('map.tmj is not a Tiled tileset');
  const files = { ...map([], { tilesets: [{ firstgid: 1, source: 'a.tsx' }] }), 'a.tsx': '<tileset source="a.tsx"/>' };
  expect(await refusal(read(files))).toContain('a.tsx: this tileset only refers');
});

test('properties in XML get their types, and classes and lists nest', async () => {
  const scene = await read(
    xmlMap(`<objectgroup name="Collision"><object id="1" class="door" width="1" height="1" mystery="?"><unknown/><properties>
      <property name="open" type="bool" value="false"/><property name="keys" type="int" value="2"/>
      <property name="code" value="007"/><property name="__proto__" value="kept"/>
      <property name="lock" type="class"><properties><property name="grade" type="float" value="1.5"/></properties></property>
      <property name="drops" type="list"><item type="int" value="4"/><item type="list"><item value="gem"/></item></property>
    </properties></object></objectgroup>`),
  );
  expect(scene.colliders[0].data.class).toBe('door');
  expect(JSON.stringify(scene.colliders[0].data.properties)).toBe(
    '{"open":false,"keys":2,"code":"007","__proto__":"kept","lock":{"grade":1.5},"drops":[4,["gem"]]}',
  );
});

test('a map gives the same scene in XML and in JSON', async () => {
  const [xml, json] = await Promise.all(
    ['tiled/cave.tmx', 'tiled/cave.tmj'].map((path) => read(fixtureFiles(), {}, path)),
  );
  expect(idsOf(xml)).toEqual([
    ...['Walls', 'Walls/spikes', 'Café/Platforms', 'Café/Platforms/spikes'],
    ...['Café/Collision/door#1', 'Café/Collision#2', 'Café/Collision/keg#3', 'Café/Collision#4'],
  ]);
  expect(xml.markers).toMatchObject([{ position: { x: 208, y: 40.5 }, data: { properties: { note: 'two\nlines' } } }]);
  expect(writeScene(json)).toBe(writeScene(xml));
});

test('an outline that crosses itself is filled even-odd, and reported at its place in the level', async () => {
  const scene = await read(
    map([objects([{ x: 100, y: 50, rotation: 90, polygon: outline([0, 0], [8, 8], [8, 0], [0, 8]) }], { offsety: 1 })]),
  );
  expect(scene.defects).toMatchObject([{ code: 'crossing-edges', id: 'Collision#1', point: { x: 96, y: 55 } }]);
  expect(scene.defects[0].message).toContain('edges 1 and 3 cross at (96, 55)');
  expect([isSolid(scene, 96, 52), isSolid(scene, 99, 55), scene.colliders[0].shape.area]).toEqual([true, false, 32]);
});

test('shapes with no area and repeated ids are defects, and are still imported', async () => {
  const scene = await read(
    map([objects([{ width: 5 }, { polygon: outline([0, 0], [1, 1], [2, 2]) }, { id: 1, width: 1, height: 1 }])]),
  );
  expect(idsOf(scene)).toEqual(['Collision#1', 'Collision#2', 'Collision#1~2']);
  expect(scene.defects.map(({ code }) => code)).toEqual(['no-area', 'no-area', 'duplicate-id']);
});

test('a marker that offsets take past the limit is refused', async () => {
  const files = map([objects([{ point: true, x: 1e15 }], { offsetx: 1 })]);
  expect(await refusal(read(files))).toMatch(/^limit-exceeded: .*object 1/);
});

test.each([
  ['x="NaN"', 'not-finite: map.tmx: layer "Collision", object 4: x is "NaN"'],
  ['x="1,5"', 'invalid-file: map.tmx: layer "Collision", object 4: x is "1,5"'],
  ['width="1e16"', 'limit-exceeded: map.tmx: layer "Collision", object 4: width is "1e16"'],
  ['template="gone.tx"', 'unreadable-file: map.tmx: layer "Collision", object 4, template: gone.tx'],
])('an object with %s is refused, naming its place', async (attribute, start) => {
  expect(
    await refusal(read(xmlMap(`<objectgroup name="Collision"><object id="4" ${attribute}/></objectgroup>`))),
  ).toContain(start);
});
