import { IndexList } from '../../core/lists.js';
import { SEPARATE } from '../../core/relation.js';
import { Pose } from '../math/pose.js';
import { TrianglePairs } from './triangle-pairs.js';
import type { Mesh } from './mesh.js';
import { compareFacing, relateTriangles, viewAxis } from './triangle-test.js';

/** The part of one triangle that is not shared, then all of the other. */
const trial = /* @__PURE__ */ new Float64Array(18);

/** A bit for each corner of one triangle that is also a corner of another. */
function sharedCorners(indices: Uint32Array, triangle: number, other: number): number {
  let shared = 0;
  for (let corner = 0; corner < 3; corner++) {
    const vertex = indices[3 * triangle + corner];
    if (vertex === indices[3 * other] || vertex === indices[3 * other + 1] || vertex === indices[3 * other + 2]) {
      shared |= 1 << corner;
    }
  }
  return shared;
}

/** Whether the corners of a triangle that are not shared, or the edge between them, meet the other triangle. */
function doesRestMeet(corners: Float64Array, at: number, shared: number, other: number): boolean {
  if (shared === 7) return false;
  const first = shared & 1 ? (shared & 2 ? 6 : 3) : 0;
  const last = shared & 4 ? (shared & 2 ? 0 : 3) : 6;
  // A triangle of no area may have the shared corner in the middle of its far edge, so only its ends count.
  const isFlat = viewAxis(corners, at) < 0;
  for (let i = 0; i < 9; i++) trial[9 + i] = corners[other + i];
  for (let end = 0; end <= +isFlat; end++) {
    for (let i = 0; i < 9; i++) trial[i] = corners[at + ((isFlat ? end === 0 : i < 3) ? first : last) + (i % 3)];
    if (relateTriangles(trial, 0, 9) !== SEPARATE) return true;
  }
  return false;
}

/** Whether two triangles that meet do so anywhere but at the corner or along the edge that they share. */
function isFault({ corners, triangleA, triangleB, atA, atB }: TrianglePairs, indices: Uint32Array): boolean {
  const sharedA = sharedCorners(indices, triangleA, triangleB);
  if (sharedA === 0) return true;
  const sharedB = sharedCorners(indices, triangleB, triangleA);
  // With an edge in common, they can only be folded flat onto each other.
  if ((sharedA & (sharedA - 1)) !== 0 && (sharedB & (sharedB - 1)) !== 0) return compareFacing(corners, atA, atB) !== 0;
  return doesRestMeet(corners, atA, sharedA, atB) || doesRestMeet(corners, atB, sharedB, atA);
}

/** The pairs of a mesh's triangles that meet other than as neighbours, two by two. `indices` says which corners are shared. */
export function findSelfIntersections(mesh: Mesh, indices = mesh.soup.welded()): IndexList {
  const [pose, found, pairs] = [new Pose(), new IndexList(), new TrianglePairs()];
  pairs.isOrdered = true;
  for (pairs.start(mesh, pose, mesh, pose); pairs.next();) {
    if (!isFault(pairs, indices)) continue;
    found.push(Math.min(pairs.triangleA, pairs.triangleB));
    found.push(Math.max(pairs.triangleA, pairs.triangleB));
  }
  return found;
}
