import { scratchArray } from '../../core/scratch.js';
import type { Site } from './site.js';
import * as trees from './tree.js';
import type { UprightTree } from './upright.js';
import * as uprights from './upright-build.js';

// Bound locally, where V8 can fold them: it checks an import at every use.
const { AXES, BOX_ERROR, HALVES, MAX_DEPTH, NODE_WORDS } = trees;
const { UPRIGHT_WORDS } = uprights;

/** A rank beyond any that a node can have, which marks one that the ray misses. */
const MISS = 1e200;
/** No item is farther than √3 from the origin of its tree's space. */
const TREE_RADIUS = 2;
const inside = /* @__PURE__ */ scratchArray(6);
/** The ranks of the two children last looked at. */
const siblings = /* @__PURE__ */ scratchArray(2);

/** A ray's speed along an axis is taken as at least this, which bends it by far less than the margin of a box. */
const LEAST_SPEED = 1e-8;
/** By axis: the time that the ray takes for one unit, that without its sign, its origin in time, and its margin. */
const slabs = /* @__PURE__ */ new Float64Array(12);

/** Ranks two siblings of an upright tree by where the ray enters them. */
function rankUpright(boxes: Float32Array, first: number): void {
  for (let node = first, i = 0; i < 2; node += UPRIGHT_WORDS, i++) {
    const middleX = boxes[node] * slabs[0] - slabs[6];
    const middleY = boxes[node + 1] * slabs[1] - slabs[7];
    const middleZ = boxes[node + 2] * slabs[2] - slabs[8];
    const halfX = boxes[node + HALVES] * slabs[3] + slabs[9];
    const halfY = boxes[node + HALVES + 1] * slabs[4] + slabs[10];
    const halfZ = boxes[node + HALVES + 2] * slabs[5] + slabs[11];
    // The latest entry and the earliest exit, by arithmetic: branches here would be mispredicted half the time.
    const apart = middleX - middleY;
    const wider = halfX - halfY;
    const enterXY = 0.5 * (middleX + middleY - (halfX + halfY) + Math.abs(apart - wider));
    const leaveXY = 0.5 * (middleX + middleY + (halfX + halfY) - Math.abs(apart + wider));
    const enter = 0.5 * (enterXY + (middleZ - halfZ) + Math.abs(enterXY - (middleZ - halfZ)));
    const isMissed = +(enter > leaveXY) | +(enter > middleZ + halfZ) | +(leaveXY < 0) | +(middleZ + halfZ < 0);
    siblings[i] = enter + isMissed * 2 * MISS;
  }
}

/** Lists the leaves of a tree that a ray may pass through, or that may be near a point; nearer ones roughly first. */
export class LineWalk {
  /** The ray in world space: its origin, then its unit direction. For a point, only the origin counts. */
  readonly line = new Float64Array(6);
  /** How far to look, in world units. It may be lowered on the way. */
  limit = NaN;
  /** The link of the current leaf. */
  leaf = 0;
  private boxes!: Float32Array;
  private links!: Int32Array;
  private words = NODE_WORDS;
  private isRay = false;
  /** The line in the tree's space, and how far along it that starts: a far ray is first brought up to the tree. */
  private x = NaN;
  private y = NaN;
  private z = NaN;
  private alongX = NaN;
  private alongY = NaN;
  private alongZ = NaN;
  private lead = NaN;
  private perUnit = NaN;
  /** What rounding may add to a box. */
  private margin = NaN;
  private readonly pending = new Int32Array(MAX_DEPTH + 2);
  private readonly ranks = new Float64Array(MAX_DEPTH + 2);
  private top = 0;

  start(site: Site, isRay: boolean, upright: UprightTree | null = null): this {
    const { line } = this;
    this.boxes = upright === null ? site.tree.boxes : upright.boxes;
    this.links = upright === null ? site.tree.links : upright.links;
    this.words = upright === null ? NODE_WORDS : UPRIGHT_WORDS;
    this.isRay = isRay;
    this.perUnit = 1 / site.unit;
    site.bringIn(line, 0, inside, 0);
    if (isRay) site.turnIn(line, 3, inside, 3);
    const distance = Math.abs(inside[0]) + Math.abs(inside[1]) + Math.abs(inside[2]);
    const ahead = -(inside[0] * inside[3] + inside[1] * inside[4] + inside[2] * inside[5]);
    const lead = (this.lead = isRay ? Math.max(ahead - TREE_RADIUS, 0) : 0);
    this.x = inside[0] + lead * (this.alongX = inside[3]);
    this.y = inside[1] + lead * (this.alongY = inside[4]);
    this.z = inside[2] + lead * (this.alongZ = inside[5]);
    this.margin = site.error * this.perUnit + 1e-14 * distance + (isRay ? 2 * TREE_RADIUS * BOX_ERROR : 0);
    for (let k = 0; k < 3 && upright !== null; k++) {
      const pace = 1 / (Math.abs(inside[3 + k]) < LEAST_SPEED ? LEAST_SPEED : inside[3 + k]);
      slabs[k] = pace;
      slabs[3 + k] = Math.abs(pace);
      slabs[6 + k] = (inside[k] + lead * inside[3 + k]) * pace;
      slabs[9 + k] = this.margin * Math.abs(pace);
    }
    this.top = 1;
    this.pending[0] = 0;
    this.ranks[0] = -Infinity;
    return this;
  }

