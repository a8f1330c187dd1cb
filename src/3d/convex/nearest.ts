// The point of GJK's last simplex that is nearest to the origin, as a mean of its vertices with weights of 0 or more.
import { scratchArray } from '../../core/scratch.js';
import { load, Scratch } from '../math/vector.js';
import { difference, VERTEX, vertices } from './minkowski.js';
import { gjk } from './gjk.js';

const members = /* @__PURE__ */ new Int32Array(4);
/** The edges from the first member, made square to each other, and last the way to the origin. */
const columns = /* @__PURE__ */ new Float64Array(12);
/** Entry 4 * i + j is how much of column i was taken out of column j. */
const shares = /* @__PURE__ */ new Float64Array(16);
const weights = /* @__PURE__ */ scratchArray(4);
const blended = /* @__PURE__ */ scratchArray(VERTEX);

/** Least squares by Gram-Schmidt, whose point is right even where a thin simplex leaves the weights uncertain. */
function solveWeights(edges: number): boolean {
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

/** Sets `blended` to the weighted mean of the members. */
function blend(count: number): void {
  for (let offset = 0; offset < VERTEX; offset++) {
    const first = vertices[members[0] + offset];
    let sum = first;
    for (let i = 1; i < count; i++) sum += weights[i] * (vertices[members[i] + offset] - first);
    blended[offset] = sum;
  }
}

class Nearest {
  /** A point of the core of `a`, and what that less a point of the core of `b` comes to, in the frame of `a`. */
  readonly onA = new Scratch();
  readonly offset = new Scratch();
  /** The length of `offset`. The cores are surely no farther apart. */
  distance = NaN;

  /** Tries the whole simplex, and then its parts for as long as rounding has spoilt the answer. */
  find(): void {
    const { simplex, size } = gjk;
    this.distance = Infinity;
    for (let part = (1 << size) - 1; part > 0 && !(this.distance <= gjk.distance + difference.noise / 16); part--) {
      let count = 0;
      for (let i = 0; i < size; i++) if ((part >> i) & 1) members[count++] = simplex[i];
      if (!solveWeights(count - 1)) continue;
      blend(count);
      const distance = Math.sqrt(blended[0] * blended[0] + blended[1] * blended[1] + blended[2] * blended[2]);
      if (distance >= this.distance) continue;
      this.distance = distance;
      load(this.offset, blended, 0);
      load(this.onA, blended, 3);
    }
  }
}

export const nearest = /* @__PURE__ */ new Nearest();
