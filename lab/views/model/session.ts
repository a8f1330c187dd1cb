// An open model, in the worker. Everything that can take long happens here, so the page never waits.
import { Collider, type Bounds, type Quaternion, raycast, type Relation, type Shape, type Vector } from 'oneshadow/3d';
import { readScene } from 'oneshadow/formats';
import { modelRounding, examine, extentOf, Neighbors } from '../../../src/inspect/clashes.js';
import { treeDepth, treeLevel } from '../../../src/inspect/mesh.js';
import { surfaceOf } from '../../../src/inspect/surface.js';
import type { ServedScene } from '../../shell/served.js';
import { readFromFiles, readFromServer } from '../../shell/sources.js';
import { sampleModel } from './sample.js';

/** Files of the user's, the one that the command named, or the sample. */
export type Origin = { files: File[] } | { served: ServedScene } | null;

export interface PartView {
  id: string;
  /** Its number in `surfaces`. */
  surface: number;
  position: Vector;
  rotation: Quaternion;
  scale: Vector;
  bounds: Bounds;
  isSolid: boolean;
}

export interface ModelView {
  name: string;
  parts: PartView[];
  /** Nine numbers a triangle, for each shape. */
  surfaces: Float32Array[];
  bounds: Bounds;
  tolerance: number;
  defects: string[];
}

export interface Row {
  /** The numbers of the two parts. */
  parts: [number, number];
  relation: Relation;
  depth: number;
  point: Vector;
  note?: string;
  faceting?: number;
  /** For a clash of two meshes, the triangles of each that meet the other. */
  triangles: [Uint32Array, Uint32Array];
}

export interface TreeView {
  depth: number;
  count: number;
  boxes: ReturnType<typeof treeLevel>;
}

const MODEL_FILE = /\.(gl[bt]f?|vrm|obj|stl|ply|json)$/i;
/** More boxes than this are a blur. */
const MOST_BOXES = 8192;
/** A check gives way to other requests after this many milliseconds. */
const SLICE = 40;

async function readParts(origin: Origin): Promise<{ name: string; parts: Collider[]; defects: string[] }> {
  const files = origin && 'files' in origin ? origin.files : [new File([sampleModel()], 'pulley.obj')];
  const models = files.map(({ name }) => name).filter((name) => MODEL_FILE.test(name));
  const [names, read] =
    origin && 'served' in origin ? [[origin.served.path], readFromServer] : [models, readFromFiles(files)];
  if (names.length === 0) throw new Error('None of these files is a model. Pick glTF, GLB, OBJ, STL or PLY files.');
  const selectors = origin && 'served' in origin ? origin.served.selectors : {};
  const scenes = await Promise.all(names.map((name) => readScene(name, { ...selectors, read })));
  const flat = scenes.findIndex(({ dimension }) => dimension !== 3);
  if (flat >= 0) throw new Error(`${names[flat]} is a 2D scene. Open it in the level view.`);
  return {
    name: names.map((name) => name.split(/[\\/]/).at(-1)).join(', '),
    parts: scenes.flatMap(({ colliders }) => colliders as Collider[]),
    defects: scenes.flatMap(({ defects }) => defects.map(({ id, message }) => `${id}: ${message}`)),
  };
}

export class Session {
  private parts: Collider[] = [];
  private tolerance = 0;
  private neighbors = new Neighbors([], 0);
  private pairs: [number, number][] = [];
  private checked = 0;

  async open(origin: Origin): Promise<ModelView> {
    const { name, parts, defects } = await readParts(origin);
    this.parts = parts;
    this.tolerance = modelRounding(parts);
    this.neighbors = new Neighbors(parts, this.tolerance);
    this.pairs = this.neighbors.pairs();
    const shapes = new Map<Shape, number>();
    const views = parts.map(({ id, shape, position, rotation, scale, bounds }) => {
      if (!shapes.has(shape)) shapes.set(shape, shapes.size);
      const isSolid = shape.definition.type !== 'mesh' || shape.definition.solid;
      return { id: String(id), surface: shapes.get(shape) as number, position, rotation, scale, bounds, isSolid };
    });
    const surfaces = [...shapes.keys()].map((shape) => new Float32Array(surfaceOf(new Collider(shape))));
    return { name, parts: views, surfaces, bounds: extentOf(parts), tolerance: this.tolerance, defects };
  }

  /** Checks some more pairs. `done` is the fraction checked so far. */
  checkSome(): { rows: Row[]; done: number } {
    const [rows, until] = [[], performance.now() + SLICE] as [Row[], number];
    while (this.checked < this.pairs.length && performance.now() < until)
      rows.push(...this.rowOf(this.pairs[this.checked++]));
    return { rows, done: this.checked < this.pairs.length ? this.checked / this.pairs.length : 1 };
  }

  /** Moves a part, and returns all the rows that it is in now. */
  move(part: number, position: Vector): Row[] {
    this.parts[part].position = position;
    this.pairs = this.pairs.filter((pair, i) => i < this.checked || !pair.includes(part));
    return this.neighbors.of(part).flatMap((other) => this.rowOf([Math.min(part, other), Math.max(part, other)]));
  }

  /** The nearest part along a ray, taking those in `preferred` before any other. */
  pick(origin: Vector, direction: Vector, preferred: number[]): { part: number; point: Vector } | null {
    const hits = this.parts.flatMap((collider, part) => {
      const hit = raycast(collider, origin, direction);
      return hit ? [{ ...hit, part }] : [];
    });
    hits.sort((m, n) => m.distance - n.distance);
    return hits.find(({ part }) => preferred.includes(part)) ?? hits[0] ?? null;
  }

  tree(part: number, level: number): TreeView | null {
    const collider = this.parts[part];
    if (collider.shape.type !== 'mesh') return null;
    const boxes = treeLevel(collider, level);
    const stride = Math.ceil(boxes.length / MOST_BOXES);
    return { depth: treeDepth(collider), count: boxes.length, boxes: boxes.filter((_, i) => i % stride === 0) };
  }

  private rowOf(parts: [number, number]): Row[] {
    const [a, b] = parts.map((part) => this.parts[part]);
    const clash = examine(a, b, { tolerance: this.tolerance, rounding: this.tolerance, clearance: 0 });
    if (!clash) return [];
    const { relation, depth, point, note, faceting, sides } = clash;
    const side = (which: number): Uint32Array => Uint32Array.from(sides?.[which] ?? []);
    return [{ parts, relation, depth, point, note, faceting, triangles: [side(0), side(1)] }];
  }
}
