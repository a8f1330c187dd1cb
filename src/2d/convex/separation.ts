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
  /** `depth` differs by less than this from the truth for the rounded world-space vertices. */
  error = NaN;
  /** A kernel may stop at the first axis that shows a gap wider than this. */
  wideGap = NaN;
  /** What `setTolerance` found: the precision that lengths are promised for a pair. */
  tolerance = NaN;
}

const found = /* @__PURE__ */ new Push();
export const push = found;

/**
 * A margin is a few dozen operations on unit normals, sines and local coordinates, each of which rounds by ROUNDOFF of
 * the shapes' reach. Positions enter twice: in their difference, and in the rounding of each world-space vertex.
 * Both factors are four times what that count gives, which leaves the kernels room to judge near-ties by `error / 4`.
 */
const REACH_ERROR = 160 * ROUNDOFF;
const POSITION_ERROR = 12 * ROUNDOFF;
const LEAST_ERROR = TINY_LENGTH;

export function setError(a: Geometry, poseA: Pose, b: Geometry, poseB: Pose): void {
  const distance = Math.abs(poseA.x) + Math.abs(poseA.y) + Math.abs(poseB.x) + Math.abs(poseB.y);
  found.error = REACH_ERROR * (a.reach + b.reach) + POSITION_ERROR * distance + LEAST_ERROR;
}

export function setTolerance(a: Geometry, poseA: Pose, b: Geometry, poseB: Pose): void {
  const distanceA = a.reach + Math.abs(poseA.x) + Math.abs(poseA.y);
  const distanceB = b.reach + Math.abs(poseB.x) + Math.abs(poseB.y);
  const size = 2 * Math.max(a.outerRadius, b.outerRadius);
  found.tolerance = SIZE_TOLERANCE * size + DISTANCE_TOLERANCE * Math.max(distanceA, distanceB) + TINY_LENGTH;
}

export function reversePush(): void {
  found.x = -found.x;
  found.y = -found.y;
}
