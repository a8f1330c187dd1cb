import type { Pose } from '../math/pose.js';
import { copy, dot, magnitude, Scratch, type Vector } from '../math/vector.js';
import type { Geometry } from '../shapes/geometry.js';
import { AABB_WORDS, HALVES, MAX_DEPTH, NodeReader } from './bvh.js';
import type { BvhInstance } from './bvh-instance.js';

// Local constants fold into the hot loop, where V8 would check an import at every use.
const WORDS = AABB_WORDS;
const HALF = HALVES;

/** What a walk looks for: the leaves along a cast, those near a point, or those that overlap a box. */
const CAST = 0;
const NEAR = 1;
const OVERLAP = 2;

/** A rank beyond any that a node can have, which marks one that is missed. */
const MISS = 1e200;
/** No item is farther than √3 from the origin of its tree's space. */
const TREE_RADIUS = 2;
/** A cast's speed along an axis is taken as at least this. The margin covers that bend, and the slab test's rounding. */
const LEAST_SPEED = 1e-8;
const CAST_MARGIN = 2.5e-7;

/** Lists the leaves of a BVH that a ray, a point or a box may meet, nearer ones roughly first. It misses none. */
export class AabbWalk {
  /** How far to look along a cast or around a point, in world units. It may be lowered on the way. */
  limit = NaN;
  /** How far a box is grown on every side. Set it before `aimShape`. */
  reach = NaN;
  /** The link of the current leaf. */
  leaf = 0;
  private readonly reader = new NodeReader(WORDS);
  private mode = CAST;
  /** The probe in the tree's space: a box, which is empty for a ray or a point, and a unit direction. */
  private readonly center = new Scratch();
  private readonly half = new Scratch();
  private readonly direction = new Scratch();
  private readonly axis = new Scratch();
  /** How far along a cast `center` has been moved: a far ray is first brought up to the tree. */
  private lead = NaN;
  private perUnit = NaN;
  /** For each axis of a cast: the time for one unit, that without its sign, the origin in time, and the half in time. */
  private readonly slabs = new Float64Array(12);
  /** The ranks of the two children last looked at. */
  private readonly siblings = new Float64Array(2);
  private readonly pending = new Int32Array(MAX_DEPTH + 2);
  private readonly ranks = new Float64Array(MAX_DEPTH + 2);
  private top = 0;

  aimPoint(instance: BvhInstance, point: Vector): this {
    const { center, half } = this;
    instance.bringIn(copy(center, point));
    instance.bvh.open(this.reader);
    this.perUnit = 1 / instance.unit;
    half.x = half.y = half.z = instance.error * this.perUnit + 1e-14 * magnitude(center);
    return this;
  }

  /** Aims with the box around a shape. */
  aimShape(instance: BvhInstance, shape: Geometry, pose: Pose): this {
    const { axis } = this;
    axis.x = shape.centerX;
    axis.y = shape.centerY;
    axis.z = shape.centerZ;
    const { half, perUnit } = this.aimPoint(instance, pose.toWorld(axis));
    const { turn } = instance;
    const margin = half.x + (this.reach + 1e-14 * shape.reach) * perUnit;
    for (let k = 0; k < 3; k++) {
      const x = pose.xx * turn[k] + pose.yx * turn[3 + k] + pose.zx * turn[6 + k];
      const y = pose.xy * turn[k] + pose.yy * turn[3 + k] + pose.zy * turn[6 + k];
      const z = pose.xz * turn[k] + pose.yz * turn[3 + k] + pose.zz * turn[6 + k];
      const box = Math.abs(x) * shape.halfWidth + Math.abs(y) * shape.halfHeight + Math.abs(z) * shape.halfDepth;
      const size = Math.min(box, shape.outerRadius) * perUnit + margin;
      if (k === 0) half.x = size;
      else if (k === 1) half.y = size;
      else half.z = size;
    }
    return this;
  }

  /** Casts the probe along a unit direction in world space, as far as `limit`. */
  startCast(instance: BvhInstance, heading: Vector): this {
    const { center, half, direction, slabs } = this;
    instance.turnIn(copy(direction, heading));
    const radius = TREE_RADIUS + half.x + half.y + half.z;
    const lead = (this.lead = Math.max(-dot(center, direction) - radius, 0));
    for (let k = 0; k < 3; k++) {
      const speed = k === 0 ? direction.x : k === 1 ? direction.y : direction.z;
      const pace = 1 / (Math.abs(speed) < LEAST_SPEED ? LEAST_SPEED : speed);
      slabs[k] = pace;
      slabs[3 + k] = Math.abs(pace);
      slabs[6 + k] = ((k === 0 ? center.x : k === 1 ? center.y : center.z) + lead * speed) * pace;
      slabs[9 + k] = ((k === 0 ? half.x : k === 1 ? half.y : half.z) + CAST_MARGIN * radius) * Math.abs(pace);
    }
    return this.begin(CAST);
  }

