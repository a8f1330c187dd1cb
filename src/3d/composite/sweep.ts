import { SUPPORT_TOLERANCE } from '../../core/tolerances.js';
import type { Sweep } from '../cast/sweep.js';
import { measureAlong } from '../convex/pair.js';
import { Penetration, setTolerance } from '../convex/penetration.js';
import { copy, dot, length, normalize, Scratch } from '../math/vector.js';
import { Mesh } from '../mesh/mesh.js';
import { MISSED, SphereCaster, UNCLEAR } from '../mesh/sphere-cast.js';
import { Convex } from '../shapes/convex.js';
import type { Geometry } from '../shapes/geometry.js';
import { findNearestPieces, PiecePair } from './closest.js';
import { hasThinPair, isComposite, isCurved, partOf, thinnestOf } from './composite.js';
import type { CompositeContext } from './context.js';
import { isInside } from './inside.js';
import { givesWay, MeshSweep } from './mesh-sweep.js';
import { collideComposites } from './penetration.js';
import { PieceCaster } from './piece-caster.js';
import { PosedPiece } from './posed-piece.js';
import { StuckStart } from './stuck-start.js';
import { DETOUR, ThinCaster } from './thin-cast.js';
import { stopsAtGrazes, TurningGrazes } from './turning-graze.js';

class CompositeSweep {
  /** The moment at which `stick` looks for an overlap. */
  time = NaN;
  private readonly first: PosedPiece;
  private readonly second: PosedPiece;
  private readonly hit = new PiecePair();
  private readonly nearest = new PiecePair();
  private readonly penetration = new Penetration();
  private readonly motion = new Scratch();
  private readonly spheres = new SphereCaster();

  constructor(private readonly context: CompositeContext) {
    this.first = new PosedPiece(1, context);
    this.second = new PosedPiece(-1, context);
  }

  cast(a: Geometry, b: Geometry, sweep: Sweep): boolean {
    return stopsAtGrazes(a, b, sweep) ? this.castPastGrazes(a, b, sweep) : this.castPieces(a, b, sweep);
  }

  private castPastGrazes(a: Geometry, b: Geometry, sweep: Sweep): boolean {
    const { first, second, hit } = this;
    const grazes = this.context.get(TurningGrazes);
    if (!grazes.skip(a, b, sweep, (rest) => this.castPieces(a, b, rest), hit)) return false;
    const { rest, start } = grazes;
    const time = start + rest.time * (1 - start);
    if (time === 0) return this.castPieces(a, b, sweep);
    if (sweep.hasHit && time >= sweep.time) return false;
    sweep.stick(first.load(hit.a), second.load(hit.b), partOf(b, hit.b), rest.normal);
    sweep.time = time;
    sweep.isStuck = false;
    return true;
  }

  private castPieces(a: Geometry, b: Geometry, sweep: Sweep): boolean {
    const { context, penetration, hit } = this;
    const poseA = sweep.sweptA.start;
    const poseB = sweep.sweptB.start;
    this.first.of(a, poseA);
    this.second.of(b, poseB);
    setTolerance(a, poseA, b, poseB, penetration);
    sweep.leastTolerance = penetration.tolerance;
    if (!isComposite(a) && !isComposite(b)) return context.get(PieceCaster).cast(a, b, sweep, hit);
    this.time = 0;
    const curveTolerance =
      isCurved(a) || isCurved(b) ? (SUPPORT_TOLERANCE / 10) * Math.min(a.outerRadius, b.outerRadius) : 0;
    // What is thinner than the tolerance slips through cuts just as what has no thickness does.
    const isSlender =
      hasThinPair(a, b) || Math.min(thinnestOf(a), thinnestOf(b)) <= 2 * (penetration.tolerance + curveTolerance);
    if (isSlender) sweep.leastTolerance += curveTolerance;
    if (!sweep.isOneWay && (isSlender || isInside(a, poseA, b, poseB, true, context)) && this.stick(a, b, sweep))
      return true;
    if (
      !isSlender &&
      b instanceof Mesh &&
      a instanceof Convex &&
      a.reach === a.radius &&
      !sweep.isOneWay &&
      sweep.sweptB.angle === 0
    ) {
      const triangle = this.castSphere(a, b, sweep);
      if (triangle !== UNCLEAR) return triangle !== MISSED;
    }
    let isHit = context.get(PieceCaster).cast(a, b, sweep, hit);
    if (isHit && sweep.isStuck) {
      this.stick(a, b, sweep);
      return true;
    }
    if (isSlender && context.get(ThinCaster).cast(a, b, sweep, hit)) isHit = true;
    if (isSlender && this.sinksAtOnce(a, b, sweep)) return true;
    if (isHit) this.preferFace(a, b, sweep);
    return isHit;
  }

