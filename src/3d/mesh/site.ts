import { ROUNDOFF, TINY_LENGTH } from '../../core/tolerances.js';
import { Pose } from '../math/pose.js';
import type { Affine } from '../shapes/affine.js';
import type { Convex } from '../shapes/convex.js';
import type { Triangle } from '../shapes/triangle.js';
import { LEAST_UNIT } from './build.js';
import { MAP_RATIO, MAP_SHIFT } from './probe.js';
import { AXES, HALVES, leafLink, LINK, NODE_WORDS, ObbTree } from './tree.js';

/** Placing a vertex, and mapping between trees, round by less than these fractions of the lengths involved. */
const REACH_ERROR = 512 * ROUNDOFF;
const POSITION_ERROR = 32 * ROUNDOFF;

/** Convex pieces under one tree: a mesh's triangles, or a compound's convex parts. */
export interface Group {
  readonly count: number;
  /** From the tree's items to the shape's frame. It only turns, mirrors, shifts and stretches evenly. */
  readonly map: Affine;
  /** No length on the way from an item to the shape's frame is greater than this. */
  readonly reach: number;
  tree(): ObbTree;
  /** A piece in the shape's frame. A triangle is written to `scratch`. */
  piece(item: number, scratch: Triangle): Convex;
}

function loneBox(): ObbTree {
  const tree = new ObbTree(new Float32Array(NODE_WORDS), new Uint32Array(1), [0, 0, 0], 1);
  tree.boxes[AXES] = tree.boxes[AXES + 4] = tree.boxes[AXES + 8] = 1;
  tree.links[LINK] = leafLink(0, 1);
  return tree;
}

/** A tree at a place in the world. A point q of its space is at `shift + unit * turn * q`. */
export class Site {
  private readonly lone = loneBox();
  tree = this.lone;
  pose = new Pose();
  readonly turn = new Float64Array(9);
  readonly shift = new Float64Array(3);
  unit = NaN;
  /** World-space vertices are within this of where the tree has them. */
  error = NaN;
  /** How far the items reach beyond the boxes. */
  radius = NaN;

  place(group: Group, pose: Pose): this {
    const { map } = group;
    const { turn } = this;
    const tree = (this.tree = group.tree());
    const { origin } = tree;
    const perStretch = 1 / map.stretch;
    for (let row = 0; row < 9; row += 3) {
      const x = perStretch * (row === 0 ? pose.xx : row === 3 ? pose.yx : pose.zx);
      const y = perStretch * (row === 0 ? pose.xy : row === 3 ? pose.yy : pose.zy);
      const z = perStretch * (row === 0 ? pose.xz : row === 3 ? pose.yz : pose.zz);
      turn[row] = x * map.xx + y * map.yx + z * map.zx;
      turn[row + 1] = x * map.xy + y * map.yy + z * map.zy;
      turn[row + 2] = x * map.xz + y * map.yz + z * map.zz;
    }
    this.shift[0] = map.xx * origin[0] + map.xy * origin[1] + map.xz * origin[2] + map.x;
    this.shift[1] = map.yx * origin[0] + map.yy * origin[1] + map.yz * origin[2] + map.y;
    this.shift[2] = map.zx * origin[0] + map.zy * origin[1] + map.zz * origin[2] + map.z;
    this.unit = tree.unit * map.stretch;
    this.radius = 0;
    return this.settle(group, pose);
  }

  /** A convex shape is a tree of one leaf: the box around its core. */
  placeConvex(convex: Convex, pose: Pose): this {
    const { turn, shift } = this;
    const { boxes } = (this.tree = this.lone);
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
    this.radius = convex.curve === null ? radius : 1e-6 * unit;
    return this.settle(convex, pose);
  }

  /** Writes a world direction in the tree's axes. Its length is kept. */
  turnIn(from: Float64Array, at: number, to: Float64Array, toAt: number): void {
    const { turn } = this;
    const x = from[at];
    const y = from[at + 1];
    const z = from[at + 2];
    for (let k = 0; k < 3; k++) to[toAt + k] = turn[k] * x + turn[3 + k] * y + turn[6 + k] * z;
  }

  /** Writes a world point in the tree's space. */
  bringIn(from: Float64Array, at: number, to: Float64Array, toAt: number): void {
    for (let k = 0; k < 3; k++) to[toAt + k] = (from[at + k] - this.shift[k]) / this.unit;
    this.turnIn(to, toAt, to, toAt);
  }

  /** Writes the map from another tree's space to this one's. */
  writeMapFrom(other: Site, map: Float64Array): void {
    const own = this.turn;
    const theirs = other.turn;
    for (let i = 0; i < 3; i++) {
      for (let j = 0; j < 3; j++) {
        map[3 * i + j] = own[i] * theirs[j] + own[3 + i] * theirs[3 + j] + own[6 + i] * theirs[6 + j];
      }
    }
    this.bringIn(other.shift, 0, map, MAP_SHIFT);
    map[MAP_RATIO] = other.unit / this.unit;
  }

  private settle(body: { reach: number }, pose: Pose): this {
    const distance = Math.abs(pose.x) + Math.abs(pose.y) + Math.abs(pose.z);
    pose.place(this.shift, this.shift, 0);
    this.pose = pose;
    this.error = REACH_ERROR * body.reach + POSITION_ERROR * distance + TINY_LENGTH;
    return this;
  }
}
