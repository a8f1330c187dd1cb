// The 2D kernels that the mover calls.
import type { MoverBinding } from '../../mover/binding.js';
import { checkCollider, type Collider } from '../collider.js';
import { collideComposites } from '../composite/penetration.js';
import { ClosestPoints, closestPoints } from '../convex/closest-points.js';
import { signedDistance } from '../convex/pair.js';
import { currentContext } from '../queries/context.js';
import { writeAabb, writeFacing } from '../placement.js';
import { Pose } from '../math/pose.js';
import { DOT } from '../shapes/convex.js';
import { toSupportPoint } from '../shapes/support.js';
import { joinPieces } from '../shapes/join.js';
import { readDirection, readPoint, Scratch, type Vector } from '../math/vector.js';
import { AlignedDistance, alignedDistance } from './aligned.js';

const moved = /* @__PURE__ */ new Pose();
const point = /* @__PURE__ */ new Scratch();
const closest = /* @__PURE__ */ new ClosestPoints();
const aligned = /* @__PURE__ */ new AlignedDistance();
const localAabb = /* @__PURE__ */ new Float64Array(4);

function poseAt(character: Collider | null, from: Vector): Pose {
  if (character !== null) moved.copy(character.pose);
  moved.x = from.x;
  moved.y = from.y;
  return moved;
}

function toLocal({ pose }: Collider, vector: Vector): void {
  const x = vector.x - pose.x;
  const y = vector.y - pose.y;
  vector.x = pose.cos * x + pose.sin * y;
  vector.y = pose.cos * y - pose.sin * x;
}

/** @internal */
export const binding: MoverBinding<Collider, Vector> = {
  dimension: 2,
  checkCollider,
  readPoint,
  readDirection,
  writeAabb,
  writeFacing,
  toLocal,
  vector: ({ x, y }) => ({ x: x + 0, y: y + 0 }),
  partOf: ({ collider, index }) => collider.geometry.partOf(index),
  setPosition: (collider, { x, y }) => void collider.setPosition(x, y),

  readPosition({ pose }, to) {
    to.x = pose.x;
    to.y = pose.y;
  },

  writePose({ pose }, out, at) {
    out[at] = pose.x;
    out[at + 1] = pose.y;
    out[at + 2] = out[at + 5] = pose.cos;
    out[at + 3] = -pose.sin;
    out[at + 4] = pose.sin;
  },

  toWorld({ pose }, vector) {
    const { x, y } = vector;
    vector.x = pose.cos * x - pose.sin * y + pose.x;
    vector.y = pose.sin * x + pose.cos * y + pose.y;
  },

  findPieces(collider, aabb, found) {
    const halfWidth = (aabb[2] - aabb[0]) / 2;
    const halfHeight = (aabb[3] - aabb[1]) / 2;
    point.x = aabb[0] + halfWidth;
    point.y = aabb[1] + halfHeight;
    toLocal(collider, point);
    const cos = Math.abs(collider.pose.cos);
    const sin = Math.abs(collider.pose.sin);
    for (let at = 0, sign = -1; at < 4; at += 2, sign = 1) {
      localAabb[at] = point.x + sign * (cos * halfWidth + sin * halfHeight);
      localAabb[at + 1] = point.y + sign * (sin * halfWidth + cos * halfHeight);
    }
    found.length = 0;
    collider.geometry.findPieces(localAabb, found);
  },

  measure(character, piece) {
    const { collider, normal } = piece;
    const other = collider.convex ?? collider.geometry.piece(piece.index);
    const own = character?.convex ?? DOT;
    const pose = poseAt(character, piece.from);
    if (alignedDistance(other, collider.pose, own, pose, aligned)) {
      piece.gap = aligned.distance - other.radius - own.radius;
      normal.x = aligned.x;
      normal.y = aligned.y;
      return;
    }
    const { convex, penetration } = currentContext();
    signedDistance(other, collider.pose, own, pose, convex, penetration);
    piece.gap = -penetration.depth;
    normal.x = penetration.x;
    normal.y = penetration.y;
  },

  locate(character, { collider, index, from }, to) {
    const other = collider.convex ?? collider.geometry.piece(index);
    const own = character.convex ?? DOT;
    const isQuick = alignedDistance(other, collider.pose, own, poseAt(character, from), aligned);
    if (!isQuick) closestPoints(own, moved, other, collider.pose, false, currentContext().convex, closest);
    to.x = isQuick ? aligned.pointX : closest.pointB.x;
    to.y = isQuick ? aligned.pointY : closest.pointB.y;
  },

  findPush(character, position, pieces, to) {
    const members = pieces.map(({ collider: { geometry, pose }, index }) => {
      const { cos, sin, x, y } = pose;
      return { geometry: geometry.piece(index), map: { xx: cos, xy: -sin, yx: sin, yy: cos, x, y, stretch: 1 } };
    });
    const context = currentContext();
    const { penetration } = context;
    const depth = collideComposites(
      joinPieces(members),
      new Pose(),
      character.geometry,
      poseAt(character, position),
      context,
      penetration,
    )
      ? penetration.depth
      : 0;
    to.x = depth * penetration.x;
    to.y = depth * penetration.y;
  },

  depthBelow({ geometry, pose }, up) {
    const convex = geometry.piece(0);
    const x = (point.x = -(pose.cos * up.x + pose.sin * up.y));
    const y = (point.y = pose.sin * up.x - pose.cos * up.y);
    toSupportPoint(convex, point);
    return point.x * x + point.y * y + convex.radius;
  },
};
