// Colliders and their shapes in flat memory.
import {
  addressOf,
  at,
  type Bytes,
  type Floats,
  type i32,
  min,
  type Run,
  sizeOf,
  type Struct,
} from '../../../wide/kernel/dialect.js';

/** A collider's pose. ../pose-table.ts writes this layout. */
export interface Proxy extends Struct {
  /** Where its shape is in their table, plus its kind in the low four bits; or 0 before that has been needed. */
  shape: i32;
  phase: i32;
  x: number;
  y: number;
  cos: number;
  sin: number;
  angle: number;
}

/** A polygon of up to eight corners about its centre, in single precision. The faces that it lacks are at infinity. */
export interface Outline extends Struct {
  normalX: Floats<8>;
  normalY: Floats<8>;
  offset: Floats<8>;
  x: Floats<8>;
  y: Floats<8>;
}

/** A `Convex`. Its edges follow it, and then the buckets of its `SupportTable`. */
export interface Shape extends Struct {
  centerX: number;
  centerY: number;
  outerRadius: number;
  reach: number;
  /** The number of corners, or 0 if the kernel leaves the shape to the host. */
  count: i32;
  isBox: boolean;
  /** The shift of its table, or 0 if that is not a small one. */
  shift: i32;
  radius: number;
  halfWidth: number;
  halfHeight: number;
  outline: Outline;
}

export interface Edge extends Struct {
  normalX: number;
  normalY: number;
  offset: number;
  phase: i32;
  middleX: number;
  middleY: number;
  halfX: number;
  halfY: number;
  /** The corner where it starts. */
  x: number;
  y: number;
}

export function outlineOf(shape: Shape): Outline {
  return shape.outline;
}

export function edgesOf(shape: Shape): Run<Edge> {
  return at<Run<Edge>>(addressOf(shape) + sizeOf<Shape>());
}

export function bucketsOf(shape: Shape): Bytes {
  return at<Bytes>(addressOf(edgesOf(shape)[shape.count]));
}

export function shapeBytes(count: i32, buckets: i32): i32 {
  return sizeOf<Shape>() + count * sizeOf<Edge>() + buckets;
}

export function writeShape(
  shape: Shape,
  count: i32,
  isBox: boolean,
  shift: i32,
  centerX: number,
  centerY: number,
  outerRadius: number,
  reach: number,
  radius: number,
  halfWidth: number,
  halfHeight: number,
): void {
  shape.count = count;
  shape.isBox = isBox;
  shape.shift = shift;
  shape.centerX = centerX;
  shape.centerY = centerY;
  shape.outerRadius = outerRadius;
  shape.reach = reach;
  shape.radius = radius;
  shape.halfWidth = halfWidth;
  shape.halfHeight = halfHeight;
}

export function writeEdge(
  shape: Shape,
  index: i32,
  normalX: number,
  normalY: number,
  offset: number,
  phase: i32,
  x: number,
  y: number,
  nextX: number,
  nextY: number,
): void {
  const edge = edgesOf(shape)[index];
  edge.normalX = normalX;
  edge.normalY = normalY;
  edge.offset = offset;
  edge.phase = phase;
  edge.middleX = (x + nextX) / 2;
  edge.middleY = (y + nextY) / 2;
  edge.halfX = (nextX - x) / 2;
  edge.halfY = (nextY - y) / 2;
  edge.x = x;
  edge.y = y;
}

/** As `writeAabb` in placement.ts. */
export function writeAabb(shape: Shape, pose: Proxy, out: Run<number>): void {
  const { cos, sin } = pose;
  const x = cos * shape.centerX - sin * shape.centerY + pose.x;
  const y = sin * shape.centerX + cos * shape.centerY + pose.y;
  const error = 3.6e-15 * (shape.reach + Math.abs(x) + Math.abs(y)) + 1e-140;
  const halfWidth = min(Math.abs(cos) * shape.halfWidth + Math.abs(sin) * shape.halfHeight, shape.outerRadius) + error;
  const halfHeight = min(Math.abs(sin) * shape.halfWidth + Math.abs(cos) * shape.halfHeight, shape.outerRadius) + error;
  out[0] = x - halfWidth;
  out[1] = y - halfHeight;
  out[2] = x + halfWidth;
  out[3] = y + halfHeight;
}
