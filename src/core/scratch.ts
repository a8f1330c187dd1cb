/**
 * At least `length` doubles for a module to keep. Up to 64 bytes, V8 holds an array's data in its heap, where it may
 * move; beyond, the address is compiled into the code.
 */
export function scratchArray(length: number): Float64Array {
  return new Float64Array(Math.max(length, 9));
}
