/**
 * Sorts the keys before `to`, and their items with them, in place and without allocating (Shell's method).
 * Where no key is far from its place, a `gap` of 1 does it in one pass.
 */
export function sortByKey(
  keys: Float64Array,
  items: Int32Array,
  to: number,
  from = 0,
  gap = ((to - from) >> 2) | 1,
): void {
  for (; ; gap = (gap / 2.3) | 1) {
    for (let i = from + gap; i < to; i++) {
      const key = keys[i];
      if (keys[i - gap] <= key) continue;
      const item = items[i];
      let hole = i;
      for (; hole >= from + gap && keys[hole - gap] > key; hole -= gap) {
        keys[hole] = keys[hole - gap];
        items[hole] = items[hole - gap];
      }
      keys[hole] = key;
      items[hole] = item;
    }
    if (gap === 1) return;
  }
}
