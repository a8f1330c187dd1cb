import type { Pose } from '../math/pose.js';
import type { Convex } from '../shapes/convex.js';
import { Scratch, type Vector } from '../math/vector.js';
import { gjk } from './gjk.js';
import { nearest } from './nearest.js';

/** The points that `findWitnesses` found, and the distance between them, which is 0 only if they were said to meet. */
export const witnessA = /* @__PURE__ */ new Scratch();
export const witnessB = /* @__PURE__ */ new Scratch();
export const witnesses = /* @__PURE__ */ new (class {
  distance = NaN;
})();

/** Finds the nearest points of two convex pieces. If they are said to meet, both are one point that they share. */
export function findWitnesses(a: Convex, poseA: Pose, b: Convex, poseB: Pose, isMeeting: boolean): void {
  gjk.measureCores(a, poseA, b, poseB);
  nearest.find();
  const { distance, onA, offset } = nearest;
  // Along the line between the cores, `a` ends at its radius and `b` begins at its own short of the distance.
  const endA = Math.min(a.radius, distance);
  const startB = Math.max(distance - b.radius, 0);
  for (let side = 0; side < 2; side++) {
    const witness: Vector = side === 0 ? witnessA : witnessB;
    const along = isMeeting ? (endA + startB) / 2 : side === 0 ? endA : startB;
    const length = distance || 1;
    witness.x = onA.x - along * (offset.x / length);
    witness.y = onA.y - along * (offset.y / length);
    witness.z = onA.z - along * (offset.z / length);
    poseA.toWorld(witness);
  }
  witnesses.distance = isMeeting ? 0 : Math.max(distance - a.radius - b.radius, Number.MIN_VALUE);
}
