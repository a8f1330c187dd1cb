import type { Shape } from '../../2d/index.js';
import type { Tuple } from '../../2d/shapes/shape.js';
import { show } from '../../core/checks.js';
import { OneshadowError } from '../../core/errors.js';
import { MAX_NESTING } from '../../core/limits.js';
import { Fields, isRecord } from '../fields.js';
import { tooDeep } from '../json.js';
import { checkCells, checkOutlines } from '../level/budget.js';
import { partsOf, shapeOf } from '../level/figure.js';
import { fuseLayer, type Tile } from '../level/fuse.js';
import { type Layer, Level } from '../level/level.js';
import type { Fault } from '../level/outline.js';
import type { Scene2D, SceneLayer, Selectors } from '../scene.js';
import { type Block, blocksOf, decodeChunks, isInfinite } from './chunks.js';
import { Library, noTileset, type PlacedObject, type TileTable } from './library.js';
import { countPoints, figureOf } from './object.js';
import { isometric, orthogonal, type Projection } from './projection.js';
import { propertiesOf } from './properties.js';
import { drawTile, ID_BITS, type TileKind } from './tileset.js';

type Inherited = Omit<Layer, 'entry'>;

interface TiledLayer extends Layer {
  fields: Fields;
}

interface Drawn {
  shape: Shape;
  faults: Fault[];
}

const ROOT: Inherited = { steps: [], classes: [], properties: {}, offset: { x: 0, y: 0 }, hasParallax: false };
const FLAG_BITS = 29;

/** The tile and object layers under a map or a group, from the bottom up. */
function layersUnder(group: Fields, parent = ROOT): TiledLayer[] {
  return group.list('layers').flatMap((raw, i) => {
    const name = group.inner(`layers[${i}]`, raw).text('name');
    const steps = [...parent.steps, name];
    const path = steps.join('/');
    const fields = new Fields(group.source, `layer ${JSON.stringify(path.slice(-100))}`, raw);
    const type = fields.text('type');
    if (type === 'group' && steps.length > MAX_NESTING) throw group.source.blame(tooDeep(fields.place));
    const layer: Inherited = {
      steps,
      classes: [fields.text('class'), ...parent.classes].filter(Boolean),
      properties: { ...parent.properties, ...propertiesOf(fields) },
      offset: { x: parent.offset.x + fields.number('offsetx', 0), y: parent.offset.y + fields.number('offsety', 0) },
      hasParallax: parent.hasParallax || fields.number('parallaxx', 1) !== 1 || fields.number('parallaxy', 1) !== 1,
    };
    if (type === 'group') return layersUnder(fields, layer);
    if (type !== 'tilelayer' && type !== 'objectgroup') return [];
    return [
      { ...layer, fields, entry: { name, path, kind: type === 'tilelayer' ? 'tiles' : 'objects', solid: false } },
    ];
  });
}

