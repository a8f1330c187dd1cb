import * as verdicts from '../../core/relation.js';
import { checkCollider, type Collider } from '../collider.js';
import { guessBoxes } from '../convex/box-verdict.js';
import { judgeConvex } from '../convex/pair.js';
import { queriesOf } from '../shapes/geometry.js';

// Bound locally, where V8 can fold them: it checks an import at every use.
const SEPARATE = verdicts.SEPARATE;

/** Whether two colliders touch or overlap. */
export function intersects(a: Collider, b: Collider): boolean {
  checkCollider('intersects', 'a', a);
  checkCollider('intersects', 'b', b);
  const verdict = guessBoxes(a, b);
  if (verdict !== null) return verdict !== SEPARATE;
  if (a.convex !== null && b.convex !== null) return judgeConvex(a.convex, a.pose, b.convex, b.pose) !== SEPARATE;
  return queriesOf(a.geometry, b.geometry).meets(a.geometry, a.pose, b.geometry, b.pose);
}

/** Whether two colliders are apart, just meet, or overlap. */
export function relate(a: Collider, b: Collider): verdicts.Relation {
  checkCollider('relate', 'a', a);
  checkCollider('relate', 'b', b);
  let verdict = guessBoxes(a, b);
  if (verdict === null) {
    if (a.convex !== null && b.convex !== null) verdict = judgeConvex(a.convex, a.pose, b.convex, b.pose);
    else verdict = queriesOf(a.geometry, b.geometry).judge(a.geometry, a.pose, b.geometry, b.pose);
  }
  return verdicts.relationOf(verdict);
}
