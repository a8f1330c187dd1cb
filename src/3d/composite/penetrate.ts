import { OVERLAPPING, SEPARATE } from '../../core/relation.js';
import { Mesh } from '../mesh/mesh.js';
import { clash } from '../mesh/mesh-depth.js';
import type { Pose } from '../math/pose.js';
import type { Geometry } from '../shapes/geometry.js';
import { copy } from '../math/vector.js';
import { pushOut } from './push-out.js';
import { chooseTouchNormal } from './touch.js';
import { judge, listMeeting } from './verdict.js';
import { push } from './scratch.js';

function penetrateMeshes(a: Mesh, poseA: Pose, b: Mesh, poseB: Pose): boolean {
  if (!clash.measure(a, poseA, b, poseB, 0)) return false;
  // A depth is positive exactly when they overlap, even where it is too small to measure.
  const isOverlap = clash.depth > 0 || judge(a, poseA, b, poseB) === OVERLAPPING;
  copy(push, clash.normal);
  push.depth = isOverlap ? Math.max(clash.depth, Number.MIN_VALUE) : 0;
  return true;
}

/** Whether they meet. If so, `push` frees the whole shapes; between two meshes it is the depth of their clash. */
export function penetrate(a: Geometry, poseA: Pose, b: Geometry, poseB: Pose, out = push): boolean {
  if (!findPush(a, poseA, b, poseB)) return false;
  copy(out, push);
  out.depth = push.depth;
  return true;
}

function findPush(a: Geometry, poseA: Pose, b: Geometry, poseB: Pose): boolean {
  if (a instanceof Mesh && b instanceof Mesh) return penetrateMeshes(a, poseA, b, poseB);
  const verdict = judge(a, poseA, b, poseB);
  if (verdict === SEPARATE) return false;
  if (verdict === OVERLAPPING && pushOut.run(a, poseA, b, poseB)) return true;
  chooseTouchNormal(a, poseA, b, poseB, listMeeting(a, poseA, b, poseB));
  push.depth = verdict === OVERLAPPING ? Number.MIN_VALUE : 0;
  return true;
}
