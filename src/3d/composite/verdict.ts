// The exact verdict for two shapes of which either is in pieces.
import { IndexList } from '../../core/lists.js';
import { OVERLAPPING, SEPARATE, TOUCHING, type Verdict } from '../../core/relation.js';
import { LeafPairs } from '../mesh/leaf-pairs.js';
import { Mesh, MeshSite } from '../mesh/mesh.js';
import { viewAxis } from '../mesh/triangle-test.js';
import { judgeConvex } from '../convex/pair.js';
import { setError } from '../convex/penetration.js';
import type { Pose } from '../math/pose.js';
import type { Geometry } from '../shapes/geometry.js';
import { cornerEnters, facetEnters, meshesEnter } from './entering.js';
import { isInside } from './inside.js';
import { Outline } from './outline.js';
import { convexAt, countConvexes, isPieces, isThin, maySlip, meshesOf } from './pieces.js';
import { isSeamed } from './seams.js';
import { PieceWalk } from './walk.js';
import { context, push } from './scratch.js';

/** The pairs of pieces that were last found to meet, two by two. After a verdict of touching, that is all of them. */
export const met = /* @__PURE__ */ new IndexList();
const NEVER = OVERLAPPING + 1;
const triangles = /* @__PURE__ */ new IndexList();
const walk = /* @__PURE__ */ new PieceWalk();
const pairs = /* @__PURE__ */ new LeafPairs();
const solid = /* @__PURE__ */ new MeshSite();
const surface = /* @__PURE__ */ new MeshSite();
const triangle = /* @__PURE__ */ new Float64Array(9);

/** Lists pairs of pieces in `met`, until one has a verdict of at least `enough`. Returns that verdict, if any has. */
function gather(a: Geometry, poseA: Pose, b: Geometry, poseB: Pose, enough: number): Verdict {
  met.length = 0;
  if (countConvexes(a) + countConvexes(b) > 0) {
    for (walk.start(a, poseA, b, poseB).skipsMeshPairs = true; walk.next();) {
      const verdict = judgeConvex(walk.a.piece, poseA, walk.b.piece, poseB, context);
      if (verdict === SEPARATE) continue;
      met.push(walk.a.index);
      met.push(walk.b.index);
      if (verdict >= enough) return verdict;
    }
  }
  const meshesA = meshesOf(a);
  const meshesB = meshesOf(b);
  for (let i = 0, startA = countConvexes(a); i < meshesA.length; startA += meshesA[i++].count) {
    for (let j = 0, startB = countConvexes(b); j < meshesB.length; startB += meshesB[j++].count) {
      triangles.length = 0;
      for (pairs.start(meshesA[i], poseA, meshesB[j], poseB); pairs.next();) {
        met.push(startA + pairs.triangleA);
        met.push(startB + pairs.triangleB);
        if (pairs.verdict >= enough) return pairs.verdict;
        triangles.push(pairs.triangleA);
        triangles.push(pairs.triangleB);
      }
      if (enough === OVERLAPPING && triangles.length > 0 && meshesEnter(pairs.a, pairs.b, triangles))
        return OVERLAPPING;
    }
  }
  return met.length > 0 ? TOUCHING : SEPARATE;
}

/** Whether they meet. If so, `met` has a pair that does; or it is empty, and `inside` has a common point. */
export function meets(a: Geometry, poseA: Pose, b: Geometry, poseB: Pose): boolean {
  return gather(a, poseA, b, poseB, TOUCHING) !== SEPARATE || isInside(a, poseA, b, poseB, false);
}

/** Every pair of pieces that meets, two by two. */
export function listMeeting(a: Geometry, poseA: Pose, b: Geometry, poseB: Pose): IndexList {
  gather(a, poseA, b, poseB, NEVER);
  return met;
}

/** Whether a thin convex piece of `guest`, which is on one side of the pairs in `met`, enters a solid mesh. */
function thinPieceEnters(guest: Geometry, pose: Pose, side: number, host: Geometry, hostPose: Pose): boolean {
  if (!isThin(guest) || !isPieces(host) || host.meshes.length === 0) return false;
  const touched = new Map<number, number[]>();
  for (let i = 0; i < met.length; i += 2) {
    const index = met.items[i + side];
    if (index >= countConvexes(guest) || convexAt(guest, index).count === 1 || !convexAt(guest, index).isThin) continue;
    touched
      .set(index, touched.get(index) ?? [])
      .get(index)
      ?.push(met.items[i + 1 - side]);
  }
  for (const [index, partners] of touched) {
    const convex = convexAt(guest, index).faceted();
    const { corners } = new Outline(convex, pose);
    setError(convex, pose, host, hostPose, push);
    for (const mesh of new Set(partners.map((partner) => host.meshAt(partner)))) {
      if (!mesh?.isSolid) continue;
      const own = partners.filter((partner) => host.meshAt(partner) === mesh).map((at) => at - host.startAt(at));
      solid.set(mesh, hostPose);
      if (cornerEnters(corners, solid) || facetEnters(corners, solid, own, 2 * push.error)) return true;
    }
  }
  return false;
}

/**
 * The pairs in `met` whose triangle of a surface is only a segment or a point. `meshesEnter` finds any other that lies
 * in a solid's inner wall, by the area that they share.
 */
function withoutArea(mesh: Mesh, pose: Pose, side: number): IndexList {
  surface.set(mesh, pose);
  triangles.length = 0;
  for (let i = 0; i < met.length; i += 2) {
    surface.writeTriangle(met.items[i + side], triangle, 0);
    if (viewAxis(triangle, 0) >= 0) continue;
    triangles.push(met.items[i]);
    triangles.push(met.items[i + 1]);
  }
  return triangles;
}

export function judge(a: Geometry, poseA: Pose, b: Geometry, poseB: Pose): Verdict {
  const verdict = gather(a, poseA, b, poseB, OVERLAPPING);
  if (verdict === OVERLAPPING || isInside(a, poseA, b, poseB, verdict === TOUCHING)) return OVERLAPPING;
  if (verdict === SEPARATE) return verdict;
  if (thinPieceEnters(a, poseA, 0, b, poseB) || thinPieceEnters(b, poseB, 1, a, poseA)) return OVERLAPPING;
  if (met.length === 2 || !maySlip(a, b)) return TOUCHING;
  const isAgainstSolid = a instanceof Mesh && b instanceof Mesh && (a.isSolid || b.isSolid);
  const seams = isAgainstSolid ? withoutArea(a.isSolid ? b : a, a.isSolid ? poseB : poseA, Number(a.isSolid)) : met;
  setError(a, poseA, b, poseB, push);
  return isSeamed(a, poseA, b, poseB, seams, push.error / 8) ? OVERLAPPING : TOUCHING;
}
