// Where a point is with respect to a mesh. Points are three doubles of a flat array, in world space.
import { OVERLAPPING, SEPARATE, TOUCHING, type Verdict } from '../../common/relation.js';
import { Pose } from '../pose.js';
import { planeOf, writeMiddle } from './facet.js';
import { LineWalk } from './line-walk.js';
import { Mesh, MeshSite } from './mesh.js';
import { sideOfPlane, turnAbout } from './predicates.js';
import { CRACKED, ORIENTED, type Soup } from './soup.js';
import { leafEnd, leafStart } from './tree.js';
import { approachTriangle, gap } from './triangle-distance.js';
import { relateTriangles } from './triangle-test.js';

/** The sides of a solid's triangle that are inside it. An inner wall has both. KNOWN marks a cached answer. */
export const BEHIND = 1;
export const IN_FRONT = 2;
const KNOWN = 4;
/** How far from a triangle its sides are sampled, as a share of the mesh's radius: more where there are cracks. */
const SIDE_STEP = 1e-10;
const CRACKED_SIDE_STEP = 8e-6;

const walk = /* @__PURE__ */ new LineWalk();
/** A triangle, then the point three times over, which is a triangle too. */
const corners = /* @__PURE__ */ new Float64Array(18);
const POINT = 9;
const home = /* @__PURE__ */ new MeshSite();
const origin = /* @__PURE__ */ new Pose();
const sample = /* @__PURE__ */ new Float64Array(3);

/** How the point lies to an edge, seen down an axis, once it is nudged off every line by a vanishing amount. */
function sideOfEdge(axis: number, from: number, to: number): number {
  const u = (axis + 1) % 3;
  const v = (axis + 2) % 3;
  const turn = turnAbout(corners, axis, from, to, POINT);
  return turn || Math.sign(corners[from + v] - corners[to + v] || corners[to + u] - corners[from + u]);
}

/** Counts, exactly, the triangles that a ray from the point along a world axis passes through. */
function castAlong(site: MeshSite, axis: number): Verdict {
  const { line } = walk;
  const heading = line[axis] < site.shift[axis] ? -1 : 1;
  for (let k = 0; k < 3; k++) line[3 + k] = k === axis ? heading : 0;
  let winding = 0;
  walk.limit = Infinity;
  for (walk.start(site, true); walk.next();) {
    for (let slot = leafStart(walk.leaf); slot < leafEnd(walk.leaf); slot++) {
      site.writeTriangle(site.tree.order[slot], corners, 0);
      if (isBeside((axis + 1) % 3) || isBeside((axis + 2) % 3)) continue;
      const side = sideOfPlane(corners, 0, 3, 6, POINT);
      if (side === 0 && relateTriangles(corners, 0, POINT) !== SEPARATE) return TOUCHING;
      const turn = -side * heading;
      if (turn === 0 || sideOfEdge(axis, 0, 3) !== turn || sideOfEdge(axis, 3, 6) !== turn) continue;
      if (sideOfEdge(axis, 6, 0) === turn) winding += turn;
    }
  }
  // Where the winding can be trusted, shells that overlap add up to their union. Otherwise only parity is left.
  return (site.mesh.soup.closure & ORIENTED ? winding : winding & 1) !== 0 ? OVERLAPPING : SEPARATE;
}

function isBeside(axis: number): boolean {
  const at = corners[POINT + axis];
  const below = +(corners[axis] < at) + +(corners[3 + axis] < at) + +(corners[6 + axis] < at);
  return below === 3 || (corners[axis] > at && corners[3 + axis] > at && corners[6 + axis] > at);
}

/** Exactly whether a point is outside a solid, on one of its triangles, or inside. */
export function locate(site: MeshSite, points: Float64Array, at: number): Verdict {
  for (let i = 0; i < 9; i++) corners[POINT + i] = walk.line[i % 3] = points[at + (i % 3)];
  const first = castAlong(site, 0);
  // A ray may slip through a crack, so a second must agree, or a third decide.
  if (!(site.mesh.soup.closure & CRACKED) || first === TOUCHING || first === castAlong(site, 1)) return first;
  return castAlong(site, 2);
}

/**
 * The triangle nearest to a point, if any is nearer than `gap`, else -1. It lowers `gap.squared`, and writes the
 * nearest point to `gap.second`.
 */
export function findNearestTriangle(site: MeshSite, points: Float64Array, at: number): number {
  let nearest = -1;
  for (let k = 0; k < 3; k++) corners[POINT + k] = walk.line[k] = points[at + k];
  walk.limit = Math.sqrt(gap.squared);
  for (walk.start(site, false); walk.next(); walk.limit = Math.sqrt(gap.squared)) {
    for (let slot = leafStart(walk.leaf); slot < leafEnd(walk.leaf); slot++) {
      site.writeTriangle(site.tree.order[slot], corners, 0);
      if (approachTriangle(corners, POINT, 0, gap.second)) nearest = site.tree.order[slot];
    }
  }
  return nearest;
}

/**
 * Which sides of a solid's triangle, as its world-space corners wind, are inside. It is found by sampling and not read
 * from the winding, which may be either, or mixed.
 */
export function innerSides({ soup, isMirrored }: Mesh, triangle: number): number {
  const known = (soup.sides ??= new Uint8Array(soup.count));
  const sides = (known[triangle] ||= KNOWN | sampleSides(soup, triangle));
  return isMirrored ? ((sides & BEHIND) << 1) | ((sides & IN_FRONT) >> 1) : sides & ~KNOWN;
}

/** It samples the soup where it was made, so that the answer does not depend on who asked first. */
function sampleSides(soup: Soup, triangle: number): number {
  home.set(home.mesh?.soup === soup ? home.mesh : new Mesh(soup, null), origin);
  const facet = new Float64Array(9);
  home.writeTriangle(triangle, facet, 0);
  const plane = planeOf(facet);
  let sides = 0;
  for (let side = BEHIND; plane !== null && side <= IN_FRONT; side++) {
    const step = (side === BEHIND ? -1 : 1) * sideStep(home);
    writeMiddle(facet, sample, 0);
    for (let k = 0; k < 3; k++) sample[k] += step * plane[k];
    if (locate(home, sample, 0) === OVERLAPPING) sides |= side;
  }
  return sides;
}

export function sideStep({ mesh, error }: MeshSite): number {
  return (mesh.soup.closure & CRACKED ? CRACKED_SIDE_STEP : SIDE_STEP) * mesh.outerRadius + error;
}
