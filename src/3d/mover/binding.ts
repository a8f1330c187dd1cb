// The 3D kernels that the mover calls.
import type { Piece, MoverBinding } from '../../mover/binding.js';
import { checkCollider, type Collider } from '../collider.js';
import { signedDistance } from '../convex/pair.js';
import { closestPoints } from '../convex/closest-points.js';
import { isBeneath } from '../composite/beneath.js';
import { isInside } from '../composite/inside.js';
import { meshesOf, partOf, pieceOf } from '../composite/composite.js';
import { findPieces } from '../composite/find-pieces.js';
import { Heightfield } from '../mesh/heightfield.js';
import { queryContext } from '../queries/context.js';
import { writeAabb, writeFacing } from '../placement.js';
import { Pose } from '../math/pose.js';
import type { Convex } from '../shapes/convex.js';
import { DOT } from '../shapes/dot.js';
import { Triangle } from '../shapes/triangle.js';
import { readDirection, readPoint, Scratch, type Vector } from '../math/vector.js';

const moved = /* @__PURE__ */ new Pose();
const point = /* @__PURE__ */ new Scratch();
const triangle = /* @__PURE__ */ new Triangle();

/** Not the shared one, which the kernels keep quick by showing it only their own kinds of vector. */
function copy(to: Vector, { x, y, z }: Vector): Vector {
  to.x = x;
  to.y = y;
  to.z = z;
  return to;
}

function poseAt(character: Collider | null, position: Vector): Pose {
  if (character !== null) moved.copy(character.pose);
  copy(moved, position);
  return moved;
}

function convexOf({ collider, index }: Piece<Collider>): Convex {
  return pieceOf(collider.geometry, index, triangle);
}

/** @internal */
export const binding: MoverBinding<Collider, Vector> = {
  dimension: 3,
  checkCollider,
  readPoint,
  readDirection,
  writeAabb,
  writeFacing,
  vector: ({ x, y, z }) => ({ x: x + 0, y: y + 0, z: z + 0 }),
  partOf: ({ collider, index }) => partOf(collider.geometry, index),
  readPosition: ({ pose }, to) => void copy(to, pose),
  setPosition: (collider, { x, y, z }) => void collider.setPosition(x, y, z),
  toLocal: ({ pose }, vector) => void copy(vector, pose.toLocal(copy(point, vector))),
  toWorld: ({ pose }, vector) => void copy(vector, pose.toWorld(copy(point, vector))),
  encloses: ({ geometry, pose }, character, position) =>
    isInside(geometry, pose, character.geometry, poseAt(character, position), true, queryContext().composite),

  hasHeightfield: ({ geometry }) => meshesOf(geometry).some(({ source }) => source instanceof Heightfield),

  findLift({ geometry, pose }, character, position, out) {
    const { penetration } = queryContext();
    point.x = character.geometry.centerX;
    point.y = character.geometry.centerY;
    point.z = character.geometry.centerZ;
    if (!isBeneath(geometry, pose, poseAt(character, position).toWorld(point), penetration)) return false;
    const up = out.assign(penetration.x, penetration.y, penetration.z);
    const middle = (point.x - position.x) * up.x + (point.y - position.y) * up.y + (point.z - position.z) * up.z;
    out.set(up, penetration.depth + middle + binding.depthBelow(character, up));
    return true;
  },

  findPieces({ geometry, pose }, aabb, found) {
    found.length = 0;
    findPieces(geometry, pose, aabb, queryContext().composite, found);
  },

  measure(character, piece) {
    const { convex: context, penetration } = queryContext();
    signedDistance(
      convexOf(piece),
      piece.collider.pose,
      character?.convex ?? DOT,
      poseAt(character, piece.from),
      context,
      penetration,
    );
    piece.gap = -penetration.depth;
    piece.normal.x = penetration.x;
    piece.normal.y = penetration.y;
    piece.normal.z = penetration.z;
  },

  locate(character, piece, to) {
    const { convex: context, closest } = queryContext();
    closestPoints(
      character.convex ?? DOT,
      poseAt(character, piece.from),
      convexOf(piece),
      piece.collider.pose,
      false,
      context,
      closest,
    );
    copy(to, closest.onB);
  },

  writePose({ pose }, out, at) {
    out[at] = pose.x;
    out[at + 1] = pose.y;
    out[at + 2] = pose.z;
    out[at + 3] = pose.xx;
    out[at + 4] = pose.xy;
    out[at + 5] = pose.xz;
    out[at + 6] = pose.yx;
    out[at + 7] = pose.yy;
    out[at + 8] = pose.yz;
    out[at + 9] = pose.zx;
    out[at + 10] = pose.zy;
    out[at + 11] = pose.zz;
  },

  depthBelow({ convex, pose }, { x, y, z }) {
    const own = convex ?? DOT;
    point.x = -x;
    point.y = -y;
    point.z = -z;
    own.farthest(pose.unrotate(point));
    pose.rotate(point);
    return own.radius - (point.x * x + point.y * y + point.z * z);
  },
};
