// The 2D kernels that the mover calls.
import type { IndexList } from '../../core/lists.js';
import type { MoverBinding, Piece } from '../../mover/binding.js';
import { checkCollider, type Collider } from '../collider.js';
import { collideComposites } from '../composite/penetration.js';
import { ClosestPoints, closestPoints } from '../convex/closest-points.js';
import { signedDistanceWithin } from '../convex/pair.js';
import { currentContext } from '../queries/context.js';
import { writeAabb, writeFacing } from '../placement.js';
import { Pose } from '../math/pose.js';
import { DOT } from '../shapes/convex.js';
import { findPieces } from '../shapes/find-pieces.js';
import { toSupportPoint } from '../shapes/support.js';
import { joinPieces } from '../shapes/join.js';
import { readDirection, readPoint, Scratch, type Vector } from '../math/vector.js';
import { AlignedCore, AlignedGap } from './aligned.js';

/** @internal */
export class MoverBinding2D implements MoverBinding<Collider, Vector> {
  static readonly dimension = 2;
  static readonly checkCollider = checkCollider;
  readonly dimension = 2;
  readonly readPoint = readPoint;
  readonly readDirection = readDirection;
  readonly writeAabb = writeAabb;
  readonly writeFacing = writeFacing;
  /** The character's rotation, at whatever place is being tried. */
  private readonly moved = new Pose();
  private readonly core = new AlignedCore();
  private readonly pointCore = new AlignedCore().load(DOT, this.moved);
  private readonly aligned = new AlignedGap();
  private readonly peeked = new Pose();
  private readonly point = new Scratch();
  private readonly closest = new ClosestPoints();
  private readonly localAabb = new Float64Array(4);

  start({ convex, pose }: Collider): void {
    this.core.load(convex ?? DOT, this.moved.copy(pose));
  }

  vector({ x, y }: Vector): Vector {
    return { x: x + 0, y: y + 0 };
  }

  partOf({ collider, index }: Piece<Collider>): number {
    return collider.geometry.partOf(index);
  }

  readPosition({ pose }: Collider, to: Vector): void {
    to.x = pose.x;
    to.y = pose.y;
  }

  setPosition(collider: Collider, { x, y }: Vector): void {
    collider.setPosition(x, y);
  }

  writePose(collider: Collider, out: Float64Array, at: number): void {
    const pose = collider.peekPose(this.peeked);
    out[at] = pose.x;
    out[at + 1] = pose.y;
    out[at + 2] = out[at + 5] = pose.cos;
    out[at + 3] = -pose.sin;
    out[at + 4] = pose.sin;
  }

  toLocal({ pose }: Collider, vector: Vector): void {
    const x = vector.x - pose.x;
    const y = vector.y - pose.y;
    vector.x = pose.cos * x + pose.sin * y;
    vector.y = pose.cos * y - pose.sin * x;
  }

  toWorld({ pose }: Collider, vector: Vector): void {
    const { x, y } = vector;
    vector.x = pose.cos * x - pose.sin * y + pose.x;
    vector.y = pose.sin * x + pose.cos * y + pose.y;
  }

  findPieces(collider: Collider, aabb: Float64Array, found: IndexList): void {
    const { point, localAabb } = this;
    const halfWidth = (aabb[2] - aabb[0]) / 2;
    const halfHeight = (aabb[3] - aabb[1]) / 2;
    point.x = aabb[0] + halfWidth;
    point.y = aabb[1] + halfHeight;
    this.toLocal(collider, point);
    const cos = Math.abs(collider.pose.cos);
    const sin = Math.abs(collider.pose.sin);
    for (let at = 0, sign = -1; at < 4; at += 2, sign = 1) {
      localAabb[at] = point.x + sign * (cos * halfWidth + sin * halfHeight);
      localAabb[at + 1] = point.y + sign * (sin * halfWidth + cos * halfHeight);
    }
    found.length = 0;
    findPieces(collider.geometry, localAabb, found);
  }

  measure(character: Collider | null, piece: Piece<Collider>): void {
    const { aligned } = this;
    const { collider, normal, from } = piece;
    const other = collider.convex ?? collider.geometry.piece(piece.index);
    const { pose } = collider;
    if (aligned.measure(other, pose, character === null ? this.pointCore : this.core, from)) {
      piece.gap = aligned.gap;
      normal.x = aligned.x;
      normal.y = aligned.y;
      return;
    }
    const { convex, penetration } = currentContext();
    penetration.maxGap = piece.maxGap;
    signedDistanceWithin(other, pose, character?.convex ?? DOT, this.poseAt(from), convex, penetration);
    piece.gap = -penetration.depth;
    normal.x = penetration.x;
    normal.y = penetration.y;
  }

  locate(character: Collider, { collider, index, from }: Piece<Collider>, to: Vector): void {
    const { aligned, closest } = this;
    const { pose } = collider;
    const other = collider.convex ?? collider.geometry.piece(index);
    if (aligned.measure(other, pose, this.core, from)) return aligned.locate(pose, to);
    closestPoints(character.convex ?? DOT, this.poseAt(from), other, pose, false, currentContext().convex, closest);
    to.x = closest.pointB.x;
    to.y = closest.pointB.y;
  }

  findPush(character: Collider, position: Vector, pieces: Piece<Collider>[], to: Vector): void {
    const members = pieces.map(({ collider: { geometry, pose }, index }) => {
      const { cos, sin, x, y } = pose;
      return { geometry: geometry.piece(index), map: { xx: cos, xy: -sin, yx: sin, yy: cos, x, y, stretch: 1 } };
    });
    const context = currentContext();
    const { penetration } = context;
    const solids = joinPieces(members);
    const meets = collideComposites(
      solids,
      new Pose(),
      character.geometry,
      this.poseAt(position),
      context,
      penetration,
    );
    const depth = meets ? penetration.depth : 0;
    to.x = depth * penetration.x;
    to.y = depth * penetration.y;
  }

  depthBelow({ geometry, pose }: Collider, up: Vector): number {
    const { point } = this;
    const convex = geometry.piece(0);
    const x = (point.x = -(pose.cos * up.x + pose.sin * up.y));
    const y = (point.y = pose.sin * up.x - pose.cos * up.y);
    toSupportPoint(convex, point);
    return point.x * x + point.y * y + convex.radius;
  }

  private poseAt({ x, y }: Vector): Pose {
    this.moved.x = x;
    this.moved.y = y;
    return this.moved;
  }
}
