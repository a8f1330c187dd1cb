// The corners of a small polytope, laid out as `Corners` in convex/kernel/support.ts, so that one copy hands them over.
import type { Geometry } from './geometry.js';

export const MOST_PACKED = 32;
/** The kernel searches this many corners with no screen. */
export const FEW_UNSCREENED = 4;
/** The length of the screen, which comes before the points. */
export const SCREEN_DOUBLES = (3 * MOST_PACKED) / 2;

/** No point is farther than `radius` from the geometry's centre. */
export function packCorners(
  points: Float64Array,
  { centerX, centerY, centerZ }: Geometry,
  radius: number,
): Float64Array {
  const packed = new Float64Array(SCREEN_DOUBLES + points.length);
  const screen = new Float32Array(packed.buffer);
  // Spare lanes repeat corners, so that they raise no maximum.
  for (let lane = 0, at = 0; lane < MOST_PACKED; lane++, at = (at + 3) % points.length) {
    screen[lane] = (points[at] - centerX) / radius;
    screen[MOST_PACKED + lane] = (points[at + 1] - centerY) / radius;
    screen[2 * MOST_PACKED + lane] = (points[at + 2] - centerZ) / radius;
  }
  packed.set(points, SCREEN_DOUBLES);
  return packed;
}
