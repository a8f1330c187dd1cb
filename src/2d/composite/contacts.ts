// The manifolds of any two geometries.
import { convexManifold } from '../convex/clip.js';
import type { Manifold, ManifoldList } from '../convex/manifold.js';
import { setTolerance } from '../convex/penetration.js';
import type { Pose } from '../math/pose.js';
import { Convex } from '../shapes/convex.js';
import type { Geometry } from '../shapes/geometry.js';
import type { CompositeContext } from './context.js';
import { removeInternalEdges } from './internal-edges.js';
import { collideComposites } from './penetration.js';

/** Pieces abut if they are within this many times the precision of lengths. */
const ABUTTING = 100;
/** Manifolds that adjoin are one region if the sine of the angle between their normals is less than this. */
const SAME_SLOPE = 0.03;

/** Fills `out` with a manifold for each region within `margin`, and none on an internal edge. Skip those with no points. */
export function compositeManifolds(
  a: Geometry,
  poseA: Pose,
  b: Geometry,
  poseB: Pose,
  margin: number,
  context: CompositeContext,
  out: ManifoldList,
): void {
  out.count = 0;
  collectManifolds(a, poseA, b, poseB, margin, context, out);
  const { items, count } = out;
  if (count < 2) return;
  setTolerance(a, poseA, b, poseB, out);
  out.tolerance *= ABUTTING;
  const buried = removeInternalEdges(out, context);
  if (buried) return unbury(a, poseA, b, poseB, context, buried);
  for (let i = 0; i < count; i++) {
    // A manifold that has grown may reach one that it has already passed.
    for (let hasGrown = items[i].count > 0; hasGrown;) {
      hasGrown = false;
      for (let j = i + 1; j < count; j++) hasGrown = merge(items[i], items[j], out) || hasGrown;
      for (let j = count - 1; hasGrown && j > i; j--) merge(items[i], items[j], out);
    }
  }
}

/** Appends a manifold for each pair of pieces within `margin`. */
function collectManifolds(
  a: Geometry,
  poseA: Pose,
  b: Geometry,
  poseB: Pose,
  margin: number,
  { walk, convex }: CompositeContext,
  out: ManifoldList,
): void {
  if (a instanceof Convex && b instanceof Convex) {
    if (convexManifold(a, poseA, b, poseB, margin, convex, out.spare(0, 0))) out.count++;
    return;
  }
  walk.start(a, poseA, b, poseB).margin = margin;
  while (walk.next()) {
    const { pieceA, pieceB } = walk;
    if (convexManifold(a.piece(pieceA), poseA, b.piece(pieceB), poseB, margin, convex, out.spare(pieceA, pieceB)))
      out.count++;
  }
}

/** For shapes so deep in each other that they meet only on internal edges: makes `out` the push that frees them whole. */
function unbury(a: Geometry, poseA: Pose, b: Geometry, poseB: Pose, context: CompositeContext, out: Manifold): void {
  const { penetration } = context;
  if (!collideComposites(a, poseA, b, poseB, context, penetration)) return;
  out.x = penetration.x;
  out.y = penetration.y;
  out.depth = out.points[0].depth = penetration.depth;
  out.count = 1;
}

/** Joins two manifolds that continue each other into the first, which keeps the outermost points. */
function merge(manifold: Manifold, other: Manifold, { tolerance }: ManifoldList): boolean {
  const { x, y } = manifold;
  if (other.count === 0 || x * other.x + y * other.y < 0 || Math.abs(x * other.y - y * other.x) > SAME_SLOPE)
    return false;
  const ownLow = manifold.points[0];
  const ownHigh = manifold.points[manifold.count - 1];
  const otherLow = other.points[0];
  const otherHigh = other.points[other.count - 1];
  const low = x * (ownLow.y - otherLow.y) > y * (ownLow.x - otherLow.x) ? otherLow : ownLow;
  const high = x * (ownHigh.y - otherHigh.y) < y * (ownHigh.x - otherHigh.x) ? otherHigh : ownHigh;
  const innerLow = low === ownLow ? otherLow : ownLow;
  const innerHigh = high === ownHigh ? otherHigh : ownHigh;
  const deepest = Math.max(low.depth, high.depth);
  const slack = tolerance + SAME_SLOPE * Math.abs(deepest);
  const gapX = innerLow.x - innerHigh.x;
  const gapY = innerLow.y - innerHigh.y;
  const gap = x * gapY - y * gapX;
  if (gap > slack || Math.abs(x * gapX + y * gapY) > slack - SAME_SLOPE * gap) return false;
  if (Math.max(innerLow.depth, innerHigh.depth) > deepest + slack) return false;
  manifold.count = x * (high.y - low.y) - y * (high.x - low.x) > slack ? 2 : 1;
  manifold.points[1].copy(high);
  manifold.points[0].copy(low);
  if (other.depth > manifold.depth) ({ x: manifold.x, y: manifold.y, depth: manifold.depth } = other);
  other.count = 0;
  return true;
}
