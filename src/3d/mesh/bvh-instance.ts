import { ROUNDOFF, SUPPORT_TOLERANCE, TINY_LENGTH } from '../../core/tolerances.js';
import { Pose } from '../math/pose.js';
import type { Vector } from '../math/vector.js';
import type { Affine } from '../shapes/affine.js';
import type { Convex } from '../shapes/convex.js';
import { alignedNodes, type Bvh, HALVES, leafLink, LEAST_UNIT, type NodeReader, OBB_WORDS } from './bvh.js';

/** Placing a vertex, and mapping between trees, round by less than these fractions of the lengths involved. */
const REACH_ERROR = 512 * ROUNDOFF;
const POSITION_ERROR = 32 * ROUNDOFF;

/** A map from one tree's space to another's is a turn in rows, then a shift, then the ratio of their units. */
export const MAP_SHIFT = 9;
export const MAP_RATIO = 12;

/** Convex pieces under one BVH: a mesh's triangles, or a compound's convex parts. */
export interface PieceGroup {
  readonly count: number;
  /** From the tree's items to the shape's frame. It only turns, mirrors, shifts and stretches evenly. */
  readonly map: Affine;
  /** No length on the way from an item to the shape's frame is greater than this. */
  readonly reach: number;
  bvh(): Bvh;
}

/** A tree of one leaf, with which a convex shape takes part in a walk of two trees. */
class LoneBvh implements Bvh {
  readonly origin = new Float64Array(3);
  readonly unit = 1;
  readonly nodes = alignedNodes(1, OBB_WORDS);

  constructor() {
    this.nodes.links[OBB_WORDS - 1] = leafLink(0, 1);
  }

  itemAt(): number {
    return 0;
  }

  open(reader: NodeReader): void {
    reader.useStored(this.nodes);
  }
}

/** A BVH at a place in the world. A point q of its space is at `shift + unit * turn * q`. */
export class BvhInstance {
  private readonly lone = new LoneBvh();
  bvh: Bvh = this.lone;
  pose = new Pose();
  readonly turn = new Float64Array(9);
  readonly shift = new Float64Array(3);
  unit = NaN;
  /** The number of items. */
  count = 1;
  /** World-space vertices are within this of where the tree has them. */
  error = NaN;
  /** How far the items reach beyond the boxes. */
  radius = NaN;

  place(group: PieceGroup, pose: Pose): this {
    const { map } = group;
    const { turn, shift } = this;
    const { origin, unit } = (this.bvh = group.bvh());
    const perStretch = 1 / map.stretch;
    for (let row = 0; row < 9; row += 3) {
      const x = perStretch * (row === 0 ? pose.xx : row === 3 ? pose.yx : pose.zx);
      const y = perStretch * (row === 0 ? pose.xy : row === 3 ? pose.yy : pose.zy);
      const z = perStretch * (row === 0 ? pose.xz : row === 3 ? pose.yz : pose.zz);
      turn[row] = x * map.xx + y * map.yx + z * map.zx;
      turn[row + 1] = x * map.xy + y * map.yy + z * map.zy;
      turn[row + 2] = x * map.xz + y * map.yz + z * map.zz;
    }
    shift[0] = map.xx * origin[0] + map.xy * origin[1] + map.xz * origin[2] + map.x;
    shift[1] = map.yx * origin[0] + map.yy * origin[1] + map.yz * origin[2] + map.y;
    shift[2] = map.zx * origin[0] + map.zy * origin[1] + map.zz * origin[2] + map.z;
    this.unit = unit * map.stretch;
    this.radius = 0;
    this.count = group.count;
    return this.settle(group, pose);
  }

  /** Places a tree whose one leaf is the box around a convex shape's core. */
  placeConvex(convex: Convex, pose: Pose): this {
    const { turn, shift } = this;
    const { boxes } = (this.bvh = this.lone).nodes;
    const { radius } = convex;
    const unit = (this.unit = convex.outerRadius + LEAST_UNIT);
    boxes[HALVES] = (convex.halfWidth - radius) / unit;
    boxes[HALVES + 1] = (convex.halfHeight - radius) / unit;
    boxes[HALVES + 2] = (convex.halfDepth - radius) / unit;
    turn[0] = pose.xx;
    turn[1] = pose.xy;
    turn[2] = pose.xz;
    turn[3] = pose.yx;
    turn[4] = pose.yy;
    turn[5] = pose.yz;
    turn[6] = pose.zx;
    turn[7] = pose.zy;
    turn[8] = pose.zz;
    shift[0] = convex.centerX;
    shift[1] = convex.centerY;
    shift[2] = convex.centerZ;
    // A support function is trusted only so far, and its box was measured with it.
    this.radius = convex.curve === null ? radius : SUPPORT_TOLERANCE * unit;
    return this.settle(convex, pose);
  }

  /** Turns a world direction into the tree's axes, in place. */
  turnIn(vector: Vector): Vector {
    const { turn } = this;
    const { x, y, z } = vector;
    vector.x = turn[0] * x + turn[3] * y + turn[6] * z;
    vector.y = turn[1] * x + turn[4] * y + turn[7] * z;
    vector.z = turn[2] * x + turn[5] * y + turn[8] * z;
    return vector;
  }

  /** Brings a world point into the tree's space, in place. */
  bringIn(point: Vector): Vector {
    const { shift, unit } = this;
    point.x = (point.x - shift[0]) / unit;
    point.y = (point.y - shift[1]) / unit;
    point.z = (point.z - shift[2]) / unit;
    return this.turnIn(point);
  }

  /** Writes the map from another tree's space to this one's. */
  writeMapFrom(other: BvhInstance, map: Float64Array): void {
    const { turn, shift, unit } = this;
    const theirs = other.turn;
    const x = (other.shift[0] - shift[0]) / unit;
    const y = (other.shift[1] - shift[1]) / unit;
    const z = (other.shift[2] - shift[2]) / unit;
    for (let i = 0; i < 3; i++) {
      for (let j = 0; j < 3; j++) {
        map[3 * i + j] = turn[i] * theirs[j] + turn[3 + i] * theirs[3 + j] + turn[6 + i] * theirs[6 + j];
      }
      map[MAP_SHIFT + i] = turn[i] * x + turn[3 + i] * y + turn[6 + i] * z;
    }
    map[MAP_RATIO] = other.unit / unit;
  }

  private settle(body: { reach: number }, pose: Pose): this {
    const distance = Math.abs(pose.x) + Math.abs(pose.y) + Math.abs(pose.z);
    pose.place(this.shift, this.shift, 0);
    this.pose = pose;
    this.error = REACH_ERROR * body.reach + POSITION_ERROR * distance + TINY_LENGTH;
    return this;
  }
}
