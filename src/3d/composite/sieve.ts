// A quick look at one triangle against the box around a convex piece, which spares most pairs the general kernels.
import { MOVING, type TreeWalk } from '../mesh/tree-walk.js';
import type { Pose } from '../math/pose.js';
import type { Convex } from '../shapes/convex.js';
import { load, Scratch, store } from '../math/vector.js';

const point = /* @__PURE__ */ new Scratch();
/** In the frame of the box, from its centre: the triangle's corners, then the box's motion, then its half sizes. */
const seen = /* @__PURE__ */ new Float64Array(15);
const MOTION = 9;
const HALF = 12;
const axis = /* @__PURE__ */ new Scratch();
const span = /* @__PURE__ */ new (class {
  reach = NaN;
  enter = NaN;
  leave = NaN;
})();

/** Narrows the span of time in which the shadows on `axis`, which may have any length, are within reach. */
function isParted(): boolean {
  const { x, y, z } = axis;
  const first = x * seen[0] + y * seen[1] + z * seen[2];
  const second = x * seen[3] + y * seen[4] + z * seen[5];
  const third = x * seen[6] + y * seen[7] + z * seen[8];
  const box = Math.abs(x) * seen[HALF] + Math.abs(y) * seen[HALF + 1] + Math.abs(z) * seen[HALF + 2];
  const squared = x * x + y * y + z * z;
  if (squared < 1e-280) return false;
  const radius = box + span.reach * Math.sqrt(squared);
  const low = Math.min(first, second, third) - radius;
  const high = Math.max(first, second, third) + radius;
  const speed = x * seen[MOTION] + y * seen[MOTION + 1] + z * seen[MOTION + 2];
  if (speed === 0) return low > 0 || high < 0;
  span.enter = Math.max(span.enter, (speed > 0 ? low : high) / speed);
  span.leave = Math.min(span.leave, (speed > 0 ? high : low) / speed);
  return span.enter > span.leave;
}

/** Whether a triangle may come within a walk's reach of a convex piece, which moves by `sign` times its motion. */
export function passesSieve(
  triangle: Convex,
  at: Pose,
  convex: Convex,
  pose: Pose,
  walk: TreeWalk,
  sign: number,
): boolean {
  const { radius } = convex;
  for (let i = 0; i < 9; i += 3) {
    pose.toLocal(at.toWorld(load(point, triangle.points, i)));
    seen[i] = point.x - convex.centerX;
    seen[i + 1] = point.y - convex.centerY;
    seen[i + 2] = point.z - convex.centerZ;
  }
  const isMoving = walk.mode === MOVING;
  store(seen, MOTION, pose.unrotate(load(point, walk.motion, 0)));
  for (let k = 0; k < 3; k++) seen[MOTION + k] = isMoving ? sign * seen[MOTION + k] : 0;
  seen[HALF] = convex.halfWidth - radius;
  seen[HALF + 1] = convex.halfHeight - radius;
  seen[HALF + 2] = convex.halfDepth - radius;
  span.reach = walk.reach + radius + walk.a.error + walk.b.error + (convex.curve ? 1e-6 * convex.outerRadius : 0);
  span.enter = 0;
  span.leave = walk.until;

  const ux = seen[3] - seen[0];
  const uy = seen[4] - seen[1];
  const uz = seen[5] - seen[2];
  const vx = seen[6] - seen[0];
  const vy = seen[7] - seen[1];
  const vz = seen[8] - seen[2];
  const normalX = (axis.x = uy * vz - uz * vy);
  const normalY = (axis.y = uz * vx - ux * vz);
  const normalZ = (axis.z = ux * vy - uy * vx);
  if (isParted()) return false;
  for (let from = 6, to = 0; to < 9; from = to, to += 3) {
    const x = seen[to] - seen[from];
    const y = seen[to + 1] - seen[from + 1];
    const z = seen[to + 2] - seen[from + 2];
    axis.x = y * normalZ - z * normalY;
    axis.y = z * normalX - x * normalZ;
    axis.z = x * normalY - y * normalX;
    if (isParted()) return false;
    axis.x = +(to === 0);
    axis.y = +(to === 3);
    axis.z = +(to === 6);
    if (isParted()) return false;
  }
  return true;
}
