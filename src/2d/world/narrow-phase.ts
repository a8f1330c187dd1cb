import { SEPARATE } from '../../core/relation.js';
import type { PenetrationOf } from '../../core/results.js';
import { NarrowPhase } from '../../world/narrow-phase.js';
import { Collider } from '../collider.js';
import { ConvexContext } from '../convex/context.js';
import { collideConvex } from '../convex/pair.js';
import { Penetration } from '../convex/penetration.js';
import { Pose } from '../math/pose.js';
import type { Vector } from '../math/vector.js';
import { writeAabb } from '../placement.js';
import { BOX, Convex, CURVED } from '../shapes/convex.js';
import type { Geometry } from '../shapes/geometry.js';
import { circle } from '../shapes/primitives.js';
import { SMALL_COUNT } from '../shapes/support-table.js';
import type { Exports } from './exports.generated.js';
import { kernel } from './kernel.generated.js';

/** The layout of a `Proxy` in kernel/shapes.ts: the shape and the phase in one place, then x, y, cosine and sine. */
const STRIDE = 5;
/** How many corners an `Outline` there has room for. */
const LANES = 8;

/** Whether the kernel tests a shape, or leaves it to `collide`. */
function isSimple(geometry: Geometry): geometry is Convex {
  return geometry instanceof Convex && geometry.kind !== CURVED && geometry.count <= SMALL_COUNT;
}

/** @internal */
export class NarrowPhase2D extends NarrowPhase<Collider, Exports> {
  private readonly context = new ConvexContext();
  private readonly found = new Penetration();
  private readonly poseA = new Pose();
  private readonly poseB = new Pose();
  private spare: Collider | null = null;

  constructor() {
    super(kernel, 8 * STRIDE);
  }

  protected writePose({ pose }: Collider, slot: number, f64: Float64Array, i32: Int32Array): void {
    const at = Math.imul(STRIDE, slot);
    i32[(at << 1) | 1] = pose.phase;
    f64[at + 1] = pose.x;
    f64[at + 2] = pose.y;
    f64[at + 3] = pose.cos;
    f64[at + 4] = pose.sin;
  }

  protected writeAabb(collider: Collider): void {
    writeAabb(collider, this.aabbs.f64, 4 * collider.slot);
  }

  collide(_a: Collider, _b: Collider, hit: PenetrationOf<Vector> | null, slotA: number, slotB: number): boolean | null {
    const { context, found } = this;
    const a = this.geometries[slotA];
    const b = this.geometries[slotB];
    if (!(a instanceof Convex && b instanceof Convex)) return null;
    if (collideConvex(a, this.load(slotA, this.poseA), b, this.load(slotB, this.poseB), context, found) === SEPARATE) {
      return false;
    }
    if (hit === null) return true;
    hit.depth = found.depth;
    hit.normal.x = found.x + 0;
    hit.normal.y = found.y + 0;
    return true;
  }

  override standIn(slot: number): Collider | null {
    const spare = (this.spare ??= new Collider(circle(0)));
    const geometry = this.geometries[slot];
    if (!(geometry instanceof Convex)) return null;
    spare.convex = spare.geometry = geometry;
    this.load(slot, spare.pose);
    return spare;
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

  private load(slot: number, pose: Pose): Pose {
    const { f64, i32 } = this.proxies;
    const at = Math.imul(STRIDE, slot);
    pose.phase = i32[(at << 1) | 1];
    pose.x = f64[at + 1];
    pose.y = f64[at + 2];
    pose.cos = f64[at + 3];
    pose.sin = f64[at + 4];
    return pose;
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
