// An open model, in the worker. Everything that can take long happens here, so the page never waits.
import {
  type Bounds,
  type Collider,
  type Quaternion,
  raycast,
  type Shape,
  trianglePairs,
  type Vector,
} from 'oneshadow/3d';
import { type Clash, type ClashDefect, findClashes } from 'oneshadow/check';
import type { SceneData } from 'oneshadow/formats';
import { treeDepth, treeLevel } from '../../../src/inspect/mesh.js';
import type { FileSet } from '../../files/file-set.js';
import { readFileSet, type Reading } from '../../files/intake.js';
import { centeredSurface, type Surface } from '../../three/surface.js';

export interface PartView {
  id: string;
  name: string;
  /** Its class in a building model, or else empty. */
  class: string;
  /** Its number in `surfaces`. */
  surface: number;
  position: Vector;
  rotation: Quaternion;
  scale: Vector;
  bounds: Bounds;
}

export interface ModelView {
  parts: PartView[];
  /** One for each shape. */
  surfaces: Surface[];
  unit: string | null;
}

export interface Row extends Pick<Clash, 'relation' | 'depth' | 'tolerance' | 'note' | 'faceting'> {
  /** The numbers of the two parts. */
  parts: [number, number];
  point: Vector;
  /** For a clash of two meshes, the triangles of each that meet the other. */
  triangles: Uint32Array[];
}

export interface TreeView {
  /** How many levels it has. */
  depth: number;
  count: number;
  boxes: ReturnType<typeof treeLevel>;
}

/** More boxes than this are a blur. */
const MOST_BOXES = 8192;

export class Session {
  private parts: Collider<SceneData>[] = [];
  private defects: ClashDefect[] = [];
  private numbers = new Map<unknown, number>();

  /** `onProgress` hears what fraction of a whole check is done. */
  constructor(private readonly onProgress: (done: number) => void) {}

  async open(set: FileSet): Promise<Reading<ModelView>> {
    const { scene, ...reading } = await readFileSet(set, 3);
    if (!scene) return { ...reading, scene };
    this.parts = scene.colliders as Collider<SceneData>[];
    this.defects = scene.defects;
    this.numbers = new Map(this.parts.map(({ id }, i) => [String(id), i]));
    const shapes = new Map<Shape, number>();
    const parts = this.parts.map(({ id, data, shape, position, rotation, scale, bounds }) => {
      const surface = shapes.get(shape) ?? shapes.size;
      shapes.set(shape, surface);
      return { id: String(id), name: data.name, class: data.class, surface, position, rotation, scale, bounds };
    });
    const surfaces = [...shapes.keys()].map(centeredSurface);
    return { ...reading, scene: { parts, surfaces, unit: scene.unit } };
  }

  async check(): Promise<{ rows: Row[]; defects: ClashDefect[] }> {
    const onProgress = (done: number, total: number): void => this.onProgress(done / (total || 1));
    const { pairs, defects } = await findClashes(
      { dimension: 3, colliders: this.parts, defects: this.defects },
      { onProgress },
    );
    return { rows: pairs.map((clash) => this.rowOf(clash)), defects };
  }

  /** Moves a part, and returns all the rows that it is in now. */
  async move(part: number, position: Vector): Promise<Row[]> {
    this.parts[part].position = position;
    const { pairs } = await findClashes(this.parts, { only: this.parts[part] });
    return pairs.map((clash) => this.rowOf(clash));
  }

  /** The nearest part along a ray, of all or of those `among`. */
  pick(origin: Vector, direction: Vector, among = [...this.parts.keys()]): { part: number; point: Vector } | null {
    const hits = among.flatMap((part) => {
      const hit = raycast(this.parts[part], origin, direction);
      return hit ? [{ ...hit, part }] : [];
    });
    return hits.sort((m, n) => m.distance - n.distance)[0] ?? null;
  }

  tree(part: number, level: number): TreeView | null {
    const collider = this.parts[part];
    if (collider.shape.type !== 'mesh') return null;
    const boxes = treeLevel(collider, level);
    const stride = Math.ceil(boxes.length / MOST_BOXES);
    return { depth: treeDepth(collider), count: boxes.length, boxes: boxes.filter((_, i) => i % stride === 0) };
  }

  private rowOf({ a, b, relation, depth, tolerance, point, note, faceting, triangles: count }: Clash): Row {
    const parts = [a, b].map((id) => this.numbers.get(id)) as Row['parts'];
    const crossings = count ? trianglePairs(this.parts[parts[0]], this.parts[parts[1]]) : [];
    const triangles = [0, 1].map((side) => Uint32Array.from(new Set(crossings.filter((_, i) => i % 2 === side))));
    return { parts, relation, depth, tolerance, point: point as Vector, note, faceting, triangles };
  }
}
