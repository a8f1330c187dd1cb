import { badArgument } from '../core/checks.js';
import { OneshadowError } from '../core/errors.js';
import { Filter } from './filter.js';
import type { AnyCollider, ProxyTable } from './proxy-table.js';
import { type Axes, type PointOf, type Space, writeAxes } from './space.js';

/** @internal Finds what meets a collider, a point or a box. */
export class OverlapProbe<C extends AnyCollider, V extends Axes> {
  readonly filter = new Filter<C>();
  private readonly space: Space<C, V>;
  private readonly roster: ProxyTable<C>;
  private readonly box: Float64Array;
  private readonly shared = new Float64Array(6);
  private readonly point: V;
  private collider: C | null = null;
  private isPoint = false;
  private readonly candidates: C[] = [];

  constructor(space: Space<C, V>, roster: ProxyTable<C>) {
    this.space = space;
    this.roster = roster;
    this.box = new Float64Array(2 * space.dimension);
    this.point = new space.Vector();
  }

  atCollider(call: string, collider: AnyCollider): this {
    this.space.checkCollider(call, 'collider', collider);
    this.collider = collider as C;
    this.space.writeBox(this.collider, this.box, 0);
    return this;
  }

  atPoint(call: string, point: PointOf<V>): this {
    const { dimension } = this.space;
    this.readCorner(call, 'point', point, 0);
    writeAxes(this.point, dimension, this.box, dimension);
    this.collider = null;
    this.isPoint = true;
    return this;
  }

  atBounds(call: string, bounds: { min: PointOf<V>; max: PointOf<V> }): this {
    const { box } = this;
    const { dimension } = this.space;
    if (typeof bounds !== 'object' || bounds === null) throw badArgument(call, 'bounds', bounds, '{min, max}');
    this.readCorner(call, 'bounds.min', bounds.min, 0);
    this.readCorner(call, 'bounds.max', bounds.max, dimension);
    for (let axis = 0; axis < dimension; axis++) {
      if (box[axis] <= box[dimension + axis]) continue;
      const problem = `${call}: bounds.min.${'xyz'[axis]} is ${box[axis]}, above the max of ${box[dimension + axis]}`;
      throw new OneshadowError('out-of-range', `${problem}. Swap them.`);
    }
    this.collider = null;
    this.isPoint = false;
    return this;
  }

  all(out: C[]): C[] {
    const { candidates, roster, filter } = this;
    const count = roster.gather(this.box, candidates);
    let kept = 0;
    for (let i = 0; i < count; i++) {
      const other = candidates[i];
      if (other.owner === roster && filter.allows(other) && this.meets(other)) candidates[kept++] = other;
    }
    // Only now, since `out` may also be the list to ignore.
    for (let i = 0; i < kept; i++) out[i] = candidates[i];
    // Setting `length` would give the array's storage away, and the next query would allocate it again.
    while (out.length > kept) out.pop();
    return out;
  }

  private meets(other: C): boolean {
    const { space, collider } = this;
    if (collider !== null) return space.intersects(collider, other);
    if (this.isPoint) return space.contains(other, this.point);
    // Cut down to the collider's own box, so that a vast region does not bring its vast rounding with it.
    const { box, shared } = this;
    let isCut = false;
    space.writeBox(other, shared, 0);
    for (let low = 0, high = space.dimension; high < box.length; low++, high++) {
      isCut ||= box[low] > shared[low] || box[high] < shared[high];
      shared[low] = Math.max(shared[low], box[low]);
      shared[high] = Math.min(shared[high], box[high]);
      if (shared[low] > shared[high]) return false;
    }
    return !isCut || space.meetsBox(other, shared);
  }

  private readCorner(call: string, name: string, point: PointOf<V>, at: number): void {
    const { space } = this;
    writeAxes(space.readPoint(call, name, point, this.point), space.dimension, this.box, at);
  }
}