  /** Casts a sphere about its own origin at a mesh that does not turn. Returns what `SphereCaster` does. */
  private castSphere(sphere: Convex, mesh: Mesh, sweep: Sweep): number {
    const { spheres, motion } = this;
    const { sweptA, sweptB, leastTolerance } = sweep;
    const speed = length(sweptA.writeMotionFrom(sweptB, motion));
    if (!normalize(motion)) return UNCLEAR;
    const limit = sweep.time * speed;
    spheres.distance = limit + leastTolerance;
    spheres.tolerance = leastTolerance;
    const triangle = spheres.cast(sphere, sweptA.start, motion, mesh, sweptB.start);
    if (triangle < 0) return triangle;
    // A tie with an earlier hit, or with the end of the motion, is left to the general rules.
    if (spheres.distance > limit - leastTolerance) return UNCLEAR;
    normalize(spheres.normal);
    sweep.stick(sphere, this.second.load(triangle), triangle, spheres.normal);
    sweep.time = spheres.distance / speed;
    sweep.isStuck = false;
    sweep.hasPoint = true;
    sweep.point.x = sweptA.start.x + sweep.time * sweptA.x + sphere.radius * spheres.normal.x;
    sweep.point.y = sweptA.start.y + sweep.time * sweptA.y + sphere.radius * spheres.normal.y;
    sweep.point.z = sweptA.start.z + sweep.time * sweptA.z + sphere.radius * spheres.normal.z;
    return triangle;
  }

  /** At a crease, a triangle is met at its edge, where many normals separate the pair. The face's is the surface's. */
  private preferFace(a: Geometry, b: Geometry, sweep: Sweep): void {
    const { first, second, hit, motion, penetration: face } = this;
    const { sweptA, sweptB, normal } = sweep;
    const pieceA = first.of(a, sweptA.advance(sweep)).load(hit.a);
    const pieceB = second.of(b, sweptB.advance(sweep)).load(hit.b);
    if (sweep.isOneWay || !(second.writeFace(face, normal) || first.writeFace(face, normal))) return;
    if (dot(face, sweptA.writeMotionFrom(sweptB, motion)) <= 1e-6 * dot(normal, motion)) return;
    measureAlong(pieceA, first.pose, pieceB, second.pose, this.context.convex, face);
    if (pieceA.isSmooth || pieceB.isSmooth ? dot(face, normal) > 1 - 1e-12 : face.depth <= sweep.leastTolerance)
      copy(normal, face);
  }

  /** If the shapes overlap at `time`, makes the start a hit, with the normal of the push out of the whole shape. */
  private stick(a: Geometry, b: Geometry, sweep: Sweep): boolean {
    const { context, penetration } = this;
    const { sweptA, sweptB, leastTolerance } = sweep;
    if (!collideComposites(a, sweptA.advance(this), b, sweptB.advance(this), context, penetration)) return false;
    if (penetration.depth <= leastTolerance) return false;
    context.get(StuckStart).report(a, b, penetration, sweep, this.hit);
    return true;
  }

  /**
   * Something thin that starts on a face, or on a cut, leaves each piece whichever way it goes. If it is inside the
   * whole before it hits anything, it was blocked from the start.
   */
  private sinksAtOnce(a: Geometry, b: Geometry, sweep: Sweep): boolean {
    const { sweptA, sweptB, leastTolerance } = sweep;
    this.nearest.distance = leastTolerance;
    if (sweep.isOneWay || !findNearestPieces(a, sweptA.start, b, sweptB.start, this.context, this.nearest))
      return false;
    const speed = sweep.topSpeed(a, b);
    const latest = sweep.time / 2;
    for (let time = (DETOUR * leastTolerance) / speed; time < latest * DETOUR; time *= DETOUR) {
      this.time = Math.min(time, latest);
      if (!this.stick(a, b, sweep)) continue;
      sweep.isStuck = false;
      return true;
    }
    return false;
  }
}

/** Whether `b` blocks `a` by the sweep's `time`, and so becomes its hit. Their poses are the starts of its motions. */
export function sweepComposites(a: Geometry, b: Geometry, context: CompositeContext, sweep: Sweep): boolean {
  const { tolerance } = sweep;
  const isOfMeshes = tolerance > 0 || (a instanceof Mesh && b instanceof Mesh);
  if (isOfMeshes && (givesWay(a, tolerance) || givesWay(b, tolerance)))
    return context.get(MeshSweep).cast(a, b, tolerance, sweep);
  return !(sweep.hasHit && sweep.isStuck) && context.get(CompositeSweep).cast(a, b, sweep);
}
