import { StaticTree } from '../../broad/static-tree.js';
import { type Affine, mapPoints } from './affine.js';
import { Composite, MAX_MADE_PIECES } from './composite.js';
import { Convex } from './convex.js';
import type { BvhNode } from './extent.js';
import type { Geometry } from './geometry.js';
import { concatenate } from './outline/decompose.js';

/** Convex pieces in flat arrays. A level has hundreds of thousands, and most are never looked at closely. */
export interface PieceList {
  /** The outlines of all pieces, one after another, as x, y. A curved piece has the corners of its AABB. */
  points: Float64Array;
  /** `points` before any scale or part's pose rounded them. */
  template: Float64Array;
  /** Where each piece starts in `points`, and where the last one ends. */
  starts: Int32Array;
  radii: Float64Array;
  parts: Int32Array;
  /** The curved pieces, by their numbers. */
  supports: Map<number, Convex>;
}

export interface RunFinder {
  at(piece: number, level: number): Convex | null;
  /** Another, for the same pieces in other places. */
  of(list: PieceList): RunFinder;
}

/** A composite that stores its pieces, under a tree that is built on first use. */
export class Pieces extends Composite {
  readonly list: PieceList;
  /** Whether the pieces are polygons that do not overlap, and share whole edges where they abut. */
  isTiling = false;
  override runs: RunFinder | undefined = undefined;
  private readonly made: (Convex | undefined)[];
  private madeCount = 0;
  private built: StaticTree | null = null;

  constructor(list: PieceList, hasThinPiece: boolean) {
    super();
    this.hasThinPiece = hasThinPiece;
    this.list = list;
    this.pieceCount = list.radii.length;
    this.made = new Array<Convex | undefined>(this.pieceCount);
    this.isRound = list.radii.some((radius) => radius > 0);
    if (this.pieceCount > 0) this.aabb.set(aabbsOf(list, 0));
    this.fitAabb();
  }

  piece(index: number): Convex {
    return this.made[index] ?? this.make(index);
  }

  partOf(index: number): number {
    return this.list.parts[index];
  }

  readNode(node: number, out: BvhNode): void {
    const { aabbs, links } = this.tree();
    out.halfWidth = 0.5 * (aabbs[4 * node + 2] - aabbs[4 * node]);
    out.halfHeight = 0.5 * (aabbs[4 * node + 3] - aabbs[4 * node + 1]);
    out.x = aabbs[4 * node] + out.halfWidth;
    out.y = aabbs[4 * node + 1] + out.halfHeight;
    out.piece = links[node] < 0 ? ~links[node] : -1;
    out.left = node + 1;
    out.right = links[node];
  }

  mapped(map: Affine): Pieces {
    const { points, starts, radii, supports } = this.list;
    const list = {
      ...this.list,
      points: mapPoints(points, map),
      radii: radii.map((radius) => radius * map.stretch),
      supports: new Map<number, Convex>(),
    };
    for (const [i, curved] of supports) {
      const piece = curved.mapped(map);
      list.supports.set(i, piece);
      list.points.set(piece.outline, starts[i]);
    }
    const pieces = new Pieces(list, this.hasThinPiece || map.xx * map.yy === map.xy * map.yx);
    pieces.isTiling = this.isTiling;
    pieces.runs = this.runs?.of(list);
    return pieces;
  }

  tree(): StaticTree {
    return (this.built ??= new StaticTree(aabbsOf(this.list, 4)));
  }

  private make(index: number): Convex {
    if (++this.madeCount % MAX_MADE_PIECES === 0) this.made.fill(undefined);
    return (this.made[index] = this.list.supports.get(index) ?? makePiece(this.list, index));
  }
}

function makePiece({ points, template, starts, radii }: PieceList, index: number): Convex {
  const [from, to] = [starts[index], starts[index + 1]];
  return new Convex(points.subarray(from, to), radii[index], template.subarray(from, to));
}

/** With a stride of 4, the AABB of each piece; with 0, one around them all. */
export function aabbsOf({ points, starts, radii }: PieceList, stride: number): Float64Array {
  const aabbs = new Float64Array(stride * radii.length || 4);
  for (let i = 0; i < aabbs.length; i++) aabbs[i] = i & 2 ? -Infinity : Infinity;
  for (let piece = 0; piece < radii.length; piece++) {
    for (let i = starts[piece]; i < starts[piece + 1]; i++) {
      const axis = stride * piece + (i & 1);
      aabbs[axis] = Math.min(aabbs[axis], points[i] - radii[piece]);
      aabbs[axis + 2] = Math.max(aabbs[axis + 2], points[i] + radii[piece]);
    }
  }
  return aabbs;
}

/** The outlines of all of a geometry's pieces, as x, y. */
export function pointsOf(geometry: Geometry): Float64Array {
  const fused = geometry.fused();
  return fused instanceof Pieces ? fused.list.points : fused.piece(0).outline;
}

/** Pieces with these outlines and no radius. */
export function piecesOf(outlines: Float64Array[]): Pieces {
  const list = emptyList(outlines.length, concatenate(outlines));
  outlines.forEach((outline, i) => (list.starts[i + 1] = list.starts[i] + outline.length));
  return new Pieces(
    list,
    outlines.some(({ length }) => length <= 4),
  );
}

export function emptyList(count: number, points: Float64Array, template = points): PieceList {
  return {
    points,
    template,
    starts: new Int32Array(count + 1),
    radii: new Float64Array(count),
    parts: new Int32Array(count),
    supports: new Map(),
  };
}
