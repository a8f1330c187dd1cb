// The tilesets and templates that a map mentions, each read once.
import { getOrInsert } from '../../core/maps.js';
import { openDocument } from '../document.js';
import type { Fields } from '../fields.js';
import { invalid } from '../refusals.js';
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

  find(gid: number): TileKind {
    const id = gid & ID_BITS;
    const entry = this.entries.find(({ first }) => first <= id);
    if (entry) return entry.tileset.tile(id - entry.first);
    throw invalid(`tile ${id} is in none of the tilesets. Add its tileset in Tiled, or remove the tile.`);
  }
}

/** An object, with the tile that it shows if it has one. */
export interface PlacedObject extends TiledObject {
  gid: number;
  tile: TileKind | null;
}

export class Resources {
  private readonly tilesets = new Map<string, Promise<Tileset>>();
  private readonly templates = new Map<string, Promise<Template>>();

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
    const tile = gid & ID_BITS ? owner.at(() => tiles.find(gid)) : null;
    return Object.assign(object, { gid, tile });
  }

  private async tileset(reference: Fields): Promise<Tileset> {
    // A collision shape's template brings no tileset, so tilesets and templates cannot go round in a circle.
    const readShape = async (shape: Fields): Promise<TiledObject> =>
      readObject(shape, this.project, (await this.template(shape))?.object);
    if (!reference.has('source')) return Tileset.read(reference, this.project, readShape);
    return readOnce(this.tilesets, reference, 'tileset', (fields) => {
      if (fields.has('source')) throw fields.error('this tileset only refers to a tileset. Save it again in Tiled.');
      return Tileset.read(fields, this.project, readShape);
    });
  }

  private async template(object: Fields): Promise<Template | undefined> {
    if (!object.text('template')) return undefined;
    return readOnce(this.templates, object, 'template', async (fields) => {
      const original = fields.child('object');
      if (!fields.has('object')) throw fields.wrong('object', 'there in a template');
      if (original.has('template')) throw original.error('a template cannot refer to a template. Detach it in Tiled.');
      return { fields, object: readObject(original, this.project) };
    });
  }
}

/** Reads the file that a field names, unless it has been read. */
function readOnce<T>(
  cache: Map<string, Promise<T>>,
  owner: Fields,
  kind: 'tileset' | 'template',
  read: (root: Fields) => Promise<T>,
): Promise<T> {
  const key = kind === 'tileset' ? 'source' : 'template';
  const path = owner.text(key);
  const open = (): Promise<Fields> => openDocument(owner.inner(key, {}), path, kind, `a Tiled ${kind}`);
  return getOrInsert(cache, owner.source.resolve(path), () => open().then(read));
}
