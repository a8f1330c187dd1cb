// Manifolds in space. Those of curved, large or deeply overlapping pieces come from the library's narrow phase.
import { collideInHost } from '../../dynamics/kernel/host-collide.js';
import { extentAlong } from '../../dynamics/kernel/poses.js';
import type { Manifold, Piece, Pose } from '../../dynamics/kernel/records.js';
import { local, min } from '../../wide/kernel/dialect.js';
import { add, cross, dot, scale, type Vector } from './algebra.js';
import { collideCores } from './cores.js';
import { OUT_OF_REACH, OVERLAPPING } from './gjk.js';

export { hasFaces as isSimple, NUMBERS_PER_CORNER, NUMBERS_PER_FACE, preparePiece } from './faces.js';

/** Whether any points are within `reach` of each other. The nearest are always among them. */
export function collidePieces(
  a: Piece,
  poseA: Pose,
  b: Piece,
  poseB: Pose,
  reach: number,
  slop: number,
  out: Manifold,
): boolean {
  const found = collideCores(a, poseA, b, poseB, reach, slop, out);
  if (found === OUT_OF_REACH || (found === OVERLAPPING && !collideInHost(a, poseA, b, poseB, reach, slop, out)))
    return false;
  out.mayGraze =
    out.count > 1 && a.radius + b.radius === 0 && a.thickness > 0 && isOnRims(a, poseA, b, poseB, slop, out);
  return true;
}

/** Whether a manifold is a strip, across which the two pieces hardly overlap. */
function isOnRims(a: Piece, poseA: Pose, b: Piece, poseB: Pose, slop: number, manifold: Manifold): boolean {
  const { points, normal } = manifold;
  const across = local<Vector>();
  const offset = local<Vector>();
  add(offset, points[manifold.count > 2 ? 2 : 1].armA, points[0].armA, -1);
  cross(across, normal, offset);
  if (dot(across, across) < slop * slop) return false;
  scale(across, across, 1 / Math.sqrt(dot(across, across)));
  for (let i = 1; i < manifold.count; i++) {
    add(offset, points[i].armA, points[0].armA, -1);
    if (Math.abs(dot(offset, across)) > slop) return false;
  }
  add(offset, poseB.position, poseA.position, -1);
  const apart = dot(offset, across);
  const aheadA = extentAlong(a, poseA.rotation, across);
  const aheadB = extentAlong(b, poseB.rotation, across);
  scale(across, across, -1);
  return (
    min(
      aheadA + extentAlong(b, poseB.rotation, across) - apart,
      aheadB + extentAlong(a, poseA.rotation, across) + apart,
    ) < slop
  );
}
