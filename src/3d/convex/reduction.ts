// Manifold reduction: of any number of contact points, the four that span the most area, with the deepest among them.
import { withRoom } from '../../core/lists.js';
import type { Pose } from '../math/pose.js';
import type { Manifold } from './manifold.js';

/** A later point must be better by this factor, so that tremors do not choose among equals anew on every frame. */
const CLEARLY_BETTER = 1.01;
/** A candidate is x and y across the normal, z along it, its depth and its id. */
const STRIDE = 5;

/** Contact points in a frame whose z axis is their normal. Each is named by the index of its x. */
export class Candidates {
  points = new Float64Array(16 * STRIDE);
  end = 0;
  /** What `choose` kept. */
  readonly chosen = new Int32Array(16);
  count = 0;

  /** Makes room for one more, and returns its index. */
  append(): number {
    if ((this.end += STRIDE) > this.points.length) this.points = withRoom(this.points, this.end);
    return this.end - STRIDE;
  }

  /** Keeps them all if they are distinct and `out` has room, and otherwise at most four. */
  choose(areDistinct: boolean, out: Manifold): void {
    const { chosen, end } = this;
    this.count = 0;
    if (end > STRIDE * (areDistinct ? out.points.length : 1)) this.reduce(out);
    else for (let at = 0; at < end; at += STRIDE) chosen[this.count++] = at;
  }

  /** Writes the chosen points in world space. */
  write(frame: Pose, out: Manifold): void {
    const { points, chosen, count } = this;
    for (let i = 0; i < count; i++) {
      const at = chosen[i];
      const x = points[at];
      const y = points[at + 1];
      const z = points[at + 2];
      const point = out.points[i];
      point.x = frame.x + (frame.xx * x + frame.xy * y + frame.xz * z);
      point.y = frame.y + (frame.yx * x + frame.yy * y + frame.yz * z);
      point.z = frame.z + (frame.zx * x + frame.zy * y + frame.zz * z);
      point.depth = points[at + 3];
      point.id = points[at + 4] | 0;
    }
    out.count = count;
  }

  /**
   * Depths play no part in choosing the corners, since they change with every tremor. The deepest point then takes the
   * place of the nearest corner, so that a solver keeps the other three.
   */
  private reduce(out: Manifold): void {
    const { points, chosen, end } = this;
    chosen[this.count++] = 0;
    // The farthest from any point is a corner.
    if (this.addFarthest(out)) chosen[0] = chosen[--this.count];
    if (this.addFarthest(out) && this.addOutermost(out)) this.addOutermost(out);
    let deepest = 0;
    for (let at = STRIDE; at < end; at += STRIDE) if (points[at + 3] > points[deepest + 3]) deepest = at;
    const deepEnough = points[deepest + 3] - Math.max(out.tolerance / 4, out.slop);
    let nearest = 0;
    let least = Infinity;
    for (let i = 0; i < this.count; i++) {
      if (points[chosen[i] + 3] >= deepEnough) return;
      const x = points[chosen[i]] - points[deepest];
      const y = points[chosen[i] + 1] - points[deepest + 1];
      if (x * x + y * y >= least) continue;
      least = x * x + y * y;
      nearest = i;
    }
    chosen[this.count < 4 && least > out.tolerance * out.tolerance ? this.count++ : nearest] = deepest;
  }

  /** Adds the point that is farthest from the first corner. */
  private addFarthest({ tolerance }: Manifold): boolean {
    const { points, chosen, end } = this;
    const fromX = points[chosen[0]];
    const fromY = points[chosen[0] + 1];
    let best = -1;
    let greatest = tolerance * tolerance;
    for (let at = 0; at < end; at += STRIDE) {
      const x = points[at] - fromX;
      const y = points[at + 1] - fromY;
      if (x * x + y * y <= greatest * (CLEARLY_BETTER * CLEARLY_BETTER)) continue;
      greatest = x * x + y * y;
      best = at;
    }
    if (best >= 0) chosen[this.count++] = best;
    return best >= 0;
  }

  /** Adds the point that lies farthest to the right of any side, which keeps the corners anticlockwise. */
  private addOutermost({ tolerance }: Manifold): boolean {
    const { points, chosen, count, end } = this;
    let best = -1;
    let bestSide = 0;
    let greatest = tolerance;
    for (let side = 0; side < count; side++) {
      const fromX = points[chosen[side]];
      const fromY = points[chosen[side] + 1];
      const next = chosen[side + 1 === count ? 0 : side + 1];
      const x = points[next] - fromX;
      const y = points[next + 1] - fromY;
      const scale = 1 / Math.sqrt(x * x + y * y);
      for (let at = 0; at < end; at += STRIDE) {
        const outside = (y * (points[at] - fromX) - x * (points[at + 1] - fromY)) * scale;
        if (!(outside > greatest * CLEARLY_BETTER)) continue;
        greatest = outside;
        best = at;
        bestSide = side;
      }
    }
    if (best < 0) return false;
    for (let i = this.count++; i > bestSide + 1; i--) chosen[i] = chosen[i - 1];
    chosen[bestSide + 1] = best;
    return true;
  }
}
