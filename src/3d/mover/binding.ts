// The 3D kernels that the mover calls.
import type { IndexList } from '../../core/lists.js';
import type { Piece, MoverBinding } from '../../mover/binding.js';
import type { Vec } from '../../world/vec.js';
import { checkCollider, type Collider } from '../collider.js';
import { signedDistanceWithin } from '../convex/pair.js';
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

/** Not the shared one, which the kernels keep quick by showing it only their own kinds of vector. */
function copy(to: Vector, { x, y, z }: Vector): Vector {
  to.x = x;
  to.y = y;
  to.z = z;
  return to;
}

/** @internal */
export class MoverBinding3D implements MoverBinding<Collider, Vector> {
  static readonly dimension = 3;
  static readonly checkCollider = checkCollider;
  readonly dimension = 3;
  readonly readPoint = readPoint;
  readonly readDirection = readDirection;
  readonly writeAabb = writeAabb;
  readonly writeFacing = writeFacing;
  /** The character's rotation, at whatever place is being tried. */
  private readonly moved = new Pose();
  private readonly peeked = new Pose();
  private readonly point = new Scratch();
  private readonly triangle = new Triangle();

  start({ pose }: Collider): void {
    this.moved.copy(pose);
  }

  vector({ x, y, z }: Vector): Vector {
    return { x: x + 0, y: y + 0, z: z + 0 };
  }

  partOf({ collider, index }: Piece<Collider>): number {
    return partOf(collider.geometry, index);
  }

  readPosition({ pose }: Collider, to: Vector): void {
    copy(to, pose);
  }

  setPosition(collider: Collider, { x, y, z }: Vector): void {
    collider.setPosition(x, y, z);
  }

  writePose(collider: Collider, out: Float64Array, at: number): void {
    const pose = collider.peekPose(this.peeked);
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
  }

  toLocal({ pose }: Collider, vector: Vector): void {
    copy(vector, pose.toLocal(copy(this.point, vector)));
  }

  toWorld({ pose }: Collider, vector: Vector): void {
    copy(vector, pose.toWorld(copy(this.point, vector)));
  }

  findPieces({ geometry, pose }: Collider, aabb: Float64Array, found: IndexList): void {
    found.length = 0;
    findPieces(geometry, pose, aabb, queryContext().composite, found);
  }

  measure(character: Collider | null, piece: Piece<Collider>): void {
    const { convex: context, penetration } = queryContext();
    const own = character?.convex ?? DOT;
    penetration.maxGap = piece.maxGap;
    signedDistanceWithin(this.convexOf(piece), piece.collider.pose, own, this.poseAt(piece.from), context, penetration);
    piece.gap = -penetration.depth;
    piece.normal.x = penetration.x;
    piece.normal.y = penetration.y;
    piece.normal.z = penetration.z;
  }

  locate(character: Collider, piece: Piece<Collider>, to: Vector): void {
    const { convex: context, closest } = queryContext();
    const own = character.convex ?? DOT;
    closestPoints(own, this.poseAt(piece.from), this.convexOf(piece), piece.collider.pose, false, context, closest);
    copy(to, closest.onB);
  }

  depthBelow({ convex, pose }: Collider, { x, y, z }: Vector): number {
    const { point } = this;
    const own = convex ?? DOT;
    point.x = -x;
    point.y = -y;
    point.z = -z;
    own.farthest(pose.unrotate(point));
    pose.rotate(point);
    return own.radius - (point.x * x + point.y * y + point.z * z);
  }

  hasHeightfield({ geometry }: Collider): boolean {
    return meshesOf(geometry).some(({ source }) => source instanceof Heightfield);
  }

  findLift({ geometry, pose }: Collider, character: Collider, position: Vector, out: Vec): boolean {
    const { point } = this;
    const { penetration } = queryContext();
    point.x = character.geometry.centerX;
    point.y = character.geometry.centerY;
    point.z = character.geometry.centerZ;
    if (!isBeneath(geometry, pose, this.poseAt(position).toWorld(point), penetration)) return false;
    const up = out.assign(penetration.x, penetration.y, penetration.z);
    const middle = (point.x - position.x) * up.x + (point.y - position.y) * up.y + (point.z - position.z) * up.z;
    out.set(up, penetration.depth + middle + this.depthBelow(character, up));
    return true;
  }

  encloses({ geometry, pose }: Collider, character: Collider, position: Vector): boolean {
    return isInside(geometry, pose, character.geometry, this.poseAt(position), true, queryContext().composite);
  }

  private poseAt(position: Vector): Pose {
    copy(this.moved, position);
    return this.moved;
  }

  private convexOf({ collider, index }: Piece<Collider>): Convex {
    return pieceOf(collider.geometry, index, this.triangle);
  }
}
