import { withRoom } from '../../core/lists.js';
import { APART } from '../../world/batch.js';
import type { NarrowPhase } from '../../world/binding.js';
import type { Collider } from '../collider.js';
import { queryContext } from '../queries/context.js';
import { penetrate, type Penetration } from '../queries/penetration.js';
import { intersects } from '../queries/relate.js';
import { DISTANCE_TOLERANCE, TINY_LENGTH } from '../../core/tolerances.js';

/** For each slot: the bounding sphere's x, y, z and radius, and the kind of shape. */
const STRIDE = 5;
/** The kind of a mesh or a compound, after the kinds of convex shapes. */
const PIECES = 7;

/** Turns away the pairs whose bounding spheres are apart without touching the colliders, which lie all over memory. */
export class NarrowPhase3D implements NarrowPhase<Collider> {
  private records = new Float64Array(0);

  note({ slot, pose, convex, geometry }: Collider): void {
    const at = STRIDE * slot;
    if (at + STRIDE > this.records.length) this.records = withRoom(this.records, at + STRIDE);
    const { records } = this;
    const { x, y, z } = pose;
    const { centerX, centerY, centerZ } = geometry;
    records[at] = pose.xx * centerX + pose.xy * centerY + pose.xz * centerZ + x;
    records[at + 1] = pose.yx * centerX + pose.yy * centerY + pose.yz * centerZ + y;
    records[at + 2] = pose.zx * centerX + pose.zy * centerY + pose.zz * centerZ + z;
    const rounding = DISTANCE_TOLERANCE * (geometry.reach + Math.abs(x) + Math.abs(y) + Math.abs(z)) + TINY_LENGTH;
    records[at + 3] = geometry.outerRadius + rounding;
    records[at + 4] = convex === null ? PIECES : convex.kind;
  }

  classify(slots: Int32Array, from: number, to: number, kinds: Int32Array): void {
    const { records } = this;
    for (let i = from; i < to; i += 2) {
      const a = STRIDE * slots[i];
      const b = STRIDE * slots[i + 1];
      const x = records[b] - records[a];
      const y = records[b + 1] - records[a + 1];
      const z = records[b + 2] - records[a + 2];
      const reach = records[a + 3] + records[b + 3];
      const kind = (records[a + 4] << 3) | records[b + 4];
      kinds[(i - from) >> 1] = kind + (APART - kind) * +(x * x + y * y + z * z > reach * reach);
    }
  }

  collide(a: Collider, b: Collider, hit: Penetration | null): boolean | null {
    if (a.convex === null || b.convex === null) return null;
    if (hit === null) return intersects(a, b);
    const context = queryContext();
    const found = context.penetration;
    if (!penetrate(a, b, context, found)) return false;
    hit.depth = found.depth;
    hit.normal.x = found.x + 0;
    hit.normal.y = found.y + 0;
    hit.normal.z = found.z + 0;
    return true;
  }
}
