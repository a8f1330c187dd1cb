// The quick way for a shape cast: walk the side of A - B that faces the motion, without building the difference.
import type { Convex } from '../shapes/convex.js';
import type { CastContext, Front } from './context.js';
import type { Impact } from './impact.js';
import type { SweptPose } from './swept-pose.js';

export const MISS = 0;
export const HIT = 1;
/** They start in touch, or corner meets corner, which takes the exact difference to judge. */
export const UNSURE = 2;

/** Finds the front along its direction. False for a segment seen end on, which has no face to find it by. */
function findFront({ faces, count }: Convex, front: Front): boolean {
  const { x, y } = front;
  let start = 0;
  let end = 0;
  let wasFront = +(faces[4 * count - 4] * x + faces[4 * count - 3] * y > 0);
  let changes = 0;
  for (let i = 0; i < 2 * count; i += 2) {
    const isFront = +(faces[2 * i] * x + faces[2 * i + 1] * y > 0);
    start += i * (isFront & ~wasFront);
    end += i * (wasFront & ~isFront);
    changes += isFront ^ wasFront;
    wasFront = isFront;
  }
  front.start = start;
  front.end = end;
  return changes === 2 || count === 1;
}

/**
 * Given `context.heading` and `out.tolerance`, fills `out` on a HIT. Everything is measured `along` the heading and to
 * its left `side`, so the path is the line where `side` is 0, and the front runs from left to right.
 */
export function walkFronts(
  a: Convex,
  sweptA: SweptPose,
  b: Convex,
  sweptB: SweptPose,
  context: CastContext,
  out: Impact,
): number {
  const { heading, frontA, frontB } = context;
  const poseA = sweptA.start;
  const poseB = sweptB.start;
  const { x, y } = heading;
  const ax = (frontA.x = -(poseA.cos * x + poseA.sin * y));
  const ay = (frontA.y = poseA.sin * x - poseA.cos * y);
  const bx = (frontB.x = poseB.cos * x + poseB.sin * y);
  const by = (frontB.y = poseB.cos * y - poseB.sin * x);
  if (!findFront(a, frontA) || !findFront(b, frontB)) return UNSURE;
  const { tolerance } = out;
  const radius = a.radius + b.radius;
  const pointsA = a.points;
  const pointsB = b.points;
  const offsetX = poseA.x - poseB.x;
  const offsetY = poseA.y - poseB.y;
  const offset = x * offsetY - y * offsetX;
  const endA = frontA.end;
  const endB = frontB.end;
  let i = frontA.start;
  let j = frontB.start;
  let side = offset + (ay * pointsA[i] - ax * pointsA[i + 1]) + (by * pointsB[j] - bx * pointsB[j + 1]);
  const right = offset + (ay * pointsA[endA] - ax * pointsA[endA + 1]) + (by * pointsB[endB] - bx * pointsB[endB + 1]);
  if (side + radius <= tolerance || radius - right <= tolerance) return MISS;

  // The normal where the path enters, as its parts against the heading and to the left, and the way along the edge.
  let back: number;
  let left: number;
  let edgeAlong = 0;
  let shareA = 0;
  for (;;) {
    const backA = ax * a.faces[2 * i] + ay * a.faces[2 * i + 1];
    const leftA = ay * a.faces[2 * i] - ax * a.faces[2 * i + 1];
    const backB = bx * b.faces[2 * j] + by * b.faces[2 * j + 1];
    const leftB = by * b.faces[2 * j] - bx * b.faces[2 * j + 1];
    const isA = i !== endA && (j === endB || leftA * backB >= leftB * backA);
    back = isA ? backA : backB;
    left = isA ? leftA : leftB;
    const from = side + radius * left;
    if (from <= 0 || (i === endA && j === endB)) {
      if (!(radius > tolerance)) return UNSURE;
      left = -side / radius;
      back = Math.sqrt(Math.max((1 - left) * (1 + left), 0));
      break;
    }
    const edgeX = isA ? pointsA[i + 2] - pointsA[i] : pointsB[j + 2] - pointsB[j];
    const edgeY = isA ? pointsA[i + 3] - pointsA[i + 1] : pointsB[j + 3] - pointsB[j + 1];
    const drop = isA ? ax * edgeY - ay * edgeX : bx * edgeY - by * edgeX;
    if (from <= drop) {
      if (radius === 0 && (from <= 2 * tolerance || drop - from <= 2 * tolerance)) return UNSURE;
      edgeAlong = (-from / drop) * (isA ? ax * edgeX + ay * edgeY : bx * edgeX + by * edgeY);
      if (isA) shareA = from / drop;
      break;
    }
    side -= drop;
    if (isA) i = i + 2 === 2 * a.count ? 0 : i + 2;
    else j = j + 2 === 2 * b.count ? 0 : j + 2;
  }
  const corner = ax * pointsA[i] + ay * pointsA[i + 1] + (bx * pointsB[j] + by * pointsB[j + 1]);
  const enter = x * offsetX + y * offsetY - corner + edgeAlong - radius * back;
  if (enter <= tolerance) return UNSURE;
  if (enter > out.time * heading.length + tolerance) return MISS;

  const { normal, point } = out;
  const time = (out.time = enter / heading.length);
  normal.x = -back * x - left * y;
  normal.y = left * x - back * y;
  const localX = pointsA[i] + shareA * (pointsA[i + 2] - pointsA[i]);
  const localY = pointsA[i + 1] + shareA * (pointsA[i + 3] - pointsA[i + 1]);
  point.x = poseA.x + time * sweptA.x + (poseA.cos * localX - poseA.sin * localY + a.radius * normal.x);
  point.y = poseA.y + time * sweptA.y + (poseA.sin * localX + poseA.cos * localY + a.radius * normal.y);
  out.isStuck = out.isAtCorner = false;
  out.timeTolerance = tolerance / heading.length;
  return HIT;
}
