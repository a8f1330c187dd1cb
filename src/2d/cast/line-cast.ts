import { withRoom } from '../../core/lists.js';
import { SIZE_TOLERANCE } from '../../core/tolerances.js';

/** A line through a convex ring that is grown by a radius. Rays and shape casts both come down to this. */
export class LineCast {
  // Inputs: a point of the line, its unit direction, the radius, and how near to the line counts as on it.
  originX = NaN;
  originY = NaN;
  directionX = NaN;
  directionY = NaN;
  radius = NaN;
  slack = NaN;
  /** How far the grown ring reaches to the line's left and right. Negative if it is all on the other side. */
  left = NaN;
  right = NaN;
  /** How far along the line it enters and leaves, and the outward normal where it enters. */
  enter = NaN;
  leave = NaN;
  normalX = NaN;
  normalY = NaN;
  /** Whether it enters at a sharp corner, where the normal is a choice. */
  isAtCorner = false;
  /** Each corner's distance along the line and to its left. */
  private local: Float64Array = new Float64Array(64);

  /** Takes `count` corners as x, y with the first again. False if the line misses. */
  through(points: Float64Array, count: number): boolean {
    this.local = withRoom(this.local, 2 * count + 2);
    const { local, directionX, directionY, radius, slack } = this;
    let left = -Infinity;
    let right = -Infinity;
    for (let i = 0; i <= 2 * count; i += 2) {
      const x = points[i] - this.originX;
      const y = points[i + 1] - this.originY;
      const side = directionX * y - directionY * x;
      local[i] = directionX * x + directionY * y;
      local[i + 1] = side;
      if (side > left) left = side;
      if (-side > right) right = -side;
    }
    this.left = left + radius;
    this.right = right + radius;
    if (this.left < -slack || this.right < -slack) return false;
    this.enter = Infinity;
    this.leave = -Infinity;
    this.isAtCorner = false;
    for (let i = 0; i < 2 * count; i += 2) {
      if (local[i + 1] * local[i + 3] <= 0 || radius > 0) this.crossEdge(points, i);
    }
    for (let i = 0; i < 2 * count; i += 2) {
      if (Math.abs(local[i + 1]) <= radius + slack) this.crossCorner(points, count, i);
    }
    return this.enter <= this.leave + slack;
  }

  private crossEdge(points: Float64Array, at: number): void {
    const { local, radius } = this;
    const edgeX = points[at + 2] - points[at];
    const edgeY = points[at + 3] - points[at + 1];
    const length = Math.sqrt(edgeX * edgeX + edgeY * edgeY);
    const normalX = edgeY / length;
    const normalY = -edgeX / length;
    const shift = radius * (this.directionX * normalY - this.directionY * normalX);
    const from = local[at + 1] + shift;
    const to = local[at + 3] + shift;
    if (!(from * to <= 0) || from === to) return;
    // Between the ends by their distances from the line, which stays on the edge however flat the angle.
    const along = local[at] + (from / (from - to)) * (local[at + 2] - local[at]);
    const distance = along + radius * (this.directionX * normalX + this.directionY * normalY);
    if (distance > this.leave) this.leave = distance;
    if (from < to || distance >= this.enter) return;
    this.enter = distance;
    this.normalX = normalX;
    this.normalY = normalY;
  }

  private crossCorner(points: Float64Array, count: number, at: number): void {
    const { local, radius, directionX, directionY } = this;
    const side = local[at + 1];
    const halfChord = Math.sqrt(Math.max((radius - side) * (radius + side), 0));
    if (local[at] + halfChord > this.leave) this.leave = local[at] + halfChord;
    const distance = local[at] - halfChord;
    if (radius === 0 && distance <= this.enter + this.slack) this.isAtCorner ||= isSharp(points, count, at);
    // A sharp corner that the line only nearly meets must not bring a true crossing forward.
    const isCrossing = radius === 0 && this.left > this.slack && this.right > this.slack;
    if (distance >= this.enter || isCrossing) return;
    this.enter = distance;
    if (radius === 0) return this.faceCorner(points, count, at);
    const length = Math.max(radius, Math.abs(side));
    this.normalX = (side * directionY - halfChord * directionX) / length;
    this.normalY = (-side * directionX - halfChord * directionY) / length;
  }

  /** At a grazed corner, takes the normal of whichever of its edges faces the line, or else looks straight back. */
  private faceCorner(points: Float64Array, count: number, at: number): void {
    const { local } = this;
    const before = (at === 0 ? 2 * count : at) - 2;
    const edge = local[before + 1] > this.slack ? before : local[at + 3] < -this.slack ? at : -1;
    const x = edge < 0 ? -this.directionX : points[edge + 3] - points[edge + 1];
    const y = edge < 0 ? -this.directionY : points[edge] - points[edge + 2];
    const length = Math.sqrt(x * x + y * y);
    this.normalX = x / length;
    this.normalY = y / length;
  }
}

/** A difference keeps a corner between two parallel edges, which leaves no choice of normal. */
function isSharp(points: Float64Array, count: number, at: number): boolean {
  const before = (at === 0 ? 2 * count : at) - 2;
  const inX = points[at] - points[before];
  const inY = points[at + 1] - points[before + 1];
  const outX = points[at + 2] - points[at];
  const outY = points[at + 3] - points[at + 1];
  return Math.abs(inX * outY - inY * outX) >= SIZE_TOLERANCE * (inX * outX + inY * outY);
}
