import { DISTANCE_TOLERANCE, ROUNDOFF, SIZE_TOLERANCE, SUPPORT_TOLERANCE, TINY_LENGTH } from '../../core/tolerances.js';
import type { Pose } from '../math/pose.js';
import { Scratch } from '../math/vector.js';
import type { Convex } from '../shapes/convex.js';
import type { Geometry } from '../shapes/geometry.js';

/** The signed overlap of a pair along a normal. Kernels write to a record, since V8 would box a returned double. */
export class Penetration {
  /** How far `b` must move along the normal to clear `a`. Negative is a gap. */
  depth = NaN;
  /** The unit normal from `a` to `b`. */
  x = NaN;
  y = NaN;
  z = NaN;
  /** `depth` differs by less than this from the truth for the rounded world-space vertices. */
  error = NaN;
  /** The precision that is promised for the pair's lengths. Only `setTolerance` and `setTouchTolerance` write it. */
  tolerance = NaN;
  /** Inputs of `estimatePenetration`: it may stop as soon as the gap, or the depth, is known to be above these. */
  maxGap = NaN;
  maxDepth = NaN;
  /** A further input: if this is above 0, the depth of a curved pair is found only to within it. */
  precision = NaN;
}

/** The nearest point of each of two shapes, in world space. */
export class ClosestPoints {
  readonly onA = new Scratch();
  readonly onB = new Scratch();
  /** 0 exactly when the shapes meet. */
  distance = NaN;
}

/**
 * A depth is about a hundred operations on unit axes, matrix entries and local coordinates, each of which rounds by
 * ROUNDOFF of the shapes' reach; a snapped matrix is off a rotation by a few dozen more. Positions enter twice: in
 * their difference, and in the rounding of each world-space vertex. Both factors leave room over that count.
 */
const REACH_ERROR = 512 * ROUNDOFF;
const POSITION_ERROR = 16 * ROUNDOFF;
/** Kernels multiply up to four lengths. Below this, those products underflow, and the exact stage decides. */
const LEAST_ERROR = 1e-70;

export function setError(a: Geometry, poseA: Pose, b: Geometry, poseB: Pose, out: Penetration): void {
  const distanceA = Math.abs(poseA.x) + Math.abs(poseA.y) + Math.abs(poseA.z);
  const distanceB = Math.abs(poseB.x) + Math.abs(poseB.y) + Math.abs(poseB.z);
  out.error = REACH_ERROR * (a.reach + b.reach) + POSITION_ERROR * (distanceA + distanceB) + LEAST_ERROR;
}

export function setTolerance(a: Geometry, poseA: Pose, b: Geometry, poseB: Pose, out: Penetration): void {
  const distanceA = a.reach + Math.abs(poseA.x) + Math.abs(poseA.y) + Math.abs(poseA.z);
  const distanceB = b.reach + Math.abs(poseB.x) + Math.abs(poseB.y) + Math.abs(poseB.z);
  const size = 2 * Math.max(a.outerRadius, b.outerRadius);
  out.tolerance = SIZE_TOLERANCE * size + DISTANCE_TOLERANCE * Math.max(distanceA, distanceB) + TINY_LENGTH;
}

/** As `setTolerance`, but wider if either piece is curved. Up to this depth, a pair only touches. */
export function setTouchTolerance(a: Convex, poseA: Pose, b: Convex, poseB: Pose, out: Penetration): void {
  setTolerance(a, poseA, b, poseB, out);
  if (a.curve || b.curve) out.tolerance += (SUPPORT_TOLERANCE / 10) * Math.min(a.outerRadius, b.outerRadius);
}
