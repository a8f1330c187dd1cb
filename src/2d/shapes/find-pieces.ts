import { searchStaticTree } from '../../broad/static-tree.js';
import type { IndexList } from '../../core/lists.js';
import type { Geometry } from './geometry.js';
import { Pieces } from './pieces.js';
import { Tiles } from './tiles.js';

/** Appends the pieces whose AABBs may meet a local AABB. */
export function findPieces(geometry: Geometry, aabb: Float64Array, out: IndexList): void {
  if (geometry.pieceCount === 0) return;
  if (geometry instanceof Pieces) searchStaticTree(geometry.tree(), aabb, out);
  else if (geometry instanceof Tiles) geometry.findCells(aabb, out);
  else out.push(0);
}
