import type { BoxSet, CellObserver, PairFinder, PairList } from './box-set.js';
import { Lattice } from './lattice.js';

/** Tries every two of a cell's entries (see lattice.ts). False if the work has got out of hand. */
export function pairCell(set: BoxSet, entries: Int32Array, from: number, to: number, pairs: PairList): boolean {
  const { boxes, dimension, margin } = set;
  for (let i = from; i < to - 1; i++) {
    const found = pairs.reserve(to - i);
    const own = entries[i];
    const ownAt = 2 * dimension * (own >> 3);
    let end = pairs.length;
    for (let j = i + 1; j < to; j++) {
      const other = entries[j];
      const at = 2 * dimension * (other >> 3);
      let meets = 1;
      let isLater = 0;
      for (let axis = 0; axis < dimension; axis++) {
        const ownMin = boxes[ownAt + axis];
        const min = boxes[at + axis];
        meets &=
          +(min <= boxes[ownAt + dimension + axis] + margin) & +(ownMin <= boxes[at + dimension + axis] + margin);
        isLater |= +(ownMin > min) << axis;
      }
      found[end] = own >> 3;
      found[end + 1] = other >> 3;
      end += 2 * (meets & +((((own & isLater) | (other & ~isLater)) & 7) === 0));
    }
    pairs.keep(end);
    if (!pairs.spend(to - i)) return false;
  }
  return true;
}

/** A uniform grid, with cells sized to the boxes of each frame. */
export class Grid implements PairFinder {
  private readonly lattice = new Lattice(0, 2);

  find(set: BoxSet, items: Int32Array, count: number, pairs: PairList, observer?: CellObserver): boolean {
    const { lattice } = this;
    lattice.fill(set, items, count, 2 * count);
    if (observer) lattice.describe(set, observer);
    const { entries, ends, cellCount } = lattice;
    for (let cell = 0, from = 0; cell < cellCount; from = ends[cell++]) {
      if (ends[cell] > from + 1 && !pairCell(set, entries, from, ends[cell], pairs)) return false;
    }
    return true;
  }
}
