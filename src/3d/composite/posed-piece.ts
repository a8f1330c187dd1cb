import type { Pose } from '../math/pose.js';
import { dot, negate, Scratch, type Vector } from '../math/vector.js';
import { BEHIND, IN_FRONT } from '../mesh/locator.js';
import type { Convex } from '../shapes/convex.js';
import type { Geometry } from '../shapes/geometry.js';
import { unitNormal } from '../shapes/normal.js';
import { Triangle } from '../shapes/triangle.js';
import { isComposite, pieceOf } from './composite.js';
import type { CompositeContext } from './context.js';

/** Which sides of a piece are inside, if it is a triangle of a solid mesh; else 0. */
export function innerSidesOf(geometry: Geometry, index: number, context: CompositeContext): number {
  if (!isComposite(geometry)) return 0;
  const mesh = geometry.meshAt(index);
  return mesh?.isSolid ? context.mesh.locator.innerSides(mesh, index - geometry.startAt(index)) : 0;
}

/** One piece of a shape at a pose, and the normals of its faces. It keeps its own copy of a triangle. */
export class PosedPiece {
  geometry!: Geometry;
  pose!: Pose;
  index = 0;
  convex!: Convex;
  private readonly scratch = new Triangle();
  private readonly face = new Scratch();

  /** `sign` is 1 for a piece of the first shape, whose outward normals point from `a` to `b`; -1 for one of the second. */
  constructor(
    private readonly sign: number,
    private readonly context: CompositeContext,
  ) {}

  of(geometry: Geometry, pose: Pose): this {
    this.geometry = geometry;
    this.pose = pose;
    return this;
  }

  load(index: number): Convex {
    this.index = index;
    return (this.convex = pieceOf(this.geometry, index, this.scratch));
  }

  /**
   * Writes a triangle's normal from `a` to `b`: the way out of a solid, or else whichever is nearer to `hint`.
   * False if the piece is no triangle, or has no area.
   */
  writeFace(to: Vector, hint: Vector): boolean {
    const { convex, face } = this;
    if (convex !== this.scratch || !unitNormal(face, convex.points, 0, 3, 0, 6)) return false;
    const outward = this.outwardSign();
    this.pose.rotate(face);
    const sign = outward !== 0 ? outward * this.sign : dot(face, hint) < 0 ? -1 : 1;
    to.x = sign * face.x;
    to.y = sign * face.y;
    to.z = sign * face.z;
    return true;
  }

  /** Whether a normal from `a` to `b` leads into a solid through the face of this triangle. */
  leadsInward(normal: Vector): boolean {
    return this.outwardSign() !== 0 && this.writeFace(this.face, normal) && dot(this.face, normal) < -0.999;
  }

  /** Whether a push along such a normal stays out of any solid that this is a triangle of. */
  mayBeLeftBy(normal: Vector): boolean {
    return innerSidesOf(this.geometry, this.index, this.context) !== (BEHIND | IN_FRONT) && !this.leadsInward(normal);
  }

  /** The pair's normals for each of a piece's faces, if it has few. */
  eachFace(visit: (normal: Vector) => void): void {
    const { convex, face, pose } = this;
    if (this.writeFace(face, pose)) {
      visit(face);
      visit(negate(face, face));
    }
    const normals =
      convex !== this.scratch && convex.count > 2 && convex.count <= 12 ? convex.topology().normals : null;
    for (let at = 0; normals !== null && at < normals.length; at += 3) {
      face.x = this.sign * normals[at];
      face.y = this.sign * normals[at + 1];
      face.z = this.sign * normals[at + 2];
      visit(pose.rotate(face));
    }
  }

  /** 1 if it is a solid's triangle that is wound outward, -1 if inward, else 0. */
  private outwardSign(): number {
    const sides = innerSidesOf(this.geometry, this.index, this.context);
    return sides === BEHIND ? 1 : sides === IN_FRONT ? -1 : 0;
  }
}
