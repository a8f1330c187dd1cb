// The minimum translation of any two geometries, be they one piece or many.
import { SEPARATE, TOUCHING } from '../../core/relation.js';
import { collideConvex } from '../convex/pair.js';
import { type Penetration, setTolerance } from '../convex/penetration.js';
import type { Pose } from '../math/pose.js';
import type { Geometry } from '../shapes/geometry.js';
import type { CompositeContext } from './context.js';
import { pushOut, tryMove } from './push-out.js';
import { compositeVerdict } from './verdict.js';

/** How many tolerances long the trial push is that tells a way out from an internal edge. */
const TRIAL_PUSH = 1000;
/** Each trial looks at every touch, of which two long flush outlines have thousands. */
const MAX_TRIALS = 16;

/** Whether they meet. If so, `out` is the shortest push that frees the whole shapes, and names their deepest pieces. */
export function collideComposites(
  a: Geometry,
  poseA: Pose,
  b: Geometry,
  poseB: Pose,
  context: CompositeContext,
  out: Penetration,
): boolean {
  const verdict = compositeVerdict(a, poseA, b, poseB, context, out);
  if (verdict === SEPARATE) return false;
  if (verdict === TOUCHING || !pushOut(a, poseA, b, poseB, context, out))
    chooseTouchNormal(a, poseA, b, poseB, context, out);
  return true;
}

/**
 * For shapes that only touch: takes the normal that parts the most pairs of pieces, since the first pair's may belong
 * to an internal edge. The normal stays if none parts any, as in a shaft.
 */
function chooseTouchNormal(
  a: Geometry,
  poseA: Pose,
  b: Geometry,
  poseB: Pose,
  context: CompositeContext,
  out: Penetration,
): void {
  const { outerWalk: walk, convex, vector: move } = context;
  const pair = convex.penetration;
  let fewest = Infinity;
  walk.start(a, poseA, b, poseB);
  for (let trials = 0; fewest > 0 && trials < MAX_TRIALS && walk.next();) {
    const first = a.piece(walk.pieceA);
    const second = b.piece(walk.pieceB);
    if (collideConvex(first, poseA, second, poseB, convex, pair) === SEPARATE) continue;
    trials++;
    setTolerance(first, poseA, second, poseB, pair);
    const { x, y, tolerance } = pair;
    move.x = TRIAL_PUSH * tolerance * x;
    move.y = TRIAL_PUSH * tolerance * y;
    const count = tryMove(a, poseA, b, poseB, move, context);
    if (count < 0 || count >= fewest) continue;
    fewest = count;
    out.x = x;
    out.y = y;
  }
}
