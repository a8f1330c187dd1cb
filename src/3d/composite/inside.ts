// What lies within a solid mesh, where no triangle need be met.
import { OVERLAPPING, SEPARATE, type Verdict } from '../../core/relation.js';
import { findNearestTriangle, locate } from '../mesh/locate.js';
import { type Mesh, MeshSite } from '../mesh/mesh.js';
import { gap } from '../mesh/triangle-distance.js';
import type { Pose } from '../math/pose.js';
import type { Convex } from '../shapes/convex.js';
import type { Geometry } from '../shapes/geometry.js';
import { load, Scratch, store, type Vector } from '../math/vector.js';
import { convexAt, countConvexes, meshesOf } from './pieces.js';

/** What `isInside` found: a point of one shape, and the solid mesh of the other that holds it. */
export const inside = {
  point: /* @__PURE__ */ new Float64Array(9),
  solid: /* @__PURE__ */ new MeshSite(),
  /** 1 if the solid is of the first shape, and -1 if of the second. */
  sign: 1,
};
const guest = /* @__PURE__ */ new MeshSite();
const middle = /* @__PURE__ */ new Scratch();
const corner = /* @__PURE__ */ new Scratch();

/** Writes a world point of a convex piece, which is in its interior if it has one. */
function writeMiddle(convex: Convex, pose: Pose, to: Float64Array): void {
  const { curve, points } = convex;
  const count = curve ? 8 : convex.count;
  middle.x = middle.y = middle.z = 0;
  for (let i = 0; i < count; i++) {
    if (curve) {
      corner.x = (i & 1) - 0.5;
      corner.y = (i & 2) - 1;
      corner.z = (i & 4) - 2;
      convex.farthest(corner);
    } else load(corner, points, 3 * i);
    middle.x += corner.x / count;
    middle.y += corner.y / count;
    middle.z += corner.z / count;
  }
  store(to, 0, pose.toWorld(middle));
}

/** `locate`, after a look at the box that spares most points the ray. */
export function locateIn(solid: MeshSite, points: Float64Array, at: number): Verdict {
  const { mesh, pose, error } = solid;
  const { x, y, z } = pose.toLocal(load(corner, points, at));
  const isBeside =
    Math.abs(x - mesh.centerX) > mesh.halfWidth + error ||
    Math.abs(y - mesh.centerY) > mesh.halfHeight + error ||
    Math.abs(z - mesh.centerZ) > mesh.halfDepth + error;
  return isBeside ? SEPARATE : locate(solid, points, at);
}

/** Whether a point is inside by more than `margin`, or at all if that is 0. */
export function isDeepIn(solid: MeshSite, points: Float64Array, margin: number): boolean {
  if (locateIn(solid, points, 0) !== OVERLAPPING) return false;
  gap.squared = margin * margin;
  return margin === 0 || findNearestTriangle(solid, points, 0) < 0;
}

function holdsAny(host: Mesh, hostPose: Pose, other: Geometry, pose: Pose, isLoose: boolean): boolean {
  const { point, solid } = inside;
  solid.set(host, hostPose);
  const margin = isLoose ? 4 * solid.error : 0;
  for (let i = 0; i < countConvexes(other); i++) {
    const convex = convexAt(other, i);
    writeMiddle(convex, pose, point);
    if (isDeepIn(solid, point, convex.count > 1 && convex.isThin ? margin : 0)) return true;
  }
  const meshes = meshesOf(other);
  for (let i = 0; i < meshes.length; i++) {
    const shells = meshes[i].soup.shells();
    guest.set(meshes[i], pose);
    for (let shell = 0; shell < shells.length; shell++) {
      guest.writeTriangle(shells[shell], point, 0);
      if (isDeepIn(solid, point, 0)) return true;
    }
  }
  return false;
}

function hostsAny(host: Geometry, hostPose: Pose, other: Geometry, pose: Pose, isLoose: boolean): boolean {
  const meshes = meshesOf(host);
  for (let i = 0; i < meshes.length; i++) {
    if (meshes[i].isSolid && holdsAny(meshes[i], hostPose, other, pose, isLoose)) return true;
  }
  return false;
}

/**
 * Whether one sample of some piece or shell of either shape is inside a solid mesh of the other. That settles it for
 * all that meets no triangle, and for a piece with volume that no triangle enters. Pass `isTouching` if they may
 * touch: the middle of a thin piece is rounded, and may then fall on the wrong side.
 */
export function isInside(a: Geometry, poseA: Pose, b: Geometry, poseB: Pose, isTouching: boolean): boolean {
  inside.sign = 1;
  if (hostsAny(a, poseA, b, poseB, isTouching)) return true;
  inside.sign = -1;
  return hostsAny(b, poseB, a, poseA, isTouching);
}

/** Whether a world point is strictly inside any solid mesh of a shape. */
export function holdsPoint(geometry: Geometry, pose: Pose, point: Vector): boolean {
  const meshes = meshesOf(geometry);
  store(inside.point, 0, point);
  for (let i = 0; i < meshes.length; i++) {
    if (meshes[i].isSolid && isDeepIn(inside.solid.set(meshes[i], pose), inside.point, 0)) return true;
  }
  return false;
}
