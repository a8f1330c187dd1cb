import { readFileSync } from 'node:fs';
import { basename } from 'node:path';
import { circle, Collider, penetration, TileGrid } from 'oneshadow';
import { writeScene } from 'oneshadow/formats';
import { expect, test } from 'vitest';
import { copyFiles } from '../../lab/files/file-set.js';
import { readFileSet } from '../../lab/files/intake.js';
import { asPair } from '../../lab/views/level/as-pair.js';
import { LevelSource } from '../../lab/views/level/source.js';
import { survey } from '../../lab/views/level/survey.js';
import { colliderOf } from '../../lab/views/pair/model.js';
import { GltfFile, objCube } from '../formats/models/support.js';
import { CAVE, fixture } from './support.js';

async function open(dimension: 2 | 3, given: [name: string, content: string | Uint8Array][]) {
  const { files, ambiguous, left } = await copyFiles(given.map(([name, content]) => new File([content], name)));
  const { scene, outcomes } = await readFileSet({ paths: files.map(({ name }) => name), files, ambiguous }, dimension);
  return { scene, lines: [...outcomes, ...left].map(({ name, kind, reason }) => `${kind} ${name}: ${reason}`) };
}

const fromDisk = (paths: string[]) => paths.map((path): [string, Uint8Array] => [basename(path), readFileSync(path)]);

test('of several model files each is used once or named with a reason', async () => {
  const gltf = new GltfFile([{ name: 'box', mesh: 0 }]);
  const { scene, lines } = await open(3, [
    ['part.obj', objCube([3, 0, 0])],
    ['part.obj', objCube([6, 0, 0])],
    ['part.obj', objCube([3, 0, 0])],
    ['box.bin', gltf.bytes],
    ['box.gltf', JSON.stringify(gltf.gltf('buffers/box.bin'))],
    ['bad.stl', ''],
    ['skin.png', 'pixels'],
    ...fromDisk([fixture('tower.ldtk')]),
  ]);
  expect(scene.colliders.map(({ bounds }) => bounds.min.x).sort()).toEqual([0, 3, 6]);
  expect(lines).toEqual([
    'opened part.obj: opened.',
    'opened part (2).obj: opened.',
    'needed box.bin: needed by box.gltf.',
    'opened box.gltf: opened.',
    expect.stringMatching(/^refused bad.stl: the file is empty/),
    expect.stringMatching(/^unused skin.png/),
    'refused tower.ldtk: it is 2D. Open it in the Level view.',
    'unused part.obj: given twice, and taken once.',
  ]);
});

test('a level file that its project mentions is not read a second time', async () => {
  const project = JSON.parse(readFileSync(fixture('tower.ldtk'), 'utf8'));
  const [hall] = project.levels;
  project.levels = [{ ...hall, layerInstances: null, externalRelPath: 'tower/Hall.ldtkl' }];
  const { scene, lines } = await open(2, [
    ['Hall.ldtkl', JSON.stringify(hall)],
    ['tower.ldtk', JSON.stringify(project)],
  ]);
  expect(scene.colliders.map(({ id }) => id)).toEqual(['Hall/Collisions/stone']);
  expect(lines).toEqual(['needed Hall.ldtkl: needed by tower.ldtk.', 'opened tower.ldtk: opened.']);
});

test('of two different tilesets with one name, neither is guessed at', async () => {
  const { scene, lines } = await open(2, [...fromDisk(CAVE), ['rock.tsx', '<tileset/>']]);
  expect(scene).toBeNull();
  expect(lines[0]).toMatch(/^refused cave.tmx: .*several files have that name/);
});

test("a Tiled project that comes with a map gives it its classes' defaults", async () => {
  const wall = { type: 'class', name: 'Wall', members: [{ name: 'solid', type: 'bool', value: true }] };
  const objects = [{ id: 1, type: 'Wall', x: 0, y: 0, width: 8, height: 8 }];
  const map = {
    type: 'map',
    orientation: 'orthogonal',
    tilewidth: 8,
    tileheight: 8,
    layers: [{ type: 'objectgroup', name: 'Things', objects }],
  };
  const { scene, lines } = await open(2, [
    ['game.tiled-project', JSON.stringify({ propertyTypes: [wall] })],
    ['map.tmj', JSON.stringify(map)],
  ]);
  expect(scene.colliders).toHaveLength(1);
  expect(lines[0]).toBe('needed game.tiled-project: needed by map.tmj.');
});

test("whatever a game keeps in a collider's data, the views find text for its name", async () => {
  const colliders = [null, 7, { name: 3, hp: 9 }].map(
    (data, x) => new Collider(circle(1), { position: [3 * x, 0], data }),
  );
  const { scene } = await open(2, [['game.json', writeScene({ colliders })]]);
  expect(scene.colliders.map(({ data }) => data.name)).toEqual(['', '', '']);
});

test('a layer that is ticked in two maps at once keeps their ids apart', async () => {
  const given = [...fromDisk(CAVE), ['copy.tmx', readFileSync(CAVE[0])] as const];
  const files = given.map(([name, content]) => new File([content], name));
  const { scene } = await LevelSource.read({ paths: files.map(({ name }) => name), files });
  const { colliders } = await scene.content(['Rock']);
  expect(colliders.map(({ id }) => id)).toEqual(['cave.tmx:Rock', 'copy.tmx:Rock']);
});

test('a tile grid of a scene file is surveyed, and a place on it opens as a pair', async () => {
  const grid = new TileGrid({ columns: 8, rows: 1, cellSize: 10, id: 'ground' });
  for (const column of [0, 1, 6]) grid.set(column, 0, true);
  const colliders = [grid, new Collider(circle(5), { position: [65, -3], id: 'ball' })];
  const files = [new File([writeScene({ colliders })], 'grid.json')];
  const { scene } = await LevelSource.read({ paths: ['grid.json'], files });
  const { overlaps } = await survey(await scene.content([]), new AbortController().signal);
  expect(overlaps.map(({ detail }) => detail)).toEqual([expect.stringMatching(/^overlap 2.00/)]);
  const { a, b } = asPair(overlaps[0]);
  expect(penetration(colliderOf(a), colliderOf(b)).depth).toBeCloseTo(2, 9);
});
