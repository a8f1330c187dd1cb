// Builds the tree for rays. A ray meets a box as often as its area is large, so each split makes least of area x count.
import { scratchArray } from '../../core/scratch.js';
import { LEAST, SINGLE_ERROR } from './build.js';
import { HALVES, LEAF_SIZE, leafLink, MAX_DEPTH, type ObbTree } from './tree.js';

/** A node is its centre, its half sizes along the axes, a spare word and its link. */
export const UPRIGHT_WORDS = 8;
const BINS = 12;
/** Splits may be as uneven as they like until this depth, and are in half from there on. */
const FREE_DEPTH = MAX_DEPTH / 2;

/** Boxes are three minima, then three maxima. */
const bins = /* @__PURE__ */ new Float64Array(6 * BINS);
const counts = /* @__PURE__ */ new Int32Array(BINS);
const costsAbove = /* @__PURE__ */ new Float64Array(BINS);
const union = /* @__PURE__ */ scratchArray(6);

function empty(boxes: Float64Array, at: number): void {
  boxes[at] = boxes[at + 1] = boxes[at + 2] = Infinity;
  boxes[at + 3] = boxes[at + 4] = boxes[at + 5] = -Infinity;
}

function include(boxes: Float64Array, at: number, others: Float64Array, from: number): void {
  for (let k = 0; k < 3; k++) {
    if (others[from + k] < boxes[at + k]) boxes[at + k] = others[from + k];
    if (others[from + 3 + k] > boxes[at + 3 + k]) boxes[at + 3 + k] = others[from + 3 + k];
  }
}

function unionArea(): number {
  return (
    (union[3] - union[0]) * (union[4] - union[1] + union[5] - union[2]) + (union[4] - union[1]) * (union[5] - union[2])
  );
}

export class UprightBuilder {
  readonly boxes: Float32Array;
  readonly order: Uint32Array;
  /** How many words of `boxes` are nodes. */
  used = UPRIGHT_WORDS;
  private readonly links: Int32Array;
  /** Each triangle's box, in the order of `order`. */
  private readonly items: Float64Array;
  /** For the node being split, along each axis: twice its minimum, and bins to a unit of twice a centre. */
  private readonly scales = new Float64Array(6);

  constructor(positions: Float64Array, indices: Uint32Array, { origin, unit }: ObbTree) {
    const count = indices.length / 3;
    this.order = new Uint32Array(count).map((_, i) => i);
    this.boxes = new Float32Array(2 * UPRIGHT_WORDS * count);
    this.links = new Int32Array(this.boxes.buffer);
    this.items = new Float64Array(6 * count);
    for (let i = 0; i < count; i++) {
      for (let k = 0; k < 3; k++) {
        const a = positions[3 * indices[3 * i] + k];
        const b = positions[3 * indices[3 * i + 1] + k];
        const c = positions[3 * indices[3 * i + 2] + k];
        this.items[6 * i + k] = (Math.min(a, b, c) - origin[k]) / unit;
        this.items[6 * i + 3 + k] = (Math.max(a, b, c) - origin[k]) / unit;
      }
    }
    this.grow(0, 0, count, 0);
  }

  private grow(node: number, start: number, end: number, depth: number): void {
    const { boxes, links, scales } = this;
    empty(union, 0);
    for (let i = start; i < end; i++) include(union, 0, this.items, 6 * i);
    let magnitude = 0;
    for (let k = 0; k < 6; k++) magnitude += Math.abs(union[k]);
    for (let k = 0; k < 3; k++) {
      boxes[node + k] = 0.5 * (union[k] + union[3 + k]);
      boxes[node + HALVES + k] = 0.5 * (union[3 + k] - union[k]) + SINGLE_ERROR * magnitude + LEAST;
      scales[k] = 2 * union[k];
      scales[3 + k] = (0.499 * BINS) / (union[3 + k] - union[k] + LEAST);
    }
    if (end - start <= LEAF_SIZE) {
      links[node + UPRIGHT_WORDS - 1] = leafLink(start, end - start);
      return;
    }
    const middle = depth < FREE_DEPTH ? this.split(start, end) : (start + end) >> 1;
    const child = (links[node + UPRIGHT_WORDS - 1] = this.used);
    this.used += 2 * UPRIGHT_WORDS;
    this.grow(child, start, middle, depth + 1);
    this.grow(child + UPRIGHT_WORDS, middle, end, depth + 1);
  }

  private binOf(item: number, axis: number): number {
    const { items, scales } = this;
    return ((items[6 * item + axis] + items[6 * item + 3 + axis] - scales[axis]) * scales[3 + axis]) | 0;
  }

  /** Returns where the second part starts. */
  private split(start: number, end: number): number {
    let least = Infinity;
    let best = -1;
    for (let axis = 0; axis < 3; axis++) {
      this.fillBins(start, end, axis);
      empty(union, 0);
      for (let bin = BINS - 1, count = 0; bin > 0; bin--) {
        include(union, 0, bins, 6 * bin);
        count += counts[bin];
        costsAbove[bin] = count > 0 ? count * unionArea() : Infinity;
      }
      empty(union, 0);
      for (let bin = 1, count = 0; bin < BINS; bin++) {
        include(union, 0, bins, 6 * (bin - 1));
        count += counts[bin - 1];
        if (count === 0 || count * unionArea() + costsAbove[bin] >= least) continue;
        least = count * unionArea() + costsAbove[bin];
        best = 3 * bin + axis;
      }
    }
    return best < 0 ? (start + end) >> 1 : this.partition(start, end, best % 3, (best / 3) | 0);
  }

  private fillBins(start: number, end: number, axis: number): void {
    for (let bin = 0; bin < BINS; bin++) {
      empty(bins, 6 * bin);
      counts[bin] = 0;
    }
    for (let i = start; i < end; i++) {
      const bin = this.binOf(i, axis);
      counts[bin]++;
      include(bins, 6 * bin, this.items, 6 * i);
    }
  }

  private partition(start: number, end: number, axis: number, bin: number): number {
    const { items, order } = this;
    let middle = start;
    for (let i = start; i < end; i++) {
      if (this.binOf(i, axis) >= bin) continue;
      const triangle = order[i];
      order[i] = order[middle];
      order[middle] = triangle;
      for (let k = 0; k < 6; k++) {
        const value = items[6 * i + k];
        items[6 * i + k] = items[6 * middle + k];
        items[6 * middle + k] = value;
      }
      middle++;
    }
    return middle;
  }
}
