import type { Sweep } from '../cast/sweep.js';
import { ClosestPoints } from '../convex/penetration.js';
import { copy, type Vector } from '../math/vector.js';
import type { Geometry } from '../shapes/geometry.js';
import { Triangle } from '../shapes/triangle.js';
import { compositeClosestPoints, findNearestPieces, type PiecePair } from './closest.js';
import { partOf, pieceOf } from './composite.js';
import type { CompositeContext } from './context.js';

/** The hit of a sweep that is blocked from the start. */
export class StuckStart {
  private readonly closest = new ClosestPoints();
  private readonly first = new Triangle();
  private readonly second = new Triangle();

  constructor(private readonly context: CompositeContext) {}

  /** Makes it the sweep's hit, with the given normal. `out` becomes the nearest pieces. */
  report(a: Geometry, b: Geometry, normal: Vector, sweep: Sweep, out: PiecePair): void {
    const { context, closest } = this;
    const poseA = sweep.sweptA.start;
    const poseB = sweep.sweptB.start;
    out.distance = Infinity;
    findNearestPieces(a, poseA, b, poseB, context, out);
    sweep.stick(pieceOf(a, out.a, this.first), pieceOf(b, out.b, this.second), partOf(b, out.b), normal);
    if (out.distance <= sweep.leastTolerance) return;
    // One is within a solid mesh, clear of its triangles.
    compositeClosestPoints(a, poseA, b, poseB, context, closest);
    copy(sweep.point, closest.onA);
    sweep.hasPoint = true;
  }
}
