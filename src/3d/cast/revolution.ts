// A piece that rolls along a surface keeps a gap of 0, where advancement can only creep. But its extent along a fixed
// axis repeats with each turn, so one look around that turn settles the whole rest of the motion.
import { sinCos, TAU } from '../../core/trig.js';
import { copy, cross, dot, length, negate, normalize, Scratch, type Vector } from '../math/vector.js';
import type { MovingPiece } from './advancement.js';

export class Revolution {
  /** How far the extent may grow, how near to that it may come, and the time that is left. */
  room = NaN;
  precision = NaN;
  duration = NaN;
  /** In the piece's frame, the world axis goes round: `center + cosine * cos(angle) + sine * sin(angle)`. */
  private readonly center = new Scratch();
  private readonly cosine = new Scratch();
  private readonly sine = new Scratch();
  private readonly direction = new Scratch();
  private readonly point = new Scratch();
  private readonly turn = { cos: NaN, sin: NaN };
  private angle = NaN;
  private extent = NaN;

  /** Whether the piece's extent along a world axis (`way` 1) or against it (-1) surely grows by less than `room`. */
  staysWithin(piece: MovingPiece, axis: Vector, way: number): boolean {
    const { center, cosine, sine, room } = this;
    const { convex, swept } = piece;
    if (!normalize(copy(center, piece.spin))) return true;
    piece.pose.unrotate(way > 0 ? copy(cosine, axis) : negate(cosine, axis));
    const along = dot(cosine, center);
    cross(cosine, center, cross(sine, cosine, center));
    center.x *= along;
    center.y *= along;
    center.z *= along;
    // Between two samples, the extent stays below their chord plus bend * span² / 8.
    const bend = length(sine) * (convex.reach - convex.radius);
    const end = Math.min(swept.angle * this.duration, TAU);
    this.angle = 0;
    this.sample(piece);
    const limit = this.extent + room;
    for (let from = 0, before = this.extent, span = Infinity; from < end;) {
      span = Math.min(span, Math.sqrt((6 * (limit - before)) / bend), end - from);
      this.angle = from + span;
      this.sample(piece);
      if (this.extent > limit - this.precision) return false;
      if (this.extent + (bend * span * span) / 8 > limit) span /= 2;
      else {
        from += span;
        before = this.extent;
        span = Infinity;
      }
    }
    return true;
  }

  private sample({ convex }: MovingPiece): void {
    const { center, cosine, sine, direction, point } = this;
    const { cos, sin } = sinCos(this.angle, this.turn);
    direction.x = center.x + cos * cosine.x + sin * sine.x;
    direction.y = center.y + cos * cosine.y + sin * sine.y;
    direction.z = center.z + cos * cosine.z + sin * sine.z;
    convex.farthest(copy(point, direction));
    this.extent = dot(point, direction);
  }
}
