// The contact points of a convex pair: the corners of the region that their facing features share, seen along the normal.
import { SEPARATE } from '../../core/relation.js';
import { SUPPORT_TOLERANCE } from '../../core/tolerances.js';
import { Pose } from '../math/pose.js';
import { type Convex, POINT } from '../shapes/convex.js';
import { copy, cross, load, perpendicular, Scratch } from '../math/vector.js';
import { collideConvex, measureSeparation } from './pair.js';
import { Feature, frame } from './feature.js';
import { type Manifolds, mixId } from './manifolds.js';
import { push, setTolerance } from './push.js';
import { findWitnesses, witnessA, witnesses } from './witness.js';

/** What an id is made of: a corner of A, one of B, two edges that cross, or none of those. */
const [CORNER_OF_A, CORNER_OF_B, CROSSING, LONE] = [1, 2, 3, 4];
/** Round edges that lie side by side touch at both ends, even if they are askew by this much of their radii. */
const SKEW = 0.02;

const featureA = /* @__PURE__ */ new Feature();
const featureB = /* @__PURE__ */ new Feature();
const freed = /* @__PURE__ */ new Pose();
const point = /* @__PURE__ */ new Scratch();

class Clip {
  private manifolds!: Manifolds;
  private radiusA = NaN;
  private radiusB = NaN;
  /** A place across the normal, and the heights of the two cores there. */
  private x = NaN;
  private y = NaN;
  private heightA = NaN;
  private heightB = NaN;
  /** What `locate` found: a feature's height at the place, and how far to the side of it the place lies. */
  private height = NaN;
  private aside = NaN;
  deepest = NaN;

  run(a: Convex, b: Convex, manifolds: Manifolds): void {
    this.manifolds = manifolds;
    this.radiusA = a.radius;
    this.radiusB = b.radius;
    this.deepest = -Infinity;
    this.addCorners(featureB, featureA, CORNER_OF_B);
    this.addCorners(featureA, featureB, CORNER_OF_A);
    this.aside = 0;
    const edgesA = featureA.count > 2 ? featureA.count : featureA.count - 1;
    const edgesB = featureB.count > 2 ? featureB.count : featureB.count - 1;
    for (let i = 0; i < edgesA; i++) for (let j = 0; j < edgesB; j++) this.addCrossing(4 * i, 4 * j);
  }

  private addCorners({ points, count }: Feature, other: Feature, kind: number): void {
    for (let at = 0; at < 4 * count; at += 4) {
      this.x = points[at];
      this.y = points[at + 1];
      if (!(other.count > 2 ? this.locateOnFace(other) : this.locateOnEdge(other, count === 2))) continue;
      this.heightA = kind === CORNER_OF_A ? points[at + 2] : this.height;
      this.heightB = kind === CORNER_OF_A ? this.height : points[at + 2];
      this.add(mixId(kind, points[at + 3]));
    }
  }

  private locateOnFace({ points, count, normal }: Feature): boolean {
    const winding = normal.z > 0 ? 1 : -1;
    for (let at = 0; at < 4 * count; at += 4) {
      const next = (at + 4) % (4 * count);
      const x = points[next] - points[at];
      const y = points[next + 1] - points[at + 1];
      const inward = winding * (x * (this.y - points[at + 1]) - y * (this.x - points[at]));
      if (inward < -push.tolerance * Math.sqrt(x * x + y * y)) return false;
    }
    this.height = points[2] - (normal.x * (this.x - points[0]) + normal.y * (this.y - points[1])) / normal.z;
    this.aside = 0;
    return true;
  }

  private locateOnEdge(feature: Feature, isFromEdge: boolean): boolean {
    const { points, count } = feature;
    const isOfA = feature === featureA;
    const last = 4 * (count - 1);
    const edgeX = points[last] - points[0];
    const edgeY = points[last + 1] - points[1];
    const along = ((this.x - points[0]) * edgeX + (this.y - points[1]) * edgeY) / (edgeX * edgeX + edgeY * edgeY);
    const share = along > 0 ? Math.min(along, 1) : 0;
    const x = this.x - points[0] - share * edgeX;
    const y = this.y - points[1] - share * edgeY;
    const aside = Math.sqrt(x * x + y * y);
    const skew = isFromEdge && share === along ? SKEW * (this.radiusA + this.radiusB) : 0;
    this.height = points[2] + share * (points[last + 2] - points[2]);
    this.aside = 0;
    if (aside <= push.tolerance || aside > skew) return aside <= push.tolerance;
    // The two round surfaces face each other part of the way across, in the ratio of their radii.
    const across = (isOfA ? this.radiusB : this.radiusA) / (this.radiusA + this.radiusB);
    this.aside = aside;
    this.x -= across * x;
    this.y -= across * y;
    return true;
  }

