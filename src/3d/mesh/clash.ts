// What a clash report asks, beyond the public queries.
import { OVERLAPPING, SEPARATE } from '../../core/relation.js';
import type { Collider } from '../collider.js';
import { judgeConvex, signedDistance } from '../convex/pair.js';
import { findNearest, nearest } from '../composite/nearest.js';
import { judge, meets } from '../composite/verdict.js';
import { fill, type Vector } from '../math/vector.js';
import type { Mesh } from './mesh.js';
import { clash } from './mesh-depth.js';
import { context, push } from '../composite/scratch.js';

export interface Clash {
  relation: 'touching' | 'overlapping';
  depth: number;
  normal: Vector;
  /** Where it is deepest, or a common point. */
  point: Vector;
  /** Where the depth is within the tolerance: how deep a point was found inside both solids. Otherwise 0. */
  shared: number;
}

/** How two mesh colliders meet, or null. With a tolerance, what is no deeper is touching, and is not refined. */
export function measureClash(a: Collider, b: Collider, tolerance = 0): Clash | null {
  if (!clash.measure(a.geometry as Mesh, a.pose, b.geometry as Mesh, b.pose, tolerance)) return null;
  const { depth } = clash;
  const shared = depth > tolerance ? 0 : clash.measureShared(tolerance);
  const isDeep =
    Math.max(depth, shared) > tolerance ||
    (tolerance === 0 && judge(a.geometry, a.pose, b.geometry, b.pose) === OVERLAPPING);
  const [normal, point] = [fill(undefined, clash.normal), fill(undefined, clash.point)];
  return { relation: isDeep ? 'overlapping' : 'touching', depth, normal, point, shared };
}

/** Whether two colliders meet, or are nearer than a distance. */
export function isWithin(a: Collider, b: Collider, distance: number): boolean {
  if (a.convex !== null && b.convex !== null) {
    if (judgeConvex(a.convex, a.pose, b.convex, b.pose, context) !== SEPARATE) return true;
    signedDistance(a.convex, a.pose, b.convex, b.pose, context, push);
    return -push.depth < distance;
  }
  if (meets(a.geometry, a.pose, b.geometry, b.pose)) return true;
  nearest.distance = distance;
  return findNearest(a.geometry, a.pose, b.geometry, b.pose);
}
