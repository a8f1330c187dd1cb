// The stated limits of a check and of its reports. Those of files are in formats/limits.ts.
import { OneshadowError } from '../core/errors.js';

const FEWER = 'Check fewer parts at a time, or lower the clearance.';
const SMALLER = 'Choose some layers with --layer.';

/** The most, what is counted, and the remedy. */
const LIMITS = {
  nearPairs: [5_000_000, 'pairs of colliders that are close together', FEWER],
  rows: [1_000_000, 'rows in a report', FEWER],
  piecePairs: [2_000_000, 'pairs of convex pieces that meet', 'Check these layers one at a time.'],
  pictureColliders: [100_000, 'colliders in a picture', SMALLER],
  pictureCorners: [3_000_000, 'corners in a picture', SMALLER],
} as const;

export function checkLimit(name: keyof typeof LIMITS, count: number): void {
  const [most, what, remedy] = LIMITS[name];
  if (count <= most) return;
  throw new OneshadowError(
    'limit-exceeded',
    `it is past the limit of ${most.toLocaleString('en-US')} ${what}. ${remedy}`,
  );
}
