import { SEPARATE } from '../../core/relation.js';
import type { PenetrationOf } from '../../core/results.js';
import { NarrowPhase } from '../../world/narrow-phase.js';
import type { Collider } from '../collider.js';
import { collideConvex } from '../convex/pair.js';
import { Pose } from '../math/pose.js';
import type { Vector } from '../math/vector.js';
import { currentContext } from '../queries/context.js';
import { BOX, Convex, CURVED, DOT } from '../shapes/convex.js';
import type { Geometry } from '../shapes/geometry.js';
import { SMALL_COUNT } from '../shapes/support-table.js';
import type { Exports } from './exports.generated.js';
import { kernel } from './kernel.generated.js';
import { PoseTable2D } from './pose-table.js';

/** How many corners an `Outline` in kernel/shapes.ts has room for. */
const LANES = 8;

/** Whether the kernel tests a shape, or leaves it to `collide`. */
function isSimple(geometry: Geometry): geometry is Convex {
  return geometry instanceof Convex && geometry.kind !== CURVED && geometry.count <= SMALL_COUNT;
}

/** @internal */
export class NarrowPhase2D extends NarrowPhase<Collider, Exports> {
  protected readonly anyGeometry = DOT;
  private readonly poseA = new Pose();
  private readonly poseB = new Pose();

  constructor(colliders: readonly (Collider | null)[]) {
    super(kernel, PoseTable2D, colliders);
  }

  collide(a: Collider, b: Collider, hit: PenetrationOf<Vector> | null): boolean | null {
    if (a.convex === null || b.convex === null) return null;
    const { convex: context, penetration: found } = currentContext();
    const poseA = a.peekPose(this.poseA);
    const poseB = b.peekPose(this.poseB);
    if (collideConvex(a.convex, poseA, b.convex, poseB, context, found) === SEPARATE) return false;
    if (hit === null) return true;
    hit.depth = found.depth;
    hit.normal.x = found.x + 0;
    hit.normal.y = found.y + 0;
    return true;
  }

  protected shapeBytes(geometry: Geometry): number {
    const { kernel } = this.tables.heap;
    if (!isSimple(geometry)) return kernel.shapeBytes(0, 0);
    return kernel.shapeBytes(geometry.count, hasTable(geometry) ? geometry.table.buckets.length : 0);
  }

  protected writeShape(geometry: Geometry, address: number): number {
    const { kernel, u8 } = this.tables.heap;
    const { centerX, centerY, outerRadius, reach, halfWidth, halfHeight } = geometry;
    if (!isSimple(geometry)) {
      // A shape in pieces culls for itself, and a tile grid may change.
      const radius = geometry instanceof Convex ? outerRadius * (1 + 1e-6) : Infinity;
      kernel.writeShape(address, 0, false, 0, centerX, centerY, radius, reach, 0, halfWidth, halfHeight);
      return 0;
    }
    const { count, kind, radius, faces, points, table } = geometry;
    const shift = hasTable(geometry) ? table.shift : 0;
    kernel.writeShape(
      address,
      count,
      kind === BOX,
      shift,
      centerX,
      centerY,
      outerRadius,
      reach,
      radius,
      halfWidth,
      halfHeight,
    );
    for (let i = 0, face = 0, at = 0; i < count; i++, face += 4, at += 2) {
      const [x, y, nextX, nextY] = [points[at], points[at + 1], points[at + 2], points[at + 3]];
      kernel.writeEdge(
        address,
        i,
        faces[face],
        faces[face + 1],
        faces[face + 2],
        faces[face + 3] | 0,
        x,
        y,
        nextX,
        nextY,
      );
    }
    if (shift > 0) u8.set(table.buckets, kernel.bucketsOf(address));
    if (shift > 0 && count <= LANES)
      writeOutline(geometry, new Float32Array(u8.buffer, kernel.outlineOf(address), 5 * LANES));
    return kind === BOX ? SMALL_COUNT + 1 : count;
  }
}

function hasTable({ count, table }: Convex): boolean {
  return count > 1 && table.isSmall;
}

function writeOutline({ count, faces, points, centerX, centerY }: Convex, out: Float32Array): void {
  out.fill(0).fill(Infinity, 2 * LANES, 3 * LANES);
  for (let i = 0; i < count; i++) {
    const x = (out[3 * LANES + i] = points[2 * i] - centerX);
    const y = (out[4 * LANES + i] = points[2 * i + 1] - centerY);
    out[i] = faces[4 * i];
    out[LANES + i] = faces[4 * i + 1];
    out[2 * LANES + i] = faces[4 * i] * x + faces[4 * i + 1] * y;
  }
}
