import { SEPARATE } from '../../core/relation.js';
import type { Collider } from '../collider.js';
import { exactVerdict } from '../convex/exact.js';
import type { MinkowskiDifference } from '../convex/minkowski.js';
import { Pose } from '../math/pose.js';
import { currentContext } from '../queries/context.js';
import { Convex } from '../shapes/convex.js';
import { BRACKET_LEVELS, Curved } from '../shapes/curved.js';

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
    if (meetsRegion(geometry.piece(walk.pieceB), pose, convex.difference)) return true;
  }
  return false;
}

function meetsRegion(piece: Convex, pose: Pose, difference: MinkowskiDifference): boolean {
  for (let level = 0; piece instanceof Curved && level < BRACKET_LEVELS; level++) {
    const { inscribed, circumscribed } = piece.bracket(level);
    if (meetsRegion(inscribed, pose, difference)) return true;
    if (!meetsRegion(circumscribed, pose, difference)) return false;
  }
  return exactVerdict(region, origin, piece.faceted(), pose, difference) !== SEPARATE;
}
