// Joins pieces again wherever their common hull stays close to the solid, the closest first.
import { MinHeap } from '../../core/heap.js';
import type { ExcessSearch } from './excess.js';
import { GridHull } from './grid-hull.js';
import { between, type Solid } from './solid.js';
import type { Piece } from './split.js';

/** The excess of a pair is first estimated from so many chords between the two. */
const CHORDS = 12;
/** While there are too many pieces, the limit grows by at least this factor at a time. */
const RELAXATION = 1.1;

export function mergePieces(
  solid: Solid,
  search: ExcessSearch,
  given: Piece[],
  tolerance: number,
  mostPieces: number,
): Piece[] {
  const pieces: (Piece | null)[] = [];
  /** A lower bound on the excess of a pair, and the numbers of its two. */
  const queue = new MinHeap(2);
  const { entry } = queue;
  let [count, limit, reach] = [given.length, tolerance, 2 * tolerance];

  const estimate = (a: Piece, b: Piece): number => {
    let most = 0;
    for (let i = 0; i < CHORDS && most <= 2 * limit; i++) {
      const [p, q] = [a, b].map(({ hull }) => solid.pointAt(solid.pick(hull.vertices)));
      most = Math.max(most, solid.excessAt(between(p, q, 1 / 2), Math.max(most, limit / 64)));
    }
    return most;
  };
  const add = (piece: Piece): void => {
    const { aabb } = piece.hull;
    pieces.forEach((other, i) => {
      const isNear = (k: number): boolean =>
        other !== null && other.hull.aabb[k] <= aabb[3 + k] + reach && aabb[k] <= other.hull.aabb[3 + k] + reach;
      if (!other || ![0, 1, 2].every(isNear)) return;
      entry.set([estimate(other, piece), i, pieces.length]);
      queue.push();
    });
    pieces.push(piece);
  };

  given.forEach(add);
  while (count > 1) {
    const hasPair = queue.pop();
    const [bound, i, j] = entry;
    if (!hasPair || (bound > reach && count > mostPieces)) {
      if (count <= mostPieces) break;
      // Pieces that were too far apart to be a pair may now be the best one.
      reach = Math.max(4 * reach, solid.diagonal / 64);
      queue.clear();
      for (const piece of pieces.splice(0)) if (piece) add(piece);
      continue;
    }
    const [a, b] = [pieces[i], pieces[j]];
    if (!a || !b) continue;
    if (bound >= limit && count > mostPieces) limit = RELAXATION * bound;
    if (bound >= limit || (limit > tolerance && count <= mostPieces)) break;
    const [ofA, ofB] = [new Set(a.hull.vertices), new Set(b.hull.vertices)];
    const hull = new GridHull(solid.points, [...new Set([...ofA, ...ofB])]);
    const isKnown = (...corners: number[]): boolean =>
      [ofA, ofB].some((set) => corners.every((corner) => set.has(corner)));
    const witness = search.find(hull, limit, isKnown);
    if (witness) {
      entry.set([Math.max(witness.excess, limit), i, j]);
      queue.push();
      continue;
    }
    pieces[i] = pieces[j] = null;
    count--;
    add({ points: a.points.concat(b.points), hull });
  }
  return pieces.filter((piece) => piece !== null);
}
