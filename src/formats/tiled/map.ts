import { type Collider, hull, type Shape } from '../../2d/index.js';
import type { Tuple } from '../../2d/shapes/shape.js';
import { show } from '../../core/checks.js';
import { getOrInsert } from '../../core/maps.js';
import { Fields, isRecord } from '../fields.js';
import { partsOf, shapeOf, unmoved } from '../level/figure.js';
import { fuseLayer, suffixOf, type Tile } from '../level/fuse.js';
import { type Layer, Level, type Attributes } from '../level/level.js';
import type { ShapeDefect } from '../level/outline.js';
import { checkLimit } from '../limits.js';
import { Digits } from '../precision.js';
import type { Scene2D, SceneData, SceneLayer, Selectors } from '../scene.js';
import { type ChunkHeader, chunkHeadersOf, decodeChunks, isInfinite } from './chunks.js';
import { countPoints, figureOf } from './object.js';
import { isometric, orthogonal, type Projection } from './projection.js';
import { Project } from './properties.js';
import { Resources, type PlacedObject, type TileTable } from './resources.js';
import { drawTile, ID_BITS, type ShapeGroup, type TileKind } from './tileset.js';
import { mapsOf, type PlacedMap } from './world.js';

type Inherited = Omit<Layer, 'entry'>;

interface TiledLayer extends Layer {
  fields: Fields;
}

interface ObjectShape {
  shape: Shape;
  defects: ShapeDefect[];
}

const FLAG_BITS = 29;
/** Enough of an outline to tell whether it was rounded. A template may repeat a long one many times. */
const SAMPLED_POINTS = 16;

/** The tile and object layers under a map or a group, from the bottom up. */
function layersUnder(group: Fields, parent: Inherited, project: Project): TiledLayer[] {
  return group.list('layers').flatMap((raw, i) => {
    const name = group.inner(`layers[${i}]`, raw).text('name');
    const steps = [...parent.steps, name];
    const path = steps.slice(parent.home ? 1 : 0).join('/');
    const fields = new Fields(group.source, `layer ${JSON.stringify(path.slice(-100))}`, raw);
    const type = fields.text('type');
    if (type === 'group') fields.at(() => checkLimit('nesting', steps.length));
    const layer: Inherited = {
      steps,
      home: parent.home,
      classes: [fields.text('class'), ...parent.classes].filter(Boolean),
      properties: { ...parent.properties, ...project.withDefaults(fields.text('class'), project.propertiesOf(fields)) },
      offset: { x: parent.offset.x + fields.number('offsetx', 0), y: parent.offset.y + fields.number('offsety', 0) },
      hasParallax: parent.hasParallax || fields.number('parallaxx', 1) !== 1 || fields.number('parallaxy', 1) !== 1,
    };
    if (type === 'group') return layersUnder(fields, layer, project);
    if (type !== 'tilelayer' && type !== 'objectgroup') return [];
    return [
      { ...layer, fields, entry: { name, path, kind: type === 'tilelayer' ? 'tiles' : 'objects', solid: false } },
    ];
  });
}

function layersOfMap({ map, name, origin }: PlacedMap, project: Project): TiledLayer[] {
  const [steps, home] = name ? [[name], { level: name }] : [[]];
  return layersUnder(map, { steps, home, classes: [], properties: {}, offset: origin, hasParallax: false }, project);
}

/** One entry for each layer. The maps of a world share the entries of layers that have the same path. */
function entriesOf(layers: TiledLayer[]): SceneLayer[] {
  const shared = new Map<string, SceneLayer>();
  for (const layer of layers.filter(({ home }) => home)) {
    layer.entry = getOrInsert(shared, `${layer.entry.kind} ${layer.entry.path}`, () => layer.entry);
  }
  return [...new Set(layers.map(({ entry }) => entry))];
}

function projectionOf(map: Fields): Projection {
  if (parseInt(map.text('version')) > 1) {
    const problem = `it is in version ${map.text('version')} of Tiled's format, and only 1 is known`;
    throw map.error(`${problem}. Update oneshadow.`, 'unsupported-version');
  }
  const orientation = map.text('orientation') || 'orthogonal';
  if (orientation !== 'orthogonal' && orientation !== 'isometric') {
    const problem = `the orientation ${show(orientation)} is not supported`;
    throw map.error(`${problem}. Use an orthogonal or an isometric map.`, 'unsupported');
  }
  const [width, height] = ['tilewidth', 'tileheight'].map((key) => {
    if (map.size(key) === 0) throw map.wrong(key, 'more than zero');
    return map.size(key);
  });
  return orientation === 'isometric' ? isometric(width, height, map.count('height', 0)) : orthogonal(width, height);
}

