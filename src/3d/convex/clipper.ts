import { Pose } from '../math/pose.js';
import { Scratch } from '../math/vector.js';
import type { Convex } from '../shapes/convex.js';
import { ContactFrame, Feature } from './feature.js';
import { type Manifolds, mixId } from './manifold.js';
import { ClosestPoints, type Penetration } from './penetration.js';

/** What an id is made of: a corner of A, one of B, or two edges that cross. */
const [CORNER_OF_A, CORNER_OF_B, CROSSING] = [1, 2, 3];
/** Round edges that lie side by side touch at both ends, even if they are askew by this much of their radii. */
const SKEW = 0.02;

export class Clipper {
  readonly frame = new ContactFrame();
  readonly featureA = new Feature(this.frame);
  readonly featureB = new Feature(this.frame);
  readonly freed = new Pose();
  readonly point = new Scratch();
  readonly closest = new ClosestPoints();
  private depth = NaN;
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

  run(a: Convex, b: Convex, penetration: Penetration, manifolds: Manifolds): void {
    const { featureA, featureB } = this;
    this.depth = penetration.depth;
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
      if (inward < -this.frame.tolerance * Math.sqrt(x * x + y * y)) return false;
    }
    this.height = points[2] - (normal.x * (this.x - points[0]) + normal.y * (this.y - points[1])) / normal.z;
    this.aside = 0;
    return true;
  }

  private locateOnEdge(feature: Feature, isFromEdge: boolean): boolean {
    const { points, count } = feature;
    const isOfA = feature === this.featureA;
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
    if (aside <= this.frame.tolerance || aside > skew) return aside <= this.frame.tolerance;
    // The two round surfaces face each other part of the way across, in the ratio of their radii.
    const across = (isOfA ? this.radiusB : this.radiusA) / (this.radiusA + this.radiusB);
    this.aside = aside;
    this.x -= across * x;
    this.y -= across * y;
    return true;
  }

  private addCrossing(fromA: number, fromB: number): void {
    const { featureA, featureB } = this;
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
    const clearA = this.frame.tolerance * Math.sqrt(bx * bx + by * by);
    const clearB = this.frame.tolerance * Math.sqrt(ax * ax + ay * ay);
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
    const { manifolds, x, y, aside, point, frame } = this;
    const { origin, east, north, up } = frame;
    const radii = this.radiusA + this.radiusB;
    const reach = aside === 0 ? radii : Math.sqrt(Math.max(radii * radii - aside * aside, 0));
    const depth = this.heightA - this.heightB + reach;
    if (depth < -manifolds.margin - this.frame.tolerance) return;
    const z = 0.5 * (this.heightA + this.heightB + (this.radiusA - this.radiusB) * (aside === 0 ? 1 : reach / radii));
    point.x = origin.x + (x * east.x + y * north.x + z * up.x);
    point.y = origin.y + (x * east.y + y * north.y + z * up.y);
    point.z = origin.z + (x * east.z + y * north.z + z * up.z);
    this.deepest = Math.max(this.deepest, depth);
    manifolds.depth = Math.max(Math.min(depth, this.depth), -manifolds.margin);
    manifolds.add(point, id);
  }
}
