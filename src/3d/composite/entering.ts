// Whether something thin, or another mesh, enters a solid mesh that it only touches triangle by triangle: as when two
// blocks of one width overlap, and every crossing runs along an edge.
import type { IndexList } from '../../core/lists.js';
import { OVERLAPPING } from '../../core/relation.js';
import { facetOf, Overlay, someCell } from '../mesh/cells.js';
import { clip, type Facet, planeOf, wallOf, writeMiddle } from '../mesh/facet.js';
import { BEHIND, IN_FRONT, innerSides, sideStep } from '../mesh/locate.js';
import type { MeshSite } from '../mesh/mesh.js';
import { compareFacing } from '../mesh/triangle-test.js';
import { isDeepIn, locateIn } from './inside.js';

const corners = /* @__PURE__ */ new Float64Array(18);
const point = /* @__PURE__ */ new Float64Array(3);

/** Whether any of a facet is inside a solid, given the solid's triangles that it meets. */
export function facetEnters(facet: Facet, solid: MeshSite, triangles: number[], margin: number): boolean {
  return someCell(facet, solid, triangles, margin, (cell) => {
    writeMiddle(cell, point, 0);
    return isDeepIn(solid, point, margin);
  });
}

/** The same for a facet's corners, exactly. */
export function cornerEnters(facet: Facet, solid: MeshSite): boolean {
  const points = Float64Array.from(facet);
  return facet.some((_, at) => at % 3 === 0 && locateIn(solid, points, at) === OVERLAPPING);
}

function surfaceEnters(surface: MeshSite, solid: MeshSite, pairs: IndexList, side: number): boolean {
  const overlay = new Overlay(surface, solid, pairs, side);
  for (let triangle = 0; triangle < surface.mesh.count; triangle++) {
    if (overlay.isInside(triangle, 0) || overlay.isInside(triangle, 1) || overlay.isInside(triangle, 2)) return true;
    if (!overlay.isMet(triangle)) continue;
    if (facetEnters(facetOf(surface, triangle), solid, overlay.partners(triangle), overlay.margin)) return true;
  }
  return false;
}

/** Which sides of the area that two triangles in `corners` share are inside each of some solids. */
function sampleShared(solids: MeshSite[]): number {
  const walls = [0, 1, 2].map((edge) => wallOf(corners.subarray(9), edge));
  const shared = walls.reduce((part, wall) => (wall ? clip(part, wall, -1, 0) : part), [...corners.subarray(0, 9)]);
  const plane = planeOf(corners);
  let sides = 0;
  for (let side = BEHIND; plane !== null && shared.length > 0 && side <= IN_FRONT; side++) {
    const step = (side === BEHIND ? -1 : 1) * Math.max(...solids.map(sideStep));
    writeMiddle(shared, point, 0);
    for (let k = 0; k < 3; k++) point[k] += step * plane[k];
    if (solids.every((solid) => isDeepIn(solid, point, 0))) sides |= side;
  }
  return sides;
}

/** Whether two solids share a stretch of face and lie on one side of it, or a surface lies in a solid's inner wall. */
function sharesWall(a: MeshSite, triangleA: number, b: MeshSite, triangleB: number): boolean {
  a.writeTriangle(triangleA, corners, 0);
  b.writeTriangle(triangleB, corners, 9);
  const facing = compareFacing(corners, 0, 9);
  if (facing === 0) return false;
  const both = BEHIND | IN_FRONT;
  const sidesA = a.mesh.isSolid ? innerSides(a.mesh, triangleA) : 0;
  const sidesB = b.mesh.isSolid ? innerSides(b.mesh, triangleB) : 0;
  if (sidesA !== both && sidesB !== both) return sidesA * sidesB !== 0 && (sidesA === sidesB) === facing > 0;
  // Another shell may cover a triangle's middle, where its sides were sampled, and not this part of it.
  const solids = [a, b].filter(({ mesh }) => mesh.isSolid);
  return solids.length === 2 ? sampleShared(solids) !== 0 : sampleShared(solids) === both;
}

/** For meshes whose triangles in `pairs` touch and none cross: whether either enters the other's interior. */
export function meshesEnter(a: MeshSite, b: MeshSite, pairs: IndexList): boolean {
  if (!a.mesh.isSolid && !b.mesh.isSolid) return false;
  for (let i = 0; i < pairs.length; i += 2) if (sharesWall(a, pairs.items[i], b, pairs.items[i + 1])) return true;
  return (b.mesh.isSolid && surfaceEnters(a, b, pairs, 0)) || (a.mesh.isSolid && surfaceEnters(b, a, pairs, 1));
}
