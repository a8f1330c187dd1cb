import { PackedTree } from '../../broad/packed-tree.js';
import { type Affine, mapPoints } from './affine.js';
import { Convex, type Kernel } from './convex.js';
import { Geometry } from './geometry.js';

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

/** A geometry, where it goes (if not just where it is), and the caller's number for it. */
export interface Placed {
  geometry: Geometry;
  map: Affine;
  part?: number;
}

/** The union of convex pieces, which may overlap or abut. Where they abut is interior. */
export class Pieces extends Geometry {
  readonly list: PieceList;
  /** The tight local box: minimum x and y, maximum x and y. */
  readonly box: Float64Array;
  private readonly made: (Convex | undefined)[];
  private packed: PackedTree | null = null;

  constructor(list: PieceList) {
    super();
    this.list = list;
    this.pieceCount = list.radii.length;
    this.made = new Array<Convex | undefined>(this.pieceCount);
    this.isRound = list.radii.some((radius) => radius > 0);
    this.box = Float64Array.of(Infinity, Infinity, -Infinity, -Infinity);
    for (let i = 0; i < this.pieceCount; i++) {
      this.growBox(i, this.box, 0);
      this.hasThinPiece ||= list.radii[i] === 0 && list.starts[i + 1] - list.starts[i] <= 4;
    }
    const [minX, minY, maxX, maxY] = this.box;
    this.centerX = (minX + maxX) / 2;
    this.centerY = (minY + maxY) / 2;
    this.halfWidth = (maxX - minX) / 2;
    this.halfHeight = (maxY - minY) / 2;
    this.outerRadius = Math.sqrt(this.halfWidth * this.halfWidth + this.halfHeight * this.halfHeight);
    this.reach = Math.max(-minX, maxX) + Math.max(-minY, maxY);
  }

  /** Pieces with these outlines and no radius. */
  static of(outlines: Float64Array[]): Pieces {
    const list = emptyList(
      outlines.length,
      outlines.reduce((total, outline) => total + outline.length, 0),
    );
    outlines.forEach((outline, i) => {
      list.points.set(outline, list.starts[i]);
      list.starts[i + 1] = list.starts[i] + outline.length;
    });
    return new Pieces({ ...list, template: list.points });
  }

  /** All the pieces of several geometries, in one frame. */
  static join(members: Iterable<Placed>): Pieces {
    const lists = new Map<Geometry, PieceList>();
    let [pieces, length] = [0, 0];
    for (const { geometry } of members) {
      if (!lists.has(geometry)) lists.set(geometry, listOf(geometry));
      pieces += geometry.pieceCount;
      length += coordinateCount(geometry);
    }
    const list = emptyList(pieces, length);
    let next = 0;
    for (const { geometry, map, part } of members) {
      const from = lists.get(geometry) as PieceList;
      const at = list.starts[next];
      mapPoints(from.points, map, list.points, at);
      list.template.set(from.template, at);
      list.refine ??= from.refine;
      for (let i = 0; i < geometry.pieceCount; i++, next++) {
        list.starts[next + 1] = at + from.starts[i + 1];
        list.radii[next] = from.radii[i] * map.stretch;
        list.parts[next] = part ?? from.parts[i];
        const curved = from.supports.get(i)?.mapped(map);
        if (!curved) continue;
        list.supports.set(next, curved);
        list.points.set(curved.outline, list.starts[next]);
      }
    }
    return new Pieces(list);
  }

  piece(index: number): Convex {
    return (this.made[index] ??= this.make(index));
  }

  partOf(index: number): number {
    return this.list.parts[index];
  }

  tree(): PackedTree {
    if (this.packed) return this.packed;
    const boxes = new Float64Array(4 * this.pieceCount);
    for (let i = 0; i < this.pieceCount; i++) {
      boxes[4 * i] = boxes[4 * i + 1] = Infinity;
      boxes[4 * i + 2] = boxes[4 * i + 3] = -Infinity;
      this.growBox(i, boxes, 4 * i);
    }
    return (this.packed = new PackedTree(boxes, 2));
  }

  mapped(map: Affine): Pieces {
    const pieces = Pieces.join([{ geometry: this, map }]);
    pieces.hasThinPiece ||= map.xx * map.yy === map.xy * map.yx;
    return pieces;
  }

  private make(index: number): Convex {
    const { points, template, starts, radii, supports, refine } = this.list;
    const [from, to] = [starts[index], starts[index + 1]];
    const kernel = radii[index] > 0 ? refine : null;
    return (
      supports.get(index) ?? new Convex(points.subarray(from, to), radii[index], kernel, template.subarray(from, to))
    );
  }

  private growBox(index: number, boxes: Float64Array, at: number): void {
    const { points, starts, radii } = this.list;
    for (let i = starts[index]; i < starts[index + 1]; i++) {
      const axis = at + (i & 1);
      boxes[axis] = Math.min(boxes[axis], points[i] - radii[index]);
      boxes[axis + 2] = Math.max(boxes[axis + 2], points[i] + radii[index]);
    }
  }
}

/** The outlines of all of a geometry's pieces, as x, y. */
export function pointsOf(geometry: Geometry): Float64Array {
  return geometry instanceof Pieces ? geometry.list.points : geometry.piece(0).outline;
}

export function coordinateCount(geometry: Geometry): number {
  return pointsOf(geometry).length;
}

function emptyList(pieces: number, length: number): PieceList {
  return {
    points: new Float64Array(length),
    template: new Float64Array(length),
    starts: new Int32Array(pieces + 1),
    radii: new Float64Array(pieces),
    parts: new Int32Array(pieces),
    supports: new Map(),
    refine: null,
  };
}

function listOf(geometry: Geometry): PieceList {
  if (geometry instanceof Pieces) return geometry.list;
  const convex = geometry.piece(0);
  const { outline, template, radius, support, refine } = convex;
  return {
    points: outline,
    template,
    starts: Int32Array.of(0, outline.length),
    radii: Float64Array.of(radius),
    parts: Int32Array.of(0),
    supports: new Map(support ? [[0, convex]] : []),
    refine,
  };
}
