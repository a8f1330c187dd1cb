import { readOut } from '../../core/options.js';
import { SEPARATE } from '../../core/relation.js';
import type { OutOption, RayHitOf } from '../../core/results.js';
import { checkReach } from '../../core/checks.js';
import { ROUNDOFF } from '../../core/tolerances.js';
import { checkCollider, type Collider } from '../collider.js';
import { approach } from '../cast/approach.js';
import { judgeConvex } from '../convex/pair.js';
import { difference } from '../convex/minkowski.js';
import { lineCast } from '../cast/ray.js';
import { push, setTolerance } from '../convex/push.js';
import { Pose } from '../math/pose.js';
import { type Convex, CURVED, POLYTOPE } from '../shapes/convex.js';
import { DOT } from '../shapes/dot.js';
import { queriesOf } from '../shapes/geometry.js';
import { copy, fill, negate, type Point, readDirection, readPoint, Scratch, type Vector } from '../math/vector.js';

export type RayHit = RayHitOf<Vector>;

export interface RayOptions extends OutOption<RayHit> {
  /** In world units. Default: no limit. */
  maxDistance?: number;
}

/** A ray that passes a corner by less than this fraction of the coordinates involved grazes it. */
const GRAZE = 8 * ROUNDOFF;
/** GJK knows a gap to a few times its noise. */
const NOISE_GRAZE = 4;

const point = /* @__PURE__ */ new Scratch();
const start = /* @__PURE__ */ new Pose();

function magnitude({ x, y, z }: Vector): number {
  return Math.abs(x) + Math.abs(y) + Math.abs(z);
}

/** @internal A ray, and the nearest hit that it has had. */
export class Ray {
  readonly origin = new Scratch();
  /** A unit vector. */
  readonly direction = new Scratch();
  /** The farthest that counts. Each hit lowers it to its own distance, and sets `normal` and `part`. */
  distance = NaN;
  readonly normal = new Scratch();
  part = 0;

  /** Whether the ray hits a collider within `distance`. */
  cast({ convex, geometry, pose }: Collider): boolean {
    if (convex === null) return queriesOf(geometry, geometry).castRay(this, geometry, pose);
    if (!this.castConvex(convex, pose)) return false;
    this.part = 0;
    return true;
  }

  /** Writes the hit to a result. */
  report(out: Partial<RayHit> = {}): RayHit {
    point.x = this.origin.x + this.distance * this.direction.x;
    point.y = this.origin.y + this.distance * this.direction.y;
    point.z = this.origin.z + this.distance * this.direction.z;
    out.distance = this.distance;
    out.point = fill(out.point, point);
    out.normal = fill(out.normal, this.normal);
    out.part = this.part;
    return out as RayHit;
  }

  /** As `cast`, for one convex piece. It leaves `part` alone. */
  castConvex(convex: Convex, pose: Pose): boolean {
    const { origin, direction } = this;
    const slack = (lineCast.slack = GRAZE * (convex.reach + magnitude(origin) + magnitude(pose)));
    if (convex.kind === POLYTOPE || convex.kind === CURVED) return this.approach(convex, pose);
    pose.toLocal(copy(lineCast.origin, origin));
    pose.unrotate(copy(lineCast.direction, direction));
    if (!lineCast.through(convex)) return false;
    const { enter, leave } = lineCast;
    if (enter > this.distance + slack || leave < -slack) return false;
    if (enter <= slack && this.startsIn(convex, pose)) return true;
    // It starts outside by a hair: a hit only if it is heading in.
    if (enter + leave < 0) return false;
    this.distance = Math.min(Math.max(enter, 0), this.distance);
    pose.rotate(copy(this.normal, lineCast.normal));
    return true;
  }

  private approach(convex: Convex, pose: Pose): boolean {
    const { slack } = lineCast;
    copy(start, this.origin);
    copy(approach.heading, this.direction);
    setTolerance(convex, pose, DOT, start);
    approach.limit = this.distance + push.tolerance;
    if (approach.isWide(convex, pose, DOT, start)) return false;
    approach.start(pose, start);
    approach.measure(convex, DOT, false);
    approach.near = slack + NOISE_GRAZE * difference.noise;
    if (push.depth > -push.error - slack) {
      if (this.startsIn(convex, pose)) return true;
      approach.measure(convex, DOT, true);
    }
    if (!approach.run(convex, DOT)) return false;
    this.distance = Math.min(approach.distance, this.distance);
    copy(this.normal, approach.normal);
    return true;
  }

  /** Whether the origin is in a piece, which makes a hit at distance 0. */
  private startsIn(convex: Convex, pose: Pose): boolean {
    copy(start, this.origin);
    if (judgeConvex(convex, pose, DOT, start) === SEPARATE) return false;
    this.distance = 0;
    negate(this.normal, this.direction);
    return true;
  }
}

const ray = /* @__PURE__ */ new Ray();

/** Where a ray first meets a collider, or null. Grazing counts, and a ray that starts inside hits at distance 0. */
export function raycast(collider: Collider, origin: Point, direction: Point, options?: RayOptions): RayHit | null {
  checkCollider('raycast', 'collider', collider);
  const out = readOut('raycast', options);
  readPoint('raycast', 'origin', origin, ray.origin);
  readDirection('raycast', 'direction', direction, ray.direction);
  ray.distance = checkReach('raycast', 'maxDistance', options?.maxDistance);
  return ray.cast(collider) ? ray.report(out) : null;
}
