// Unit quaternions as [x, y, z, w], for set-up work.
import { atan2, TAU } from '../core/trig.js';
import type { Rotation } from '../dynamics/binding.js';
import type { Vec } from '../world/vec.js';

export function rotate([x, y, z, w]: Rotation, vector: Vec): Vec {
  const swingX = 2 * (y * vector.z - z * vector.y);
  const swingY = 2 * (z * vector.x - x * vector.z);
  const swingZ = 2 * (x * vector.y - y * vector.x);
  vector.x += w * swingX + (y * swingZ - z * swingY);
  vector.y += w * swingY + (z * swingX - x * swingZ);
  vector.z += w * swingZ + (x * swingY - y * swingX);
  return vector;
}

function normalized(quaternion: number[]): Rotation {
  const square = quaternion.reduce((sum, value) => sum + value * value, 0);
  // One that is as near to 1 as rounding allows keeps its bits, as it does in a collider.
  return Math.abs(square - 1) < 6e-16 ? quaternion : quaternion.map((value) => value / Math.sqrt(square));
}

export function compose([x, y, z, w]: Rotation, [i, j, k, real]: Rotation): Rotation {
  return normalized([
    w * i + x * real + y * k - z * j,
    w * j + y * real + z * i - x * k,
    w * k + z * real + x * j - y * i,
    w * real - x * i - y * j - z * k,
  ]);
}

export function invert([x, y, z, w]: Rotation): Rotation {
  return [0 - x, 0 - y, 0 - z, w];
}

/** Along the chord, which within one step is as good as the arc. */
export function blend(from: Rotation, to: Rotation, share: number): Rotation {
  const sign = from.reduce((sum, value, i) => sum + value * to[i], 0) < 0 ? -1 : 1;
  return normalized(to.map((value, i) => share * value + sign * (1 - share) * from[i]));
}

export function twist([x, y, z, w]: Rotation, axis: Vec, rough: number): number {
  const angle = 2 * atan2(x * axis.x + y * axis.y + z * axis.z, w);
  return angle + TAU * Math.round((rough - angle) / TAU) + 0;
}
