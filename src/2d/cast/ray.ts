// A ray against one convex piece.
import { SEPARATE } from '../../core/relation.js';
import { ROUNDOFF, SUPPORT_TOLERANCE } from '../../core/tolerances.js';
import { collideConvex } from '../convex/pair.js';
import { Pose } from '../math/pose.js';
import { Scratch, type Vector } from '../math/vector.js';
import { type Convex, DOT } from '../shapes/convex.js';
import { toSupportPoint } from '../shapes/support.js';
import type { CastContext } from './context.js';
import type { LineCast } from './line-cast.js';

/** A ray that passes a corner by less than this fraction of the coordinates involved grazes it. */
const GRAZE = 8 * ROUNDOFF;
/** Each step on a curve about halves a chord. */
const MAX_CURVE_STEPS = 48;
/** A chord within this share of the shape's size of its arc is so short that rounding would soon spoil its normal. */
const FLAT = 1e-14;
/** The hexagon runs: leftmost, the chord where the line enters, rightmost, the chord where it leaves, leftmost again. */
const LEFT_CORNERS = [0, 2, 10, 12];
const RIGHT_CORNERS = [4, 6, 8];

/** A ray, and the nearest hit that it has had. */
export class RayCast {
  /** Where it starts. */
  readonly start = new Pose();
  /** A unit vector. */
  readonly direction = new Scratch();
  /** The farthest that counts. Each hit lowers it to its own distance, and sets `normal`. */
  distance = NaN;
  readonly normal = new Scratch();
  /** The rounding error of the hit, if it was at a sharp corner; else 0. */
  cornerError = NaN;
}

/** Whether the ray hits within its `distance`. Updates it if so. */
export function castRay(convex: Convex, pose: Pose, context: CastContext, ray: RayCast): boolean {
  const { line } = context;
  const { start, direction, normal } = ray;
  const { cos, sin } = pose;
  const x = start.x - pose.x;
  const y = start.y - pose.y;
  const error = GRAZE * (convex.reach + Math.abs(start.x) + Math.abs(start.y) + Math.abs(pose.x) + Math.abs(pose.y));
  const slack = convex.support ? error + (SUPPORT_TOLERANCE / 2) * convex.outerRadius : error;
  line.originX = cos * x + sin * y;
  line.originY = cos * y - sin * x;
  line.directionX = cos * direction.x + sin * direction.y;
  line.directionY = cos * direction.y - sin * direction.x;
  line.radius = convex.radius;
  line.slack = slack;
  if (!(convex.support ? castThroughCurve(convex, context) : line.through(convex.points, convex.count))) return false;
  const { enter, leave } = line;
  if (enter > ray.distance + slack || leave < -slack) return false;
  if (
    enter <= slack &&
    collideConvex(convex, pose, DOT, start, context.convex, context.convex.penetration) !== SEPARATE
  ) {
    ray.distance = ray.cornerError = 0;
    normal.x = -direction.x;
    normal.y = -direction.y;
    return true;
  }
  // It starts outside by a hair: a hit only if it is heading in.
  if (enter + leave < 0) return false;
  ray.distance = Math.min(Math.max(enter, 0), ray.distance);
  ray.cornerError = line.isAtCorner && !convex.support ? error : 0;
  normal.x = cos * line.normalX - sin * line.normalY;
  normal.y = sin * line.normalX + cos * line.normalY;
  return true;
}

/** `line.through` for a curved core, by way of an inscribed hexagon that hugs the curve where the line crosses it. */
function castThroughCurve(convex: Convex, context: CastContext): boolean {
  const { line, hexagon } = context;
  const corner = context.convex.direction;
  for (let sign = 1; sign >= -1; sign -= 2) {
    corner.x = -sign * line.directionY;
    corner.y = sign * line.directionX;
    toSupportPoint(convex, corner);
    const reach = sign * leftOf(line, corner);
    if (reach < -line.slack) return false;
    // A graze has no crossing to close in on.
    if (reach <= line.slack) return line.through(convex.faceted().points, convex.faceted().count);
    for (const at of sign > 0 ? LEFT_CORNERS : RIGHT_CORNERS) {
      hexagon[at] = corner.x;
      hexagon[at + 1] = corner.y;
    }
  }
  shortenChord(convex, 2, 4, context);
  // Where the ray leaves matters only if it starts past where it enters.
  const enter = line.directionX * (hexagon[2] - line.originX) + line.directionY * (hexagon[3] - line.originY);
  const isAhead =
    Math.min(enter, line.directionX * (hexagon[4] - line.originX) + line.directionY * (hexagon[5] - line.originY)) >
    line.slack;
  if (!isAhead) shortenChord(convex, 10, 8, context);
  return line.through(hexagon, 6);
}

function leftOf(line: LineCast, point: Vector): number {
  return line.directionX * (point.y - line.originY) - line.directionY * (point.x - line.originX);
}

/** Bisects the chord between a corner left of the line and one right of it, which stay on their sides. */
function shortenChord(convex: Convex, left: number, right: number, context: CastContext): void {
  const { line, hexagon } = context;
  const corner = context.convex.direction;
  const from = Math.min(left, right);
  for (let step = 0; step < MAX_CURVE_STEPS; step++) {
    const x = (corner.x = hexagon[from + 3] - hexagon[from + 1]);
    const y = (corner.y = hexagon[from] - hexagon[from + 2]);
    toSupportPoint(convex, corner);
    const bulge = x * (corner.x - hexagon[from]) + y * (corner.y - hexagon[from + 1]);
    if (bulge <= FLAT * convex.reach * (Math.abs(x) + Math.abs(y))) return;
    const at = leftOf(line, corner) > 0 ? left : right;
    hexagon[at] = corner.x;
    hexagon[at + 1] = corner.y;
  }
}
