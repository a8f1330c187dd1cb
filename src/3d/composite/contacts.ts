// The manifolds of two shapes of which either is a composite, with internal edges removed. A pair's own normal may
// belong to a cut or an edge between triangles, and would trip a crate. So normals are taken with the whole shapes pushed
// just apart, and a piece that lies behind the plane of a nearer contact gives none of its own.
import { OneshadowError } from '../../core/errors.js';
import { clipAlong } from '../convex/contacts.js';
import { closestPoints } from '../convex/closest-points.js';
import type { ManifoldList } from '../convex/manifold-list.js';
import { mixId } from '../convex/manifold.js';
import { measureAlong, signedDistance } from '../convex/pair.js';
import { ClosestPoints, Penetration, setTolerance } from '../convex/penetration.js';
import { Pose } from '../math/pose.js';
import { copy, dot, load, Scratch, type Vector } from '../math/vector.js';
import { Mesh } from '../mesh/mesh.js';
import { Convex } from '../shapes/convex.js';
import type { Geometry } from '../shapes/geometry.js';
import { compositeClosestPoints } from './closest.js';
import { type Composite, hasThinPair, isComposite } from './composite.js';
import type { CompositeContext } from './context.js';
import { Containment, isInside } from './inside.js';
import { collideComposites } from './penetration.js';
import { PosedPiece } from './posed-piece.js';
import { ShallowContacts } from './shallow-contacts.js';
import { PieceWalk } from './walk.js';

/** Shapes that meet are parted by this share of the smaller's radius, so that every pair has one nearest direction. */
const LIFT = 1e-6;
/** Normals whose cosine is above this are those of one plane. */
const SAME_NORMAL = 1 - 1e-10;
/** A push is long if it is this many times the deepest pair's. */
const LONG_PUSH = 3;
/** Something that needs a long push is only wedged if no pair is deeper than this share of its radius. */
const WEDGED = 1 / 4;

/** A pair of pieces within the margin; and, with the shapes parted, its normal and its depth along that. */
class Candidate {
  readonly normal = new Scratch();
  a = 0;
  b = 0;
  depth = NaN;

  take(found: Penetration): this {
    copy(this.normal, found);
    this.depth = found.depth;
    return this;
  }
}

/** The general method, for any depth and any pair of shapes. */
export class ContactFinder {
  private readonly walk = new PieceWalk();
  private readonly first: PosedPiece;
  private readonly second: PosedPiece;
  /** The pose of `b` after the push, which is `whole`. */
  private readonly parted = new Pose();
  private readonly whole = new Penetration();
  private readonly along = new Penetration();
  private readonly closest = new ClosestPoints();
  private readonly candidates: Candidate[] = [];
  private count = 0;
  /** The candidates whose normals stand. */
  private readonly planes: Candidate[] = [];
  private planeCount = 0;
  private deepest = NaN;
  /** A piece that stands no more than this above a plane is level with it. */
  private level = NaN;

  constructor(private readonly context: CompositeContext) {
    this.first = new PosedPiece(1, context);
    this.second = new PosedPiece(-1, context);
  }

  find(a: Geometry, poseA: Pose, b: Geometry, poseB: Pose, out: ManifoldList): void {
    const { first, second, whole, closest, context } = this;
    const size = Math.min(a.outerRadius, b.outerRadius);
    const isMeeting = collideComposites(a, poseA, b, poseB, context, whole);
    setTolerance(a, poseA, b, poseB, whole);
    this.along.tolerance = whole.tolerance;
    this.level = (LIFT * size + whole.tolerance) / 4;
    first.of(a, poseA);
    second.of(b, poseB);
    this.parted.copy(poseB);
    this.gather(out);
    if (isMeeting && whole.depth > LONG_PUSH * (Math.max(this.deepest, 0) + this.level)) {
      // The push goes far, where normals would say nothing of this place. What is only wedged keeps each pair's own.
      const containment = context.get(Containment);
      if (containment.find(a, poseA, b, poseB, true))
        return this.addWhole(load(closest.onA, containment.point, 0), out);
      if (this.count > 0 && (this.deepest > WEDGED * size || (hasThinPair(a, b) && this.deepest <= this.level))) {
        this.load(this.candidates[0]);
        closestPoints(first.convex, poseA, second.convex, poseB, true, context.convex, closest);
        return this.addWhole(closest.onA, out);
      }
    } else if (isMeeting) this.part();
    this.sort();
    this.choosePlanes();
    for (let i = 0; i < this.count; i++) this.addPair(this.candidates[i], out);
    if (!isMeeting || out.count > 0) return;
    // The push has led to other pieces than those that meet here.
    compositeClosestPoints(a, poseA, b, poseB, context, closest);
    this.addWhole(closest.onA, out);
  }

  private load({ a, b }: Candidate): void {
    this.first.load(a);
    this.second.load(b);
  }

  /** Sets the depth of `along` for the loaded pair, with `b` at a pose. */
  private measure(poseB: Pose): void {
    const { first, second } = this;
    measureAlong(first.convex, first.pose, second.convex, poseB, this.context.convex, this.along);
  }

