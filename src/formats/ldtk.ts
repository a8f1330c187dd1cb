// LDtk projects: IntGrid layers and entities. Their other layers are artwork.
import { hull, type Vector } from '../2d/index.js';
import { openDocument } from './document.js';
import type { Fields } from './fields.js';
import { listedCells } from './level/cells.js';
import { rectangle, unmoved } from './level/figure.js';
import { fuseLayer, type Grid, type Tile } from './level/fuse.js';
import { type Layer, Level, type Attributes } from './level/level.js';
import type { Scene2D, SceneLayer, Selectors } from './scene.js';
import type { Properties } from './selection.js';

const KINDS = new Map<string, SceneLayer['kind']>([
  ['IntGrid', 'tiles'],
  ['Entities', 'objects'],
]);
/** Other layouts store no position: their levels each stand at the origin. */
const PLACED_LAYOUTS = ['Free', 'GridVania'];
const ID_LENGTH = 8;

/** A level, and where it stands in its project. */
interface PlacedLevel {
  fields: Fields;
  steps: string[];
  origin: Vector;
  floor: string;
}

function isProject(root: Fields): boolean {
  return root.has('levels') || root.has('worlds');
}

function definitionsOf(root: Fields): Map<string, Fields> {
  const layers = root.child('defs').children('layers', 'layer', 'identifier');
  return new Map(layers.map((layer) => [layer.text('identifier'), layer]));
}

function entryOf(name: string, type: string): SceneLayer[] {
  const kind = KINDS.get(type);
  return kind ? [{ name, path: name, kind, solid: false }] : [];
}

export function layersOf(root: Fields): SceneLayer[] {
  if (isProject(root))
    return [...definitionsOf(root)].flatMap(([name, layer]) =>
      entryOf(name, layer.text('__type') || layer.text('type')),
    );
  return root.children('layerInstances').flatMap((layer) => entryOf(layer.text('__identifier'), layer.text('__type')));
}

function levelsOf(root: Fields): PlacedLevel[] {
  const worlds = [root, ...root.children('worlds', 'world', 'identifier')];
  const inhabited = worlds.filter((world) => world.list('levels').length > 0);
  return inhabited.flatMap((world) => {
    const prefix = inhabited.length > 1 && world !== root ? [world.text('identifier')] : [];
    const isPlaced = PLACED_LAYOUTS.includes(world.text('worldLayout'));
    return world.children('levels', 'level', 'identifier').map((fields) => {
      const steps = [...prefix, fields.text('identifier')];
      const [x, y] = isPlaced ? [fields.number('worldX', 0), fields.number('worldY', 0)] : [0, 0];
      const floor = isPlaced ? [...prefix, `depth ${fields.number('worldDepth', 0)}`] : steps;
      return { fields, steps, origin: { x, y }, floor: floor.join('/') };
    });
  });
}

/** The project of a level's own file, with the level's place in it. LDtk names the level's folder after the project. */
async function findProject(level: Fields): Promise<[Fields, PlacedLevel] | undefined> {
  const folder = level.source.path.split(/[\\/]/).at(-2);
  const listed = (await level.source.list('../'))?.filter((name) => /\.ldtk$/i.test(name)) ?? [];
  const key = level.has('iid') ? 'iid' : 'identifier';
  for (const name of new Set([...(folder ? [`${folder}.ldtk`, `${folder}.json`] : []), ...listed])) {
    const project = await openDocument(level, `../${name}`, 'ldtk', 'an LDtk project').catch(() => undefined);
    if (!project) continue;
    const placed = levelsOf(project).find(({ fields }) => fields.text(key) === level.text(key));
    if (placed) return [project, { ...placed, fields: level }];
  }
  return undefined;
}

/** A level whose project is missing. A linear layout stores -1 for its place. */
function loneLevel(fields: Fields): PlacedLevel {
  const [x, y] = [fields.number('worldX', -1), fields.number('worldY', -1)];
  const origin = x === -1 && y === -1 ? { x: 0, y: 0 } : { x, y };
  return { fields, steps: [fields.text('identifier')], origin, floor: `depth ${fields.number('worldDepth', 0)}` };
}

/** The level with its layers, which a project may keep in a file of its own. */
async function contentOf(level: Fields): Promise<Fields> {
  if (level.has('layerInstances')) return level;
  if (!level.has('externalRelPath')) throw level.wrong('layerInstances', 'a list, unless externalRelPath names a file');
  const content = await openDocument(level, level.text('externalRelPath'), 'ldtk-level', 'an LDtk level');
  if (content.has('layerInstances')) return content;
  throw content.wrong('layerInstances', 'a list');
}

function fieldsOf(owner: Fields): Properties {
  const fields = owner.children('fieldInstances', 'field', '__identifier');
  return Object.fromEntries(fields.map((field) => [field.text('__identifier'), field.raw.__value ?? null]));
}

/** The names of a layer's values: each one's own, then its group's. */
function valueNames(definition: Fields | undefined): Map<number, string[]> {
  const groups = definition?.children('intGridValuesGroups') ?? [];
  const groupNames = new Map(groups.map((group) => [group.text('uid'), group.text('identifier')]));
  const names = (value: Fields): string[] => [value.text('identifier'), groupNames.get(value.text('groupUid')) ?? ''];
  // Very old files number their values by position.
  return new Map(definition?.children('intGridValues').map((value, i) => [value.count('value', i + 1), names(value)]));
}

