import { type Pieces, piecesOf } from './pieces.js';

const boundaries = /* @__PURE__ */ new WeakMap<Pieces, Pieces>();

/** The boundary of a tiling, as segments: the edges of its pieces that have no twin. It is kept for the next call. */
export function boundaryOf(tiling: Pieces): Pieces {
  const known = boundaries.get(tiling);
  if (known) return known;
  const { points, starts } = tiling.list;
  const edges = new Map<string, number[]>();
  for (let piece = 0; piece < tiling.pieceCount; piece++) {
    for (let to = starts[piece], from = starts[piece + 1] - 2; to < starts[piece + 1]; from = to, to += 2) {
      const edge = [points[from], points[from + 1], points[to], points[to + 1]];
      if (!edges.delete(`${edge.slice(2)},${edge.slice(0, 2)}`)) edges.set(`${edge}`, edge);
    }
  }
  const boundary = piecesOf(Array.from(edges.values(), (edge) => Float64Array.from(edge)));
  boundaries.set(tiling, boundary);
  return boundary;
}
