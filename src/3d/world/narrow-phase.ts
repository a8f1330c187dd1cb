import { SEPARATE } from '../../core/relation.js';
import type { PenetrationOf } from '../../core/results.js';
import { SUPPORT_TOLERANCE } from '../../core/tolerances.js';
import { NarrowPhase } from '../../world/narrow-phase.js';
import type { Collider } from '../collider.js';
import { collideConvex, judgeConvex } from '../convex/pair.js';
import type { Vector } from '../math/vector.js';
import { writeAabb } from '../placement.js';
import { queryContext } from '../queries/context.js';
import { BOX, Convex, POINT } from '../shapes/convex.js';
import type { Geometry } from '../shapes/geometry.js';
import type { Exports } from './exports.generated.js';
import { kernel } from './kernel.generated.js';

/** The layout of a `Proxy` in kernel/pairs.ts: the shape and the alignment in one place, the position, the matrix. */
const STRIDE = 13;
const SHAPE_BYTES = 80;
/** The kind of a mesh or a compound, after the kinds of convex shapes. */
const COMPOSITE = 7;

/** @internal */
export class NarrowPhase3D extends NarrowPhase<Collider, Exports> {
  constructor() {
    super(kernel, 8 * STRIDE);
  }

  protected writePose({ pose }: Collider, slot: number, f64: Float64Array, i32: Int32Array): void {
    const at = Math.imul(STRIDE, slot);
    i32[(at << 1) | 1] = pose.alignment;
    f64[at + 1] = pose.x;
    f64[at + 2] = pose.y;
    f64[at + 3] = pose.z;
    f64[at + 4] = pose.xx;
    f64[at + 5] = pose.xy;
    f64[at + 6] = pose.xz;
    f64[at + 7] = pose.yx;
    f64[at + 8] = pose.yy;
    f64[at + 9] = pose.yz;
    f64[at + 10] = pose.zx;
    f64[at + 11] = pose.zy;
    f64[at + 12] = pose.zz;
  }

  protected writeAabb(collider: Collider): void {
    writeAabb(collider, this.aabbs.f64, 6 * collider.slot);
  }

  collide(a: Collider, b: Collider, hit: PenetrationOf<Vector> | null): boolean | null {
    if (a.convex === null || b.convex === null) return null;
    const { convex: context, penetration } = queryContext();
    if (hit === null) return judgeConvex(a.convex, a.pose, b.convex, b.pose, context) !== SEPARATE;
    if (collideConvex(a.convex, a.pose, b.convex, b.pose, context, penetration) === SEPARATE) return false;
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
