// The tilesets and templates that a map mentions, each read once.
import { parseDocument } from '../document.js';
import { Fields } from '../fields.js';
import { readObject, type TiledObject } from './object.js';
import type { Project } from './properties.js';
import { ID_BITS, type TileKind, Tileset } from './tileset.js';

interface Template {
  fields: Fields;
  object: TiledObject;
  tiles?: TileTable;
}

/** The tilesets that the global ids of one file refer to. */
export class TileTable {
  /** From the greatest first id down. An empty tileset shares its first id with the next, which owns it. */
  private readonly entries: { first: number; tileset: Tileset }[];

  constructor(entries: TileTable['entries']) {
    this.entries = entries.toSorted((p, q) => p.first - q.first).reverse();
  }

  /** Null if no tileset holds it. */
  find(gid: number): TileKind | null {
    const id = gid & ID_BITS;
    const entry = this.entries.find(({ first }) => first <= id);
    return entry ? entry.tileset.tile(id - entry.first) : null;
  }
}

/** An object, with the tile that it shows if it has one. */
export interface PlacedObject extends TiledObject {
  gid: number;
  tile: TileKind | null;
}

export function noTileset(gid: number): string {
  return `tile ${gid & ID_BITS} is in none of the tilesets. Add its tileset in Tiled, or remove the tile.`;
}

export class Resources {
  private readonly tilesets = new Map<string, Tileset>();
  private readonly templates = new Map<string, Template>();

  constructor(readonly project: Project) {}

  async tableOf(references: Fields[]): Promise<TileTable> {
    const entries = [];
    for (const reference of references) {
      entries.push({ first: reference.count('firstgid', 1), tileset: await this.tileset(reference) });
    }
    return new TileTable(entries);
  }

  /** An object of a layer. Its own `gid` is one of `tiles`; a template's is one of the template's own tileset. */
  async object(fields: Fields, tiles: TileTable): Promise<PlacedObject> {
    const template = await this.template(fields);
    const object = readObject(fields, this.project, template?.object);
    let owner = fields;
    if (template && !fields.integer('gid', 0)) {
      const root = template.fields;
      owner = root.child('object');
      tiles = template.tiles ??= await this.tableOf(root.has('tileset') ? [root.child('tileset')] : []);
    }
    const gid = owner.integer('gid', 0);
    if (gid !== gid >>> 0 && gid !== (gid | 0)) throw owner.wrong('gid', 'a whole number of 32 bits');
    const tile = gid & ID_BITS ? tiles.find(gid) : null;
    if (gid & ID_BITS && !tile) throw owner.error(noTileset(gid));
    return Object.assign(object, { gid, tile });
  }

  private async tileset(reference: Fields): Promise<Tileset> {
    // A collision shape's template brings no tileset, so tilesets and templates cannot go round in a circle.
    const readShape = async (shape: Fields): Promise<TiledObject> =>
      readObject(shape, this.project, (await this.template(shape))?.object);
    if (!reference.has('source')) return Tileset.read(reference, this.project, readShape);
    return remember(this.tilesets, reference, 'source', 'tileset', (fields) => {
      if (fields.has('source')) throw fields.error('this tileset only refers to a tileset. Save it again in Tiled.');
      return Tileset.read(fields, this.project, readShape);
    });
  }

  private async template(object: Fields): Promise<Template | undefined> {
    if (!object.text('template')) return undefined;
    return remember(this.templates, object, 'template', 'template', async (fields) => {
      const original = fields.child('object');
      if (!fields.has('object')) throw fields.wrong('object', 'there in a template');
      if (original.has('template')) throw original.error('a template cannot refer to a template. Detach it in Tiled.');
      return { fields, object: readObject(original, this.project) };
    });
  }
}

/** Reads the file that a field names, unless it has been read. */
async function remember<T>(
  cache: Map<string, T>,
  owner: Fields,
  key: string,
  kind: 'tileset' | 'template',
  read: (root: Fields) => Promise<T>,
): Promise<T> {
  const mentioned = owner.text(key);
  const path = owner.source.resolve(mentioned);
  if (!cache.has(path)) {
    const source = await owner.source.open(mentioned, owner.place ? `${owner.place}, ${key}` : key);
    const { kind: found, root } = await parseDocument(source);
    if (found !== kind) throw owner.error(`${source.path} is not a Tiled ${kind}. Check the path.`);
    cache.set(path, await read(new Fields(source, '', root)));
  }
  return cache.get(path) as T;
}
