// Sweeps of a mesh whose faces may slide on, or sink a little into, those of another shape.
//
// A surface is deeper than d in a solid once it meets the solid's inset by d. So each shape is cast against the other's
// inset. Faces that lie flush are then clearly apart, and no internal edge can catch.
import type { Sweep } from '../cast/sweep.js';
import type { SweptPose } from '../cast/swept-pose.js';
import { closestPoints } from '../convex/closest-points.js';
import { ClosestPoints, Penetration, setTolerance } from '../convex/penetration.js';
import { copy, cross, dot, Scratch, subtract, type Vector } from '../math/vector.js';
import { insetMesh } from '../mesh/inset.js';
import { Mesh } from '../mesh/mesh.js';
import { Soup } from '../mesh/soup.js';
import { Surface } from '../mesh/surface.js';
import type { Geometry } from '../shapes/geometry.js';
import { Triangle } from '../shapes/triangle.js';
import { PiecePair } from './closest.js';
import { pieceOf } from './composite.js';
import type { CompositeContext } from './context.js';
import { collideComposites } from './penetration.js';
import { PieceCaster } from './piece-caster.js';
import { StuckStart } from './stuck-start.js';
import { meets } from './verdict.js';

/** An inset is deeper than asked by at least this many times the precision of lengths. */
const LEAST_INSET = 8;
/** A vertex moves by at most this many depths, which is enough for the corner of a tetrahedron. */
const MITRE_LIMIT = 5;

/** Whether a shape gives way by the tolerance. A surface has no inside to do so by rounding alone. */
export function givesWay(shape: Geometry, tolerance: number): shape is Mesh {
  return shape instanceof Mesh && shape.source instanceof Soup && (shape.isSolid || tolerance > 0);
}

export class MeshSweep {
  /** The moment at which a pose is asked for. */
  time = NaN;
  /** The last inset of each mesh. */
  private readonly insets = new WeakMap<Mesh, { depth: number; inset: Mesh }>();
  private readonly hit = new PiecePair();
  private readonly penetration = new Penetration();
  private readonly closest = new ClosestPoints();
  private readonly first = new Triangle();
  private readonly second = new Triangle();
  private readonly arm = new Scratch();
  private readonly swing = new Scratch();

  constructor(private readonly context: CompositeContext) {}

  /** Whether `b` blocks `a` by the sweep's `time`, and so becomes its hit. One of them at least gives way. */
  cast(a: Geometry, b: Geometry, tolerance: number, sweep: Sweep): boolean {
    const { context, hit, penetration } = this;
    const { sweptA, sweptB } = sweep;
    if (sweep.hasHit && sweep.isStuck) return false;
    setTolerance(a, sweptA.start, b, sweptB.start, penetration);
    // A power of two stays the same as the colliders move, so that their insets can be kept.
    let slack = 1;
    while (slack >= LEAST_INSET * penetration.tolerance) slack /= 2;
    while (slack < LEAST_INSET * penetration.tolerance) slack *= 2;
    const pairs: [Geometry, Geometry][] = [];
    if (givesWay(b, tolerance)) pairs.push([a, this.insetOf(b, tolerance + slack)]);
    if (givesWay(a, tolerance)) pairs.push([this.insetOf(a, tolerance + slack), b]);
    if (pairs.some(([p, q]) => meets(p, sweptA.start, q, sweptB.start, context))) {
      if (sweep.isOneWay) return false;
      collideComposites(a, sweptA.start, b, sweptB.start, context, penetration);
      context.get(StuckStart).report(a, b, penetration, sweep, hit);
      return true;
    }
    sweep.countsGrazes = true;
    let isHit = false;
    for (const [p, q] of pairs) {
      if (!context.get(PieceCaster).cast(p, q, sweep, hit)) continue;
      isHit = true;
      const [pieceA, pieceB] = [pieceOf(p, hit.a, this.first), pieceOf(q, hit.b, this.second)];
      closestPoints(pieceA, sweptA.advance(sweep), pieceB, sweptB.advance(sweep), true, context.convex, this.closest);
    }
    if (isHit) this.backOff(slack, sweep);
    return isHit;
  }

  private insetOf(mesh: Mesh, depth: number): Mesh {
    const kept = this.insets.get(mesh);
    if (kept?.depth === depth) return kept.inset;
    const local = depth / mesh.map.stretch;
    const depths = { depth: local, extra: null, limit: MITRE_LIMIT * local, isTight: true };
    const inset = insetMesh(mesh, new Surface(mesh.soup, mesh.isSolid), depths);
    this.insets.set(mesh, { depth, inset });
    return inset;
  }

  /** Takes the slack back out of a hit. The shapes then overlap by the tolerance, and can slide on or leave from there. */
  private backOff(slack: number, sweep: Sweep): void {
    const point = copy(sweep.point, this.closest.onA);
    sweep.hasPoint = true;
    this.time = sweep.time;
    const closing =
      this.speedAlong(sweep.normal, sweep.sweptA, point) - this.speedAlong(sweep.normal, sweep.sweptB, point);
    if (closing > 0) sweep.time = Math.max(sweep.time - slack / closing, 0);
  }

  /** How fast the point of a moving shape that is at `point` goes along a normal. */
  private speedAlong(normal: Vector, swept: SweptPose, point: Vector): number {
    const swing = cross(this.swing, swept.turn, subtract(this.arm, point, swept.advance(this)));
    return dot(normal, swept) + dot(normal, swing);
  }
}
