// Yes or no for two boxes, in one straight run of arithmetic with no square root.
import * as verdicts from '../../common/relation.js';
import type { Pose } from '../pose.js';
import type { Convex } from '../shapes/convex.js';
import * as pushes from './push.js';

// Bound locally, where V8 can fold them: it checks an import at every use.
const OVERLAPPING = verdicts.OVERLAPPING;
const SEPARATE = verdicts.SEPARATE;
const TOUCHING = verdicts.TOUCHING;
const push = pushes.push;
const { abs } = Math;

/**
 * The verdict where all 15 axes are clear of `push.error`, and `TOUCHING` where floats cannot tell. Cross products are
 * left at their own length, so that of two parallel edges shows neither a gap nor an overlap.
 */
export function guessBoxes(a: Convex, poseA: Pose, b: Convex, poseB: Pose): verdicts.Verdict {
  const { xx: axx, xy: axy, xz: axz, yx: ayx, yy: ayy, yz: ayz, zx: azx, zy: azy, zz: azz } = poseA;
  const { xx: bxx, xy: bxy, xz: bxz, yx: byx, yy: byy, yz: byz, zx: bzx, zy: bzy, zz: bzz } = poseB;
  const { halfWidth: ax, halfHeight: ay, halfDepth: az } = a;
  const { halfWidth: bx, halfHeight: by, halfDepth: bz } = b;
  const { error } = push;
  // The rotation and the centre of `b`, in the frame of `a`.
  const xx = axx * bxx + ayx * byx + azx * bzx;
  const xy = axx * bxy + ayx * byy + azx * bzy;
  const xz = axx * bxz + ayx * byz + azx * bzz;
  const yx = axy * bxx + ayy * byx + azy * bzx;
  const yy = axy * bxy + ayy * byy + azy * bzy;
  const yz = axy * bxz + ayy * byz + azy * bzz;
  const zx = axz * bxx + ayz * byx + azz * bzx;
  const zy = axz * bxy + ayz * byy + azz * bzy;
  const zz = axz * bxz + ayz * byz + azz * bzz;
  const worldX = poseB.x - poseA.x + (bxx * b.centerX + bxy * b.centerY + bxz * b.centerZ);
  const worldY = poseB.y - poseA.y + (byx * b.centerX + byy * b.centerY + byz * b.centerZ);
  const worldZ = poseB.z - poseA.z + (bzx * b.centerX + bzy * b.centerY + bzz * b.centerZ);
  const x = axx * worldX + ayx * worldY + azx * worldZ - a.centerX;
  const y = axy * worldX + ayy * worldY + azy * worldZ - a.centerY;
  const z = axz * worldX + ayz * worldY + azz * worldZ - a.centerZ;

  const faceAX = ax + bx * abs(xx) + by * abs(xy) + bz * abs(xz) - abs(x);
  const faceAY = ay + bx * abs(yx) + by * abs(yy) + bz * abs(yz) - abs(y);
  const faceAZ = az + bx * abs(zx) + by * abs(zy) + bz * abs(zz) - abs(z);
  const faceBX = bx + ax * abs(xx) + ay * abs(yx) + az * abs(zx) - abs(x * xx + y * yx + z * zx);
  const faceBY = by + ax * abs(xy) + ay * abs(yy) + az * abs(zy) - abs(x * xy + y * yy + z * zy);
  const faceBZ = bz + ax * abs(xz) + ay * abs(yz) + az * abs(zz) - abs(x * xz + y * yz + z * zz);
  const faces = lesser(lesser(lesser(faceAX, faceAY), lesser(faceAZ, faceBX)), lesser(faceBY, faceBZ));
  if (faces < -error) return SEPARATE;

  const edgeXX = ay * abs(zx) + az * abs(yx) + by * abs(xz) + bz * abs(xy) - abs(z * yx - y * zx);
  const edgeXY = ay * abs(zy) + az * abs(yy) + bz * abs(xx) + bx * abs(xz) - abs(z * yy - y * zy);
  const edgeXZ = ay * abs(zz) + az * abs(yz) + bx * abs(xy) + by * abs(xx) - abs(z * yz - y * zz);
  const edgeYX = az * abs(xx) + ax * abs(zx) + by * abs(yz) + bz * abs(yy) - abs(x * zx - z * xx);
  const edgeYY = az * abs(xy) + ax * abs(zy) + bz * abs(yx) + bx * abs(yz) - abs(x * zy - z * xy);
  const edgeYZ = az * abs(xz) + ax * abs(zz) + bx * abs(yy) + by * abs(yx) - abs(x * zz - z * xz);
  const edgeZX = ax * abs(yx) + ay * abs(xx) + by * abs(zz) + bz * abs(zy) - abs(y * xx - x * yx);
  const edgeZY = ax * abs(yy) + ay * abs(xy) + bz * abs(zx) + bx * abs(zz) - abs(y * xy - x * yy);
  const edgeZZ = ax * abs(yz) + ay * abs(xz) + bx * abs(zy) + by * abs(zx) - abs(y * xz - x * yz);
  const some = lesser(lesser(lesser(edgeXX, edgeXY), lesser(edgeXZ, edgeYX)), lesser(edgeYY, edgeYZ));
  const least = lesser(lesser(some, faces), lesser(lesser(edgeZX, edgeZY), edgeZZ));
  return least > error ? OVERLAPPING : least < -error ? SEPARATE : TOUCHING;
}

/** The minimum but for a rounding, without a branch that would be mispredicted half the time. */
const lesser = (m: number, n: number): number => 0.5 * (m + n - abs(m - n));
