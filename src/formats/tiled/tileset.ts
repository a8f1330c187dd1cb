import type { Tuple } from '../../2d/shapes/shape.js';
import { show } from '../../core/checks.js';
import { getOrInsert } from '../../core/maps.js';
import { type Fields, isRecord } from '../fields.js';
import { type Figure, type FigurePart, type Mapping, partsOf } from '../level/figure.js';
import type { Attributes } from '../level/level.js';
import { type ShapeDefect, turning } from '../level/outline.js';
import type { Totals } from '../limits.js';
import { fold } from '../selection.js';
import { figureOf, type TiledObject } from './object.js';
import { isometric, orthogonal, type Projection } from './projection.js';
import { classOf, type Project } from './properties.js';

const FLIPPED_ACROSS = 0x80000000;
const FLIPPED_DOWN = 0x40000000;
const TRANSPOSED = 0x20000000;
/** A fourth flag turns hexagonal tiles, and means nothing on other maps. */
export const ID_BITS = 0x0fffffff;

/** The collision shapes of a tile that have the same class and properties. */
export interface ShapeGroup {
  /** With what they inherit from the tile, but not the defaults of their class. */
  attributes: Attributes;
  /** Each with the map to the pixels of the tile's image. None if the tile has no collision shapes. */
  figures: [Figure, Mapping][];
}

export interface TileKind {
  tileset: Tileset;
  /** Such as `tile 5 of "forest"`. */
  label: string;
  width: number;
  height: number;
  groups: ShapeGroup[];
  defect?: Omit<ShapeDefect, 'point'>;
}

/** A tile's entries. JSON before Tiled 1.2 keys them by id, and keeps their properties apart. */
function tileEntries(tileset: Fields): Fields[] {
  const { tiles, tileproperties } = tileset.raw;
  if (!isRecord(tiles) && !isRecord(tileproperties)) return tileset.children('tiles', 'tile', 'id');
  const [entries, properties] = [tileset.child('tiles'), tileset.child('tileproperties')];
  return Object.keys({ ...entries.raw, ...properties.raw }).map((id) => {
    return tileset.inner(`tile ${id}`, { properties: properties.raw[id], ...entries.child(id).raw, id });
  });
}

export class Tileset {
  /** Where a tile object's position is in its box, such as `bottomleft`. Empty for the map's default. */
  readonly alignment: string;
  /** Whether a layer stretches its tiles to their cells. */
  readonly fitsGrid: boolean;

  private readonly name: string;
  private readonly offset: Tuple;
  private readonly keepsAspect: boolean;
  private readonly isCollection: boolean;
  private readonly projection: Projection;
  private readonly tiles = new Map<number, TileKind>();
  private plain?: TileKind;
  private unknown?: TileKind;

  private constructor(
    private readonly fields: Fields,
    private readonly project: Project,
  ) {
    const [offset, grid] = [fields.child('tileoffset'), fields.child('grid')];

    this.name = show(fields.text('name'));
    this.alignment = fields.text('objectalignment').replace('unspecified', '');
    this.fitsGrid = fields.text('tilerendersize') === 'grid';
    this.keepsAspect = fields.text('fillmode') === 'preserve-aspect-fit';
    this.isCollection = !fields.has('image');
    this.offset = [offset.number('x', 0), offset.number('y', 0)];
    const [width, height] = [grid.size('width', 0), grid.size('height', 0)];
    const isIsometric = grid.text('orientation') === 'isometric' && height > 0;
    this.projection = isIsometric ? isometric(width, height, 1) : orthogonal(width, height);
  }

  /** `readShape` reads a collision shape, which may have a template. */
  static async read(
    fields: Fields,
    project: Project,
    readShape: (object: Fields) => Promise<TiledObject>,
  ): Promise<Tileset> {
    const tileset = new Tileset(fields, project);
    for (const entry of tileEntries(fields)) {
      const objects = [];
      for (const object of entry.child('objectgroup').children('objects', 'shape', 'id')) {
        objects.push(await readShape(object));
      }
      tileset.tiles.set(entry.count('id'), tileset.describe(entry, objects));
    }
    return tileset;
  }

  /** The tile with a local id. Those that the tileset says nothing about are all one. */
  tile(id: number): TileKind {
    const listed = this.tiles.get(id);
    if (listed) return listed;
    const count = this.fields.count('tilecount', 0);
    const isKnown = this.isCollection ? this.tiles.size === 0 && id < count : count === 0 || id < count;
    this.plain ??= this.describe(this.fields.inner('tiles', { id }), []);
    if (isKnown) return this.plain;
    const problem = `Tile ${id} is not in the tileset ${this.name}, but is used`;
    const defect = { code: 'unknown-tile', problem, outcome: 'It was imported as a rectangle.' };
    return (this.unknown ??= { ...this.plain, defect });
  }

