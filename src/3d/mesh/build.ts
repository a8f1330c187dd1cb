import * as fits from './fit.js';
import { AXES, HALVES, LEAF_SIZE, leafLink, LINK, MAX_DEPTH, NODE_WORDS, ObbTree } from './tree.js';

// Bound locally, where V8 can fold them: it checks an import at every use.
const { chooseFrame, enclose, extents, measure, RECORD, sampleStep } = fits;

/** Rounding corners, axes and centres to single precision moves a side by less than this share of their magnitudes. */
export const SINGLE_ERROR = 4e-7;
/** Far above where single precision underflows. It is the least half size, and the least area, in a tree's space. */
export const LEAST = 1e-30;
/** Boxes this many levels down fit a run of more than so many triangles nearly as tightly as its corners do. */
const LEVELS_BELOW = 9;
const LARGE_RUN = 1500;
const PAIRS = RECORD / 2;
const ORIGIN_SAMPLE = 4096;
const MOST_ROUNDS = 12;
/** The least length of a tree's unit, so that any coordinate can be squared in its space. */
export const LEAST_UNIT = 1e-100;

/** Gives the greatest local coordinate of an item along a unit direction, where items are more than triangles. */
export type Extent = (item: number, x: number, y: number, z: number) => number;

/** Builds a tree over triangles. With `extent`, each triangle only stands in for an item, which gets its own leaf. */
export function buildTree(positions: Float64Array, indices: Uint32Array, extent: Extent | null = null): ObbTree {
  return new Builder(positions, indices, extent).finish();
}

/** The least, then the greatest, coordinates of the vertices that triangles use. */
export function limitsOf(positions: Float64Array, indices: Uint32Array): Float64Array {
  const limits = Float64Array.of(Infinity, Infinity, Infinity, -Infinity, -Infinity, -Infinity);
  const isUsed = new Uint8Array(positions.length / 3);
  for (let i = 0; i < indices.length; i++) isUsed[indices[i]] = 1;
  for (let vertex = 0; vertex < isUsed.length; vertex++) {
    for (let k = 0; k < 3 * isUsed[vertex]; k++) {
      const value = positions[3 * vertex + k];
      if (value < limits[k]) limits[k] = value;
      if (value > limits[3 + k]) limits[3 + k] = value;
    }
  }
  return limits;
}

class Builder {
  private readonly extent: Extent | null;
  private readonly leafSize: number;
  private readonly origin = new Float64Array(3);
  private unit = NaN;
  /** The triangles themselves are moved as they are sorted, so that every pass reads memory in order. */
  private readonly records: Float32Array;
  /** The same memory, to move two floats at a time. No pair of finite floats reads as a NaN, so no bit changes. */
  private readonly pairs: Float64Array;
  private readonly order: Uint32Array;
  /** Where each triangle of the run being split lies along the axis of the split. */
  private readonly keys: Float32Array;
  private readonly boxes: Float32Array;
  private readonly links: Int32Array;
  private readonly frames = Array.from({ length: MAX_DEPTH + 1 }, () => Float64Array.of(1, 0, 0, 0, 1, 0, 0, 0, 1));
  private used = NODE_WORDS;

  constructor(positions: Float64Array, indices: Uint32Array, extent: Extent | null) {
    const count = indices.length / 3;
    this.extent = extent;
    this.leafSize = extent ? 1 : LEAF_SIZE;
    this.records = new Float32Array(RECORD * count);
    this.pairs = new Float64Array(this.records.buffer);
    this.order = new Uint32Array(count);
    this.keys = new Float32Array(count);
    // A leaf of a mesh has at least two triangles.
    this.boxes = new Float32Array(NODE_WORDS * (extent ? 2 * count : count));
    this.links = new Int32Array(this.boxes.buffer);
    this.chooseSpace(positions, indices);
    this.load(positions, indices);
  }

  finish(): ObbTree {
    const { order, unit } = this;
    this.grow(0, 0, order.length, 0);
    return new ObbTree(this.boxes.slice(0, this.used), order, this.origin, unit);
  }

