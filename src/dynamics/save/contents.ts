// What a save holds besides a snapshot, and what a dimension supplies to make objects of it again.
import { OneshadowError } from '../../core/errors.js';
import { MAX_LEVEL_CELLS } from '../../core/limits.js';
import type { AnyCollider } from '../binding.js';

/** A shape's definition. A part names an earlier shape by its place, and `heights` or `mesh` a section by its own. */
export interface ShapeEntry {
  type: string;
  points?: unknown[];
  holes?: unknown[][];
  parts?: { shape: number }[];
  heights?: number;
  /** Whether the heights are in single precision. */
  isSingle?: boolean;
  mesh?: number;
}

export interface GridEntry {
  columns: number;
  rows: number;
  cellSize: number;
  /** The section that has pairs of words, row after row: a count of cells, and 0, 1, or 2 plus the place of a shape. */
  runs: number;
}

export interface ColliderEntry {
  /** The place of its body. The first collider that names a body is that body's own. */
  body: number;
  shape?: number;
  grid?: GridEntry;
  scale?: number[];
  id?: string | number;
  data?: unknown;
  /** The options of its character that a snapshot lacks. `ignore` has the places of colliders. */
  character?: { mask?: number; ignore?: number[] };
}

export interface Contents {
  shapes: ShapeEntry[];
  /** In the order in which they came into the simulation. */
  colliders: ColliderEntry[];
}

export interface AnyGrid extends AnyCollider {
  readonly columns: number;
  readonly rows: number;
  readonly cellSize: number;
  get(column: number, row: number): unknown;
  set(column: number, row: number, tile: unknown): unknown;
}

export interface Catalogue {
  /** From a definition whose parts have their shapes. */
  createShape(definition: never): unknown;
  createCollider(shape: never, options: object): unknown;
  createGrid?(options: never): unknown;
  createBody(collider: never, options: object): unknown;
  createCharacter(collider: never, options: object): unknown;
  /** By each kind's code. Any options will do, since the snapshot has the real ones. */
  joints: Record<number, (a: never, b: never, options: { collide: boolean }) => unknown>;
  saveMesh?(shape: never): ArrayBuffer;
  loadMesh?(bytes: Uint8Array): unknown;
}

/** A save may unfold into this many corners, and this many more for each of its bytes. */
const MOST_CORNERS = 1_000_000;
const CORNERS_PER_BYTE = 16;
/** A piece weighs at least this many, since each is an object of its own. */
const LEAST_CORNERS = 8;
const BYTES_PER_TRIANGLE = 64;

/** Refuses contents that would take far more to build than their size suggests, as compounds of compounds can. */
export function checkCost(
  call: string,
  { shapes, colliders }: Contents,
  sections: Uint8Array[],
  isDynamic: (body: number) => boolean,
): void {
  const costs: { corners: number; triangles: number }[] = [];
  let [corners, cells] = [0, 0];
  for (const { points = [], holes = [], parts, mesh } of shapes) {
    const own = {
      corners: holes.reduce((sum, hole) => sum + hole.length, Math.max(points.length, LEAST_CORNERS)),
      triangles: mesh === undefined ? 0 : sections[mesh].length / BYTES_PER_TRIANGLE,
    };
    for (const { shape } of parts ?? []) {
      own.corners += costs[shape].corners;
      own.triangles += costs[shape].triangles;
    }
    costs.push(own);
    corners += own.corners;
  }
  for (const { body, shape, grid, scale } of colliders) {
    if (grid) cells += Math.abs(grid.columns * grid.rows);
    if (shape === undefined) continue;
    if (scale || isDynamic(body)) corners += costs[shape].corners;
    if (scale?.some((factor) => Math.abs(factor) !== Math.abs(scale[0]))) corners += costs[shape].triangles;
  }
  const most = sections.reduce((sum, { length }) => sum + CORNERS_PER_BYTE * length, MOST_CORNERS);
  if (corners <= most && cells <= MAX_LEVEL_CELLS) return;
  const problem =
    corners <= most
      ? `the tile grids have ${cells} cells, past the limit of ${MAX_LEVEL_CELLS}`
      : `the shapes unfold into ${corners} corners, past the limit of ${most} for a save of this size`;
  throw new OneshadowError('limit-exceeded', `${call}: ${problem}. Use several simulations, or simpler shapes.`);
}
