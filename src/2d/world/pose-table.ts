import { PoseTable } from '../../world/pose-table.js';
import { Pose, type PoseRows } from '../math/pose.js';

/** The layout of a `Proxy` in kernel/shapes.ts, in doubles. The shape and the phase share the first. */
const X = 1;
const Y = 2;
const COS = 3;
const SIN = 4;
const ANGLE = 5;
const STRIDE = 6;
/** In place of a cosine: the angle is new. A tight loop works out many rotations quicker than setters would. */
const UNSETTLED = 2;

/** @internal */
export class PoseTable2D extends PoseTable implements PoseRows {
  readonly rowBytes = 8 * STRIDE;
  private readonly turned = new Pose();

  setPosition(slot: number, { x, y }: Pose): void {
    const { f64 } = this;
    const at = Math.imul(STRIDE, slot);
    f64[at + X] = x;
    f64[at + Y] = y;
  }

  setAngle(slot: number, { angle }: Pose): void {
    const { f64 } = this;
    const at = Math.imul(STRIDE, slot);
    f64[at + ANGLE] = angle;
    f64[at + COS] = UNSETTLED;
  }

  override settle(slots: Int32Array, from: number, to: number): void {
    const { f64, i32, turned } = this;
    for (let i = from; i < to; i++) {
      const at = Math.imul(STRIDE, slots[i]);
      if (f64[at + COS] !== UNSETTLED) continue;
      turned.angle = f64[at + ANGLE];
      turned.turn();
      i32[(at << 1) | 1] = turned.phase;
      f64[at + COS] = turned.cos;
      f64[at + SIN] = turned.sin;
    }
  }

  write(slot: number, pose: Pose): void {
    const { f64, i32 } = this;
    const at = Math.imul(STRIDE, slot);
    i32[(at << 1) | 1] = pose.phase;
    f64[at + X] = pose.x;
    f64[at + Y] = pose.y;
    f64[at + COS] = pose.cos;
    f64[at + SIN] = pose.sin;
  }

  pack(slot: number, pose: Pose): void {
    this.write(slot, pose);
    this.f64[STRIDE * slot + ANGLE] = pose.angle;
  }

  readPosition(slot: number, out: Pose): Pose {
    const { f64 } = this;
    const at = Math.imul(STRIDE, slot);
    out.x = f64[at + X];
    out.y = f64[at + Y];
    return out;
  }

  read(slot: number, out = new Pose()): Pose {
    const { f64, i32 } = this;
    const at = Math.imul(STRIDE, slot);
    out.phase = i32[(at << 1) | 1];
    out.x = f64[at + X];
    out.y = f64[at + Y];
    out.cos = f64[at + COS];
    out.sin = f64[at + SIN];
    out.angle = f64[at + ANGLE];
    if (out.cos === UNSETTLED) out.turn();
    return out;
  }
}