/** Where the bottom left of a tile object's box is, from the object's position. */
function cornerOf(alignment: string, [width, height]: Tuple): Tuple {
  const x = alignment.endsWith('left') ? 0 : alignment.endsWith('right') ? -width : -width / 2;
  const y = alignment.startsWith('top') ? height : alignment.startsWith('bottom') ? 0 : height / 2;
  return [x, y];
}

/** The attributes of an object, or of some shapes of its tile. A class on the shapes themselves comes first. */
function attributesOf({ name, class: own, properties, kind }: PlacedObject, group?: ShapeGroup): Attributes {
  if (!group) return { name, class: own, properties, isLine: kind === 'polyline' };
  const { class: inherited, aliases: [tileClass = inherited] = [], isLine } = group.attributes;
  return {
    name,
    class: inherited === tileClass ? own || inherited : inherited,
    properties: { ...group.attributes.properties, ...properties },
    aliases: [own || tileClass],
    isLine,
  };
}

class MapReader {
  /** Objects that look alike share a shape. They are found by their tile, points or kind, and then by size and flip. */
  private readonly drawn = new Map<unknown, Map<string, ObjectShape>>();
  private readonly objectIds = new Set<string>();
  private readonly digits = new Digits();
  /** The colliders of objects whose numbers have fractions, and so may have been rounded. */
  private readonly rounded: [Collider<SceneData>, PlacedObject][] = [];

  constructor(
    private readonly level: Level,
    private readonly projection: Projection,
    private readonly resources: Resources,
    private readonly tiles: TileTable,
  ) {}

  async readTiles(layer: TiledLayer, blocks: ChunkHeader[]): Promise<void> {
    const { level, projection } = this;
    const { cellWidth, cellHeight } = projection;
    const made = new Map<TileKind, Tile[][]>();
    const diamond = hull([
      [cellWidth / 2, 0],
      [cellWidth, cellHeight / 2],
      [cellWidth / 2, cellHeight],
      [0, cellHeight / 2],
    ]);
    const make = (tile: TileKind, group: ShapeGroup, gid: number): Tile[] => {
      const attributes = this.withDefaults(group.attributes);
      if (!level.isSolid(layer, attributes)) return [];
      const size: Tuple = tile.tileset.fitsGrid ? [cellWidth, cellHeight] : [tile.width, tile.height];
      const { parts, defects } = drawTile(tile, group, gid, size, [0, cellHeight], level.totals);
      // The image of an isometric tile covers parts of its neighbours, which it must not block.
      const isCell = projection.isIsometric && group.figures.length === 0;
      return [{ attributes, parts: isCell ? [unmoved(diamond)] : parts, defects }];
    };
    const tileOf = (gid: number): Tile[] => {
      if ((gid & ID_BITS) === 0) return [];
      const tile = this.tiles.find(gid);
      const flips = getOrInsert(made, tile, () => []);
      return (flips[gid >>> FLAG_BITS] ??= tile.groups.flatMap((group) => make(tile, group, gid)));
    };
    const chunks = await decodeChunks(layer.fields, blocks);
    layer.fields.at(() => fuseLayer(level, layer, projection.grid, chunks, tileOf));
  }

  async readObjects(layer: TiledLayer): Promise<void> {
    for (const [i, fields] of layer.fields.children('objects', 'object', 'id').entries()) {
      const object = await this.resources.object(fields, this.tiles);
      const number = fields.text('id');
      fields.at(() => this.addObject(layer, object, number || String(i + 1), this.objectIds.has(number)));
      if (number && number !== '0') this.objectIds.add(number);
    }
  }

  /** Call after the last layer, when all the map's digits have been seen. */
  setPrecision(): void {
    const { rounding } = this.digits;
    for (const [{ data, bounds }, { x, y, angle }] of this.rounded) {
      const size = bounds.max.x - bounds.min.x + bounds.max.y - bounds.min.y;
      const tilt = (rounding(Math.abs((angle / Math.PI) * 180)) / 180) * Math.PI;
      const precision = rounding(Math.abs(x)) + rounding(Math.abs(y)) + rounding(size) + tilt * size;
      if (precision > 0) data.precision = precision;
    }
  }

  private withDefaults(attributes: Attributes): Attributes {
    return { ...attributes, properties: this.resources.project.withDefaults(attributes.class, attributes.properties) };
  }

