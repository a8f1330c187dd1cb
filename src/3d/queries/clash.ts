// What a clash report asks, beyond the public queries.
import { OVERLAPPING } from '../../core/relation.js';
import type { Collider } from '../collider.js';
import { findNearestPieces, PiecePair } from '../composite/closest.js';
import { isInside } from '../composite/inside.js';
import { MeshClash } from '../composite/mesh-depth.js';
import { compositeVerdict } from '../composite/verdict.js';
import { closestPoints } from '../convex/closest-points.js';
import { signedDistance } from '../convex/pair.js';
import { fill, type Vector } from '../math/vector.js';
import type { Mesh } from '../mesh/mesh.js';
import type { TrianglePairs } from '../mesh/triangle-pairs.js';
import { Triangle } from '../shapes/triangle.js';
import { queryContext } from './context.js';

export interface Clash {
  relation: 'touching' | 'overlapping';
  depth: number;
  normal: Vector;
  /** Where it is deepest, or a common point. */
  point: Vector;
  /** Where the depth is within the tolerance: how deep a point was found inside both solids. Otherwise 0. */
  shared: number;
  /** The triangles that touch or cross, two by two, in no order. */
  pairs: Int32Array;
}

/** How two mesh colliders meet, or null. With a tolerance, what is no deeper is touching, and is not refined. */
export function measureClash(a: Collider, b: Collider, tolerance = 0): Clash | null {
  const context = queryContext().composite;
  const clash = context.get(MeshClash);
  if (!clash.measure(a.geometry as Mesh, a.pose, b.geometry as Mesh, b.pose, tolerance)) return null;
  const { depth } = clash;
  const shared = depth > tolerance ? 0 : clash.measureShared(tolerance);
  const isDeep =
    Math.max(depth, shared) > tolerance ||
    (tolerance === 0 && compositeVerdict(a.geometry, a.pose, b.geometry, b.pose, context) === OVERLAPPING);
  const [normal, point] = [fill(undefined, clash.normal), fill(undefined, clash.point)];
  return {
    relation: isDeep ? 'overlapping' : 'touching',
    depth,
    normal,
    point,
    shared,
    pairs: clash.met.items.slice(0, clash.met.length),
  };
}

/** A point that the current two triangles of `pairs` have in common. */
export function commonPoint({ a, b, triangleA, triangleB }: TrianglePairs): Vector {
  const { convex, closest } = queryContext();
  const [first, second] = [a.mesh.piece(triangleA, new Triangle()), b.mesh.piece(triangleB, new Triangle())];
  closestPoints(first, a.pose, second, b.pose, true, convex, closest);
  return fill(undefined, closest.onA);
}

/** For two colliders whose surfaces do not meet: whether a solid of either holds some of the other. */
export function isBuried(a: Collider, b: Collider): boolean {
  return isInside(a.geometry, a.pose, b.geometry, b.pose, false, queryContext().composite);
}

/** For two colliders that do not meet: whether they are nearer than a distance. */
export function isWithin(a: Collider, b: Collider, distance: number): boolean {
  const { convex, composite, penetration } = queryContext();
  if (a.convex !== null && b.convex !== null) {
    signedDistance(a.convex, a.pose, b.convex, b.pose, convex, penetration);
    return -penetration.depth < distance;
  }
  const nearest = Object.assign(new PiecePair(), { distance });
  return findNearestPieces(a.geometry, a.pose, b.geometry, b.pose, composite, nearest);
}
