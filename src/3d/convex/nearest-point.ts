import { load, Scratch } from '../math/vector.js';
import { type MinkowskiDifference, VERTEX } from './minkowski.js';

interface Simplex {
  readonly simplex: Int32Array;
  size: number;
  distance: number;
}

/** The point of a simplex that is nearest to the origin, found through its barycentric weights. */
export class NearestPoint {
  /** A point of the core of `a`, and that point less one of the core of `b`, in the frame of `a`. */
  readonly onA = new Scratch();
  readonly offset = new Scratch();
  /** The length of `offset`: an upper bound on the distance between the cores. */
  distance = NaN;
  private readonly members = new Int32Array(4);
  /** The edges from the first member, made orthogonal, and last the way to the origin. */
  private readonly columns = new Float64Array(12);
  /** Entry 4 * i + j is how much of column i was taken out of column j. */
  private readonly shares = new Float64Array(16);
  private readonly weights = new Float64Array(4);
  private readonly blended = new Float64Array(VERTEX);

  /** Tries the whole simplex, and then its faces and edges for as long as rounding has spoilt the answer. */
  find({ vertices, noise }: MinkowskiDifference, found: Simplex): void {
    const { members, weights, blended } = this;
    const { simplex, size } = found;
    this.distance = Infinity;
    for (let part = (1 << size) - 1; part > 0 && !(this.distance <= found.distance + noise / 16); part--) {
      let count = 0;
      for (let i = 0; i < size; i++) if ((part >> i) & 1) members[count++] = simplex[i];
      if (!this.solveWeights(vertices, count - 1)) continue;
      for (let k = 0; k < VERTEX; k++) {
        const first = vertices[members[0] + k];
        let sum = first;
        for (let i = 1; i < count; i++) sum += weights[i] * (vertices[members[i] + k] - first);
        blended[k] = sum;
      }
      const distance = Math.sqrt(blended[0] * blended[0] + blended[1] * blended[1] + blended[2] * blended[2]);
      if (distance >= this.distance) continue;
      this.distance = distance;
      load(this.offset, blended, 0);
      load(this.onA, blended, 3);
    }
  }

  /**
   * Least squares by Gram-Schmidt, whose point is right even where a thin simplex leaves the weights uncertain.
   * False if any weight is negative.
   */
  private solveWeights(vertices: Float64Array, edges: number): boolean {
    const { members, columns, shares, weights } = this;
    for (let j = 0; j <= edges; j++) {
      for (let axis = 0; axis < 3; axis++) {
        columns[3 * j + axis] = (j < edges ? vertices[members[j + 1] + axis] : 0) - vertices[members[0] + axis];
      }
    }
    for (let i = 0; i < edges; i++) {
      const x = columns[3 * i];
      const y = columns[3 * i + 1];
      const z = columns[3 * i + 2];
      for (let j = i + 1; j <= edges; j++) {
        const share = (x * columns[3 * j] + y * columns[3 * j + 1] + z * columns[3 * j + 2]) / (x * x + y * y + z * z);
        shares[4 * i + j] = share;
        columns[3 * j] -= share * x;
        columns[3 * j + 1] -= share * y;
        columns[3 * j + 2] -= share * z;
      }
    }
    weights[0] = 1;
    for (let i = edges - 1; i >= 0; i--) {
      let weight = shares[4 * i + edges];
      for (let j = i + 1; j < edges; j++) weight -= shares[4 * i + j] * weights[j + 1];
      if (!(weight >= 0)) return false;
      weights[i + 1] = weight;
      weights[0] -= weight;
    }
    return weights[0] >= 0;
  }
}