  private addObject(layer: Layer, object: PlacedObject, number: string, isRepeated: boolean): void {
    const { level } = this;
    const { name, tile, angle } = object;
    if (object.kind === 'text') return;
    const [x, y] = this.projection.point([object.x, object.y]);
    const position = { x: x + layer.offset.x, y: y + layer.offset.y };
    const isMarker = !tile && !figureOf(object);
    const found = (tile?.groups ?? [undefined])
      .map((group) => ({ group, attributes: this.withDefaults(attributesOf(object, group)) }))
      .filter(({ attributes }) => isMarker || level.isSolid(layer, attributes));
    const numbers = [object.x, object.y, object.width, object.height, ...object.points.slice(0, SAMPLED_POINTS).flat()];
    const isRounded = !numbers.every(Number.isInteger) || angle !== 0;
    if (isRounded) this.digits.addNumbers(numbers);
    found.forEach(({ group, attributes }, i) => {
      const id = level.takeId(layer, `${name && `/${name}`}#${number}${i > 0 ? suffixOf(attributes) : ''}`);
      if (isRepeated && i === 0) {
        const message = `Another object also has the id ${number}, as happens when two copies of a map are merged.`;
        level.addDefect({ code: 'duplicate-id', id, message, point: { ...position } });
      }
      if (isMarker) return level.addMarker(id, layer, attributes, position);
      const { shape, defects } = this.draw(object, group);
      const collider = level.addCollider(id, layer, attributes, shape, { position, angle });
      level.addShapeDefects(id, defects, { position, angle });
      if (isRounded) this.rounded.push([collider, object]);
    });
  }

  private draw(object: PlacedObject, group?: ShapeGroup): ObjectShape {
    const { tile, kind, points, gid, width, height } = object;
    const look = group ?? (kind === 'polygon' || kind === 'polyline' ? points : kind);
    const known = getOrInsert(this.drawn, look, () => new Map());
    return getOrInsert(known, `${gid >>> FLAG_BITS} ${width} ${height}`, () =>
      tile && group ? this.drawTileObject(object, tile, group) : this.drawFigure(object),
    );
  }

  private drawFigure(object: PlacedObject): ObjectShape {
    const [figure, local] = figureOf(object) as NonNullable<ReturnType<typeof figureOf>>;
    const defects: ShapeDefect[] = [];
    const parts = partsOf(figure, (point) => this.projection.offset(local(point)), defects, this.level.totals);
    return { shape: shapeOf(parts), defects };
  }

  private drawTileObject({ gid, width, height }: PlacedObject, tile: TileKind, group: ShapeGroup): ObjectShape {
    const size: Tuple = [width || tile.width, height || tile.height];
    const alignment = tile.tileset.alignment || (this.projection.isIsometric ? 'bottom' : 'bottomleft');
    const { parts, defects } = drawTile(tile, group, gid, size, cornerOf(alignment, size), this.level.totals);
    return { shape: shapeOf(parts), defects };
  }
}

function countOutlinePoints(layer: Fields): number {
  const objects = layer.list('objects').filter(isRecord);
  return objects.reduce((sum, { polygon, polyline }) => sum + countPoints(polygon) + countPoints(polyline), 0);
}

export async function layersOf(root: Fields): Promise<SceneLayer[]> {
  return entriesOf((await mapsOf(root)).flatMap((map) => layersOfMap(map, new Project())));
}

async function readMap(map: Fields, layers: TiledLayer[], level: Level, resources: Resources): Promise<void> {
  const projection = projectionOf(map);
  // Every declared size is checked before any data is inflated, or any outline is cut into pieces.
  const blocks = layers.map(({ fields, entry }) => (entry.kind === 'tiles' ? chunkHeadersOf(fields, map) : []));
  for (const { fields, width, height } of blocks.flat()) fields.at(() => level.totals.add('cells', width * height));
  const area = isInfinite(map) ? 0 : map.count('width', 0) * map.count('height', 0);
  map.at(() => checkLimit('cells', area));
  const points = layers.reduce((sum, { fields }) => sum + countOutlinePoints(fields), 0);
  map.at(() => checkLimit('outlineCorners', points));
  const tiles = await resources.tableOf(map.children('tilesets', 'tileset', 'name'));
  const reader = new MapReader(level, projection, resources, tiles);
  for (const [i, layer] of layers.entries()) {
    await (layer.entry.kind === 'tiles' ? reader.readTiles(layer, blocks[i]) : reader.readObjects(layer));
  }
  reader.setPrecision();
}

/** Reads a map or a world. */
export async function read(root: Fields, selectors: Selectors): Promise<Scene2D> {
  const maps = await mapsOf(root);
  const resources = new Resources(await Project.find(root.source));
  const layers = maps.map((map) => layersOfMap(map, resources.project));
  const level = new Level(selectors, entriesOf(layers.flat()));
  for (const [i, { map }] of maps.entries()) await readMap(map, layers[i], level, resources);
  return root.at(() => level.finish());
}
