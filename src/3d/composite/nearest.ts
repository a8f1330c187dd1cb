import { LeafPairs } from '../mesh/leaf-pairs.js';
import { NEAREST } from '../mesh/tree-walk.js';
import { gap } from '../mesh/triangle-distance.js';
import { signedDistance } from '../convex/pair.js';
import { closestPoints } from '../convex/closest-points.js';
import type { Pose } from '../math/pose.js';
import type { Geometry } from '../shapes/geometry.js';
import { Triangle } from '../shapes/triangle.js';
import { copy, load } from '../math/vector.js';
import { inside } from './inside.js';
import { countConvexes, meshesOf, pieceOf } from './pieces.js';
import { meets, met } from './verdict.js';
import { PieceWalk } from './walk.js';
import { context, push, witnesses } from './scratch.js';

/** Going in to `findNearest`, the distance beyond which not to look. Coming out, the nearest pair and its distance. */
export const nearest = /* @__PURE__ */ new (class {
  distance = NaN;
  a = 0;
  b = 0;
})();
const walk = /* @__PURE__ */ new PieceWalk();
const pairs = /* @__PURE__ */ new LeafPairs();
const first = /* @__PURE__ */ new Triangle();
const second = /* @__PURE__ */ new Triangle();

/** For shapes that do not meet: whether any pair of pieces is nearer than `nearest.distance`. */
export function findNearest(a: Geometry, poseA: Pose, b: Geometry, poseB: Pose): boolean {
  const { trees } = walk;
  nearest.a = -1;
  walk.start(a, poseA, b, poseB).skipsMeshPairs = true;
  trees.mode = NEAREST;
  for (trees.reach = nearest.distance; walk.next(); trees.reach = nearest.distance) {
    signedDistance(walk.a.piece, poseA, walk.b.piece, poseB, context, push);
    if (!(-push.depth < nearest.distance)) continue;
    nearest.distance = Math.max(-push.depth, 0);
    nearest.a = walk.a.index;
    nearest.b = walk.b.index;
  }
  const meshesA = meshesOf(a);
  const meshesB = meshesOf(b);
  for (let i = 0, startA = countConvexes(a); i < meshesA.length; startA += meshesA[i++].count) {
    for (let j = 0, startB = countConvexes(b); j < meshesB.length; startB += meshesB[j++].count) {
      gap.squared = nearest.distance * nearest.distance;
      if (!pairs.start(meshesA[i], poseA, meshesB[j], poseB).approach()) continue;
      nearest.distance = Math.sqrt(gap.squared);
      nearest.a = startA + pairs.triangleA;
      nearest.b = startB + pairs.triangleB;
    }
  }
  return nearest.a >= 0;
}

export function findClosest(a: Geometry, poseA: Pose, b: Geometry, poseB: Pose, out = witnesses): void {
  const isMeeting = meets(a, poseA, b, poseB);
  if (isMeeting && met.length === 0) {
    copy(out.onB, load(out.onA, inside.point, 0));
    out.distance = 0;
    return;
  }
  nearest.distance = Infinity;
  if (!isMeeting) findNearest(a, poseA, b, poseB);
  const pieceA = pieceOf(a, isMeeting ? met.items[0] : nearest.a, first);
  const pieceB = pieceOf(b, isMeeting ? met.items[1] : nearest.b, second);
  closestPoints(pieceA, poseA, pieceB, poseB, isMeeting, context, out);
}
