import type { PenetrationOf } from '../core/results.js';
import { copyPlacement, plainVector, type WorldBinding } from './binding.js';
import type { AnyCollider, AnyVector } from './any-collider.js';

/**
 * @internal The hit of a pair with a shape in pieces. Its push-out is a search, which a callback that only asks who met
 * should not pay for, so it is found when first read.
 */
export class DeferredHit<C extends AnyCollider, V extends AnyVector> {
  /** Its accessors are its own and enumerable, so that `{ ...hit }` copies it. */
  private readonly hit: PenetrationOf<V>;
  private readonly a: C;
  private readonly b: C;
  private isKnown = false;
  private isVisiting = false;

  constructor(private readonly binding: WorldBinding<C, V>) {
    const options = { out: { depth: NaN, normal: plainVector(binding) } };
    const resolve = (): PenetrationOf<V> => {
      if (!this.isKnown) binding.penetration(this.a, this.b, options);
      this.isKnown = true;
      return options.out;
    };
    this.a = binding.createStandIn();
    this.b = binding.createStandIn();
    this.hit = {
      get depth() {
        return resolve().depth;
      },
      set depth(depth) {
        resolve().depth = depth;
      },
      get normal() {
        return resolve().normal;
      },
      set normal(normal) {
        resolve().normal = normal;
      },
    };
  }

  /** Whether two colliders meet. Their hit will be as they are now, since a callback may move them before it reads. */
  meets(a: C, b: C): boolean {
    copyPlacement(a, this.a);
    copyPlacement(b, this.b);
    return this.binding.intersects(this.a, this.b);
  }

  /** Visits the pair that `meets` was last asked about. */
  visit(a: C, b: C, callback: (a: C, b: C, hit: PenetrationOf<V>) => void): void {
    this.isKnown = false;
    this.isVisiting = true;
    callback(a, b, this.hit);
    this.isVisiting = false;
  }

  /** Finds the hit at once if it is of a collider whose geometry is about to change. */
  settle({ geometry }: AnyCollider): void {
    if (this.isVisiting && (geometry === this.a.geometry || geometry === this.b.geometry)) void this.hit.depth;
  }
}
