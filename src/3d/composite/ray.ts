import { OVERLAPPING, SEPARATE } from '../../core/relation.js';
import { MeshSite } from '../mesh/mesh.js';
import { LineWalk } from '../mesh/line-walk.js';
import { castAtTriangles } from '../mesh/ray.js';
import { Site } from '../mesh/site.js';
import { leafStart } from '../mesh/tree.js';
import type { Pose } from '../math/pose.js';
import { castRayConvex, type Ray } from '../cast/ray.js';
import type { Geometry } from '../shapes/geometry.js';
import { copy, dot, negate, Scratch, store } from '../math/vector.js';
import { locateIn } from './inside.js';
import type { Pieces } from './pieces.js';
import { castContext } from './scratch.js';

const cluster = /* @__PURE__ */ new Site();
const site = /* @__PURE__ */ new MeshSite();
const walk = /* @__PURE__ */ new LineWalk();
const origin = /* @__PURE__ */ new Float64Array(3);
const earlier = /* @__PURE__ */ new Scratch();
const farthest = /* @__PURE__ */ new Scratch();
/** The nearest hit on a convex piece so far. */
const seam = /* @__PURE__ */ new (class {
  distance = NaN;
  piece = 0;
})();

function castAtConvexes(ray: Ray, pieces: Pieces, pose: Pose): boolean {
  const { order } = cluster.place(pieces.groups[0], pose).tree;
  let isHit = false;
  store(walk.line, 0, ray.origin);
  store(walk.line, 3, ray.direction);
  walk.limit = ray.distance;
  for (walk.start(cluster, true); walk.next(); walk.limit = ray.distance + cluster.error) {
    const index = order[leafStart(walk.leaf)];
    seam.distance = ray.distance;
    copy(earlier, ray.normal);
    if (isHit) ray.distance += cluster.error;
    const isNew = castRayConvex(pieces.convexes[index], pose, castContext, ray);
    // At a seam, the piece with the side of the cut is met together with the one whose face hides that side.
    const isTie = isHit && ray.distance > seam.distance - cluster.error;
    if (isNew && (!isTie || hides(ray, pieces, pose, index))) {
      isHit = true;
      seam.piece = index;
      ray.part = pieces.partOf(index);
    } else copy(ray.normal, earlier);
    ray.distance = Math.min(ray.distance, seam.distance);
  }
  return isHit;
}

/** How far a piece reaches along a normal, beyond the point of the hit. */
function overhang(ray: Ray, pieces: Pieces, pose: Pose, index: number, normal: Scratch): number {
  const convex = pieces.convexes[index];
  convex.farthest(pose.unrotate(copy(farthest, normal)));
  const height = dot(pose.toWorld(farthest), normal) + convex.radius;
  return height - dot(ray.origin, normal) - ray.distance * dot(ray.direction, normal);
}

/** Whether the new hit's normal is better than the earlier one's: the other piece stands out less beyond it. */
function hides(ray: Ray, pieces: Pieces, pose: Pose, index: number): boolean {
  return (
    overhang(ray, pieces, pose, seam.piece, ray.normal) < overhang(ray, pieces, pose, index, earlier) - cluster.error
  );
}

export function castRay(ray: Ray, geometry: Geometry, pose: Pose): boolean {
  const pieces = geometry as Pieces;
  const { convexes, meshes } = pieces;
  let isHit = convexes.length > 0 && castAtConvexes(ray, pieces, pose);
  for (let i = 0, start = convexes.length; i < meshes.length; start += meshes[i++].count) {
    store(origin, 0, ray.origin);
    const place = site.set(meshes[i], pose).mesh.isSolid ? locateIn(site, origin, 0) : SEPARATE;
    // From inside, the part is the triangle by which the ray would leave.
    if (place === OVERLAPPING) ray.distance = Infinity;
    const triangle = castAtTriangles(site, ray);
    if (triangle < 0 && place === SEPARATE) continue;
    isHit = true;
    ray.part = pieces.partOf(start + Math.max(triangle, 0));
    if (place !== SEPARATE) ray.distance = 0;
    if (ray.distance === 0) negate(ray.normal, ray.direction);
  }
  return isHit;
}
