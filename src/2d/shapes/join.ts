import { type Affine, mapPoints } from './affine.js';
import type { Geometry } from './geometry.js';
import { emptyList, type PieceList, Pieces, pointsOf } from './pieces.js';
import { Runs } from './runs.js';

/** A geometry, where it goes and the user's number for it. */
export interface Placed {
  geometry: Geometry;
  map: Affine;
  part?: number;
}

/** All the pieces of several geometries, in one frame. */
export function joinPieces(members: Iterable<Placed>): Pieces {
  const lists = new Map<Geometry, PieceList>();
  let [pieces, length] = [0, 0];
  for (const { geometry } of members) {
    if (!lists.has(geometry)) lists.set(geometry, listOf(geometry));
    pieces += geometry.pieceCount;
    length += coordinateCount(geometry);
  }
  const list = emptyList(pieces, new Float64Array(length), new Float64Array(length));
  let next = 0;
  for (const { geometry, map, part } of members) {
    const from = lists.get(geometry) as PieceList;
    const at = list.starts[next];
    mapPoints(from.points, map, list.points, at);
    list.template.set(from.template, at);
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
  const joined = new Pieces(
    list,
    [...lists.keys()].some(({ hasThinPiece }) => hasThinPiece),
  );
  if (joined.hasThinPiece || joined.isRound) joined.runs = new Runs(list);
  return joined;
}

export function coordinateCount(geometry: Geometry): number {
  return pointsOf(geometry).length;
}

export function listOf(geometry: Geometry): PieceList {
  if (geometry instanceof Pieces) return geometry.list;
  const convex = geometry.piece(0);
  const { outline, template, radius, support } = convex;
  return {
    points: outline,
    template,
    starts: Int32Array.of(0, outline.length),
    radii: Float64Array.of(radius),
    parts: Int32Array.of(0),
    supports: new Map(support ? [[0, convex]] : []),
  };
}
