import { readOut } from '../../core/options.js';
import { SEPARATE } from '../../core/relation.js';
import type { OutOption, RayHitOf } from '../../core/results.js';
import { checkReach } from '../../core/checks.js';
import { ROUNDOFF, SUPPORT_TOLERANCE } from '../../core/tolerances.js';
import { checkCollider, type Collider } from '../collider.js';
import { collideConvex } from '../convex/pair.js';
import { castThroughCurve } from '../cast/curve-cast.js';
import { lineCast } from '../cast/line-cast.js';
import { MovingWalk } from '../composite/cast-walk.js';
import { Pose } from '../math/pose.js';
import type { Convex } from '../shapes/convex.js';
import { DOT } from '../shapes/dot.js';
import type { Geometry } from '../shapes/geometry.js';
import { fill, type Point, readDirection, readPoint, Scratch, type Vector } from '../math/vector.js';

export type RayHit = RayHitOf<Vector>;

export interface RayOptions extends OutOption<RayHit> {
  /** In world units. Default: no limit. */
  maxDistance?: number;
}

/** A ray that passes a corner by less than this fraction of the coordinates involved grazes it. */
const GRAZE = 8 * ROUNDOFF;
/** How many such roundings to the side a second ray goes, to see which face beside a corner is exposed. */
const SIDESTEP = 4096;

const walk = /* @__PURE__ */ new MovingWalk();
const point = /* @__PURE__ */ new Scratch();

/** @internal A ray, and the nearest hit that it has had. */
export class Ray {
  readonly origin = new Scratch();
  /** A unit vector. */
  readonly direction = new Scratch();
  /** The farthest that counts. Each hit lowers it to its own distance, and sets `normal` and `part`. */
  distance = NaN;
  readonly normal = new Scratch();
  part = 0;
  private readonly start = new Pose();
  /** The rounding of the last hit, if it was at a corner; else 0. */
  private cornerSlack = NaN;

  /** Whether the ray hits a collider within `distance`. */
  cast({ convex, geometry, pose }: Collider): boolean {
    this.start.x = this.origin.x;
    this.start.y = this.origin.y;
    if (convex !== null) {
      if (!this.castConvex(convex, pose)) return false;
      this.part = 0;
      return true;
    }
    if (!this.castPieces(geometry, pose)) return false;
    if (this.cornerSlack > 0 && this.distance > 0) this.exposeNormal(geometry, pose);
    return true;
  }

  /** Writes the hit to a result. */
  report(out: Partial<RayHit> = {}): RayHit {
    point.x = this.origin.x + this.distance * this.direction.x;
    point.y = this.origin.y + this.distance * this.direction.y;
    out.distance = this.distance;
    out.point = fill(out.point, point);
    out.normal = fill(out.normal, this.normal);
    out.part = this.part;
    return out as RayHit;
  }

  private castPieces(geometry: Geometry, pose: Pose): boolean {
    walk.start(DOT, this.start, geometry, pose);
    walk.motionX = this.direction.x;
    walk.motionY = this.direction.y;
    walk.until = this.distance;
    walk.move(pose);
    let isHit = false;
    while (walk.next()) {
      if (!this.castConvex(geometry.piece(walk.pieceB), pose)) continue;
      isHit = true;
      this.part = geometry.partOf(walk.pieceB);
      walk.until = this.distance;
    }
    return isHit;
  }

  /** A cut may end at the corner that was hit. A ray just beside it meets only true surface, so that gives the normal. */
  private exposeNormal(geometry: Geometry, pose: Pose): void {
    const { distance, part, origin, direction, normal } = this;
    const step = SIDESTEP * this.cornerSlack;
    let { x, y } = normal;
    let nearest = SIDESTEP * step;
    for (let sign = -1; sign <= 1; sign += 2) {
      this.start.x = origin.x - sign * step * direction.y;
      this.start.y = origin.y + sign * step * direction.x;
      this.distance = distance + nearest;
      if (!this.castPieces(geometry, pose) || Math.abs(this.distance - distance) >= nearest) continue;
      nearest = Math.abs(this.distance - distance);
      ({ x, y } = normal);
    }
    this.distance = distance;
    this.part = part;
    normal.x = x;
    normal.y = y;
  }

  private castConvex(convex: Convex, pose: Pose): boolean {
    const { start, direction, normal } = this;
    const { cos, sin } = pose;
    const x = start.x - pose.x;
    const y = start.y - pose.y;
    const rounding =
      GRAZE * (convex.reach + Math.abs(start.x) + Math.abs(start.y) + Math.abs(pose.x) + Math.abs(pose.y));
    const slack = convex.support ? rounding + (SUPPORT_TOLERANCE / 2) * convex.outerRadius : rounding;
    lineCast.originX = cos * x + sin * y;
    lineCast.originY = cos * y - sin * x;
    lineCast.directionX = cos * direction.x + sin * direction.y;
    lineCast.directionY = cos * direction.y - sin * direction.x;
    lineCast.radius = convex.radius;
    lineCast.slack = slack;
    if (!(convex.support ? castThroughCurve(convex) : lineCast.through(convex.points, convex.count))) return false;
    const { enter, leave } = lineCast;
    if (enter > this.distance + slack || leave < -slack) return false;
    if (enter <= slack && collideConvex(convex, pose, DOT, start) !== SEPARATE) {
      this.distance = this.cornerSlack = 0;
      normal.x = -direction.x;
      normal.y = -direction.y;
      return true;
    }
    // It starts outside by a hair: a hit only if it is heading in.
    if (enter + leave < 0) return false;
    this.distance = Math.min(Math.max(enter, 0), this.distance);
    this.cornerSlack = lineCast.isAtCorner && !convex.support ? rounding : 0;
    normal.x = cos * lineCast.normalX - sin * lineCast.normalY;
    normal.y = sin * lineCast.normalX + cos * lineCast.normalY;
    return true;
  }
}

const ray = /* @__PURE__ */ new Ray();

/** Where a ray first meets a collider, or null. Grazing counts, and a ray that starts inside hits at distance 0. */
export function raycast(collider: Collider, origin: Point, direction: Point, options?: RayOptions): RayHit | null {
  checkCollider('raycast', 'collider', collider);
  readPoint('raycast', 'origin', origin, ray.origin);
  readDirection('raycast', 'direction', direction, ray.direction);
  const out = readOut('raycast', options);
  ray.distance = checkReach('raycast', 'maxDistance', options?.maxDistance);
  return ray.cast(collider) ? ray.report(out) : null;
}
