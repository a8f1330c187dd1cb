// A level's files, and the colliders that a choice of layers makes of them.
import type { Collider } from 'oneshadow';
import { type Assembly, readAssembly } from 'oneshadow/check';
import {
  type Defect,
  type Marker,
  OneshadowError,
  readLayers,
  type SceneData,
  type SceneLayer,
} from 'oneshadow/formats';
import { accessTo, type FileSet } from '../../files/file-set.js';
import { readFileSet, type Reading } from '../../files/intake.js';

export type Solid = Collider<SceneData>;

export interface Content {
  colliders: Solid[];
  markers: Marker[];
  defects: Defect[];
}

const contentOf = (assembly: Assembly | null): Content =>
  (assembly as Content | null) ?? { colliders: [], markers: [], defects: [] };

function keepLayers({ colliders, markers, defects }: Content, isKept: (layer: string) => boolean): Content {
  const layerOf = new Map(colliders.map(({ id, data }) => [id, data.layer]));
  return {
    colliders: colliders.filter(({ data }) => isKept(data.layer)),
    markers,
    defects: defects.filter(({ id }) => isKept(layerOf.get(id) ?? id)),
  };
}

/**
 * The files as the command reads them are the base. A tick adds or removes one layer and leaves the others alone,
 * which a single reading with `layers` would not: that takes every tile of each, ladders and grass included.
 */
export class LevelSource {
  /** The selectors or conventions that made the base solid, in words. */
  readonly matched: string[];
  /** Each is `solid` if the base has colliders from it. */
  readonly layers: SceneLayer[];
  private readonly base: Content;
  private readonly wholeLayers = new Map<string, Content>();

  private constructor(
    private readonly set: FileSet,
    assembly: Assembly | null,
    private readonly layersByFile: SceneLayer[][],
  ) {
    this.base = contentOf(assembly);
    this.matched = [...new Set(assembly?.files.flatMap(({ scene }) => scene.matched))];
    const solid = new Set(this.base.colliders.map(({ data }) => data.layer));
    const byPath = new Map(layersByFile.flat().map((layer) => [layer.path, layer]));
    this.layers = [...byPath.values()].map((layer) => ({ ...layer, solid: solid.has(layer.path) }));
  }

  static async read(set: FileSet): Promise<Reading<LevelSource>> {
    const reading = await readFileSet(set, 2);
    const { scene, paths } = reading;
    const layersOf = (path: string): SceneLayer[] | Promise<SceneLayer[]> =>
      scene?.files.find((file) => file.path === path)?.scene.layers ?? readLayers(path, accessTo(set));
    const layers = await Promise.all(paths.map(layersOf));
    return { ...reading, scene: paths.length > 0 ? new LevelSource({ ...set, paths }, scene, layers) : null };
  }

  /** `flipped` are the layers whose ticks differ from the base. */
  async content(flipped: string[]): Promise<Content> {
    const added = this.layers.filter(({ path, solid }) => !solid && flipped.includes(path));
    const parts = [
      keepLayers(this.base, (layer) => !flipped.includes(layer)),
      ...(await Promise.all(added.map(({ path }) => this.wholeLayer(path)))),
    ];
    const colliders = parts.flatMap((part) => part.colliders);
    // An entity of a ticked layer is a collider, and no longer a marker.
    const ids = new Set(colliders.map(({ id }) => id));
    const { markers } = parts.find((part) => part.markers.length > 0) ?? this.base;
    return {
      colliders,
      markers: markers.filter(({ id }) => !ids.has(id)),
      defects: parts.flatMap((part) => part.defects),
    };
  }

  private async wholeLayer(layer: string): Promise<Content> {
    const known = this.wholeLayers.get(layer);
    if (known) return known;
    const read = (paths: string[]): Promise<Assembly | null> =>
      readAssembly(paths, { layers: [layer], ...accessTo(this.set) }).catch((error) => {
        if (error instanceof OneshadowError && error.code === 'nothing-solid') return null;
        throw error;
      });
    const paths = this.set.paths.filter((_, i) => this.layersByFile[i].some(({ path }) => path === layer));
    const filled = (await Promise.all(paths.map((path) => read([path])))).flatMap((assembly) => assembly ?? []);
    // Maps that share the layer are read together, which keeps their ids apart.
    const assembly = filled.length > 1 ? await read(filled.map(({ files }) => files[0].path)) : filled[0];
    const content = keepLayers(contentOf(assembly ?? null), (other) => other === layer);
    this.wholeLayers.set(layer, content);
    return content;
  }
}
