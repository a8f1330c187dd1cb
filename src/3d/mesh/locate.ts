// Where a point is with respect to a mesh. Points are three doubles of a flat array, in world space.
import { OVERLAPPING, SEPARATE, TOUCHING, type Verdict } from '../../core/relation.js';
import { Pose } from '../math/pose.js';
import { planeOf, writeMiddle } from './facet.js';
import { LineWalk } from './line-walk.js';
import { Mesh, MeshSite } from './mesh.js';
import { sideOfPlane } from './predicates.js';
import type { Soup } from './soup.js';
import { LEAF_SIZE, leafEnd, leafStart } from './tree.js';
import { approachTriangle, gap } from './triangle-distance.js';
import { relateTriangles } from './triangle-test.js';

/** The sides of a solid's triangle that are inside it. An inner wall has both. KNOWN marks a cached answer. */
export const BEHIND = 1;
export const IN_FRONT = 2;
const KNOWN = 4;
/** How far from a triangle its sides are sampled, as a share of the mesh's radius: more where there are cracks. */
const SIDE_STEP = 1e-10;
const CRACKED_SIDE_STEP = 8e-6;

/** Multiples of these, less their whole parts, spread evenly and line up with no model's edges. */
const SLANTS = [0.8191725133961644, 0.6710436067037892, 0.5497004779019703];
const MOST_RAYS = 64;

const walk = /* @__PURE__ */ new LineWalk();
const POINT = 9 * LEAF_SIZE;
const FAR = POINT + 9;
/** A leaf's triangles; the point three times over, which is a triangle too; and the far end of its ray. */
const corners = /* @__PURE__ */ new Float64Array(FAR + 3);
const home = /* @__PURE__ */ new MeshSite();
const origin = /* @__PURE__ */ new Pose();
const sample = /* @__PURE__ */ new Float64Array(3);

/** Aims the ray from the point in one of many slanting directions, and puts its far end beyond the mesh. */
function aim(site: MeshSite, attempt: number): void {
  const { line } = walk;
  let length = 4 * site.unit + 64 * site.error;
  let squared = 0;
  for (let k = 0; k < 3; k++) {
    // It heads away from the middle, which is mostly the short way out.
    line[3 + k] = (line[k] < site.shift[k] ? -1 : 1) * (0.1 + (((attempt + 1) * SLANTS[k]) % 1));
    squared += line[3 + k] * line[3 + k];
    length += Math.abs(line[k] - site.shift[k]);
  }
  for (let k = 0; k < 3; k++) corners[FAR + k] = line[k] + length * (line[3 + k] /= Math.sqrt(squared));
}

/** Counts, exactly, the triangles that the ray passes through. Null if it meets an edge. */
function cast(site: MeshSite): Verdict | null {
  const { isOriented, redundant } = site.mesh.soup.closure();
  let winding = 0;
  let isClean = true;
  walk.limit = Infinity;
  for (walk.start(site, true); walk.next();) {
    site.writeLeaf(walk.leaf, corners, 0);
    for (let at = 9 * (leafEnd(walk.leaf) - leafStart(walk.leaf) - 1); at >= 0; at -= 9) {
      const side = sideOfPlane(corners, at, at + 3, at + 6, POINT);
      if (side === 0 && relateTriangles(corners, at, POINT) !== SEPARATE) return TOUCHING;
      if (side === 0 || side === sideOfPlane(corners, at, at + 3, at + 6, FAR)) continue;
      if (redundant?.[site.tree.order[leafStart(walk.leaf) + at / 9]]) continue;
      let least = 1;
      for (let edge = 0; edge < 9 && least >= 0; edge += 3) {
        least = Math.min(least, side * sideOfPlane(corners, POINT, at + ((edge + 3) % 9), at + edge, FAR));
      }
      if (least > 0) winding += side;
      if (least === 0) isClean = false;
    }
  }
  if (!isClean) return null;
  // Where the winding can be trusted, shells that overlap add up to their union. Otherwise only parity is left.
  return (isOriented ? winding : winding & 1) !== 0 ? OVERLAPPING : SEPARATE;
}

/** Exactly whether a point is outside a solid, on one of its triangles, or inside. */
export function locate(site: MeshSite, points: Float64Array, at: number): Verdict {
  for (let i = 0; i < 9; i++) corners[POINT + i] = walk.line[i % 3] = points[at + (i % 3)];
  // A ray may slip through a crack, so there two more must say one thing than the other.
  const needed = site.mesh.soup.closure().isMended ? 2 : 1;
  let votes = 0;
  for (let attempt = 0; attempt < MOST_RAYS && Math.abs(votes) < needed; attempt++) {
    aim(site, attempt);
    const verdict = cast(site);
    if (verdict === TOUCHING) return verdict;
    votes += verdict ?? 0;
  }
  return votes > 0 ? OVERLAPPING : SEPARATE;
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
    site.writeLeaf(walk.leaf, corners, 0);
    for (let slot = leafStart(walk.leaf), at = 0; slot < leafEnd(walk.leaf); slot++, at += 9) {
      if (approachTriangle(corners, POINT, at, gap.second)) nearest = site.tree.order[slot];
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
  home.set(home.mesh?.soup === soup ? home.mesh : new Mesh(soup, true), origin);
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
  return (mesh.soup.closure().isMended ? CRACKED_SIDE_STEP : SIDE_STEP) * mesh.outerRadius + error;
}
