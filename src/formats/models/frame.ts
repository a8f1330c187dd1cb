// Nested transforms, and how far their rounding may have moved what they place.
import { IDENTITY, type Matrix, MATRIX_ROUNDING, multiply, positionOf, stretched } from '../../adapters/matrix.js';
import type { Rounding } from '../precision.js';

export interface Frame {
  /** To the world. */
  matrix: Matrix;
  /** How far the rounding of its own and its ancestors' transforms may have moved its origin. */
  drift: number;
  /** By what angle the same may have turned it. */
  tilt: number;
}

export const WORLD: Readonly<Frame> = { matrix: IDENTITY, drift: 0, tilt: 0 };

/** The frame that a transform makes in another, given how its offset and the entries of its rotation were rounded. */
export function nested(parent: Frame, local: Matrix, ofOffset: Rounding, ofRotation: Rounding): Frame {
  return {
    matrix: multiply(parent.matrix, local),
    drift: precisionIn(parent, positionOf(local).map(Math.abs), ofOffset),
    tilt: parent.tilt + Math.min(4 * ofRotation(1), MATRIX_ROUNDING),
  };
}

/** How far rounding may have moved a point that is within `reach` of the frame's origin on each axis. */
export function precisionIn({ matrix, drift, tilt }: Frame, reach: number[], rounding: Rounding): number {
  return drift + stretched(matrix, reach.map(rounding)) + tilt * stretched(matrix, reach);
}
