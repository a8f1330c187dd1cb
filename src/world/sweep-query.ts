import { DISTANCE_TOLERANCE, SUPPORT_TOLERANCE, TINY_LENGTH } from '../core/tolerances.js';
import type { SweepHitOf } from '../core/results.js';
import { CastQuery, type Found } from './cast-query.js';
import { type PointOf, writeVector } from './binding.js';
import type { AnyCollider, AnyVector } from './any-collider.js';
import { SeamFinder } from './seam-finder.js';

/** @internal A collider's motion through a world. */
export class SweepQuery<C extends AnyCollider, V extends AnyVector> extends CastQuery<C, V, SweepHitOf<V>> {
  private readonly sweep = new this.binding.Sweep();
  private readonly vector = new this.binding.Vector();
  private readonly seams = new SeamFinder(this.binding, this.proxies, this.filter, this.sweep);
  private readonly ownStandIn = this.binding.createStandIn();
  private swept!: C;

  start(call: string, collider: AnyCollider, motion: PointOf<V>): this {
    const { sweep, binding, aabb, velocity } = this;
    const { dimension } = binding;
    binding.checkCollider(call, 'collider', collider);
    sweep.read(call, motion);
    sweep.oneWayCosine = 0;
    this.swept = this.proxies.view(collider as C, this.ownStandIn);
    sweep.writeAabb(this.swept, aabb);
    writeVector(binding.readPoint(call, 'motion', motion, this.vector), dimension, velocity, 0);
    let speed = 0;
    let room = 0;
    for (let axis = 0; axis < dimension; axis++) {
      // The AABB is around the whole path: this takes it back to the start.
      aabb[axis] -= Math.min(velocity[axis], 0);
      aabb[dimension + axis] -= Math.max(velocity[axis], 0);
      speed += Math.abs(velocity[axis]);
      room += SUPPORT_TOLERANCE * (aabb[dimension + axis] - aabb[axis]);
      room += DISTANCE_TOLERANCE * (Math.abs(aabb[axis]) + Math.abs(velocity[axis])) + TINY_LENGTH;
    }
    for (let axis = 0; axis < dimension; axis++) {
      aabb[axis] -= room;
      aabb[dimension + axis] += room;
    }
    this.until = 1;
    this.seams.passedSize = -1;
    this.slack = room / (speed + TINY_LENGTH);
    return this;
  }

  override first(out: Partial<SweepHitOf<V>> | undefined): Found<C, SweepHitOf<V>> | null {
    const hit = super.first(out);
    const seam = this.seams.find(this.swept, this.velocity, hit);
    return seam === null ? hit : overwrite(out, seam);
  }

  override all(out: Found<C, SweepHitOf<V>>[]): Found<C, SweepHitOf<V>>[] {
    const seam = this.seams.find(this.swept, this.velocity, super.all(out)[0] ?? null);
    if (seam === null) return out;
    const later = out.findIndex(({ collider }) => collider === seam.collider);
    if (later >= 0) out.splice(later, 1);
    out.unshift(seam);
    return out;
  }

  protected cast(collider: C): boolean {
    const { sweep } = this;
    sweep.reset();
    sweep.time = this.until;
    const isHit = sweep.cast(this.swept, this.proxies.view(collider, this.standIn));
    if (isHit) this.time = sweep.time;
    else {
      sweep.time = this.time;
      this.seams.passedSize = Math.max(this.seams.passedSize, collider.geometry.outerRadius);
    }
    return isHit;
  }

  /** The sweep has its own rule for seams, which it applies to all that it is cast at in a row. */
  protected breakTie(count: number): C {
    let best = this.hitAt(0);
    this.cast(best);
    for (let i = 1; i < count; i++) {
      if (this.sweep.cast(this.swept, this.proxies.view(this.hitAt(i), this.standIn))) best = this.hitAt(i);
    }
    return best;
  }

  protected report(out: Partial<SweepHitOf<V>> | undefined): SweepHitOf<V> {
    return this.sweep.report(out);
  }
}

/** Fills an `out` in place, down to its vectors. */
function overwrite<V extends AnyVector, Hit extends SweepHitOf<V>>(out: Partial<SweepHitOf<V>> = {}, hit: Hit): Hit {
  const point = Object.assign(out.point ?? {}, hit.point);
  return Object.assign(out, hit, { point, normal: Object.assign(out.normal ?? {}, hit.normal) });
}
