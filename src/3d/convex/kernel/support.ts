// Support points of a Minkowski difference. The kernel finds those of two small polytopes, and asks the host for the rest.
import {
  f32x4,
  type Floats,
  hasLanes,
  type i32,
  type Lanes,
  type Run,
  type Struct,
} from '../../../wide/kernel/dialect.js';

/** A search of this many corners is as quick as a screen. */
const FEW_CORNERS = 4;
/** Two heights of screened corners round by less than this, along a direction that is at most 2 long. */
const SCREEN_ERROR = 3e-6;

export interface Vector extends Struct {
  x: number;
  y: number;
  z: number;
}

/** Up to 32 corners, as `packCorners` lays them out. */
export interface Corners extends Struct {
  /** Each x, then each y and z, moved and scaled into the unit ball. A polytope with few corners has none. */
  screen: Floats<96>;
  points: Run<Vector, 32>;
}

/** The cores `a` and `b`, seen from `a`. */
export interface Difference extends Struct {
  a: Corners;
  b: Corners;
  /** How many corners each has. If these are 0, the host has the cores. */
  countA: i32;
  countB: i32;
  /** The pose of `b`: three rows of its rotation, then its position. */
  pose: Run<Vector, 4>;
}

declare function findSupport(direction: Vector, out: Vector): void;

export function dot(a: Vector, b: Vector): number {
  return a.x * b.x + a.y * b.y + a.z * b.z;
}

/** The point of the difference that lies farthest along a direction. */
export function support(difference: Difference, direction: Vector, out: Vector): void {
  if (difference.countA === 0) {
    findSupport(direction, out);
    return;
  }
  const { pose } = difference;
  const { x, y, z } = direction;
  const u = -(pose[0].x * x + pose[1].x * y + pose[2].x * z);
  const v = -(pose[0].y * x + pose[1].y * y + pose[2].y * z);
  const w = -(pose[0].z * x + pose[1].z * y + pose[2].z * z);
  const a = farthestCorner(difference.a, difference.countA, x, y, z);
  const b = farthestCorner(difference.b, difference.countB, u, v, w);
  out.x = a.x - (dot(pose[0], b) + pose[3].x);
  out.y = a.y - (dot(pose[1], b) + pose[3].y);
  out.z = a.z - (dot(pose[2], b) + pose[3].z);
}

/** The first of the corners that lie farthest along a direction. @inline */
function farthestCorner(corners: Corners, count: i32, x: number, y: number, z: number): Vector {
  let rivals = -1 >>> (32 - count);
  if (hasLanes() && count > FEW_CORNERS) rivals &= screenCorners(corners.screen, x, y, z);
  let best = corners.points[31 - Math.clz32(rivals & -rivals)];
  if ((rivals & (rivals - 1)) === 0) return best;
  let greatest: number = -Infinity;
  for (; rivals !== 0; rivals &= rivals - 1) {
    const corner = corners.points[31 - Math.clz32(rivals & -rivals)];
    const height = corner.x * x + corner.y * y + corner.z * z;
    if (!(height > greatest)) continue;
    greatest = height;
    best = corner;
  }
  return best;
}

/** A bit for each corner that may be the farthest. Nearly always there is one. @inline */
function screenCorners(screen: Floats, x: number, y: number, z: number): i32 {
  const u = f32x4.splat(x);
  const v = f32x4.splat(y);
  const w = f32x4.splat(z);
  const first = heightsOf(screen, 0, u, v, w);
  const second = heightsOf(screen, 4, u, v, w);
  const third = heightsOf(screen, 8, u, v, w);
  const fourth = heightsOf(screen, 12, u, v, w);
  const fifth = heightsOf(screen, 16, u, v, w);
  const sixth = heightsOf(screen, 20, u, v, w);
  const seventh = heightsOf(screen, 24, u, v, w);
  const eighth = heightsOf(screen, 28, u, v, w);
  let top = f32x4.pmax(highest(first, second, third, fourth), highest(fifth, sixth, seventh, eighth));
  top = f32x4.pmax(top, f32x4.swap(top, 1));
  top = f32x4.sub(f32x4.pmax(top, f32x4.swap(top, 2)), f32x4.splat(SCREEN_ERROR));
  return above(top, first, second, third, fourth) | (above(top, fifth, sixth, seventh, eighth) << 16);
}

function heightsOf(screen: Floats, at: i32, x: Lanes, y: Lanes, z: Lanes): Lanes {
  const flat = f32x4.add(f32x4.mul(f32x4.load(screen, at), x), f32x4.mul(f32x4.load(screen, at + 32), y));
  return f32x4.add(flat, f32x4.mul(f32x4.load(screen, at + 64), z));
}

function highest(a: Lanes, b: Lanes, c: Lanes, d: Lanes): Lanes {
  return f32x4.pmax(f32x4.pmax(a, b), f32x4.pmax(c, d));
}

function above(bound: Lanes, a: Lanes, b: Lanes, c: Lanes, d: Lanes): i32 {
  const low = f32x4.atMost(bound, a) | (f32x4.atMost(bound, b) << 4);
  return low | (f32x4.atMost(bound, c) << 8) | (f32x4.atMost(bound, d) << 12);
}
