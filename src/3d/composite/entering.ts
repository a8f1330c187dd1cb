// Whether something thin, or another mesh, enters a solid mesh that it only touches triangle by triangle: as when two
// blocks of one width overlap, and every crossing runs along an edge.
import type { IndexList } from '../../core/lists.js';
import { getOrInsert } from '../../core/maps.js';
import { OVERLAPPING } from '../../core/relation.js';
import { Penetration, setError } from '../convex/penetration.js';
import type { Pose } from '../math/pose.js';
import { facetOf, Overlay, someCell } from '../mesh/cells.js';
import type { MeshContext } from '../mesh/context.js';
import { clip, type Facet, planeOf, wallOf, writeMiddle } from '../mesh/facet.js';
import { BEHIND, IN_FRONT, sideStep } from '../mesh/locator.js';
import { MeshInstance } from '../mesh/mesh.js';
import { compareFacing } from '../mesh/triangle-test.js';
import type { Geometry } from '../shapes/geometry.js';
import { convexAt, countConvexes, isComposite, isThin } from './composite.js';
import { isDeepIn } from './inside.js';
import { outlineOf } from './outline.js';

/** Whether any of a facet is inside a solid, given the solid's triangles that it meets. */
function facetEnters(
  facet: Facet,
  solid: MeshInstance,
  triangles: number[],
  margin: number,
  context: MeshContext,
): boolean {
  const point = new Float64Array(3);
  return someCell(facet, solid, triangles, margin, (cell) => {
    writeMiddle(cell, point, 0);
    return isDeepIn(solid, point, margin, context);
  });
}

/** Whether a thin convex piece of `guest`, which is on one side of the touching pairs, enters a solid mesh. */
export function thinPieceEnters(
  guest: Geometry,
  pose: Pose,
  host: Geometry,
  hostPose: Pose,
  pairs: IndexList,
  side: number,
  context: MeshContext,
): boolean {
  if (!isThin(guest) || !isComposite(host) || host.meshes.length === 0) return false;
  const touched = new Map<number, number[]>();
  for (let i = 0; i < pairs.length; i += 2) {
    const [index, partner] = [pairs.items[i + side], pairs.items[i + 1 - side]];
    if (index >= countConvexes(guest) || convexAt(guest, index).count === 1 || !convexAt(guest, index).isThin) continue;
    getOrInsert(touched, index, () => []).push(partner);
  }
  for (const [index, partners] of touched) {
    const convex = convexAt(guest, index).faceted();
    const { corners } = outlineOf(convex, pose);
    const [points, rounding] = [Float64Array.from(corners), new Penetration()];
    setError(convex, pose, host, hostPose, rounding);
    for (const mesh of new Set(partners.map((partner) => host.meshAt(partner)))) {
      if (!mesh?.isSolid) continue;
      const solid = new MeshInstance().set(mesh, hostPose);
      if (corners.some((_, at) => at % 3 === 0 && context.locator.locate(solid, points, at) === OVERLAPPING))
        return true;
      const own = partners.filter((partner) => host.meshAt(partner) === mesh).map((at) => at - host.startAt(at));
      if (facetEnters(corners, solid, own, 2 * rounding.error, context)) return true;
    }
  }
  return false;
}

function surfaceEnters(
  surface: MeshInstance,
  solid: MeshInstance,
  pairs: IndexList,
  side: number,
  context: MeshContext,
): boolean {
  if (!solid.mesh.isSolid) return false;
  const overlay = new Overlay(surface, solid, pairs, side, context.locator);
  return overlay.triangles.some((triangle) => {
    if (overlay.isInside(triangle, 0) || overlay.isInside(triangle, 1) || overlay.isInside(triangle, 2)) return true;
    const partners = overlay.partners.get(triangle);
    return partners !== undefined && facetEnters(facetOf(surface, triangle), solid, partners, overlay.margin, context);
  });
}

/** Which sides of the area that the two triangles in `corners` share are inside each of some solids. */
function sampleShared(corners: Float64Array, solids: MeshInstance[], context: MeshContext): number {
  const walls = [0, 1, 2].map((edge) => wallOf(corners.subarray(9), edge));
  const shared = walls.reduce((part, wall) => (wall ? clip(part, wall, -1, 0) : part), [...corners.subarray(0, 9)]);
  const [plane, point] = [planeOf(corners), new Float64Array(3)];
  let sides = 0;
  for (let side = BEHIND; plane !== null && shared.length > 0 && side <= IN_FRONT; side++) {
    const step = (side === BEHIND ? -1 : 1) * Math.max(...solids.map(sideStep));
    writeMiddle(shared, point, 0);
    for (let k = 0; k < 3; k++) point[k] += step * plane[k];
    if (solids.every((solid) => isDeepIn(solid, point, 0, context))) sides |= side;
  }
  return sides;
}

/** Whether two solids share a stretch of face and lie on one side of it, or a surface lies in a solid's inner wall. */
function sharesWall(a: MeshInstance, b: MeshInstance, pairs: IndexList, context: MeshContext): boolean {
  const corners = new Float64Array(18);
  const both = BEHIND | IN_FRONT;
  const solids = [a, b].filter(({ mesh }) => mesh.isSolid);
  for (let i = 0; i < pairs.length; i += 2) {
    a.writeTriangle(pairs.items[i], corners, 0);
    b.writeTriangle(pairs.items[i + 1], corners, 9);
    const facing = compareFacing(corners, 0, 9);
    if (facing === 0) continue;
    const sidesA = a.mesh.isSolid ? context.locator.innerSides(a.mesh, pairs.items[i]) : 0;
    const sidesB = b.mesh.isSolid ? context.locator.innerSides(b.mesh, pairs.items[i + 1]) : 0;
    if (sidesA === both || sidesB === both) {
      // Another shell may cover a triangle's middle, where its sides were sampled, and not this part of it.
      const sides = sampleShared(corners, solids, context);
      if (solids.length === 2 ? sides !== 0 : sides === both) return true;
    } else if (sidesA * sidesB !== 0 && (sidesA === sidesB) === facing > 0) return true;
  }
  return false;
}

/** For meshes whose triangles in `pairs` touch and none cross: whether either enters the other's interior. */
export function meshesEnter(a: MeshInstance, b: MeshInstance, pairs: IndexList, context: MeshContext): boolean {
  if (!a.mesh.isSolid && !b.mesh.isSolid) return false;
  return (
    sharesWall(a, b, pairs, context) || surfaceEnters(a, b, pairs, 0, context) || surfaceEnters(b, a, pairs, 1, context)
  );
}
