import { SEPARATE } from '../../core/relation.js';
import type { PenetrationOf } from '../../core/results.js';
import { SUPPORT_TOLERANCE } from '../../core/tolerances.js';
import { NarrowPhase } from '../../world/narrow-phase.js';
import type { Collider } from '../collider.js';
import { collideConvex, judgeConvex } from '../convex/pair.js';
import { Pose } from '../math/pose.js';
import type { Vector } from '../math/vector.js';
import { queryContext } from '../queries/context.js';
import { BOX, Convex, POINT } from '../shapes/convex.js';
import { DOT } from '../shapes/dot.js';
import type { Geometry } from '../shapes/geometry.js';
import type { Exports } from './exports.generated.js';
import { kernel } from './kernel.generated.js';
import { PoseTable3D } from './pose-table.js';

const SHAPE_BYTES = 80;
/** The kind of a mesh or a compound, after the kinds of convex shapes. */
const COMPOSITE = 7;

/** @internal */
export class NarrowPhase3D extends NarrowPhase<Collider, Exports> {
  protected readonly anyGeometry = DOT;
  private readonly poseA = new Pose();
  private readonly poseB = new Pose();

  constructor(colliders: readonly (Collider | null)[]) {
    super(kernel, PoseTable3D, colliders);
  }

  collide(a: Collider, b: Collider, hit: PenetrationOf<Vector> | null): boolean | null {
    if (a.convex === null || b.convex === null) return null;
    const poseA = a.peekPose(this.poseA);
    const poseB = b.peekPose(this.poseB);
    const { convex: context, penetration } = queryContext();
    if (hit === null) return judgeConvex(a.convex, poseA, b.convex, poseB, context) !== SEPARATE;
    if (collideConvex(a.convex, poseA, b.convex, poseB, context, penetration) === SEPARATE) return false;
    hit.depth = penetration.depth;
    hit.normal.x = penetration.x + 0;
    hit.normal.y = penetration.y + 0;
    hit.normal.z = penetration.z + 0;
    return true;
  }

  protected shapeBytes(): number {
    return SHAPE_BYTES;
  }

  protected writeShape(geometry: Geometry, address: number): number {
    const { centerX, centerY, centerZ, outerRadius, reach, halfWidth, halfHeight, halfDepth } = geometry;
    const { kind, radius } = geometry instanceof Convex ? geometry : { kind: COMPOSITE, radius: 0 };
    // A curve counts as touching from a little way off.
    const margin = kind === POINT || kind === BOX ? 0 : SUPPORT_TOLERANCE * outerRadius;
    const half = [halfWidth + margin, halfHeight + margin, halfDepth + margin] as const;
    const bounds = [centerX, centerY, centerZ, outerRadius + margin, reach] as const;
    this.tables.heap.kernel.writeShape(address, kind === POINT, kind === BOX, ...bounds, radius, ...half);
    return kind;
  }
}
