// The quick way for a straight sweep: walk the side of the difference A - B that faces the motion, without building it.
import type { Convex } from '../shapes/convex.js';
import { type Flight, heading, impact } from './swept-pose.js';
import { push } from '../convex/separation.js';

export const MISS = 0;
export const HIT = 1;
/** They start in touch, or corner meets corner, which takes the exact difference to judge. */
export const UNSURE = 2;

/** One core as seen along the motion: the run of its faces that look at the other. */
class Front {
  /** The motion in the core's own frame, pointing out of it toward the other. */
  x = NaN;
  y = NaN;
  /** The corner that the walk is at, and that where the run ends, as indices in `points`. */
  at = 0;
  end = 0;

  /** False for a segment seen end on, which has a front corner but no face to find it by. */
  find({ faces, count }: Convex): boolean {
    const { x, y } = this;
    let at = 0;
    let end = 0;
    let wasFront = +(faces[4 * count - 4] * x + faces[4 * count - 3] * y > 0);
    let changes = 0;
    for (let i = 0; i < 2 * count; i += 2) {
      const isFront = +(faces[2 * i] * x + faces[2 * i + 1] * y > 0);
      at += i * (isFront & ~wasFront);
      end += i * (wasFront & ~isFront);
      changes += isFront ^ wasFront;
      wasFront = isFront;
    }
    this.at = at;
    this.end = end;
    return changes === 2 || count === 1;
  }
}

const frontA = /* @__PURE__ */ new Front();
const frontB = /* @__PURE__ */ new Front();

/**
 * Given `heading` and `push.tolerance`, fills `impact` on a HIT. Everything is measured `along` the heading and to its
 * left `side`, so the path is the line where `side` is 0, and the front runs from left to right.
 */
export function walkFront(a: Convex, flightA: Flight, b: Convex, flightB: Flight): number {
  const poseA = flightA.start;
  const poseB = flightB.start;
  const { x, y } = heading;
  const ax = (frontA.x = -(poseA.cos * x + poseA.sin * y));
  const ay = (frontA.y = poseA.sin * x - poseA.cos * y);
  const bx = (frontB.x = poseB.cos * x + poseB.sin * y);
  const by = (frontB.y = poseB.cos * y - poseB.sin * x);
  if (!frontA.find(a) || !frontB.find(b)) return UNSURE;
  const { tolerance } = push;
  const radius = a.radius + b.radius;
  const pointsA = a.points;
  const pointsB = b.points;
  const offsetX = poseA.x - poseB.x;
  const offsetY = poseA.y - poseB.y;
  const offset = x * offsetY - y * offsetX;
  const endA = frontA.end;
  const endB = frontB.end;
  let i = frontA.at;
  let j = frontB.at;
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
  if (enter > impact.time * heading.length + tolerance) return MISS;

  const { normal, point } = impact;
  const time = (impact.time = enter / heading.length);
  normal.x = -back * x - left * y;
  normal.y = left * x - back * y;
  const localX = pointsA[i] + shareA * (pointsA[i + 2] - pointsA[i]);
  const localY = pointsA[i + 1] + shareA * (pointsA[i + 3] - pointsA[i + 1]);
  point.x = poseA.x + time * flightA.x + (poseA.cos * localX - poseA.sin * localY + a.radius * normal.x);
  point.y = poseA.y + time * flightA.y + (poseA.sin * localX + poseA.cos * localY + a.radius * normal.y);
  impact.isStuck = impact.isAtCorner = false;
  impact.slack = tolerance / heading.length;
  return HIT;
}
