import { SEPARATE } from '../../core/relation.js';
import type { Collider } from '../collider.js';
import { exactVerdict } from '../convex/exact.js';
import { Pose } from '../math/pose.js';
import { currentContext } from '../queries/context.js';
import { Convex } from '../shapes/convex.js';

/** Stands for each AABB in turn. Only its outline and its bounds follow, which is all that the exact stage reads. */
const region = /* @__PURE__ */ new Convex(/* @__PURE__ */ new Float64Array(8), 0);
const origin = /* @__PURE__ */ new Pose();

/** Whether a collider meets an AABB with exactly these sides: least x and y, greatest x and y. */
export function meetsAabb({ geometry, pose }: Collider, aabb: Float64Array): boolean {
  const { walk, convex } = currentContext();
  const { outline } = region;
  const minX = (outline[0] = outline[6] = aabb[0]);
  const minY = (outline[1] = outline[3] = aabb[1]);
  const maxX = (outline[2] = outline[4] = aabb[2]);
  const maxY = (outline[5] = outline[7] = aabb[3]);
  region.halfWidth = (maxX - minX) / 2;
  region.halfHeight = (maxY - minY) / 2;
  region.centerX = minX + region.halfWidth;
  region.centerY = minY + region.halfHeight;
  region.outerRadius = region.halfWidth + region.halfHeight;
  region.reach = Math.abs(region.centerX) + Math.abs(region.centerY) + region.outerRadius;
  for (walk.start(region, origin, geometry, pose); walk.next();) {
    if (exactVerdict(region, origin, geometry.piece(walk.pieceB).faceted(), pose, convex.difference) !== SEPARATE)
      return true;
  }
  return false;
}
