import { SEPARATE } from '../../core/relation.js';
import { checkObject } from '../../core/options.js';
import type { ContactPointOf, ManifoldOf } from '../../core/results.js';
import { badArgument, checkSize } from '../../core/checks.js';
import { checkCollider, type Collider } from '../collider.js';
import { collideConvex } from '../convex/pair.js';
import { push, setTolerance } from '../convex/separation.js';
import { measureSeparation } from '../convex/distance.js';
import { fill, type Vector } from '../math/vector.js';
import { PatchFinder } from '../composite/contacts.js';
import type { Patch, PatchPoint } from '../convex/patch.js';

export type ContactPoint = ContactPointOf<Vector>;
export type Manifold = ManifoldOf<Vector>;

export interface ContactOptions {
  /** Also gives points that are up to this far apart, with negative depths. Default 0. */
  margin?: number;
  /** An array to refill and return. Its manifolds and their points are reused. */
  out?: Manifold[];
}

/** Pieces abut if they are within this many times the precision of lengths. */
const SEAM = 100;
/** Patches that adjoin are one region if the sine of the angle between their normals is less than this. */
const SAME_SLOPE = 0.03;

class ContactFinder extends PatchFinder {
  private a!: Collider;
  private b!: Collider;

  find(a: Collider, b: Collider, options: ContactOptions | undefined): void {
    this.reach = options?.margin === undefined ? 0 : checkSize('contacts', 'margin', options.margin);
    this.a = a;
    this.b = b;
    this.count = 0;
    this.collect(a, b);
    if (this.count < 2) return;
    setTolerance(a.geometry, a.pose, b.geometry, b.pose);
    this.cover.tolerance = SEAM * push.tolerance;
    const buried = this.hideSeams();
    if (buried) return this.unbury(buried, a, b);
    const { patches, count } = this;
    for (let i = 0; i < count; i++) {
      // A patch that has grown may reach one that it has already passed.
      for (let j = i + 1; j < count && patches[i].count > 0; j++) if (this.absorb(patches[i], patches[j])) j = i;
    }
  }

  protected fill(patch: Patch): boolean {
    const { clipper, reach } = this;
    const a = this.a.geometry.piece(patch.a.index);
    const b = this.b.geometry.piece(patch.b.index);
    const poseA = patch.a.pose;
    const poseB = patch.b.pose;
    if (collideConvex(a, poseA, b, poseB) === SEPARATE) {
      if (reach === 0) return false;
      measureSeparation(a, poseA, b, poseB);
      if (push.depth < -reach) return false;
    }
    patch.x = push.x;
    patch.y = push.y;
    patch.depth = push.depth;
    // A flat face that just touches does so at both ends, whichever way each was rounded.
    setTolerance(a, poseA, b, poseB);
    clipper.margin = reach + push.tolerance;
    clipper.clip(patch);
    if (patch.count === 0) clipper.pinch(patch);
    return true;
  }

  /** Joins two patches that continue each other into the first, which keeps the outermost points. */
  private absorb(patch: Patch, other: Patch): boolean {
    const { x, y } = patch;
    if (other.count === 0 || x * other.x + y * other.y < 0 || Math.abs(x * other.y - y * other.x) > SAME_SLOPE) {
      return false;
    }
    const ownLow = patch.points[0];
    const ownHigh = patch.points[patch.count - 1];
    const otherLow = other.points[0];
    const otherHigh = other.points[other.count - 1];
    const low = x * (ownLow.y - otherLow.y) > y * (ownLow.x - otherLow.x) ? otherLow : ownLow;
    const high = x * (ownHigh.y - otherHigh.y) < y * (ownHigh.x - otherHigh.x) ? otherHigh : ownHigh;
    const innerLow = low === ownLow ? otherLow : ownLow;
    const innerHigh = high === ownHigh ? otherHigh : ownHigh;
    const deepest = Math.max(low.depth, high.depth);
    const slack = this.cover.tolerance + SAME_SLOPE * Math.abs(deepest);
    const gapX = innerLow.x - innerHigh.x;
    const gapY = innerLow.y - innerHigh.y;
    const gap = x * gapY - y * gapX;
    if (gap > slack || Math.abs(x * gapX + y * gapY) > slack - SAME_SLOPE * gap) return false;
    if (Math.max(innerLow.depth, innerHigh.depth) > deepest + slack) return false;
    patch.count = x * (high.y - low.y) - y * (high.x - low.x) > slack ? 2 : 1;
    copyPoint(high, patch.points[1]);
    copyPoint(low, patch.points[0]);
    if (other.outranks(patch)) ({ x: patch.x, y: patch.y, depth: patch.depth } = other);
    other.count = 0;
    return true;
  }
}

function copyPoint(from: PatchPoint, to: PatchPoint): void {
  to.x = from.x;
  to.y = from.y;
  to.depth = from.depth;
  to.id = from.id;
}

const finder = /* @__PURE__ */ new ContactFinder();

/** Where two colliders touch: a manifold of one or two points for each region, and none if they are apart. */
export function contacts(a: Collider, b: Collider, options?: ContactOptions): Manifold[] {
  checkCollider('contacts', 'a', a);
  checkCollider('contacts', 'b', b);
  if (options !== undefined) checkObject('contacts', 'options', options);
  const out = options?.out ?? [];
  if (!Array.isArray(out)) throw badArgument('contacts', 'out', out, 'an array');
  finder.find(a, b, options);
  let length = 0;
  for (let i = 0; i < finder.count; i++) {
    const patch = finder.patches[i];
    if (patch.count === 0) continue;
    const { normal, points } = (out[length++] ??= { normal: fill(undefined, patch), points: [] });
    fill(normal, patch);
    for (let j = 0; j < patch.count; j++) {
      const found = patch.points[j];
      const point = (points[j] ??= { point: fill(undefined, found), depth: NaN, id: 0 });
      fill(point.point, found);
      point.depth = Math.max(found.depth, -finder.reach) + 0;
      point.id = found.id;
    }
    if (points.length > patch.count) points.pop();
  }
  while (out.length > length) out.pop();
  return out;
}
