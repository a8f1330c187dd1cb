// Cuts a solid into chunks whose hulls stay close to it, always the worst chunk next.
import { MinHeap } from '../../core/heap.js';
import { heightOf, type Plane } from '../mesh/facet.js';
import { choosePlane, findChords } from './chords.js';
import { type Chunk, pointsOf, splitChunk, wholeChunk } from './chunk.js';
import type { ExcessSearch } from './excess.js';
import { GridHull } from './grid-hull.js';
import type { Solid } from './solid.js';

/** A convex piece: all the points that it must hold, and their hull. */
export interface Piece {
  points: number[];
  hull: GridHull;
}

/** A cut through a point of a hull that stands out, where no chord that was tried strays as far. */
function planeAt(solid: Solid, chunk: Chunk, { vertices }: GridHull, [x, y, z]: number[], limit: number): Plane {
  /** How thick the thinner of its two sides is. */
  const bite = (plane: Plane): number => {
    const heights = vertices.map((vertex) => heightOf(plane, solid.points, 3 * vertex));
    return Math.min(
      heights.reduce((p, q) => Math.max(p, q)),
      -heights.reduce((p, q) => Math.min(p, q)),
    );
  };
  const chords = findChords(solid, chunk, limit / 2);
  if (chords.length > 0) {
    const [i, j, k] = choosePlane(solid, chords);
    if (bite([i, j, k, x, y, z]) > limit) return [i, j, k, x, y, z];
  }
  const planes = [0, 1, 2].map((k): Plane => [+(k === 0), +(k === 1), +(k === 2), x, y, z]);
  return planes.reduce((best, plane) => (bite(plane) > bite(best) ? plane : best));
}

export function splitSolid(solid: Solid, search: ExcessSearch, limit: number, mostPieces: number): Piece[] {
  const pieces: Piece[] = [];
  /** Chunks to cut, and in the queue minus the excess and the number of each. */
  const waiting: ({ chunk: Chunk; plane: Plane } | null)[] = [];
  const queue = new MinHeap(1);
  const { entry } = queue;
  let count = 0;

  const pieceOf = (chunk: Chunk): Piece | null => {
    const points = pointsOf(solid, chunk);
    return points.length > 0 ? { points, hull: new GridHull(solid.points, points) } : null;
  };
  const enqueue = (chunk: Chunk, plane: Plane, excess: number): void => {
    entry.set([-excess, waiting.push({ chunk, plane }) - 1]);
    queue.push();
  };
  const judge = (chunk: Chunk): void => {
    const chords = findChords(solid, chunk, limit);
    count++;
    if (chords.length > 0) {
      const worst = chords.reduce((best, chord) => (chord.excess > best.excess ? chord : best));
      search.witnesses.push(worst);
      return enqueue(chunk, choosePlane(solid, chords), worst.excess);
    }
    const piece = pieceOf(chunk);
    const witness = piece && search.find(piece.hull, limit);
    if (!piece) count--;
    else if (!witness) pieces.push(piece);
    else enqueue(chunk, planeAt(solid, chunk, piece.hull, witness.point, limit), witness.excess);
  };

  judge(wholeChunk(solid));
  // A cut may leave one side empty, so cuts are counted too.
  for (let cuts = 0; queue.pop(); cuts++) {
    const { chunk, plane } = waiting[entry[1]] as { chunk: Chunk; plane: Plane };
    waiting[entry[1]] = null;
    const piece = count >= mostPieces || cuts >= 2 * mostPieces ? pieceOf(chunk) : null;
    if (piece) pieces.push(piece);
    else {
      count--;
      for (const half of splitChunk(solid, chunk, plane)) judge(half);
    }
  }
  return pieces;
}