  /**
   * Takes the pixels of a tile's image to a frame whose origin is the bottom left of the box that it is drawn in.
   * Products come before quotients, so that the image's corners land exactly on the box's.
   */
  drawing(tile: TileKind, gid: number, width: number, height: number): Mapping {
    let [fitWidth, fitHeight] = [width, height];
    if (this.keepsAspect) {
      if (width * tile.height > height * tile.width) fitWidth = (height * tile.width) / tile.height;
      else fitHeight = (width * tile.height) / tile.width;
    }
    const [shiftX, shiftY] = [(this.offset[0] * fitWidth) / tile.width, (this.offset[1] * fitHeight) / tile.height];
    const [boxWidth, boxHeight] = gid & TRANSPOSED ? [height, width] : [width, height];
    return (pixel) => {
      let x = (pixel[0] * fitWidth) / tile.width + (width - fitWidth) / 2;
      let y = (pixel[1] * fitHeight) / tile.height + (height - fitHeight) / 2;
      if (gid & TRANSPOSED) [x, y] = [y, x];
      if (gid & FLIPPED_ACROSS) x = boxWidth - x;
      if (gid & FLIPPED_DOWN) y = boxHeight - y;
      return [x + shiftX, y - boxHeight + shiftY];
    };
  }

  private describe(entry: Fields, objects: TiledObject[]): TileKind {
    const label = `tile ${entry.count('id')} of ${this.name}`;
    const sizeOf = (side: string): number =>
      this.isCollection ? entry.size(side, 0) || entry.size(`image${side}`, 0) : 0;
    const [width, height] = ['width', 'height'].map((side) => {
      const size = sizeOf(side) || this.fields.size(`tile${side}`, 0);
      if (size === 0) throw this.fields.wrong(`tile${side}`, 'more than zero');
      return size;
    });
    const tile: TileKind = { tileset: this, label, width, height, groups: this.group(entry, objects, height) };
    if (this.isCollection && entry.has('image') && !(sizeOf('width') && sizeOf('height'))) {
      const outcome = "The tileset's largest size was used; save the tileset in Tiled with its images in place.";
      tile.defect = { code: 'unknown-size', problem: `The image of ${label} has no size, and is used`, outcome };
    }
    return tile;
  }

  private group(entry: Fields, objects: TiledObject[], tileHeight: number): ShapeGroup[] {
    const { project } = this;
    const [tileClass, tileProperties] = [classOf(entry), project.propertiesOf(entry)];
    const inherited = { ...tileProperties, ...project.propertiesOf(entry.child('objectgroup')) };
    const groups = new Map<string, ShapeGroup>();
    for (const object of objects) {
      const figure = this.place(object, tileHeight);
      if (!figure) continue;
      // A shape with a class of its own still has what its tile's class gives.
      const properties = {
        ...(object.class ? project.withDefaults(tileClass, inherited) : inherited),
        ...object.properties,
      };
      const kind = object.class || tileClass;
      const isLine = object.kind === 'polyline';
      const key = JSON.stringify([object.class, object.properties, isLine && fold(kind) === 'platform']);
      const attributes = { name: '', class: kind, properties, aliases: [tileClass], isLine };
      const group = getOrInsert(groups, key, () => ({ attributes, figures: [] }));
      group.figures.push(figure);
      group.attributes.isLine &&= isLine;
    }
    if (groups.size > 0) return [...groups.values()];
    return [{ attributes: { name: '', class: tileClass, properties: tileProperties }, figures: [] }];
  }

  private place(object: TiledObject, tileHeight: number): [Figure, Mapping] | null {
    const found = figureOf(object);
    if (!found) return null;
    const { projection } = this;
    const [figure, local] = found;
    const [left, top] = projection.point([object.x, object.y]);
    // An isometric tileset's own cell sits at the foot of the image.
    const drop = projection.isIsometric ? tileHeight - projection.cellHeight : 0;
    const turn = turning(object.angle);
    const toImage: Mapping = (point) => {
      const [x, y] = turn(projection.offset(local(point)));
      return [x + left, y + top + drop];
    };
    return [figure, toImage];
  }
}

/** Some of a tile's shapes, or else its whole image, at a size, flipped as `gid` says. `corner` is the bottom left. */
export function drawTile(
  tile: TileKind,
  { figures }: ShapeGroup,
  gid: number,
  [width, height]: Tuple,
  corner: Tuple,
  totals: Totals,
): { parts: FigurePart[]; defects: ShapeDefect[] } {
  const draw = tile.tileset.drawing(tile, gid, width, height);
  const found: ShapeDefect[] = [];
  const image: [Figure, Mapping] = [{ kind: 'rectangle', width: tile.width, height: tile.height }, (pixel) => pixel];
  const parts = (figures.length > 0 ? figures : [image]).flatMap(([figure, toImage]) => {
    const map: Mapping = (point) => {
      const [x, y] = draw(toImage(point));
      return [x + corner[0], y + corner[1]];
    };
    return partsOf(figure, map, found, totals);
  });
  const defects = found.map((defect) => ({ ...defect, outcome: `${defect.outcome} It is in ${tile.label}.` }));
  if (tile.defect) defects.push({ ...tile.defect, point: corner });
  return { parts, defects };
}
