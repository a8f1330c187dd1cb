// What a clash report asks, beyond the public queries.
import { OVERLAPPING, SEPARATE } from '../../core/relation.js';
import type { Collider } from '../collider.js';
import { findNearestPieces, PiecePair } from '../composite/closest.js';
import { MeshClash } from '../composite/mesh-depth.js';
import { compositeVerdict, meets } from '../composite/verdict.js';
import { judgeConvex, signedDistance } from '../convex/pair.js';
import { fill, type Vector } from '../math/vector.js';
import type { Mesh } from '../mesh/mesh.js';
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

/** Whether two colliders meet, or are nearer than a distance. */
export function isWithin(a: Collider, b: Collider, distance: number): boolean {
  const { convex, composite, penetration } = queryContext();
  if (a.convex !== null && b.convex !== null) {
    if (judgeConvex(a.convex, a.pose, b.convex, b.pose, convex) !== SEPARATE) return true;
    signedDistance(a.convex, a.pose, b.convex, b.pose, convex, penetration);
    return -penetration.depth < distance;
  }
  const nearest = Object.assign(new PiecePair(), { distance });
  return (
    meets(a.geometry, a.pose, b.geometry, b.pose, composite) ||
    findNearestPieces(a.geometry, a.pose, b.geometry, b.pose, composite, nearest)
  );
}
