import { StaticTree } from '../../broad/static-tree.js';
import { type Affine, mapPoints } from './affine.js';
import { Convex, type Kernel } from './convex.js';
import { Geometry } from './geometry.js';
import { concatenate } from './outline/decompose.js';

/** Convex pieces in flat arrays. A level has hundreds of thousands, and most are never looked at closely. */
export interface PieceList {
  /** The outlines of all pieces, one after another, as x, y. A curved piece has the corners of its bounding box. */
  points: Float64Array;
  /** `points` before any scale or part's pose rounded them. */
  template: Float64Array;
  /** Where each piece starts in `points`, and where the last one ends. */
  starts: Int32Array;
  radii: Float64Array;
  parts: Int32Array;
  /** The curved pieces, by their numbers. */
  supports: Map<number, Convex>;
  /** The kernel that any rounded piece brought. */
  refine: Kernel | null;
}

/** The union of convex pieces, which may overlap or abut. Where they abut is interior. */
export class Pieces extends Geometry {
  readonly list: PieceList;
  /** The tight local box: minimum x and y, maximum x and y. */
  readonly box: Float64Array;
  private readonly made: (Convex | undefined)[];
  private packed: StaticTree | null = null;

  constructor(list: PieceList) {
    super();
    this.list = list;
    this.pieceCount = list.radii.length;
    this.made = new Array<Convex | undefined>(this.pieceCount);
    this.isRound = list.radii.some((radius) => radius > 0);
    this.hasThinPiece = list.radii.some((radius, i) => radius === 0 && list.starts[i + 1] - list.starts[i] <= 4);
    this.box = boxesOf(list, 0);
    const [minX, minY, maxX, maxY] = this.box;
    this.centerX = (minX + maxX) / 2;
    this.centerY = (minY + maxY) / 2;
    this.halfWidth = (maxX - minX) / 2;
    this.halfHeight = (maxY - minY) / 2;
    this.outerRadius = Math.sqrt(this.halfWidth * this.halfWidth + this.halfHeight * this.halfHeight);
    this.reach = Math.max(-minX, maxX) + Math.max(-minY, maxY);
  }

  piece(index: number): Convex {
    return (this.made[index] ??= this.list.supports.get(index) ?? makePiece(this.list, index));
  }

  partOf(index: number): number {
    return this.list.parts[index];
  }

  tree(): StaticTree {
    return (this.packed ??= new StaticTree(boxesOf(this.list, 4)));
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
    const pieces = new Pieces(list);
    pieces.hasThinPiece ||= map.xx * map.yy === map.xy * map.yx;
    return pieces;
  }
}

function makePiece({ points, template, starts, radii, refine }: PieceList, index: number): Convex {
  const [from, to] = [starts[index], starts[index + 1]];
  return new Convex(
    points.subarray(from, to),
    radii[index],
    radii[index] > 0 ? refine : null,
    template.subarray(from, to),
  );
}

/** With a stride of 4, the box of each piece; with 0, one around them all. */
function boxesOf({ points, starts, radii }: PieceList, stride: number): Float64Array {
  const boxes = new Float64Array(stride * radii.length || 4).map((_, i) => (i & 2 ? -Infinity : Infinity));
  for (let piece = 0; piece < radii.length; piece++) {
    for (let i = starts[piece]; i < starts[piece + 1]; i++) {
      const axis = stride * piece + (i & 1);
      boxes[axis] = Math.min(boxes[axis], points[i] - radii[piece]);
      boxes[axis + 2] = Math.max(boxes[axis + 2], points[i] + radii[piece]);
    }
  }
  return boxes;
}

/** The outlines of all of a geometry's pieces, as x, y. */
export function pointsOf(geometry: Geometry): Float64Array {
  return geometry instanceof Pieces ? geometry.list.points : geometry.piece(0).outline;
}

/** Pieces with these outlines and no radius. */
export function piecesOf(outlines: Float64Array[]): Pieces {
  const list = emptyList(outlines.length, concatenate(outlines));
  outlines.forEach((outline, i) => (list.starts[i + 1] = list.starts[i] + outline.length));
  return new Pieces(list);
}

export function emptyList(count: number, points: Float64Array, template = points): PieceList {
  return {
    points,
    template,
    starts: new Int32Array(count + 1),
    radii: new Float64Array(count),
    parts: new Int32Array(count),
    supports: new Map(),
    refine: null,
  };
}
