import type { Collider, Vector } from '../2d/index.js';
import type { Collider as Collider3D, MeshOptions, Vector as Vector3D } from '../3d/index.js';
import type { Unit } from './units.js';

export interface Material {
  friction?: number;
  restitution?: number;
  density?: number;
}

/** What the file says about a collider or marker. Text that the file does not give is empty. */
export interface SceneData {
  name: string;
  /** The layer's path through its groups, joined by `/`. */
  layer: string;
  class: string;
  properties: Record<string, unknown>;
  /** In a file of several levels, the one that it is in. */
  level?: string;
  /** Levels on different floors are stacked, so that overlap between them is no fault. */
  floor?: string;
  /** What the file says of its surface and weight, as options for a `Body`. */
  material?: Material;
  /** How far the rounding of the file's numbers may have moved a vertex, in world space. Absent if they are exact. */
  precision?: number;
  /** How far the facets of a curved part may be from its true surface, where the reader chose them. */
  faceting?: number;
}

/** A place with no shape, such as a spawn point. */
export interface Marker<V = Vector> {
  id: string;
  position: V;
  data: SceneData;
}

/** Something that is probably a mistake in the file, but did not stop it from being read. */
export interface Defect<V = Vector> {
  /** A code keeps its meaning for good; later releases may add more. */
  code: string;
  /** The collider, object or layer that it is in. */
  id: string;
  message: string;
  /** Where to look, in world space. */
  point?: V;
}

/** A layer of a level, as the `layers` selector names it. */
export interface SceneLayer {
  name: string;
  /** Its path through groups, joined by `/`. */
  path: string;
  kind: 'tiles' | 'objects';
  /** Whether any collider came from it. */
  solid: boolean;
}

export interface SceneOf<Dimension, C, V> {
  dimension: Dimension;
  /** The unit of its lengths, or null if the file states none. */
  unit: Unit | null;
  colliders: C[];
  markers: Marker<V>[];
  defects: Defect<V>[];
  /** Every layer of a level, solid or not. */
  layers: SceneLayer[];
  /** The selectors or conventions that made something solid, in words. */
  matched: string[];
}

export type Scene2D = SceneOf<2, Collider<SceneData>, Vector>;
export type Scene3D = SceneOf<3, Collider3D<SceneData>, Vector3D>;
/** Test `dimension` to tell which. */
export type Scene = Scene2D | Scene3D;

/** Gives a file's content. Paths that a file mentions come resolved against that file, with `/` between folders. */
export type ReadFile = (path: string) => FileContent | Promise<FileContent>;
/** Gives the names of the files in a folder. The folder that paths start from is `.`. */
export type ListFolder = (folder: string) => readonly string[] | Promise<readonly string[]>;
export type FileContent = Uint8Array | ArrayBuffer | string;

/** What is solid. Names match in any letter case. Something must match one entry of every list that is given. */
export interface Selectors {
  /** Layers or groups, by name or by path. */
  layers?: readonly string[];
  /** Classes of objects, tiles or layers; in LDtk, the names of IntGrid values and entities. */
  classes?: readonly string[];
  /** `name` for a property that is set and not false, or `name=value`. */
  properties?: readonly string[];
}

export interface ReadOptions extends Selectors {
  /** Refuses a file of the other dimension, and so settles the type of the result. */
  dimension?: 2 | 3;
  /** Converts a model to this unit. A file that states none is left as it is. */
  unit?: Unit;
  /** Whether the meshes of a model have an inside, as for `mesh`. Default `'auto'`. */
  solid?: MeshOptions['solid'];
  /** Reads every mesh of a model as it is, even if names or authored colliders mark only some as solid. */
  allParts?: boolean;
  /** Reads files in place of the disk or `fetch`. */
  read?: ReadFile;
  /** Lists folders in place of the disk, to find a Tiled or LDtk project, or the maps of a world's pattern. */
  list?: ListFolder;
}
