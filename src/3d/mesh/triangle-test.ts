// The exact test of two triangles by orientation predicates (Guigue and Devillers, 2003), either of which may have no area. Each is nine doubles of `corners`.
import { OVERLAPPING, SEPARATE, TOUCHING, type Verdict } from '../../core/relation.js';
import { sideOfPlane, sidesOfPlane, turnAbout } from './predicates.js';

const ALL_BEHIND = 0;
const ALL_IN_FRONT = 0b10_10_10;

/** Triangles overlap only if they cross: each passes through the inside of the other. */
export function relateTriangles(corners: Float64Array, a: number, b: number): Verdict {
  const sidesA = sidesOfPlane(corners, b, a);
  if (sidesA === ALL_BEHIND || sidesA === ALL_IN_FRONT) return SEPARATE;
  const sidesB = sidesOfPlane(corners, a, b);
  if (sidesB === ALL_BEHIND || sidesB === ALL_IN_FRONT) return SEPARATE;
  const a0 = (sidesA & 3) - 1;
  const a1 = ((sidesA >> 2) & 3) - 1;
  const a2 = (sidesA >> 4) - 1;
  const b0 = (sidesB & 3) - 1;
  const b1 = ((sidesB >> 2) & 3) - 1;
  const b2 = (sidesB >> 4) - 1;
  const isALevel = (a0 | a1 | a2) === 0;
  const isBLevel = (b0 | b1 | b2) === 0;
  if (isALevel && isBLevel) return meetInPlane(corners, a, b) ? TOUCHING : SEPARATE;
  // Everything is level with a triangle that has no area.
  if (isALevel) return pierce(corners, b, a);
  if (isBLevel) return pierce(corners, a, b);

  // Each cuts a stretch from the line where the two planes meet, between the two edges at its lone corner.
  const loneA = loneCorner(a0, a1, a2);
  const loneB = loneCorner(b0, b1, b2);
  const p = a + 3 * (loneA & 3);
  const q = a + 3 * (((loneA & 3) + (loneB < 4 ? 1 : 2)) % 3);
  const r = 3 * a + 9 - p - q;
  const s = b + 3 * (loneB & 3);
  const t = b + 3 * (((loneB & 3) + (loneA < 4 ? 1 : 2)) % 3);
  const u = 3 * b + 9 - s - t;
  const first = sideOfPlane(corners, p, q, s, t);
  if (first > 0) return SEPARATE;
  const second = sideOfPlane(corners, p, r, u, s);
  if (second > 0) return SEPARATE;
  return first < 0 && second < 0 && straddles(a0, a1, a2) && straddles(b0, b1, b2) ? OVERLAPPING : TOUCHING;
}

function straddles(first: number, second: number, third: number): boolean {
  return first * second < 0 || second * third < 0 || third * first < 0;
}

/** The corner whose two edges each meet the other plane in one point; plus 4 if it lies behind the other two. */
function loneCorner(first: number, second: number, third: number): number {
  if (second === third) return first > second ? 0 : 4;
  if (third === first) return second > third ? 1 : 5;
  if (first === second) return third > first ? 2 : 6;
  return first > 0 ? 0 : second > 0 ? 1 : 2;
}

/** A triangle of no area, which does not lie in the other's plane, against that other. */
function pierce(corners: Float64Array, needle: number, face: number): Verdict {
  let verdict: Verdict = SEPARATE;
  for (let edge = 0; edge < 9; edge += 3) {
    const from = needle + edge;
    const to = needle + ((edge + 3) % 9);
    const fromSide = sideOfPlane(corners, face, face + 3, face + 6, from);
    const toSide = sideOfPlane(corners, face, face + 3, face + 6, to);
    if (fromSide === toSide) continue;
    const first = sideOfPlane(corners, from, to, face, face + 3);
    const second = sideOfPlane(corners, from, to, face + 3, face + 6);
    const third = sideOfPlane(corners, from, to, face + 6, face);
    if (straddles(first, second, third)) return SEPARATE;
    if (fromSide * toSide * first * second * third !== 0) return OVERLAPPING;
    verdict = TOUCHING;
  }
  return verdict;
}

/** An axis down which a triangle is seen with some area, or -1 if it has none. */
export function viewAxis(corners: Float64Array, at: number): number {
  for (let axis = 0; axis < 3; axis++) if (turnAbout(corners, axis, at, at + 3, at + 6) !== 0) return axis;
  return -1;
}

/** Whether two triangles meet that lie in one plane, or that both have no area. */
function meetInPlane(corners: Float64Array, a: number, b: number): boolean {
  let axis = viewAxis(corners, a);
  if (axis < 0) axis = viewAxis(corners, b);
  if (axis >= 0) return !hasPartingEdge(corners, axis, a, b, 0) && !hasPartingEdge(corners, axis, b, a, 0);
  for (let i = 0; i < 9; i += 3) {
    for (let j = 0; j < 9; j += 3) {
      if (sideOfPlane(corners, a + i, a + ((i + 3) % 9), b + j, b + ((j + 3) % 9)) !== 0) return false;
    }
  }
  // Two segments in one plane meet if they do so seen down every axis, since some axis does not lie in that plane.
  for (axis = 0; axis < 3; axis++) {
    if (isBelow(corners, a + axis, b + axis) || isBelow(corners, b + axis, a + axis)) return false;
    if (hasPartingEdge(corners, axis, a, b, 0) || hasPartingEdge(corners, axis, b, a, 0)) return false;
  }
  return true;
}

function isBelow(corners: Float64Array, a: number, b: number): boolean {
  return Math.max(corners[a], corners[a + 3], corners[a + 6]) < Math.min(corners[b], corners[b + 3], corners[b + 6]);
}

/** Whether, seen down an axis, no corner of `b` reaches the side `inside` of some edge of `a`: 0 is on it, 1 within. */
function hasPartingEdge(corners: Float64Array, axis: number, a: number, b: number, inside: number): boolean {
  // Edges of a flat triangle run both ways, so either turn will do for it.
  const turn = turnAbout(corners, axis, a, a + 3, a + 6) || 1;
  for (let edge = 0; edge < 9; edge += 3) {
    const from = a + edge;
    const to = a + ((edge + 3) % 9);
    let corner = b;
    while (corner < b + 9 && turn * turnAbout(corners, axis, from, to, corner) < inside) corner += 3;
    if (corner === b + 9) return true;
  }
  return false;
}

/** For triangles that lie in one plane and share some area: 1 if they face the same way, -1 if not. Otherwise 0. */
export function compareFacing(corners: Float64Array, a: number, b: number): number {
  for (let corner = b; corner < b + 9; corner += 3) if (sideOfPlane(corners, a, a + 3, a + 6, corner) !== 0) return 0;
  const axis = viewAxis(corners, a);
  if (axis < 0 || hasPartingEdge(corners, axis, a, b, 1) || hasPartingEdge(corners, axis, b, a, 1)) return 0;
  return turnAbout(corners, axis, a, a + 3, a + 6) * turnAbout(corners, axis, b, b + 3, b + 6);
}
