import type { Pose } from '../math/pose.js';
import type { Convex } from '../shapes/convex.js';
import { Scratch } from '../math/vector.js';
import { gjk } from './gjk.js';

/** The points that `findWitnesses` found. */
export const witnessA = /* @__PURE__ */ new Scratch();
export const witnessB = /* @__PURE__ */ new Scratch();

/** Finds the nearest points of two convex pieces. If they are said to meet, both are one point that they share. */
export function findWitnesses(a: Convex, poseA: Pose, b: Convex, poseB: Pose, isMeeting: boolean): void {
  gjk.run(a, poseA, b, poseB);
  const { nearest, direction, distance } = gjk;
  // Along the line between the cores, `a` ends at its radius and `b` begins at its own short of the distance.
  const endA = Math.min(a.radius, distance);
  const startB = Math.max(distance - b.radius, 0);
  const alongA = isMeeting ? (endA + startB) / 2 : endA;
  const alongB = isMeeting ? alongA : startB;
  witnessA.x = poseA.x + (nearest.fromX + alongA * direction.x);
  witnessA.y = poseA.y + (nearest.fromY + alongA * direction.y);
  witnessB.x = poseA.x + (nearest.fromX + alongB * direction.x);
  witnessB.y = poseA.y + (nearest.fromY + alongB * direction.y);
}
