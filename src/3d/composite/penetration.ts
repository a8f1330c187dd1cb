import { IndexList } from '../../core/lists.js';
import { OVERLAPPING, SEPARATE } from '../../core/relation.js';
import type { Penetration } from '../convex/penetration.js';
import type { Pose } from '../math/pose.js';
import { copy, load, negate, Scratch } from '../math/vector.js';
import { Mesh } from '../mesh/mesh.js';
import type { Geometry } from '../shapes/geometry.js';
import { distanceToComposite } from './closest-point.js';
import { isComposite } from './composite.js';
import type { CompositeContext } from './context.js';
import { MeshClash } from './mesh-depth.js';
import { PushOut } from './push-out.js';
import { TouchNormal } from './touch-normal.js';
import { ALL, compositeVerdict, findMeetingPieces } from './verdict.js';

class TouchingPairs extends IndexList {}
class PushedPoint extends Scratch {}

function isPoint(geometry: Geometry): boolean {
  return geometry.outerRadius === 0 && !isComposite(geometry);
}

/** A point leaves by the nearest point of the boundary. */
function pushPoint(
  a: Geometry,
  poseA: Pose,
  b: Geometry,
  poseB: Pose,
  context: CompositeContext,
  out: Penetration,
): true {
  const point = context.get(PushedPoint);
  const isSecond = isPoint(b);
  (isSecond ? poseB : poseA).toWorld(load(point, (isSecond ? b : a).vertices(), 0));
  out.maxGap = Infinity;
  distanceToComposite(isSecond ? a : b, isSecond ? poseA : poseB, point, context, out);
  if (!isSecond) negate(out, out);
  out.depth = Math.max(out.depth, Number.MIN_VALUE);
  return true;
}

/** Whether two shapes meet. If so, `out` frees the whole shapes; between two meshes it is the depth of their clash. */
export function collideComposites(
  a: Geometry,
  poseA: Pose,
  b: Geometry,
  poseB: Pose,
  context: CompositeContext,
  out: Penetration,
): boolean {
  if (a instanceof Mesh && b instanceof Mesh) {
    const clash = context.get(MeshClash);
    if (!clash.measure(a, poseA, b, poseB, 0)) return false;
    // A depth is positive exactly when they overlap, even where it is too small to measure.
    const isOverlap = clash.depth > 0 || compositeVerdict(a, poseA, b, poseB, context) === OVERLAPPING;
    copy(out, clash.normal);
    out.depth = isOverlap ? Math.max(clash.depth, Number.MIN_VALUE) : 0;
    return true;
  }
  const verdict = compositeVerdict(a, poseA, b, poseB, context);
  if (verdict === SEPARATE) return false;
  if (verdict === OVERLAPPING && (isPoint(a) || isPoint(b))) return pushPoint(a, poseA, b, poseB, context, out);
  if (verdict === OVERLAPPING && context.get(PushOut).run(a, poseA, b, poseB, out)) return true;
  const pairs = context.get(TouchingPairs);
  findMeetingPieces(a, poseA, b, poseB, ALL, context, pairs);
  context.get(TouchNormal).choose(a, poseA, b, poseB, pairs, out);
  out.depth = verdict === OVERLAPPING ? Number.MIN_VALUE : 0;
  return true;
}