  next(): boolean {
    const { pending, ranks, isRay, boxes, links, words } = this;
    const limit = Math.min(this.limit * this.perUnit - this.lead, MISS);
    let { top } = this;
    while (top > 0) {
      if (!(ranks[--top] <= limit)) continue;
      let link = links[pending[top] + words - 1];
      while (link >= 0) {
        if (words === UPRIGHT_WORDS) rankUpright(boxes, link);
        else if (isRay) this.rankAlong(boxes, link);
        else this.rankAround(boxes, link);
        // Without a branch, since which child is nearer cannot be predicted.
        const nearer = +(siblings[1] < siblings[0]);
        pending[top] = link + words * (1 - nearer);
        ranks[top] = siblings[1 - nearer];
        top += +(siblings[1 - nearer] <= limit);
        if (siblings[nearer] > limit) break;
        link = links[link + (words << nearer) - 1];
      }
      if (link >= 0) continue;
      this.top = top;
      this.leaf = link;
      return true;
    }
    this.top = 0;
    return false;
  }

  /** Ranks two siblings by how far along the ray they begin at the least. Seen along it, a box has three pairs of sides. */
  private rankAlong(boxes: Float32Array, first: number): void {
    const { alongX, alongY, alongZ, margin } = this;
    for (let node = first, i = 0; i < 2; node += NODE_WORDS, i++) {
      const x = boxes[node] - this.x;
      const y = boxes[node + 1] - this.y;
      const z = boxes[node + 2] - this.z;
      const half0 = boxes[node + HALVES];
      const half1 = boxes[node + HALVES + 1];
      const half2 = boxes[node + HALVES + 2];
      // The centre's miss, turned a quarter about the ray: along an axis, it is the miss across that axis's sides.
      const missX = y * alongZ - z * alongY;
      const missY = z * alongX - x * alongZ;
      const missZ = x * alongY - y * alongX;
      const at = node + AXES;
      const lean0 = Math.abs(boxes[at] * alongX + boxes[at + 1] * alongY + boxes[at + 2] * alongZ);
      const miss0 = Math.abs(boxes[at] * missX + boxes[at + 1] * missY + boxes[at + 2] * missZ);
      const lean1 = Math.abs(boxes[at + 3] * alongX + boxes[at + 4] * alongY + boxes[at + 5] * alongZ);
      const miss1 = Math.abs(boxes[at + 3] * missX + boxes[at + 4] * missY + boxes[at + 5] * missZ);
      const lean2 = Math.abs(boxes[at + 6] * alongX + boxes[at + 7] * alongY + boxes[at + 8] * alongZ);
      const miss2 = Math.abs(boxes[at + 6] * missX + boxes[at + 7] * missY + boxes[at + 8] * missZ);
      const middle = x * alongX + y * alongY + z * alongZ;
      const depth = half0 * lean0 + half1 * lean1 + half2 * lean2 + margin;
      const isMissed =
        +(miss0 > half1 * lean2 + half2 * lean1 + margin) |
        +(miss1 > half2 * lean0 + half0 * lean2 + margin) |
        +(miss2 > half0 * lean1 + half1 * lean0 + margin) |
        +(middle + depth < 0);
      siblings[i] = middle - depth + isMissed * 2 * MISS;
    }
  }

  /** Ranks two siblings by their distance from the point. */
  private rankAround(boxes: Float32Array, first: number): void {
    for (let node = first, i = 0; i < 2; node += NODE_WORDS, i++) {
      const x = boxes[node] - this.x;
      const y = boxes[node + 1] - this.y;
      const z = boxes[node + 2] - this.z;
      let squared = 0;
      for (let k = 0, at = node + AXES; k < 3; k++, at += 3) {
        const excess = Math.abs(boxes[at] * x + boxes[at + 1] * y + boxes[at + 2] * z) - boxes[node + HALVES + k];
        squared += excess * (excess + Math.abs(excess));
      }
      siblings[i] = Math.sqrt(0.5 * squared) - BOX_ERROR * (Math.abs(x) + Math.abs(y) + Math.abs(z)) - this.margin;
    }
  }
}
