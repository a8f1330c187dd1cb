import type { Convex } from '../shapes/convex.js';
import { toFarthest } from '../shapes/support.js';
import { Scratch } from '../math/vector.js';
import { lineCast } from './line-cast.js';

/** Each step about halves a chord. */
const MOST_STEPS = 48;
/** A chord within this share of the shape's size of its arc is so short that rounding would soon spoil its normal. */
const FLAT = 1e-14;

/** Six corners on the curve, and the first again: leftmost, the chord where the line enters, rightmost, where it leaves. */
const ring = /* @__PURE__ */ new Float64Array(14);
const LEFT_CORNERS = [0, 2, 10, 12];
const RIGHT_CORNERS = [4, 6, 8];
const corner = /* @__PURE__ */ new Scratch();

/** `lineCast.through` for a curved core, by way of a polygon in it that hugs the curve only where the line crosses. */
export function castThroughCurve(convex: Convex): boolean {
  for (let sign = 1; sign >= -1; sign -= 2) {
    corner.x = -sign * lineCast.directionY;
    corner.y = sign * lineCast.directionX;
    toFarthest(convex, corner);
    const reach = sign * leftOfLine();
    if (reach < -lineCast.slack) return false;
    // A graze has no crossing to close in on.
    if (reach <= lineCast.slack) return lineCast.through(convex.faceted().points, convex.faceted().count);
    for (const at of sign > 0 ? LEFT_CORNERS : RIGHT_CORNERS) keep(at);
  }
  tighten(convex, 2, 4);
  tighten(convex, 10, 8);
  return lineCast.through(ring, 6);
}

function leftOfLine(): number {
  return lineCast.directionX * (corner.y - lineCast.originY) - lineCast.directionY * (corner.x - lineCast.originX);
}

function keep(at: number): void {
  ring[at] = corner.x;
  ring[at + 1] = corner.y;
}

/** Shortens the chord between a corner left of the line and one right of it, which stay on their sides. */
function tighten(convex: Convex, left: number, right: number): void {
  const from = Math.min(left, right);
  for (let step = 0; step < MOST_STEPS; step++) {
    const x = (corner.x = ring[from + 3] - ring[from + 1]);
    const y = (corner.y = ring[from] - ring[from + 2]);
    toFarthest(convex, corner);
    const bulge = x * (corner.x - ring[from]) + y * (corner.y - ring[from + 1]);
    if (bulge <= FLAT * convex.reach * (Math.abs(x) + Math.abs(y))) return;
    keep(leftOfLine() > 0 ? left : right);
  }
}