  private addCrossing(fromA: number, fromB: number): void {
    const a = featureA.points;
    const b = featureB.points;
    const toA = (fromA + 4) % (4 * featureA.count);
    const toB = (fromB + 4) % (4 * featureB.count);
    const ax = a[toA] - a[fromA];
    const ay = a[toA + 1] - a[fromA + 1];
    const bx = b[toB] - b[fromB];
    const by = b[toB + 1] - b[fromB + 1];
    const x = b[fromB] - a[fromA];
    const y = b[fromB + 1] - a[fromA + 1];
    // Each edge's ends by their sides of the other. An end that is on the other edge has been added as a corner.
    const area = ax * by - ay * bx;
    const startA = x * by - y * bx;
    const startB = x * ay - y * ax;
    const clearA = push.tolerance * Math.sqrt(bx * bx + by * by);
    const clearB = push.tolerance * Math.sqrt(ax * ax + ay * ay);
    if (Math.min(startA, startA - area) >= -clearA || Math.max(startA, startA - area) <= clearA) return;
    if (Math.min(startB, startB - area) >= -clearB || Math.max(startB, startB - area) <= clearB) return;
    this.x = a[fromA] + (startA / area) * ax;
    this.y = a[fromA + 1] + (startA / area) * ay;
    this.heightA = a[fromA + 2] + (startA / area) * (a[toA + 2] - a[fromA + 2]);
    this.heightB = b[fromB + 2] + (startB / area) * (b[toB + 2] - b[fromB + 2]);
    // An edge is named by the sum and the difference of its ends, whichever face it is taken from.
    const edgeA = mixId(mixId(CROSSING, a[fromA + 3] + a[toA + 3]), Math.abs(a[fromA + 3] - a[toA + 3]));
    this.add(mixId(mixId(edgeA, b[fromB + 3] + b[toB + 3]), Math.abs(b[fromB + 3] - b[toB + 3])));
  }

  private add(id: number): void {
    const { manifolds, x, y, aside } = this;
    const { origin, east, north, up } = frame;
    const radii = this.radiusA + this.radiusB;
    const reach = aside === 0 ? radii : Math.sqrt(Math.max(radii * radii - aside * aside, 0));
    const depth = this.heightA - this.heightB + reach;
    if (depth < -manifolds.margin - push.tolerance) return;
    const z = 0.5 * (this.heightA + this.heightB + (this.radiusA - this.radiusB) * (aside === 0 ? 1 : reach / radii));
    point.x = origin.x + (x * east.x + y * north.x + z * up.x);
    point.y = origin.y + (x * east.y + y * north.y + z * up.y);
    point.z = origin.z + (x * east.z + y * north.z + z * up.z);
    this.deepest = Math.max(this.deepest, depth);
    manifolds.depth = Math.max(Math.min(depth, push.depth), -manifolds.margin);
    manifolds.add(point, id);
  }
}

const clip = /* @__PURE__ */ new Clip();

/** Adds the points of a pair for the normal and the depth that are in `push`, which need not be the least. */
export function clipAlongPush(a: Convex, poseA: Pose, b: Convex, poseB: Pose, manifolds: Manifolds): boolean {
  setTolerance(a, poseA, b, poseB);
  if (a.curve || b.curve) push.tolerance += (SUPPORT_TOLERANCE / 10) * Math.min(a.outerRadius, b.outerRadius);
  manifolds.open();
  copy(frame.origin, poseA);
  cross(frame.north, copy(frame.up, push), perpendicular(frame.east, push));
  featureA.take(a, poseA, 1);
  featureB.take(b, poseB, -1);
  clip.run(a, b, manifolds);
  if (clip.deepest >= push.depth - push.tolerance) return true;
  // The deepest point is on a curve, between the features' corners. It is where the two would touch after the push.
  freed.copy(poseB);
  freed.x += push.depth * push.x;
  freed.y += push.depth * push.y;
  freed.z += push.depth * push.z;
  findWitnesses(a, poseA, b, freed, false);
  if (witnesses.distance > 4 * push.tolerance) return clip.deepest > -Infinity;
  copy(point, witnessA);
  addLonePoint(manifolds, -1);
  return true;
}

/** Adds the place midway between the surfaces, given `point` on that of `a` (`way` -1) or that of `b` (`way` 1). */
function addLonePoint(manifolds: Manifolds, way: number): void {
  point.x += 0.5 * way * push.depth * push.x;
  point.y += 0.5 * way * push.depth * push.y;
  point.z += 0.5 * way * push.depth * push.z;
  manifolds.depth = push.depth;
  manifolds.add(point, LONE);
}

/** Adds the points of a pair, if it meets or is within the margin. */
export function addContacts(a: Convex, poseA: Pose, b: Convex, poseB: Pose, manifolds: Manifolds): boolean {
  if (collideConvex(a, poseA, b, poseB) === SEPARATE) {
    if (manifolds.margin === 0) return false;
    measureSeparation(a, poseA, b, poseB);
    if (push.depth < -manifolds.margin) return false;
    push.depth = Math.min(push.depth, -Number.MIN_VALUE);
  }
  if (a.kind !== POINT && b.kind !== POINT) return clipAlongPush(a, poseA, b, poseB, manifolds);
  const way = b.kind === POINT ? 1 : -1;
  const { points, radius } = way > 0 ? b : a;
  (way > 0 ? poseB : poseA).toWorld(load(point, points, 0));
  point.x -= way * radius * push.x;
  point.y -= way * radius * push.y;
  point.z -= way * radius * push.z;
  setTolerance(a, poseA, b, poseB);
  manifolds.open();
  addLonePoint(manifolds, way);
  return true;
}