  /** Looks around the probe, as far as `limit`. */
  startNear(): this {
    return this.begin(NEAR);
  }

  /** Lists what overlaps the probe, from its centre outward. */
  startOverlap(): this {
    return this.begin(OVERLAP);
  }

  next(): boolean {
    const { pending, ranks, siblings, reader, mode } = this;
    const { boxes, links } = reader.nodes;
    const reach = this.limit * this.perUnit;
    const limit = mode === OVERLAP ? MISS : Math.min(mode === CAST ? reach - this.lead : reach * reach, MISS);
    let { top } = this;
    while (top > 0) {
      if (!(ranks[--top] <= limit)) continue;
      let node = pending[top];
      let link = links[node + WORDS - 1];
      while (link >= 0) {
        const child = reader.firstChild(node, link);
        if (mode === CAST) this.rankByEntry(boxes, child);
        else if (mode === NEAR) this.rankByDistance(boxes, child);
        else this.rankByOverlap(boxes, child);
        // Without a branch, since which child is nearer cannot be predicted.
        const nearer = +(siblings[1] < siblings[0]);
        pending[top] = child + WORDS * (1 - nearer);
        ranks[top] = siblings[1 - nearer];
        top += +(siblings[1 - nearer] <= limit);
        if (siblings[nearer] > limit) break;
        node = child + WORDS * nearer;
        link = links[node + WORDS - 1];
      }
      if (link >= 0) continue;
      this.top = top;
      this.leaf = link;
      return true;
    }
    this.top = 0;
    return false;
  }

  private begin(mode: number): this {
    this.mode = mode;
    this.top = 1;
    this.pending[0] = 0;
    this.ranks[0] = -Infinity;
    return this;
  }

  /** The slab test. The rank is the time of entry. */
  private rankByEntry(boxes: Float32Array, first: number): void {
    const { slabs, siblings } = this;
    for (let node = first, i = 0; i < 2; node += WORDS, i++) {
      const middleX = boxes[node] * slabs[0] - slabs[6];
      const middleY = boxes[node + 1] * slabs[1] - slabs[7];
      const middleZ = boxes[node + 2] * slabs[2] - slabs[8];
      const halfX = boxes[node + HALF] * slabs[3] + slabs[9];
      const halfY = boxes[node + HALF + 1] * slabs[4] + slabs[10];
      const halfZ = boxes[node + HALF + 2] * slabs[5] + slabs[11];
      // The latest entry and the earliest exit by arithmetic: branches here would be mispredicted half the time.
      const apart = middleX - middleY;
      const wider = halfX - halfY;
      const enterXY = 0.5 * (middleX + middleY - (halfX + halfY) + Math.abs(apart - wider));
      const leaveXY = 0.5 * (middleX + middleY + (halfX + halfY) - Math.abs(apart + wider));
      const enter = 0.5 * (enterXY + (middleZ - halfZ) + Math.abs(enterXY - (middleZ - halfZ)));
      const isMissed = +(enter > leaveXY) | +(enter > middleZ + halfZ) | +(leaveXY < 0) | +(middleZ + halfZ < 0);
      siblings[i] = enter + isMissed * 2 * MISS;
    }
  }

  /** The rank is the squared distance. */
  private rankByDistance(boxes: Float32Array, first: number): void {
    const { center, half, siblings } = this;
    for (let node = first, i = 0; i < 2; node += WORDS, i++) {
      const x = Math.abs(boxes[node] - center.x) - boxes[node + HALF] - half.x;
      const y = Math.abs(boxes[node + 1] - center.y) - boxes[node + HALF + 1] - half.y;
      const z = Math.abs(boxes[node + 2] - center.z) - boxes[node + HALF + 2] - half.z;
      siblings[i] = 0.5 * (x * (x + Math.abs(x)) + y * (y + Math.abs(y)) + z * (z + Math.abs(z)));
    }
  }

  /** The rank is how far the probe's centre is outside the node, summed over the axes. */
  private rankByOverlap(boxes: Float32Array, first: number): void {
    const { center, half, siblings } = this;
    for (let node = first, i = 0; i < 2; node += WORDS, i++) {
      const x = Math.abs(boxes[node] - center.x) - boxes[node + HALF];
      const y = Math.abs(boxes[node + 1] - center.y) - boxes[node + HALF + 1];
      const z = Math.abs(boxes[node + 2] - center.z) - boxes[node + HALF + 2];
      const isMissed = +(x > half.x) | +(y > half.y) | +(z > half.z);
      siblings[i] = x + Math.abs(x) + y + Math.abs(y) + z + Math.abs(z) + isMissed * 2 * MISS;
    }
  }
}
