// Where two meshes mate, and the quickest proof that they only mate: a plane between them.
import type { Collider, Vector } from '../3d/index.js';
import { cross, dot, load, negate, normalize, subtract } from '../3d/math/vector.js';
import type { TrianglePairs } from '../3d/mesh/triangle-pairs.js';
import type { Mesh } from '../3d/mesh/mesh.js';
import { commonPoint } from '../3d/queries/clash.js';

/** Two triangles lie face to face if the cosine between their planes is above this. */
const PARALLEL = 0.98;
/** So many pairs of triangles that meet are searched for two that lie face to face. */
const MOST_SEARCHED = 64;

/** A common point of two triangles that lie face to face. */
export interface Mating {
  point: Vector;
  /** The unit normal of the first, on either side of it. */
  normal: Vector;
  triangleA: number;
}

const zero = (): Vector => ({ x: 0, y: 0, z: 0 });
const cornersAt = (corners: Float64Array, at: number): Vector[] => [0, 3, 6].map((k) => load(zero(), corners, at + k));

function normalOf([p, q, r]: Vector[]): Vector {
  const normal = cross(zero(), subtract(zero(), q, p), subtract(zero(), r, p));
  return normalize(normal) ? normal : zero();
}

/** Searches on from the current pair. Null if none is found soon, as where a corner or an edge rests on a face. */
export function findMating(pairs: TrianglePairs): Mating | null {
  for (let searched = 0; searched < MOST_SEARCHED && (searched === 0 || pairs.next()); searched++) {
    const [ofA, ofB] = [cornersAt(pairs.corners, pairs.atA), cornersAt(pairs.corners, pairs.atB)];
    const normal = normalOf(ofA);
    if (Math.abs(dot(normal, normalOf(ofB))) < PARALLEL) continue;
    return { point: commonPoint(pairs), normal, triangleA: pairs.triangleA };
  }
  return null;
}

/** How far a mesh reaches past a point along a unit direction. It stops counting once that is over `enough`. */
function reachPast({ geometry, pose }: Collider, point: Vector, direction: Vector, enough: number): number {
  const { soup, map } = geometry as Mesh;
  const { positions } = soup;
  const local = pose.unrotate({ ...direction });
  // A collider's own map only scales.
  const [x, y, z] = [local.x * map.xx, local.y * map.yy, local.z * map.zz];
  const offset = dot(local, pose.toLocal({ ...point }));
  let most = -Infinity;
  for (let at = 0; at < positions.length && most <= enough; at += 3) {
    most = Math.max(most, x * positions[at] + y * positions[at + 1] + z * positions[at + 2] - offset);
  }
  return most;
}

/** The mating's normal, from `a` to `b`, if the shadows of both on it overlap by no more than the tolerance. */
export function separatingNormal(
  a: Collider,
  b: Collider,
  { point, normal }: Mating,
  tolerance: number,
): Vector | null {
  const opposite = negate(zero(), normal);
  const overlap = (ahead: Vector, back: Vector): number =>
    reachPast(a, point, ahead, tolerance) + reachPast(b, point, back, tolerance);
  return overlap(normal, opposite) <= tolerance ? normal : overlap(opposite, normal) <= tolerance ? opposite : null;
}
