import { DISTANCE_TOLERANCE, ROUNDOFF, SIZE_TOLERANCE, TINY_LENGTH } from '../../core/tolerances.js';
import type { Pose } from '../math/pose.js';
import type { Geometry } from '../shapes/geometry.js';

/** What the narrow phase found for the last pair. Kernels leave doubles here, since returning one would box it. */
class Push {
  /** How far `b` must move along the normal to clear `a`. Negative is a gap. */
  depth = NaN;
  /** The unit normal from `a` to `b`. */
  x = NaN;
  y = NaN;
  z = NaN;
  /** `depth` differs by less than this from the truth for the rounded world-space vertices. */
  error = NaN;
  /** A kernel may stop at the first axis that shows a gap wider than this by more than `error`. */
  wideGap = NaN;
  /** And once it knows the depth to be above this by as much. `depth` is then too great. */
  wideDepth = NaN;
  /** What `setTolerance` found: the precision that lengths are promised for a pair. */
  tolerance = NaN;
}

const found = /* @__PURE__ */ new Push();
export const push = found;

/**
 * A margin is about a hundred operations on unit axes, matrix entries and local coordinates, each of which rounds by
 * ROUNDOFF of the shapes' reach; a snapped matrix is off a rotation by a few dozen more. Positions enter twice: in
 * their difference, and in the rounding of each world-space vertex. Both factors leave room over that count.
 */
const REACH_ERROR = 512 * ROUNDOFF;
const POSITION_ERROR = 16 * ROUNDOFF;
/** Kernels multiply up to four lengths. Below this, those products underflow, and the exact stage decides. */
const LEAST_ERROR = 1e-70;

export function setError(a: Geometry, poseA: Pose, b: Geometry, poseB: Pose): void {
  const distanceA = Math.abs(poseA.x) + Math.abs(poseA.y) + Math.abs(poseA.z);
  const distanceB = Math.abs(poseB.x) + Math.abs(poseB.y) + Math.abs(poseB.z);
  found.error = REACH_ERROR * (a.reach + b.reach) + POSITION_ERROR * (distanceA + distanceB) + LEAST_ERROR;
}

export function setTolerance(a: Geometry, poseA: Pose, b: Geometry, poseB: Pose): void {
  const distanceA = a.reach + Math.abs(poseA.x) + Math.abs(poseA.y) + Math.abs(poseA.z);
  const distanceB = b.reach + Math.abs(poseB.x) + Math.abs(poseB.y) + Math.abs(poseB.z);
  const size = 2 * Math.max(a.outerRadius, b.outerRadius);
  found.tolerance = SIZE_TOLERANCE * size + DISTANCE_TOLERANCE * Math.max(distanceA, distanceB) + TINY_LENGTH;
}

export function reversePush(): void {
  found.x = -found.x;
  found.y = -found.y;
  found.z = -found.z;
}
