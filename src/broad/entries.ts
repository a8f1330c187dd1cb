// Strips and the quadtree put an AABB in every cell that it meets. An entry is its presence in one: 8 times its item,
// plus a bit for each axis along which it began in an earlier cell.

/**
 * Two AABBs may share many cells, and are paired in only one: where, on each axis, the later of them begins.
 * Gives 1 for their entries in that cell, else 0. `isLater` has a bit for each axis on which `own` is the later.
 */
export function ownsPair(own: number, other: number, isLater: number): number {
  return +(((other ^ ((own ^ other) & isLater)) & 7) === 0);
}
