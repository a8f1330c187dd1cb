// The manifolds of a convex shape that rests on a composite, without the push out of the whole that the general method
// takes first. Coplanar triangles are one patch, which is clipped once. All is in the convex shape's own frame, and
// normals point from the composite to it.
import { clipAlong } from '../convex/contacts.js';
import type { ManifoldList } from '../convex/manifold-list.js';
import { type Manifold, mixId } from '../convex/manifold.js';
import { measureAlong, signedDistanceWithin } from '../convex/pair.js';
import { Penetration, setError, setTolerance } from '../convex/penetration.js';
import type { Pose } from '../math/pose.js';
import { copy, cross, dot, perpendicular, Scratch } from '../math/vector.js';
import { type Convex, POINT } from '../shapes/convex.js';
import { Triangle } from '../shapes/triangle.js';
import type { Composite } from './composite.js';
import type { CompositeContext } from './context.js';
import { ContactPlane, NearPieces } from './near-pieces.js';

/** A contact is shallow up to this share of the convex shape's radius. */
const SHALLOW = 1 / 8;
/** Beside a contact, a face's normal serves if it needs at most this many times that depth more than the piece's own. */
const FACE_ALLOWANCE = 1.5;

export class ShallowContacts {
  private readonly near = new NearPieces();
  /** The pieces that were found to be within the margin one by one, deepest first; and the planes that stand. */
  private readonly measured: ContactPlane[] = [];
  private measuredCount = 0;
  private readonly planes: ContactPlane[] = [];
  private planeCount = 0;
  private readonly along = new Penetration();
  private readonly triangle = new Triangle();
  private readonly east = new Scratch();
  private readonly north = new Scratch();
  private isConvexFirst = false;

  constructor(private readonly context: CompositeContext) {}

  /** Adds the manifolds, or returns false with none added if the contact is deep or in doubt. */
  find(
    composite: Composite,
    compositePose: Pose,
    convex: Convex,
    pose: Pose,
    isConvexFirst: boolean,
    out: ManifoldList,
  ): boolean {
    const { near, along, planes } = this;
    this.isConvexFirst = isConvexFirst;
    setError(composite, compositePose, convex, pose, along);
    setTolerance(composite, compositePose, convex, pose, along);
    near.margin = out.margin + along.error;
    near.tolerance = along.tolerance;
    near.collect(composite, compositePose, convex, pose);
    this.choosePatches();
    this.measureRest();
    this.chooseRest();
    let sunk = 0;
    let isOnPart = false;
    for (let i = 0; i < this.planeCount; i++) {
      if (planes[i].depth > SHALLOW * convex.outerRadius) return false;
      sunk += +(planes[i].depth > near.level);
      isOnPart ||= planes[i].patch < 0;
    }
    // Two parts may each push toward the other, across their cut.
    if (isOnPart && sunk > 0 && this.planeCount > 1) return false;
    let isMeeting = false;
    for (let i = 0; i < this.planeCount; i++) {
      isMeeting ||= planes[i].depth >= -along.error;
      if (planes[i].piece < 0) this.addPatch(planes[i], out);
    }
    for (let i = 0; i < this.measuredCount; i++) this.addPiece(this.measured[i], out);
    return out.count > 0 || !isMeeting;
  }

  /** Takes the patches on which the convex shape plainly lies, but for those behind a deeper one. */
  private choosePatches(): void {
    const { near, planes } = this;
    this.planeCount = 0;
    for (let i = 0; i < near.patchCount; i++) {
      if (near.isPlain(near.patchPlanes[i])) insert(planes, this.planeCount++, near.patchPlanes[i], 0);
    }
    let kept = Math.min(this.planeCount, 1);
    for (let i = 1; i < this.planeCount; i++) {
      let isHidden = true;
      for (let piece = 0; piece < near.count && isHidden; piece++) {
        if (near.patches.items[piece] === planes[i].patch) isHidden = this.isHidden(piece, kept);
      }
      if (!isHidden) planes[kept++] = planes[i];
    }
    this.planeCount = kept;
  }

  private isHidden(piece: number, planeCount: number): boolean {
    for (let i = 0; i < planeCount; i++) if (this.near.isBehind(piece, this.planes[i])) return true;
    return false;
  }

  /** Measures the pieces that no patch has accounted for. */
  private measureRest(): void {
    const { near, along, measured } = this;
    this.measuredCount = 0;
    for (let piece = 0; piece < near.count; piece++) {
      const patch = near.patches.items[piece];
      if (patch >= 0 && this.isHidden(piece, this.planeCount)) continue;
      along.maxGap = near.margin;
      signedDistanceWithin(
        near.load(piece, this.triangle),
        near.poseOf(piece),
        near.convex,
        near.pose,
        this.context.convex,
        along,
      );
      if (along.depth < -near.margin) continue;
      const plane = (measured[this.measuredCount] ??= new ContactPlane());
      plane.piece = piece;
      plane.patch = patch;
      plane.depth = along.depth;
      near.pose.unrotate(copy(plane.normal, along));
      insert(measured, this.measuredCount++, plane, near.level);
    }
  }

