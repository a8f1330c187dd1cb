import { readdirSync, readFileSync } from 'node:fs';
import { join, relative } from 'node:path';
import { fileURLToPath } from 'node:url';
import { contains, OneshadowError } from '../../src/2d/index.js';
import { type ReadOptions, readScene, type Scene2D } from '../../src/formats/index.js';

export type Files = Record<string, string | Uint8Array | object>;

export const fixtures = fileURLToPath(new URL('fixtures', import.meta.url));

/** Every fixture's text, by its path. */
export function fixtureFiles(): Record<string, string> {
  const entries = readdirSync(fixtures, { recursive: true, withFileTypes: true }).filter((entry) => entry.isFile());
  const paths = entries.map((entry) => join(entry.parentPath, entry.name));
  return Object.fromEntries(
    paths.map((path) => [relative(fixtures, path).replaceAll('\\', '/'), readFileSync(path, 'utf8')]),
  );
}

/** Reads the first of some files in memory. Objects stand for their JSON. */
export function read(files: Files, options: ReadOptions = {}, first = Object.keys(files)[0]) {
  const content = (path: string) => {
    const file = files[path];
    if (file === undefined) throw new Error('not in this test.');
    return typeof file === 'string' || file instanceof Uint8Array ? file : JSON.stringify(file);
  };
  return readScene(first, { ...options, read: content }) as Promise<Scene2D>;
}

/** The refusal that reading must end in, as `code: message`. */
export async function refusal(reading: Promise<unknown>) {
  const error = await reading.then(
    () => new Error('it was read'),
    (thrown) => thrown,
  );
  if (!(error instanceof OneshadowError)) throw error;
  return `${error.code}: ${error.message}`;
}

export const idsOf = (scene: { colliders: { id: unknown }[] }) => scene.colliders.map(({ id }) => id);
export const isSolid = (scene: Scene2D, x: number, y: number) => scene.colliders.some((one) => contains(one, [x, y]));

/** Left, top, right and bottom, to six decimals. */
export function boxOf({ bounds: { min, max } }: Scene2D['colliders'][number]) {
  return [min.x, min.y, max.x, max.y].map((value) => Number(value.toFixed(6)) + 0);
}

export const tileset = (more = {}) => ({
  firstgid: 1,
  name: 'set',
  image: 'set.png',
  tilewidth: 16,
  tileheight: 16,
  ...more,
});
export const shapedTile = (id: number, ...objects: object[]) => ({ id, objectgroup: { objects } });
export const outline = (...points: number[][]) => points.map(([x, y]) => ({ x, y }));
export const propertyList = (values: object) => Object.entries(values).map(([name, value]) => ({ name, value }));

export const tiles = (rows: number[][], more = {}) => ({
  type: 'tilelayer',
  name: 'Walls',
  width: rows[0].length,
  height: rows.length,
  data: rows.flat(),
  ...more,
});

export const objects = (list: object[], more = {}) => ({
  type: 'objectgroup',
  name: 'Collision',
  objects: list.map((object, i) => ({ id: i + 1, ...object })),
  ...more,
});

/** A Tiled map in JSON, with cells of 16 pixels. */
export const map = (layers: object[], more = {}) => ({
  'map.tmj': {
    type: 'map',
    orientation: 'orthogonal',
    tilewidth: 16,
    tileheight: 16,
    tilesets: [tileset()],
    layers,
    ...more,
  },
});

/** A Tiled map in XML, with cells of 16 pixels. */
export const xmlMap = (inner: string) => ({
  'map.tmx': `<map orientation="orthogonal" width="2" height="2" tilewidth="16" tileheight="16">
    <tileset firstgid="1" name="set" tilewidth="16" tileheight="16"><image source="set.png"/></tileset>${inner}</map>`,
});
