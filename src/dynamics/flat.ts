// Vectors, spins and tensors as a kernel's records hold them: with no `z` in 2D, and with only that for a spin.
import type { Vec } from '../world/vec.js';

const TENSOR_ENTRIES = [[8], [0, 1, 2, 4, 5, 8]];

export class Flat {
  constructor(
    private readonly heap: { f64: Float64Array; i32: Int32Array },
    private readonly dimension: number,
  ) {}

  readVector(address: number, out: Vec): Vec {
    const { f64 } = this.heap;
    const at = address >> 3;
    out.x = f64[at];
    out.y = f64[at + 1];
    out.z = this.dimension === 3 ? f64[at + 2] : 0;
    return out;
  }

  writeVector(address: number, { x, y, z }: Vec): void {
    const { f64 } = this.heap;
    const at = address >> 3;
    f64[at] = x;
    f64[at + 1] = y;
    if (this.dimension === 3) f64[at + 2] = z;
  }

  /** A `Motion` is a vector and then a spin. */
  readMotion(address: number, linear: Vec, angular: Vec): void {
    this.readVector(address, linear);
    if (this.dimension === 3) this.readVector(address + 24, angular);
    else angular.z = this.heap.f64[(address >> 3) + 2];
  }

  writeMotion(address: number, linear: Vec, angular: Vec): void {
    this.writeVector(address, linear);
    if (this.dimension === 3) this.writeVector(address + 24, angular);
    else this.heap.f64[(address >> 3) + 2] = angular.z;
  }

  /** The rotation of a `Pose`, which follows its position. */
  rotationIn(pose: number): number {
    return pose + 8 * this.dimension;
  }

  readRotation(address: number): number[] {
    return Array.from(this.heap.f64.subarray(address >> 3, (address >> 3) + (this.dimension === 3 ? 4 : 1)));
  }

  writeNumbers(address: number, numbers: readonly number[]): void {
    for (let i = 0; i < numbers.length; i++) this.heap.f64[(address >> 3) + i] = numbers[i];
  }

  writeTensor(address: number, tensor: readonly number[]): void {
    this.writeNumbers(
      address,
      TENSOR_ENTRIES[this.dimension - 2].map((i) => tensor[i]),
    );
  }

  /** The addresses in a `List`. */
  readList({ items, length }: { items: number; length: number }): number[] {
    return Array.from(this.heap.i32.subarray(items >> 2, (items >> 2) + length));
  }
}