  /** The origin is the mean corner, since single precision is finest there and so is most of the detail. */
  private chooseSpace(positions: Float64Array, indices: Uint32Array): void {
    const { origin, extent } = this;
    const limits = limitsOf(positions, indices);
    const step = Math.ceil(indices.length / ORIGIN_SAMPLE);
    let unit = LEAST_UNIT;
    for (let axis = 0; axis < 3; axis++) {
      let [sum, low, high] = [0, limits[axis], limits[3 + axis]];
      for (let i = 0; i < indices.length; i += step) sum += positions[3 * indices[i] + axis];
      for (let item = 0; extent !== null && item < this.order.length; item++) {
        const [x, y, z] = [+(axis === 0), +(axis === 1), +(axis === 2)];
        low = Math.min(low, -extent(item, -x, -y, -z));
        high = Math.max(high, extent(item, x, y, z));
      }
      origin[axis] = Math.min(Math.max(sum / Math.ceil(indices.length / step), low), high);
      unit = Math.max(unit, high - low);
    }
    this.unit = unit;
  }

  private load(positions: Float64Array, indices: Uint32Array): void {
    const { records, order, origin } = this;
    const perUnit = 1 / this.unit;
    for (let item = 0, at = 0; item < order.length; item++, at += RECORD) {
      order[item] = item;
      for (let corner = 0; corner < 3; corner++) {
        const point = 3 * indices[3 * item + corner];
        for (let k = 0; k < 3; k++) records[at + 3 * corner + k] = (positions[point + k] - origin[k]) * perUnit;
      }
      const ux = records[at + 3] - records[at];
      const uy = records[at + 4] - records[at + 1];
      const uz = records[at + 5] - records[at + 2];
      const vx = records[at + 6] - records[at];
      const vy = records[at + 7] - records[at + 1];
      const vz = records[at + 8] - records[at + 2];
      const x = uy * vz - uz * vy;
      const y = uz * vx - ux * vz;
      const z = ux * vy - uy * vx;
      records[at + 9] = Math.sqrt(x * x + y * y + z * z) + LEAST;
    }
  }

  private grow(node: number, start: number, end: number, depth: number): void {
    const { records, links } = this;
    const frame = this.frames[depth + 1];
    const parent = this.frames[depth];
    for (let i = 0; i < 9; i++) frame[i] = parent[i];
    chooseFrame(records, RECORD * start, RECORD * end, frame);
    // A sample is enough to split a large run by. Its box is then put around smaller boxes, and not every corner.
    const isLarge = this.extent === null && end - start > LARGE_RUN;
    const step = isLarge ? sampleStep(RECORD * start, RECORD * end) : RECORD;
    if (this.extent === null) measure(records, RECORD * start, RECORD * end, step, frame);
    else this.measureItems(start, end, frame, this.extent);
    if (!isLarge) this.write(node, frame);
    if (end - start <= this.leafSize) {
      links[node + LINK] = leafLink(start, end - start);
      return;
    }
    const middle = this.split(start, end, frame);
    const child = (links[node + LINK] = this.used);
    this.used += 2 * NODE_WORDS;
    this.grow(child, start, middle, depth + 1);
    this.grow(child + NODE_WORDS, middle, end, depth + 1);
    if (!isLarge) return;
    extents.fill(Infinity, 0, 3).fill(-Infinity, 3);
    enclose(this.boxes, links, node, LEVELS_BELOW, frame);
    this.write(node, frame);
  }

  private measureItems(start: number, end: number, frame: Float64Array, extent: Extent): void {
    const { origin, order, unit } = this;
    for (let axis = 0; axis < 3; axis++) {
      const [x, y, z] = frame.subarray(3 * axis);
      let [low, high] = [Infinity, -Infinity];
      for (let i = start; i < end; i++) {
        low = Math.min(low, -extent(order[i], -x, -y, -z));
        high = Math.max(high, extent(order[i], x, y, z));
      }
      const offset = x * origin[0] + y * origin[1] + z * origin[2];
      extents[axis] = (low - offset) / unit;
      extents[3 + axis] = (high - offset) / unit;
    }
  }

  private write(node: number, frame: Float64Array): void {
    const { boxes } = this;
    const u = 0.5 * (extents[0] + extents[3]);
    const v = 0.5 * (extents[1] + extents[4]);
    const w = 0.5 * (extents[2] + extents[5]);
    const span = extents[3] - extents[0] + extents[4] - extents[1] + extents[5] - extents[2];
    const padding = SINGLE_ERROR * (Math.abs(u) + Math.abs(v) + Math.abs(w) + span) + LEAST;
    const width = extents[3] - extents[0];
    const height = extents[4] - extents[1];
    const thinnest = extents[5] - extents[2] <= Math.min(width, height) ? 2 : width < height ? 0 : 1;
    for (let k = 0; k < 3; k++) {
      const axis = (thinnest + 1 + k) % 3;
      boxes[node + k] = u * frame[k] + v * frame[3 + k] + w * frame[6 + k];
      boxes[node + HALVES + k] = 0.5 * (extents[3 + axis] - extents[axis]) + padding;
      for (let i = 0; i < 3; i++) boxes[node + AXES + 3 * k + i] = frame[3 * axis + i];
    }
  }

