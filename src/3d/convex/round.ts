// A sphere against the shapes that have a closed form.
import type { Pose } from '../math/pose.js';
import { normalize } from '../math/vector.js';
import type { Convex } from '../shapes/convex.js';
import type { Penetration } from './penetration.js';

/** Writes the world vector from the centre of `a` to that of `b` in the place of the normal. */
export function joinCenters(a: Convex, poseA: Pose, b: Convex, poseB: Pose, out: Penetration): void {
  let x = poseB.x - poseA.x;
  let y = poseB.y - poseA.y;
  let z = poseB.z - poseA.z;
  if (!a.isCentered) {
    x -= poseA.xx * a.centerX + poseA.xy * a.centerY + poseA.xz * a.centerZ;
    y -= poseA.yx * a.centerX + poseA.yy * a.centerY + poseA.yz * a.centerZ;
    z -= poseA.zx * a.centerX + poseA.zy * a.centerY + poseA.zz * a.centerZ;
  }
  if (!b.isCentered) {
    x += poseB.xx * b.centerX + poseB.xy * b.centerY + poseB.xz * b.centerZ;
    y += poseB.yx * b.centerX + poseB.yy * b.centerY + poseB.yz * b.centerZ;
    z += poseB.zx * b.centerX + poseB.zy * b.centerY + poseB.zz * b.centerZ;
  }
  out.x = x;
  out.y = y;
  out.z = z;
}

/**
 * Whether the bounding spheres are farther apart than `out.maxGap`, by more than `out.error`. Leaves the vector between
 * their centres in `out`.
 */
export function areSpheresApart(a: Convex, poseA: Pose, b: Convex, poseB: Pose, out: Penetration): boolean {
  joinCenters(a, poseA, b, poseB, out);
  const reach = a.outerRadius + b.outerRadius + out.maxGap + out.error;
  return out.x * out.x + out.y * out.y + out.z * out.z > reach * reach;
}

export function collideSpheres(a: Convex, poseA: Pose, b: Convex, poseB: Pose, out: Penetration): void {
  joinCenters(a, poseA, b, poseB, out);
  const { x, y, z } = out;
  out.depth = a.radius + b.radius - Math.sqrt(x * x + y * y + z * z);
  if (!normalize(out)) out.x = 1;
}

export function collideBoxAndSphere(box: Convex, poseA: Pose, sphere: Convex, poseB: Pose, out: Penetration): void {
  joinCenters(box, poseA, sphere, poseB, out);
  const { x, y, z } = poseA.unrotate(out);
  const pastX = Math.abs(x) - box.halfWidth;
  const pastY = Math.abs(y) - box.halfHeight;
  const pastZ = Math.abs(z) - box.halfDepth;
  const past = Math.max(pastX, pastY, pastZ);
  if (past > 0) {
    // Each is max(past, 0), without a branch.
    const outX = (out.x = 0.5 * (pastX + Math.abs(pastX)));
    const outY = (out.y = 0.5 * (pastY + Math.abs(pastY)));
    const outZ = (out.z = 0.5 * (pastZ + Math.abs(pastZ)));
    out.depth = sphere.radius - Math.sqrt(outX * outX + outY * outY + outZ * outZ);
    normalize(out);
  } else {
    out.depth = sphere.radius - past;
    out.x = +(past === pastX);
    out.y = +(past !== pastX && past === pastY);
    out.z = 1 - out.x - out.y;
  }
  out.x *= 1 - 2 * +(x < 0);
  out.y *= 1 - 2 * +(y < 0);
  out.z *= 1 - 2 * +(z < 0);
  poseA.rotate(out);
}
