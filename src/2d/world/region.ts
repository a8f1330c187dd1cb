import { SEPARATE } from '../../common/relation.js';
import type { Collider } from '../collider.js';
import { exactVerdict } from '../narrow/exact.js';
import { PieceWalk } from '../narrow/piece-walk.js';
import { Pose } from '../pose.js';
import { Convex } from '../shapes/convex.js';

/** Stands for each box in turn. Only its outline and its bounds follow, which is all that the exact stage reads. */
const region = /* @__PURE__ */ new Convex(/* @__PURE__ */ new Float64Array(8), 0);
const origin = /* @__PURE__ */ new Pose();
const walk = /* @__PURE__ */ new PieceWalk();
const own = /* @__PURE__ */ new Float64Array(4);

/** Whether a collider meets a box with exactly these sides: least x and y, greatest x and y. */
export function meetsBox(collider: Collider, box: Float64Array): boolean {
  collider.writeBox(own, 0);
  if (own[0] >= box[0] && own[1] >= box[1] && own[2] <= box[2] && own[3] <= box[3]) return true;
  const { outline } = region;
  // Cut down to the collider's own box, so that a vast region does not bring its vast rounding with it.
  const minX = (outline[0] = outline[6] = Math.max(box[0], own[0]));
  const minY = (outline[1] = outline[3] = Math.max(box[1], own[1]));
  const maxX = (outline[2] = outline[4] = Math.min(box[2], own[2]));
  const maxY = (outline[5] = outline[7] = Math.min(box[3], own[3]));
  if (minX > maxX || minY > maxY) return false;
  region.halfWidth = (maxX - minX) / 2;
  region.halfHeight = (maxY - minY) / 2;
  region.centerX = minX + region.halfWidth;
  region.centerY = minY + region.halfHeight;
  region.outerRadius = region.halfWidth + region.halfHeight;
  region.reach = Math.abs(region.centerX) + Math.abs(region.centerY) + region.outerRadius;
  const { geometry, pose } = collider;
  for (walk.start(region, origin, geometry, pose); walk.next();) {
    if (exactVerdict(region, origin, geometry.piece(walk.pieceB).faceted(), pose) !== SEPARATE) return true;
  }
  return false;
}
