import type { Pose } from '../math/pose.js';
import { copy, dot, magnitude, Scratch, type Vector } from '../math/vector.js';
import { Convex } from '../shapes/convex.js';
import type { Geometry } from '../shapes/geometry.js';
import { greater, lesser } from './branchless.js';
import { AABB_WORDS, HALVES, MAX_DEPTH, NodeReader, TREE_RADIUS } from './bvh.js';
import type { BvhInstance } from './bvh-instance.js';

const LINK = AABB_WORDS - 1;

/** What a walk looks for: the leaves along a cast, those near a point, or those that overlap a box. */
const CAST = 0;
const NEAR = 1;
const OVERLAP = 2;

/** A rank beyond any that a node can have, which marks one that is missed. */
const MISS = 1e200;
/** A cast's speed along an axis is taken as at least this. The margin covers that bend, and the slab test's rounding. */
const LEAST_SPEED = 1e-8;
const CAST_MARGIN = 2.5e-7;
/** A shape is large if it is about this many items wide. */
const LARGE = 8;

/** Lists the leaves of a BVH that a ray, a point or a box may meet, nearer ones roughly first. It misses none. */
export class AabbWalk {
  /** How far to look along a cast or around a point, in world units. It may be lowered on the way. */
  limit = NaN;
  /** How far a box is grown on every side. Set it before `aimShape`. */
  reach = NaN;
  /** The link of the current leaf. */
  leaf = 0;
  private readonly reader = new NodeReader(AABB_WORDS);
  private mode = CAST;
  /** The probe in the tree's space: a box, which is empty for a ray or a point, and a unit direction. */
  private readonly center = new Scratch();
  private readonly half = new Scratch();
  private readonly direction = new Scratch();
  private readonly axis = new Scratch();
  /** A shape's own box: three rows of an axis and a half size, then the radius by which it is grown. */
  private readonly axes = new Float64Array(13);
  private isLarge = false;
  /** How far along a cast `center` has been moved: a far ray is first brought up to the tree. */
  private lead = NaN;
  private perUnit = NaN;
  /** For each axis of a cast: the time for one unit, that without its sign, the origin in time, and the half in time. */
  private readonly slabs = new Float64Array(12);
  /** The ranks of the two children last looked at. */
  private readonly siblings = new Float64Array(2);
  /** The links of the nodes that are still to be visited. */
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
    const { axis, axes } = this;
    axis.x = shape.centerX;
    axis.y = shape.centerY;
    axis.z = shape.centerZ;
    const { half, perUnit } = this.aimPoint(instance, pose.toWorld(axis));
    const { turn } = instance;
    const margin = half.x + (this.reach + 1e-14 * shape.reach) * perUnit;
    for (let k = 0; k < 3; k++) {
      const x = (axes[k] = pose.xx * turn[k] + pose.yx * turn[3 + k] + pose.zx * turn[6 + k]);
      const y = (axes[4 + k] = pose.xy * turn[k] + pose.yy * turn[3 + k] + pose.zy * turn[6 + k]);
      const z = (axes[8 + k] = pose.xz * turn[k] + pose.yz * turn[3 + k] + pose.zz * turn[6 + k]);
      const box = Math.abs(x) * shape.halfWidth + Math.abs(y) * shape.halfHeight + Math.abs(z) * shape.halfDepth;
      const size = Math.min(box, shape.outerRadius) * perUnit + margin;
      if (k === 0) half.x = size;
      else if (k === 1) half.y = size;
      else half.z = size;
    }
    const radius = shape instanceof Convex ? shape.radius : 0;
    axes[3] = (shape.halfWidth - radius) * perUnit;
    axes[7] = (shape.halfHeight - radius) * perUnit;
    axes[11] = (shape.halfDepth - radius) * perUnit;
    axes[12] = radius * perUnit + 2 * margin;
    const width = 2 * shape.outerRadius * perUnit;
    this.isLarge = width * width * instance.count > LARGE * LARGE;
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
    return this.mode === CAST ? this.nextAlong() : this.nextAround();
  }

  /** The slab test, on both children at once. A node's rank is its time of entry. */
  private nextAlong(): boolean {
    const { pending, ranks, reader, slabs } = this;
    const { boxes, links } = reader.nodes;
    const limit = Math.min(this.limit * this.perUnit - this.lead, MISS);
    const paceX = slabs[0];
    const paceY = slabs[1];
    const paceZ = slabs[2];
    const stepX = slabs[3];
    const stepY = slabs[4];
    const stepZ = slabs[5];
    const startX = slabs[6];
    const startY = slabs[7];
    const startZ = slabs[8];
    const reachX = slabs[9];
    const reachY = slabs[10];
    const reachZ = slabs[11];
    let { top } = this;
    while (top > 0) {
      if (!(ranks[--top] <= limit)) continue;
      let link = pending[top];
      while (link >= 0) {
        const a = reader.firstChild(0, link);
        const b = a + AABB_WORDS;
        const middleAx = boxes[a] * paceX - startX;
        const middleAy = boxes[a + 1] * paceY - startY;
        const middleAz = boxes[a + 2] * paceZ - startZ;
        const halfAx = boxes[a + HALVES] * stepX + reachX;
        const halfAy = boxes[a + HALVES + 1] * stepY + reachY;
        const halfAz = boxes[a + HALVES + 2] * stepZ + reachZ;
        const enterA = greater(greater(middleAx - halfAx, middleAy - halfAy), middleAz - halfAz);
        const leaveA = lesser(lesser(middleAx + halfAx, middleAy + halfAy), middleAz + halfAz);
        const isHitA = +(enterA <= leaveA) & +(leaveA >= 0) & +(enterA <= limit);
        const middleBx = boxes[b] * paceX - startX;
        const middleBy = boxes[b + 1] * paceY - startY;
        const middleBz = boxes[b + 2] * paceZ - startZ;
        const halfBx = boxes[b + HALVES] * stepX + reachX;
        const halfBy = boxes[b + HALVES + 1] * stepY + reachY;
        const halfBz = boxes[b + HALVES + 2] * stepZ + reachZ;
        const enterB = greater(greater(middleBx - halfBx, middleBy - halfBy), middleBz - halfBz);
        const leaveB = lesser(lesser(middleBx + halfBx, middleBy + halfBy), middleBz + halfBz);
        const isHitB = +(enterB <= leaveB) & +(leaveB >= 0) & +(enterB <= limit);
        if ((isHitA & isHitB) !== 0) {
          const takesB = +(enterB < enterA);
          pending[top] = links[b + LINK - AABB_WORDS * takesB];
          ranks[top++] = greater(enterA, enterB);
          link = links[a + LINK + AABB_WORDS * takesB];
        } else if (isHitA !== 0) link = links[a + LINK];
        else if (isHitB !== 0) link = links[b + LINK];
        else break;
      }
      if (link < 0) return this.stopAt(link, top);
    }
    this.top = 0;
    return false;
  }

  private nextAround(): boolean {
    const { pending, ranks, siblings, reader, mode } = this;
    const { boxes, links } = reader.nodes;
    const reach = this.limit * this.perUnit;
    const limit = mode === NEAR ? Math.min(reach * reach, MISS) : MISS;
    let { top } = this;
    while (top > 0) {
      if (!(ranks[--top] <= limit)) continue;
      let link = pending[top];
      while (link >= 0) {
        const child = reader.firstChild(0, link);
        if (mode === NEAR) this.rankByDistance(boxes, child);
        else this.rankByOverlap(boxes, child);
        if (mode === OVERLAP && this.isLarge) this.testOwnAxes(boxes, child);
        const nearer = +(siblings[1] < siblings[0]);
        pending[top] = links[child + LINK + AABB_WORDS * (1 - nearer)];
        ranks[top] = siblings[1 - nearer];
        top += +(siblings[1 - nearer] <= limit);
        if (siblings[nearer] > limit) break;
        link = links[child + LINK + AABB_WORDS * nearer];
      }
      if (link < 0) return this.stopAt(link, top);
    }
    this.top = 0;
    return false;
  }

  private stopAt(leaf: number, top: number): true {
    this.top = top;
    this.leaf = leaf;
    return true;
  }

  private begin(mode: number): this {
    this.mode = mode;
    this.top = 1;
    this.pending[0] = this.reader.nodes.links[LINK];
    this.ranks[0] = -Infinity;
    return this;
  }

  /** Marks a sibling as missed if it is too far from the shape's own box. That box's AABB holds far more. */
  private testOwnAxes(boxes: Float32Array, first: number): void {
    const { center, axes, siblings } = this;
    for (let node = first, i = 0; i < 2; node += AABB_WORDS, i++) {
      const x = boxes[node] - center.x;
      const y = boxes[node + 1] - center.y;
      const z = boxes[node + 2] - center.z;
      let squared = 0;
      for (let at = 0; at < 12; at += 4) {
        const size =
          Math.abs(axes[at]) * boxes[node + HALVES] +
          Math.abs(axes[at + 1]) * boxes[node + HALVES + 1] +
          Math.abs(axes[at + 2]) * boxes[node + HALVES + 2];
        const gap = Math.abs(axes[at] * x + axes[at + 1] * y + axes[at + 2] * z) - size - axes[at + 3];
        squared += gap * (gap + Math.abs(gap));
      }
      siblings[i] += +(squared > 2 * axes[12] * axes[12]) * 2 * MISS;
    }
  }

  /** The rank is the squared distance. */
  private rankByDistance(boxes: Float32Array, first: number): void {
    const { center, half, siblings } = this;
    for (let node = first, i = 0; i < 2; node += AABB_WORDS, i++) {
      const x = Math.abs(boxes[node] - center.x) - boxes[node + HALVES] - half.x;
      const y = Math.abs(boxes[node + 1] - center.y) - boxes[node + HALVES + 1] - half.y;
      const z = Math.abs(boxes[node + 2] - center.z) - boxes[node + HALVES + 2] - half.z;
      siblings[i] = 0.5 * (x * (x + Math.abs(x)) + y * (y + Math.abs(y)) + z * (z + Math.abs(z)));
    }
  }

  /** The rank is how far the probe's centre is outside the node, summed over the axes. */
  private rankByOverlap(boxes: Float32Array, first: number): void {
    const { center, half, siblings } = this;
    for (let node = first, i = 0; i < 2; node += AABB_WORDS, i++) {
      const x = Math.abs(boxes[node] - center.x) - boxes[node + HALVES];
      const y = Math.abs(boxes[node + 1] - center.y) - boxes[node + HALVES + 1];
      const z = Math.abs(boxes[node + 2] - center.z) - boxes[node + HALVES + 2];
      const isMissed = +(x > half.x) | +(y > half.y) | +(z > half.z);
      siblings[i] = x + Math.abs(x) + y + Math.abs(y) + z + Math.abs(z) + isMissed * 2 * MISS;
    }
  }
}
