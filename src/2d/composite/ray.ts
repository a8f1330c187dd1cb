import type { RayHitOf } from '../../core/results.js';
import { CastContext } from '../cast/context.js';
import { castRay, RayCast } from '../cast/ray.js';
import type { Collider } from '../collider.js';
import type { Pose } from '../math/pose.js';
import { fill, Scratch, type Vector } from '../math/vector.js';
import { DOT } from '../shapes/convex.js';
import type { Geometry } from '../shapes/geometry.js';
import { CastWalk } from './walk.js';

/** How many rounding errors to the side a second ray goes, to see which face beside a corner is exposed. */
const SIDESTEP = 4096;

/** A ray against whole colliders, and the nearest hit that it has had. It owns its scratch. */
export class Ray extends RayCast {
  readonly origin = new Scratch();
  part = 0;
  private readonly context = new CastContext();
  private readonly walk = new CastWalk();
  private readonly point = new Scratch();

  /** Whether the ray hits a collider within `distance`. */
  cast({ convex, geometry, pose }: Collider): boolean {
    this.start.x = this.origin.x;
    this.start.y = this.origin.y;
    if (convex !== null) {
      if (!castRay(convex, pose, this.context, this)) return false;
      this.part = 0;
      return true;
    }
    if (!this.castPieces(geometry, pose)) return false;
    if (this.cornerError > 0 && this.distance > 0) this.exposeNormal(geometry, pose);
    return true;
  }

  /** Writes the hit to a result. */
  report(out: Partial<RayHitOf<Vector>> = {}): RayHitOf<Vector> {
    const { point } = this;
    point.x = this.origin.x + this.distance * this.direction.x;
    point.y = this.origin.y + this.distance * this.direction.y;
    out.distance = this.distance;
    out.point = fill(out.point, point);
    out.normal = fill(out.normal, this.normal);
    out.part = this.part;
    return out as RayHitOf<Vector>;
  }

  private castPieces(geometry: Geometry, pose: Pose): boolean {
    const { walk } = this;
    walk.start(DOT, this.start, geometry, pose);
    walk.motionX = this.direction.x;
    walk.motionY = this.direction.y;
    walk.until = this.distance;
    walk.aim(pose);
    let isHit = false;
    while (walk.next()) {
      if (!castRay(geometry.piece(walk.pieceB), pose, this.context, this)) continue;
      isHit = true;
      this.part = geometry.partOf(walk.pieceB);
      walk.until = this.distance;
    }
    return isHit;
  }

  /** An internal edge may end at the corner that was hit. A ray just beside it meets only true surface. */
  private exposeNormal(geometry: Geometry, pose: Pose): void {
    const { distance, part, origin, direction, normal } = this;
    const step = SIDESTEP * this.cornerError;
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
}
