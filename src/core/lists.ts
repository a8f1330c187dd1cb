// Growable storage that is reused from call to call, so that a steady state allocates nothing.

type NumberArray = Uint8Array | Uint16Array | Int32Array | Uint32Array | Float32Array | Float64Array;

/** Where growable arrays start. Most of a small world's never grow, and making a typed array is slow. */
export const NO_BYTES = /* @__PURE__ */ new Uint8Array(0);
export const NO_INTEGERS = /* @__PURE__ */ new Int32Array(0);
export const NO_DOUBLES = /* @__PURE__ */ new Float64Array(0);

/** The array itself if it has room for `length` values, else a longer copy. */
export function withRoom<List extends NumberArray>(array: List, length: number): List {
  return length <= array.length ? array : longerCopy(array, length);
}

/** A short array doubles, from the 64 bytes that V8 keeps on its heap. A long one grows by an eighth, since there the spare room costs more than the copying. */
function longerCopy<List extends NumberArray>(array: List, length: number): List {
  const spare = Math.max(Math.min(array.length, 1024), array.length >> 3, 64 / array.BYTES_PER_ELEMENT);
  const longer = new (array.constructor as new (length: number) => List)(Math.max(length, array.length + spare));
  if (array.length > 0) longer.set(array);
  return longer;
}

/** A list of 32-bit integers. Setting `length` to 0 empties it and keeps its storage. */
export class IndexList {
  items = new Int32Array(16);
  length = 0;

  push(item: number): void {
    if (this.length === this.items.length) this.items = longerCopy(this.items, 0);
    this.items[this.length++] = item;
  }
}
