// Where bodies and their shapes are, during a frame and after it.
import {
  add,
  compose,
  dot,
  invertRotation,
  rotate,
  rotateExtent,
  type Rotation,
  scale,
  spinAcross,
  turn,
  unrotate,
  type Vector,
} from '#dimension/algebra.js';
import { assign, type i32, local, max } from '../../wide/kernel/dialect.js';
import { setAround } from './aabb.js';
import { addMotion } from './motion.js';
import type { Aabb, BodySim, Motion, Piece, Pose, ShapeSim } from './records.js';

/** `pose` after moving at `velocity` for `time`. */
export function advancePose(out: Pose, pose: Pose, velocity: Motion, time: number): void {
  add(out.position, pose.position, velocity.linear, time);
  turn(out.rotation, pose.rotation, velocity.angular, time);
}

/** The pose of `b` in the frame of `a`. */
export function relativePose(out: Pose, a: Pose, b: Pose): void {
  const inverse = local<Rotation>();
  invertRotation(inverse, a.rotation);
  add(out.position, b.position, a.position, -1);
  rotate(out.position, inverse, out.position);
  compose(out.rotation, inverse, b.rotation);
}

/** Brings a body's `pose` up to its `move`. */
export function locate(body: BodySim): void {
  const rest = local<Motion>();
  addMotion(rest, body.move, body.located, -1);
  body.turned += spinAcross(rest.angular, body.pose.rotation, body.rodAxis);
  advancePose(body.pose, body.pose, rest, 1);
  assign(body.located, body.move);
}

/** Call after setting a body's rotation outright. No turn moves a point by more than twice its lever. */
export function noteUnknownTurn(body: BodySim): void {
  body.turned += 2;
}

/** Sets the centre of mass from the collider's position. */
export function placeCenter(body: BodySim): void {
  rotate(body.pose.position, body.pose.rotation, body.localCenter);
  add(body.pose.position, body.pose.position, body.origin, 1);
}

/** The pose of a shape's collider, for a body whose centre of mass is at `pose`. */
export function placeShape(out: Pose, shape: ShapeSim, pose: Pose): void {
  rotate(out.position, pose.rotation, shape.pose.position);
  add(out.position, out.position, pose.position, 1);
  compose(out.rotation, pose.rotation, shape.pose.rotation);
}

/** Replaces an AABB in world space by one around it in the frame of a shape's collider. */
export function toShapeFrame(aabb: Aabb, shape: ShapeSim): void {
  const pose = local<Pose>();
  placeShape(pose, shape, shape.body.pose);
  invertRotation(pose.rotation, pose.rotation);
  add(aabb.min, aabb.min, pose.position, -1);
  add(aabb.max, aabb.max, pose.position, -1);
  rotateAabb(aabb, pose.rotation);
}

export function toWorldFrame(aabb: Aabb, shape: ShapeSim): void {
  const pose = local<Pose>();
  placeShape(pose, shape, shape.body.pose);
  rotateAabb(aabb, pose.rotation);
  add(aabb.min, aabb.min, pose.position, 1);
  add(aabb.max, aabb.max, pose.position, 1);
}

function rotateAabb(aabb: Aabb, rotation: Rotation): void {
  const center = local<Vector>();
  const extent = local<Vector>();
  add(extent, aabb.max, aabb.min, -1);
  scale(extent, extent, 0.5);
  add(center, aabb.min, extent, 1);
  rotate(center, rotation, center);
  rotateExtent(extent, rotation, extent);
  setAround(aabb, center, extent);
}

/** Takes where a body's collider is as where it was before the step. */
export function notePrevious(body: BodySim): void {
  assign(body.previous.position, body.origin);
  assign(body.previous.rotation, body.pose.rotation);
}

export function farthestCorner(piece: Piece, direction: Vector): i32 {
  const { vertices, count } = piece;
  let best = 0;
  let most = dot(vertices[0], direction);
  for (let i = 1; i < count; i++) {
    const extent = dot(vertices[i], direction);
    best = extent > most ? i : best;
    most = max(most, extent);
  }
  return best;
}

/** How far a piece reaches from its body's centre along a unit direction, if the body is turned so. */
export function extentAlong(piece: Piece, rotation: Rotation, direction: Vector): number {
  const localDirection = local<Vector>();
  unrotate(localDirection, rotation, direction);
  return dot(piece.vertices[farthestCorner(piece, localDirection)], localDirection) + piece.radius;
}
