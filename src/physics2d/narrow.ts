// The library's narrow phase on the kernel's records, for curved pieces and those of many corners.
import { convexManifold } from '../2d/convex/clip.js';
import { ConvexContext } from '../2d/convex/context.js';
import { Manifold } from '../2d/convex/manifold.js';
import { Pose } from '../2d/math/pose.js';
import type { Convex } from '../2d/shapes/convex.js';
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
const ANGLE = (PoseLayout.at.rotation + RotationLayout.at.angle) >> 3;
const FIRST_POINT = ManifoldLayout.at.points >> 3;
const POINT = ContactPointLayout.size >> 3;
const GAP = ContactPointLayout.at.gap >> 3;
const ID = ContactPointLayout.at.id >> 3;

function readPose(pose: Pose, f64: Float64Array, at: number): void {
  pose.x = f64[at];
  pose.y = f64[at + 1];
  pose.angle = f64[at + ANGLE];
  pose.turn();
}

export class NarrowPhase {
  private readonly context = new ConvexContext();
  private readonly manifold = new Manifold();
  private readonly poseA = new Pose();
  private readonly poseB = new Pose();

  collide(a: Convex, b: Convex, f64: Float64Array, i32: Int32Array, query: number, out: number): number {
    const { manifold, poseA, poseB } = this;
    readPose(poseA, f64, query);
    readPose(poseB, f64, query + POSE_B);
    if (!convexManifold(a, poseA, b, poseB, f64[query + REACH], this.context, manifold)) return 0;
    f64[out] = manifold.x;
    f64[out + 1] = manifold.y;
    for (let i = 0, at = out + FIRST_POINT; i < manifold.count; i++, at += POINT) {
      const point = manifold.points[i];
      f64[at] = point.x;
      f64[at + 1] = point.y;
      f64[at + GAP] = -point.depth;
      i32[2 * (at + ID)] = point.id;
    }
    return manifold.count;
  }
}
