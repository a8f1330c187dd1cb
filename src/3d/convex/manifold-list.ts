// Gathers the manifolds of any number of pairs of pieces, and merges those that share a normal.
import { withRoom } from '../../core/lists.js';
import { Pose } from '../math/pose.js';
import { load, Scratch, store } from '../math/vector.js';
import { Manifold, mixId } from './manifold.js';
import { Candidates } from './reduction.js';

/** Normals whose cosine is above this are those of one surface, even if it was stored as 32-bit floats. */
const SAME_NORMAL = 1 - 1e-10;
/** A gathered point is x, y, z, its depth, its id and the number of its manifold. */
const POINT = 6;

export class ManifoldList {
  /** Points this far apart still count. See `Manifold` for `slop`. */
  margin = NaN;
  slop = NaN;
  count = 0;
  /** The first `count` have their normals at once, and their points after `finish`. */
  readonly items: Manifold[] = [];
  private readonly roomy = new Manifold(16);
  private points = new Float64Array(16 * POINT);
  private end = 0;
  private readonly frame = new Pose();
  private readonly candidates = new Candidates();
  private readonly point = new Scratch();

  constructor() {
    this.margin = this.slop = 0;
  }

  clear(): void {
    this.count = this.end = 0;
  }

  /** A manifold to fill and then `add`. It has room for over four points, so that none is lost before the merge. */
  spare(): Manifold {
    this.roomy.margin = this.margin;
    this.roomy.slop = this.slop;
    return this.roomy;
  }

  /** Copies a manifold in. `salt` tells its pair of pieces from others in the ids. */
  add(manifold: Manifold, salt: number): void {
    if (manifold.count === 0) return;
    const item = this.find(manifold);
    const points = (this.points = withRoom(this.points, this.end + POINT * manifold.count));
    for (let i = 0; i < manifold.count; i++, this.end += POINT) {
      const { x, y, z, depth, id } = manifold.points[i];
      points[this.end] = x;
      points[this.end + 1] = y;
      points[this.end + 2] = z;
      points[this.end + 3] = depth;
      points[this.end + 4] = mixId(id, salt);
      points[this.end + 5] = item;
    }
  }

  /** Reduces each manifold to at most four points. */
  finish(): void {
    const { points, frame, candidates, point } = this;
    for (let item = 0; item < this.count; item++) {
      const manifold = this.items[item];
      candidates.end = 0;
      for (let from = 0; from < this.end; from += POINT) {
        if (points[from + 5] !== item) continue;
        if (candidates.end === 0) load(frame.faceAlong(manifold), points, from);
        const to = candidates.append();
        store(candidates.points, to, frame.toLocal(load(point, points, from)));
        candidates.points[to + 3] = points[from + 3];
        candidates.points[to + 4] = points[from + 4];
      }
      candidates.choose(false, manifold);
      candidates.write(frame, manifold);
    }
  }

  /** The number of the manifold with this normal, which is made if there is none. */
  private find({ x, y, z, tolerance }: Manifold): number {
    const { items } = this;
    for (let i = 0; i < this.count; i++) if (items[i].x * x + items[i].y * y + items[i].z * z >= SAME_NORMAL) return i;
    const item = (items[this.count] ??= new Manifold());
    item.x = x;
    item.y = y;
    item.z = z;
    item.tolerance = tolerance;
    item.slop = this.slop;
    return this.count++;
  }
}