function cellsOf(instance: Fields, width: number, height: number): Uint32Array {
  if (instance.has('intGridCsv') || !instance.has('intGrid')) return listedCells(instance, 'intGridCsv', width, height);
  const cells = new Uint32Array(width * height);
  for (const cell of instance.children('intGrid')) {
    if (cell.count('coordId') >= cells.length) throw cell.wrong('coordId', `less than ${cells.length}`);
    cells[cell.count('coordId')] = cell.integer('v') + 1;
  }
  return cells;
}

function readGrid(level: Level, layer: Layer, instance: Fields, definition: Fields | undefined): void {
  const [width, height, size] = [instance.count('__cWid'), instance.count('__cHei'), instance.size('__gridSize')];
  if (size === 0) throw instance.wrong('__gridSize', 'more than zero');
  instance.at(() => level.totals.add('cells', width * height));
  const cells = cellsOf(instance, width, height);
  const names = valueNames(definition);
  const square = unmoved(hull(rectangle(size, size)));
  const tileOf = (value: number): Tile[] => {
    const [name = '', group = ''] = names.get(value) ?? [];
    const attributes = { name, class: name, properties: { value }, aliases: [String(value), group].filter(Boolean) };
    return level.isSolid(layer, attributes, true) ? [{ attributes, parts: [square], defects: [] }] : [];
  };
  const grid: Grid = { origin: [0, 0], columnStep: [size, 0], rowStep: [0, size] };
  instance.at(() => fuseLayer(level, layer, grid, [{ x: 0, y: 0, width, height, cells }], tileOf));
}

function pairOf(entity: Fields, key: string): Vector {
  const [x, y] = entity.has(key) ? entity.list(key) : [0, 0];
  const pair = entity.inner(key, { x, y });
  return { x: pair.number('x'), y: pair.number('y') };
}

/** An entity that is solid becomes its rectangle, and any other a marker. Both stand at its pivot. */
function readEntity(level: Level, layer: Layer, entity: Fields, index: number): void {
  const name = entity.text('__identifier');
  const aliases = entity.list('__tags').filter((tag) => typeof tag === 'string');
  const attributes: Attributes = { name, class: name, properties: fieldsOf(entity), aliases };
  const [at, pivot] = [pairOf(entity, 'px'), pairOf(entity, '__pivot')];
  const position = { x: at.x + layer.offset.x, y: at.y + layer.offset.y };
  const [width, height] = [entity.size('width', 0), entity.size('height', 0)];
  const id = level.takeId(layer, `/${name}#${entity.text('iid').slice(0, ID_LENGTH) || index + 1}`);
  if ((width === 0 && height === 0) || !level.isSolid(layer, attributes)) {
    return entity.at(() => level.addMarker(id, layer, attributes, position));
  }
  const corners = rectangle(width, height).map(([x, y]) => [x - pivot.x * width, y - pivot.y * height]);
  entity.at(() => level.addCollider(id, layer, attributes, hull(corners), { position }));
}

export async function read(root: Fields, selectors: Selectors): Promise<Scene2D> {
  if (parseInt(root.text('jsonVersion')) > 1) {
    const problem = `it is in version ${root.text('jsonVersion')} of LDtk's format, and only 1 is known`;
    throw root.error(`${problem}. Update oneshadow.`, 'unsupported-version');
  }
  const [project, placed] = isProject(root) ? [root] : ((await findProject(root)) ?? [root, loneLevel(root)]);
  const definitions = definitionsOf(project);
  const entries = layersOf(project);
  const level = new Level(selectors, entries);
  if (!isProject(project)) {
    const problem = 'Its project was not found, so its IntGrid values have no names, and a ladder looks like a wall';
    const message = `${problem}. Put the .ldtk file beside the level's folder, or choose values by number as classes.`;
    if (!selectors.classes?.length) level.addDefect({ code: 'missing-project', id: root.text('identifier'), message });
  }
  for (const { fields, steps, origin, floor } of placed ? [placed] : levelsOf(root)) {
    for (const instance of (await contentOf(fields)).children('layerInstances', 'layer', '__identifier')) {
      const name = instance.text('__identifier');
      const kind = KINDS.get(instance.text('__type'));
      if (!kind) continue;
      const entry = entries.find((known) => known.name === name) ?? { name, path: name, kind, solid: false };
      if (!entries.includes(entry)) entries.push(entry);
      const definition = definitions.get(name);
      const [x, y] = [instance.number('__pxTotalOffsetX', 0), instance.number('__pxTotalOffsetY', 0)];
      const layer: Layer = {
        entry,
        steps: [...steps, name],
        classes: [],
        properties: {},
        offset: { x: origin.x + x, y: origin.y + y },
        hasParallax: ['parallaxFactorX', 'parallaxFactorY'].some((key) => definition?.number(key, 0)),
        home: { level: steps.join('/'), floor },
      };
      if (kind === 'tiles') readGrid(level, layer, instance, definition);
      else instance.children('entityInstances').forEach((entity, i) => readEntity(level, layer, entity, i));
    }
  }
  return root.at(() => level.finish());
}
