/** A symmetric, positive definite matrix. Each row is kept from its first entry that is not 0, up to the diagonal. */
export class Skyline {
  /** The entry of row i and column j is at `starts[i] + j`. */
  readonly values: Float64Array;
  readonly starts: Int32Array;
  private readonly inversePivots: Float64Array;

  constructor(private readonly firsts: Int32Array) {
    let length = 0;
    this.starts = firsts.map((first, i) => (length += i + 1 - first) - i - 1);
    this.values = new Float64Array(length);
    this.inversePivots = new Float64Array(firsts.length);
  }

  /**
   * Adds a diagonal to a matrix that is at least semidefinite, and factors the sum in place as L D Lᵀ. An infinite
   * entry holds its unknown at 0.
   */
  factor(diagonal: Float64Array): void {
    const { values, starts, firsts, inversePivots } = this;
    for (let i = 0; i < firsts.length; i++) {
      const row = starts[i];
      const first = firsts[i];
      for (let j = first + 1; j < i; j++) {
        const other = starts[j];
        let entry = values[row + j];
        for (let k = Math.max(first, firsts[j]); k < j; k++) entry -= values[row + k] * values[other + k];
        values[row + j] = entry;
      }
      let pivot = values[row + i];
      for (let j = first; j < i; j++) pivot -= values[row + j] * (values[row + j] *= inversePivots[j]);
      // Only rounding can take away more than was there.
      inversePivots[i] = 1 / (diagonal[i] + (pivot > 0 ? pivot : 0));
    }
  }

  /** Replaces a right-hand side by the solution. */
  solve(vector: Float64Array): void {
    const { values, starts, firsts, inversePivots } = this;
    for (let i = 0; i < firsts.length; i++) {
      let entry = vector[i];
      for (let j = firsts[i]; j < i; j++) entry -= values[starts[i] + j] * vector[j];
      vector[i] = entry;
    }
    for (let i = 0; i < firsts.length; i++) vector[i] *= inversePivots[i];
    for (let i = firsts.length - 1; i > 0; i--) {
      const entry = vector[i];
      for (let j = firsts[i]; j < i; j++) vector[j] -= values[starts[i] + j] * entry;
    }
  }
}
