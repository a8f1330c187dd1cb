// What lies within a solid mesh, where it need meet no triangle.
import { OVERLAPPING } from '../../core/relation.js';
import type { Pose } from '../math/pose.js';
import { load, Scratch, store } from '../math/vector.js';
import type { MeshContext } from '../mesh/context.js';
import { type Mesh, MeshInstance } from '../mesh/mesh.js';
import type { Convex } from '../shapes/convex.js';
import type { Geometry } from '../shapes/geometry.js';
import { convexAt, countConvexes, meshesOf } from './composite.js';
import type { CompositeContext } from './context.js';

/** Whether a point is inside by more than `margin`, or at all if that is 0. */
export function isDeepIn(solid: MeshInstance, point: Float64Array, margin: number, context: MeshContext): boolean {
  if (context.locator.locate(solid, point, 0) !== OVERLAPPING) return false;
  context.gap.squared = margin * margin;
  return margin === 0 || context.nearest.find(solid, point, 0, context.gap) < 0;
}

/** A search for a point of one shape that a solid mesh of another holds, and what it found. */
export class Containment {
  /** The point is the first three of these. */
  readonly point = new Float64Array(9);
  readonly solid = new MeshInstance();
  /** 1 if the solid is of the first shape, and -1 if of the second. */
  sign = 1;
  private readonly guest = new MeshInstance();
  private readonly middle = new Scratch();
  private readonly corner = new Scratch();

  constructor(private readonly context: CompositeContext) {}

  /**
   * Tries one point of each piece or shell. That settles it for all that meets no triangle, and for a piece with volume
   * that no triangle enters. Pass `mayTouch` if they may: the rounded middle of a thin piece can then be on either side.
   */
  find(a: Geometry, poseA: Pose, b: Geometry, poseB: Pose, mayTouch: boolean): boolean {
    for (this.sign = 1; this.sign >= -1; this.sign -= 2) {
      const isInA = this.sign > 0;
      const meshes = meshesOf(isInA ? a : b);
      for (let i = 0; i < meshes.length; i++) {
        if (
          meshes[i].isSolid &&
          this.holds(meshes[i], isInA ? poseA : poseB, isInA ? b : a, isInA ? poseB : poseA, mayTouch)
        )
          return true;
      }
    }
    return false;
  }

  private holds(host: Mesh, hostPose: Pose, other: Geometry, pose: Pose, mayTouch: boolean): boolean {
    const { point, solid, guest, context } = this;
    solid.set(host, hostPose);
    for (let i = 0; i < countConvexes(other); i++) {
      const convex = convexAt(other, i);
      this.writeMiddle(convex, pose);
      if (isDeepIn(solid, point, mayTouch && convex.count > 1 && convex.isThin ? 4 * solid.error : 0, context.mesh))
        return true;
    }
    const meshes = meshesOf(other);
    for (let i = 0; i < meshes.length; i++) {
      const shells = meshes[i].source.shells();
      guest.set(meshes[i], pose);
      for (let shell = 0; shell < shells.length; shell++) {
        guest.writeTriangle(shells[shell], point, 0);
        if (isDeepIn(solid, point, 0, context.mesh)) return true;
      }
    }
    return false;
  }

  /** Takes a point of a convex piece, which is in its interior if it has one. */
  private writeMiddle(convex: Convex, pose: Pose): void {
    const { middle, corner } = this;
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
    store(this.point, 0, pose.toWorld(middle));
  }
}

/** `Containment.find`, for callers that need not know where. */
export function isInside(
  a: Geometry,
  poseA: Pose,
  b: Geometry,
  poseB: Pose,
  mayTouch: boolean,
  context: CompositeContext,
): boolean {
  return context.get(Containment).find(a, poseA, b, poseB, mayTouch);
}