function projectionOf(map: Fields): Projection {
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

class MapReader {
  /** Objects that look alike share a shape. They are found by their tile, points or kind, and then by size and flip. */
  private readonly drawn = new Map<unknown, Map<string, Drawn>>();
  private readonly objectIds = new Set<string>();

  constructor(
    private readonly level: Level,
    private readonly projection: Projection,
    private readonly library: Library,
    private readonly tiles: TileTable,
  ) {}

  async readTiles(layer: TiledLayer, blocks: Block[]): Promise<void> {
    const { level, projection } = this;
    const { cellWidth, cellHeight } = projection;
    const made = new Map<TileKind, (Tile | null)[]>();
    const make = (tile: TileKind, gid: number): Tile | null => {
      if (!level.isSolid(layer, tile.meaning)) return null;
      const size: Tuple = tile.tileset.fitsGrid ? [cellWidth, cellHeight] : [tile.width, tile.height];
      return { meaning: tile.meaning, ...drawTile(tile, gid, size, [0, cellHeight], level.budget) };
    };
    const tileOf = (gid: number): Tile | null => {
      if ((gid & ID_BITS) === 0) return null;
      const tile = this.tiles.find(gid);
      if (!tile) throw new OneshadowError('invalid-file', noTileset(gid));
      const flips = made.get(tile) ?? [];
      made.set(tile, flips);
      if (flips[gid >>> FLAG_BITS] === undefined) flips[gid >>> FLAG_BITS] = make(tile, gid);
      return flips[gid >>> FLAG_BITS];
    };
    const chunks = await decodeChunks(layer.fields, blocks);
    layer.fields.at(() => fuseLayer(level, layer, projection.grid, chunks, tileOf));
  }

  async readObjects(layer: TiledLayer): Promise<void> {
    for (const [i, fields] of layer.fields.children('objects', 'object', 'id').entries()) {
      const object = await this.library.object(fields, this.tiles);
      const number = fields.text('id');
      fields.at(() => this.addObject(layer, object, number || String(i + 1), this.objectIds.has(number)));
      if (number && number !== '0') this.objectIds.add(number);
    }
  }

  private addObject(layer: Layer, object: PlacedObject, number: string, isRepeated: boolean): void {
    const { level } = this;
    const { name, tile, angle } = object;
    const [x, y] = this.projection.point([object.x, object.y]);
    const position = { x: x + layer.offset.x, y: y + layer.offset.y };
    const properties = { ...tile?.meaning.properties, ...object.properties };
    const meaning = { name, class: object.class || (tile?.meaning.class ?? ''), properties };
    const isMarker = !tile && !figureOf(object);
    if (object.kind === 'text' || !(isMarker || level.isSolid(layer, meaning))) return;
    const id = level.takeId(layer, `${name && `/${name}`}#${number}`);
    if (isRepeated) {
      const message = `Another object also has the id ${number}, as happens when two copies of a map are merged.`;
      level.addDefect({ code: 'duplicate-id', id, message, point: { ...position } });
    }
    if (isMarker) return level.addMarker(id, layer, meaning, position);
    const { shape, faults } = this.draw(object);
    level.addCollider(id, layer, meaning, shape, { position, angle });
    level.addFaults(id, faults, { position, angle });
  }

  private draw(object: PlacedObject): Drawn {
    const { tile, kind, points, gid, width, height } = object;
    const look = tile ?? (kind === 'polygon' || kind === 'polyline' ? points : kind);
    const known = this.drawn.get(look) ?? new Map<string, Drawn>();
    const key = `${gid >>> FLAG_BITS} ${width} ${height}`;
    const drawn = known.get(key) ?? (tile ? this.drawTileObject(object, tile) : this.drawFigure(object));
    this.drawn.set(look, known.set(key, drawn));
    return drawn;
  }

  private drawFigure(object: PlacedObject): Drawn {
    const [figure, local] = figureOf(object) as NonNullable<ReturnType<typeof figureOf>>;
    const faults: Fault[] = [];
    const parts = partsOf(figure, (point) => this.projection.offset(local(point)), faults, this.level.budget);
    return { shape: shapeOf(parts), faults };
  }

  private drawTileObject({ gid, width, height }: PlacedObject, tile: TileKind): Drawn {
    const size: Tuple = [width || tile.width, height || tile.height];
    const alignment = tile.tileset.alignment || (this.projection.isIsometric ? 'bottom' : 'bottomleft');
    const { parts, faults } = drawTile(tile, gid, size, cornerOf(alignment, size), this.level.budget);
    return { shape: shapeOf(parts), faults };
  }
}

function countOutlinePoints(layer: Fields): number {
  const objects = layer.list('objects').filter(isRecord);
  return objects.reduce((sum, { polygon, polyline }) => sum + countPoints(polygon) + countPoints(polyline), 0);
}

export function layersOf(map: Fields): SceneLayer[] {
  return layersUnder(map).map(({ entry }) => entry);
}

export async function read(map: Fields, selectors: Selectors): Promise<Scene2D> {
  if (parseInt(map.text('version')) > 1) {
    const problem = `it is in version ${map.text('version')} of Tiled's format, and only 1 is known`;
    throw map.error(`${problem}. Update oneshadow.`, 'unsupported-version');
  }
  const projection = projectionOf(map);
  const layers = layersUnder(map);
  const level = new Level(
    map.source,
    selectors,
    layers.map(({ entry }) => entry),
  );
  // Every declared size is checked before any data is inflated, or any outline is cut into pieces.
  const blocks = layers.map(({ fields, entry }) => (entry.kind === 'tiles' ? blocksOf(fields, map) : []));
  for (const { fields, width, height } of blocks.flat()) fields.at(() => level.budget.spendCells(width * height));
  const area = isInfinite(map) ? 0 : map.count('width', 0) * map.count('height', 0);
  map.at(() => checkCells(area));
  const points = layers.reduce((sum, { fields }) => sum + countOutlinePoints(fields), 0);
  map.at(() => checkOutlines(points));
  const library = new Library();
  const tiles = await library.tableOf(map.children('tilesets', 'tileset', 'name'));
  const reader = new MapReader(level, projection, library, tiles);
  for (const [i, layer] of layers.entries()) {
    await (layer.entry.kind === 'tiles' ? reader.readTiles(layer, blocks[i]) : reader.readObjects(layer));
  }
  return level.finish();
}
