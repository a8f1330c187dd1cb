// The library's narrow phase on the kernel's records.
import { convexManifold } from '../3d/convex/contacts.js';
import { ConvexContext } from '../3d/convex/context.js';
import { Manifold } from '../3d/convex/manifold.js';
import { Pose } from '../3d/math/pose.js';
import type { Convex } from '../3d/shapes/convex.js';
import { Triangle } from '../3d/shapes/triangle.js';
import {
  ContactPointLayout,
  ConvexQueryLayout,
  ManifoldLayout,
  PoseLayout,
  RotationLayout,
} from './kernel.generated.js';

// Offsets in doubles.
const POSE_B = ConvexQueryLayout.at.poseB >> 3;
const REACH = ConvexQueryLayout.at.reach >> 3;
const SLOP = ConvexQueryLayout.at.slop >> 3;
const CORNERS = ConvexQueryLayout.at.verticesA >> 3;
const MATRIX = (PoseLayout.at.rotation + RotationLayout.at.xx) >> 3;
const FIRST_POINT = ManifoldLayout.at.points >> 3;
const POINT = ContactPointLayout.size >> 3;
const GAP = ContactPointLayout.at.gap >> 3;
const ID = ContactPointLayout.at.id >> 3;

/** The kernel's matrix is taken as it is, so no rotation is worked out twice. */
function readPose(pose: Pose, f64: Float64Array, at: number): void {
  pose.x = f64[at];
  pose.y = f64[at + 1];
  pose.z = f64[at + 2];
  pose.xx = f64[at + MATRIX];
  pose.xy = f64[at + MATRIX + 1];
  pose.xz = f64[at + MATRIX + 2];
  pose.yx = f64[at + MATRIX + 3];
  pose.yy = f64[at + MATRIX + 4];
  pose.yz = f64[at + MATRIX + 5];
  pose.zx = f64[at + MATRIX + 6];
  pose.zy = f64[at + MATRIX + 7];
  pose.zz = f64[at + MATRIX + 8];
  pose.alignment = 0;
}

function readTriangle(triangle: Triangle, f64: Float64Array, address: number): Triangle {
  for (let i = 0; i < 9; i++) triangle.points[i] = f64[(address >> 3) + i];
  return triangle.reload();
}

export class NarrowPhase {
  private readonly context = new ConvexContext();
  private readonly manifold = new Manifold();
  private readonly poseA = new Pose();
  private readonly poseB = new Pose();
  private readonly triangleA = new Triangle();
  private readonly triangleB = new Triangle();

  collide(a: Convex | null, b: Convex | null, f64: Float64Array, i32: Int32Array, query: number, out: number): number {
    const { manifold, poseA, poseB } = this;
    const convexA = a ?? readTriangle(this.triangleA, f64, i32[2 * (query + CORNERS)]);
    const convexB = b ?? readTriangle(this.triangleB, f64, i32[2 * (query + CORNERS) + 1]);
    readPose(poseA, f64, query);
    readPose(poseB, f64, query + POSE_B);
    manifold.margin = f64[query + REACH];
    manifold.slop = 0.25 * f64[query + SLOP];
    if (!convexManifold(convexA, poseA, convexB, poseB, null, this.context, manifold)) return 0;
    f64[out] = manifold.x;
    f64[out + 1] = manifold.y;
    f64[out + 2] = manifold.z;
    for (let i = 0, at = out + FIRST_POINT; i < manifold.count; i++, at += POINT) {
      const point = manifold.points[i];
      f64[at] = point.x;
      f64[at + 1] = point.y;
      f64[at + 2] = point.z;
      f64[at + GAP] = -point.depth;
      i32[2 * (at + ID)] = point.id;
    }
    return manifold.count;
  }
}