  /** Lists the pairs within the margin, and finds how deep the deepest is. */
  private gather({ margin }: ManifoldList): void {
    const { walk, first, second, along } = this;
    this.count = 0;
    this.deepest = -Infinity;
    for (walk.start(first.geometry, first.pose, second.geometry, second.pose).reach = margin; walk.next();) {
      signedDistance(walk.a.piece, first.pose, walk.b.piece, second.pose, this.context.convex, along);
      if (along.depth < -margin - along.error) continue;
      const candidate = (this.candidates[this.count++] ??= new Candidate()).take(along);
      candidate.a = walk.a.index;
      candidate.b = walk.b.index;
      if (along.depth > this.deepest) this.deepest = along.depth;
    }
  }

  /** Measures every pair again, with the shapes pushed just apart. */
  private part(): void {
    const { first, second, parted, whole, along } = this;
    const length = whole.depth + 4 * this.level;
    parted.x += length * whole.x;
    parted.y += length * whole.y;
    parted.z += length * whole.z;
    for (let i = 0; i < this.count; i++) {
      this.load(this.candidates[i]);
      signedDistance(first.convex, first.pose, second.convex, parted, this.context.convex, along);
      this.candidates[i].take(along);
    }
  }

  /** Nearest first. It is an insertion sort, since the lists are short and `sort` allocates. */
  private sort(): void {
    const { candidates } = this;
    for (let i = 1; i < this.count; i++) {
      const candidate = candidates[i];
      let slot = i;
      for (; slot > 0 && candidates[slot - 1].depth < candidate.depth - this.level; slot--)
        candidates[slot] = candidates[slot - 1];
      candidates[slot] = candidate;
    }
  }

  /** Whether the loaded pair lies behind a plane's contact, so that clearing that one clears it. */
  private isBehind(plane: Candidate): boolean {
    copy(this.along, plane.normal);
    this.measure(this.parted);
    return this.along.depth <= plane.depth + this.level;
  }

  /**
   * Gives the loaded pair the normal of its triangle's face, if that separates it too. Beside another plane, as at the
   * foot of a ramp, it may do so by less; alone, it must do as well as the pair's own normal.
   */
  private preferFace(candidate: Candidate): void {
    const { along } = this;
    for (let side = 0; side < 2; side++) {
      if (!(side === 0 ? this.first : this.second).writeFace(along, candidate.normal)) continue;
      this.measure(this.parted);
      if (along.depth > (this.planeCount > 0 ? Math.max(candidate.depth, 0) : candidate.depth) + along.tolerance)
        continue;
      candidate.take(along);
      return;
    }
  }

  private choosePlanes(): void {
    const { planes } = this;
    this.planeCount = 0;
    for (let i = 0; i < this.count; i++) {
      const candidate = this.candidates[i];
      let plane = 0;
      this.load(candidate);
      while (plane < this.planeCount && !this.isBehind(planes[plane])) plane++;
      if (plane < this.planeCount) continue;
      this.preferFace(candidate);
      // Between equals, an internal edge may have come before the face that hides it.
      let kept = 0;
      for (plane = 0; plane < this.planeCount; plane++) {
        this.load(planes[plane]);
        const isHidden = planes[plane].depth <= candidate.depth + this.level && this.isBehind(candidate);
        if (!isHidden) planes[kept++] = planes[plane];
      }
      planes[kept] = candidate;
      this.planeCount = kept + 1;
    }
  }

  /** Adds a pair's points along the plane that it faces, or that it touches from behind. */
  private addPair(candidate: Candidate, out: ManifoldList): void {
    const { first, second, along } = this;
    const isTouching = candidate.depth > -this.level;
    this.load(candidate);
    for (let i = 0; i < this.planeCount; i++) {
      const plane = this.planes[i];
      if (dot(candidate.normal, plane.normal) < SAME_NORMAL && !(isTouching && this.isBehind(plane))) continue;
      copy(along, plane.normal);
      this.measure(second.pose);
      const manifold = out.spare();
      clipAlong(first.convex, first.pose, second.convex, second.pose, along, this.context.convex, manifold);
      out.add(manifold, mixId(mixId(0, candidate.a), candidate.b));
      return;
    }
  }

  /** Adds one point with the whole push, for what is far inside. */
  private addWhole(point: Vector, out: ManifoldList): void {
    const { x, y, z, depth, tolerance } = this.whole;
    const manifold = Object.assign(out.spare(), { x, y, z, tolerance, count: 1 });
    Object.assign(manifold.points[0], point, { depth, id: 0 });
    out.add(manifold, 0);
  }
}

/** Adds the contact points that are within `out.margin`. */
export function compositeManifolds(
  a: Geometry,
  poseA: Pose,
  b: Geometry,
  poseB: Pose,
  context: CompositeContext,
  out: ManifoldList,
): void {
  if (a instanceof Mesh && b instanceof Mesh) {
    const remedy = 'Use trianglePairs(), or give one a convex shape or a compound.';
    throw new OneshadowError('unsupported', `contacts: a and b are both meshes. ${remedy}`);
  }
  const isConvexFirst = !isComposite(a);
  const convex = isConvexFirst ? a : b;
  if (convex instanceof Convex && !convex.isThin && !isInside(a, poseA, b, poseB, true, context)) {
    const composite = (isConvexFirst ? b : a) as Composite;
    const shallow = context.get(ShallowContacts);
    if (
      shallow.find(composite, isConvexFirst ? poseB : poseA, convex, isConvexFirst ? poseA : poseB, isConvexFirst, out)
    )
      return;
  }
  context.get(ContactFinder).find(a, poseA, b, poseB, out);
}