  /** Takes the normals of those pieces, but for the internal edges: those behind a deeper plane. */
  private chooseRest(): void {
    const { near, planes } = this;
    for (let i = 0; i < this.measuredCount; i++) {
      const plane = this.measured[i];
      if (this.isHidden(plane.piece, this.planeCount)) continue;
      if (plane.patch >= 0) {
        // At the foot of a ramp, a sunken box meets the edge first, and the way out of that would be a kerb's.
        const face = near.patchPlanes[plane.patch];
        const allowed =
          this.planeCount === 0
            ? plane.depth
            : Math.max(plane.depth, 0) + FACE_ALLOWANCE * Math.max(planes[0].depth, 0);
        if (face.depth <= allowed + near.tolerance) {
          copy(plane.normal, face.normal);
          plane.depth = face.depth;
        }
      }
      near.settle(plane);
      // Between equals, an internal edge may have come before the face that hides it.
      let kept = 0;
      for (let j = 0; j < this.planeCount; j++) {
        const { piece, depth } = planes[j];
        if (piece < 0 || depth > plane.depth + near.level || !near.isBehind(piece, plane)) planes[kept++] = planes[j];
      }
      planes[kept] = plane;
      this.planeCount = kept + 1;
    }
  }

  /** Clips against the patch's whole plane, and only triangle by triangle if some point then overhangs. */
  private addPatch(plane: ContactPlane, out: ManifoldList): void {
    const { near, east, north, triangle } = this;
    const { normal, lowest } = plane;
    const size = 8 * near.convex.outerRadius;
    const rise = plane.offset - dot(normal, lowest);
    cross(north, normal, perpendicular(east, normal));
    for (let at = 0; at < 9; at += 3) {
      const u = at === 0 ? size : -size;
      const v = at === 0 ? 0 : at === 3 ? size : -size;
      triangle.points[at] = lowest.x + rise * normal.x + u * east.x + v * north.x;
      triangle.points[at + 1] = lowest.y + rise * normal.y + u * east.y + v * north.y;
      triangle.points[at + 2] = lowest.z + rise * normal.z + u * east.z + v * north.z;
    }
    const manifold = this.clip(triangle.reload(), near.pose, plane, out);
    let isCovered = true;
    for (let i = 0; i < manifold.count && isCovered && near.convex.kind !== POINT; i++) {
      const { x, y, z } = manifold.points[i];
      east.x = x;
      east.y = y;
      east.z = z;
      isCovered = near.isOver(near.pose.toLocal(east), plane);
    }
    if (isCovered) {
      // The ids are told apart by the way that the patch faces, which does not change as the shape slides over it.
      const { x, y, z } = near.compositePose.unrotate(near.pose.rotate(copy(east, normal)));
      return out.add(manifold, mixId(mixId(Math.round(61 * x), Math.round(61 * y)), Math.round(61 * z)));
    }
    for (let piece = 0; piece < near.count; piece++) {
      if (near.patches.items[piece] === plane.patch) this.addClipped(piece, plane, out);
    }
  }

  /** Adds a piece's points along the plane that it reaches and does not cross. */
  private addPiece({ piece }: ContactPlane, out: ManifoldList): void {
    const { near, planes } = this;
    for (let i = 0; i < this.planeCount; i++) {
      if (planes[i].piece === piece || near.isLevel(piece, planes[i])) return this.addClipped(piece, planes[i], out);
    }
  }

  private addClipped(piece: number, plane: ContactPlane, out: ManifoldList): void {
    const { near } = this;
    out.add(
      this.clip(near.load(piece, this.triangle), near.poseOf(piece), plane, out),
      mixId(0, near.indices.items[piece]),
    );
  }

  private clip(piece: Convex, piecePose: Pose, plane: ContactPlane, out: ManifoldList): Manifold {
    const { along } = this;
    const { convex, pose } = this.near;
    const manifold = out.spare();
    pose.rotate(copy(along, plane.normal));
    measureAlong(piece, piecePose, convex, pose, this.context.convex, along);
    clipAlong(piece, piecePose, convex, pose, along, this.context.convex, manifold);
    if (!this.isConvexFirst) return manifold;
    manifold.x = -manifold.x;
    manifold.y = -manifold.y;
    manifold.z = -manifold.z;
    return manifold;
  }
}

/** Puts a plane after those that are as deep, to within `level`, in a sorted list of `count`. */
function insert(planes: ContactPlane[], count: number, plane: ContactPlane, level: number): void {
  for (; count > 0 && planes[count - 1].depth < plane.depth - level; count--) planes[count] = planes[count - 1];
  planes[count] = plane;
}