  /** Splits at the mean along the best axis, or in half where that is too uneven. Returns the second part's start. */
  private split(start: number, end: number, frame: Float64Array): number {
    const { keys } = this;
    const count = end - start;
    const sum = this.writeKeys(start, end, frame, 3 * this.chooseAxis(RECORD * start, RECORD * end, frame));
    const middle = this.partition(start, end, sum / count);
    const lesser = Math.min(middle - start, end - middle);
    // A run that two leaves can hold is never given three.
    const least = count <= 2 * this.leafSize ? Math.max(count - this.leafSize, count >> 2, 2) : Math.max(count / 8, 2);
    if (lesser >= least) return middle;
    const half = start + (count >> 1);
    // Quickselect, cut short: the split is in half whatever the keys, and only its quality depends on them.
    for (let round = 0, low = start, high = end; round < MOST_ROUNDS && high - low > 1; round++) {
      const meeting = this.partition(low, high, keys[(low + high) >> 1]);
      if (meeting === half) break;
      if (meeting < half) low = meeting;
      else high = meeting;
    }
    return half;
  }

  /** Returns their sum. In `split`, this loop would be compiled before the rare path there had ever run. */
  private writeKeys(start: number, end: number, frame: Float64Array, row: number): number {
    const { records, keys } = this;
    const x = frame[row];
    const y = frame[row + 1];
    const z = frame[row + 2];
    let sum = 0;
    for (let i = start, at = RECORD * start; i < end; i++, at += RECORD) {
      const key =
        x * (records[at] + records[at + 3] + records[at + 6]) +
        y * (records[at + 1] + records[at + 4] + records[at + 7]) +
        z * (records[at + 2] + records[at + 5] + records[at + 8]);
      keys[i] = key;
      sum += key;
    }
    return sum;
  }

  /**
   * The axis along which the triangles lie farthest apart, less how long they are themselves. The longest axis of a
   * pipe is the worst to split, since every triangle runs its whole length.
   */
  private chooseAxis(from: number, to: number, frame: Float64Array): number {
    const { records } = this;
    const step = 3 * sampleStep(from, to) > to - from ? RECORD : sampleStep(from, to);
    let best = 0;
    let bestScore = -1;
    for (let axis = 0; axis < 3; axis++) {
      const x = frame[3 * axis];
      const y = frame[3 * axis + 1];
      const z = frame[3 * axis + 2];
      const size = extents[3 + axis] - extents[axis];
      if (size <= bestScore) continue;
      let lengths = 0;
      let count = 0;
      for (let at = from; at < to; at += step, count++) {
        const first = x * records[at] + y * records[at + 1] + z * records[at + 2];
        const second = x * records[at + 3] + y * records[at + 4] + z * records[at + 5];
        const third = x * records[at + 6] + y * records[at + 7] + z * records[at + 8];
        lengths += Math.abs(first - second) + Math.abs(second - third) + Math.abs(third - first);
      }
      const score = size - (0.5 * lengths) / count;
      if (score <= bestScore) continue;
      best = axis;
      bestScore = score;
    }
    return best;
  }

  /** Moves keys below the pivot before those above it; equal ones go to either side. Returns where they meet. */
  private partition(start: number, end: number, pivot: number): number {
    const { pairs, keys, order } = this;
    let low = start;
    let high = end - 1;
    for (;;) {
      while (low <= high && keys[low] < pivot) low++;
      while (low <= high && keys[high] > pivot) high--;
      if (low >= high) return low;
      const key = keys[low];
      keys[low] = keys[high];
      keys[high] = key;
      const item = order[low];
      order[low] = order[high];
      order[high] = item;
      for (let i = 0, first = PAIRS * low++, second = PAIRS * high--; i < PAIRS; i++) {
        const pair = pairs[first + i];
        pairs[first + i] = pairs[second + i];
        pairs[second + i] = pair;
      }
    }
  }
}
