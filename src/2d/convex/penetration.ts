import { DISTANCE_TOLERANCE, ROUNDOFF, SIZE_TOLERANCE, TINY_LENGTH } from '../../core/tolerances.js';
import type { Pose } from '../math/pose.js';
import type { Extent } from '../shapes/extent.js';

/** The minimum translation of a pair, or its gap. Kernels write doubles to a record, since V8 would box a returned one. */
export class Penetration {
  /** How far `b` must move along the normal to clear `a`. Negative is a gap. */
  depth = NaN;
  /** The unit normal from `a` to `b`. */
  x = NaN;
  y = NaN;
  /** `depth` is within this of the truth for the rounded world-space vertices. See `setError`. */
  error = NaN;
  /** Set by the caller: a kernel may stop at the first axis that shows a wider gap. */
  maxGap = NaN;
  /** Set by the caller: the share of itself by which the depth of a curve may be too great, which saves most of the work. */
  roughness = 0;
  /** The precision that is promised for the pair's lengths. See `setTolerance`. */
  tolerance = NaN;
  /** For composites, the pair of pieces that decides. */
  pieceA = 0;
  pieceB = 0;

  /** Takes the depth and normal of a pair of pieces, and their numbers. */
  copy({ depth, x, y }: Penetration, { pieceA, pieceB }: { pieceA: number; pieceB: number }): void {
    this.depth = depth;
    this.x = x;
    this.y = y;
    this.pieceA = pieceA;
    this.pieceB = pieceB;
  }

  /** Turns the normal round, after a kernel was called with the shapes swapped. */
  flip(): void {
    this.x = -this.x;
    this.y = -this.y;
  }
}

/**
 * A depth is a few dozen operations on unit normals, sines and local coordinates, each of which rounds by ROUNDOFF of
 * the shapes' reach. Positions enter twice: in their difference, and in the rounding of each world-space vertex.
 * Both factors are four times what that count gives, which leaves the kernels room to judge near-ties by `error / 4`.
 */
const REACH_ERROR = 160 * ROUNDOFF;
const POSITION_ERROR = 12 * ROUNDOFF;

/** Bounds the rounding error of any depth or gap of a pair. */
export function setError(a: Extent, poseA: Pose, b: Extent, poseB: Pose, out: { error: number }): void {
  const distance = Math.abs(poseA.x) + Math.abs(poseA.y) + Math.abs(poseB.x) + Math.abs(poseB.y);
  out.error = REACH_ERROR * (a.reach + b.reach) + POSITION_ERROR * distance + TINY_LENGTH;
}

/** Finds the precision that is promised for lengths between a pair. It is far coarser than the error. */
export function setTolerance(a: Extent, poseA: Pose, b: Extent, poseB: Pose, out: { tolerance: number }): void {
  const distanceA = a.reach + Math.abs(poseA.x) + Math.abs(poseA.y);
  const distanceB = b.reach + Math.abs(poseB.x) + Math.abs(poseB.y);
  const size = 2 * Math.max(a.outerRadius, b.outerRadius);
  out.tolerance = SIZE_TOLERANCE * size + DISTANCE_TOLERANCE * Math.max(distanceA, distanceB) + TINY_LENGTH;
}
