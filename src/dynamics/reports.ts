// Contacts as users are told of them.
import type { ManifoldOf } from '../core/results.js';
import type { Heap } from '../wide/heap.js';
import { Vec } from '../world/vec.js';
import type { Binding, Types } from './binding.js';
import type { BodyState, Fixture } from './body-state.js';
import type { Flat } from './flat.js';
import type { BodySimView, Exports } from './kernel.generated.js';
import type { Slots } from './slots.js';

/** A region where two bodies touched in the last step. Its normal leads from `a` to `b`. */
export interface ContactOf<T extends Types> extends ManifoldOf<T['vector']> {
  a: T['body'];
  b: T['body'];
  /** The colliders that touch, which for a body with attached ones need not be its own. */
  colliderA: T['collider'];
  colliderB: T['collider'];
  /** The momentum that `b` gained along the normal during the step, and `a` lost. */
  impulse: number;
  /** The same along the surface. In 2D it is a number, along the normal turned a quarter from x toward y. */
  frictionImpulse: T['spin'];
  /** How fast they met, if it was an impact; else 0. */
  speed: number;
}

/** @internal */
export class Reporter {
  constructor(
    private readonly binding: Binding,
    private readonly heap: Heap<Exports>,
    private readonly flat: Flat,
    private readonly sim: number,
    private readonly fixtures: Slots<Fixture>,
  ) {}

  fixturesOf(contact: number): [Fixture, Fixture] {
    const { heap } = this;
    const { Contact, Piece, ShapeSim } = this.binding.kernel.views;
    const { a, b } = new Contact(heap, contact);
    const fixtureOf = (piece: number): Fixture =>
      this.fixtures.get(new ShapeSim(heap, new Piece(heap, piece).shape).slot);
    return [fixtureOf(a), fixtureOf(b)];
  }

  isTouching(contact: number): boolean {
    return new this.binding.kernel.views.Contact(this.heap, contact).isTouching;
  }

  /** The addresses of a body's contacts that touch. */
  touching(body: BodyState): number[] {
    const { heap } = this;
    return this.flat.readList(
      new this.binding.kernel.views.List(heap, heap.kernel.findTouching((body.record as BodySimView).at)),
    );
  }

  /** Null for a sensor. */
  describe(contact: number): ContactOf<Types> | null {
    const { binding, heap, flat } = this;
    const { Contact, ContactConstraint } = binding.kernel.views;
    const { constraint } = new Contact(heap, contact);
    const manifold = constraint === 0 ? 0 : heap.kernel.describeContact(this.sim, contact);
    if (manifold === 0) return null;
    const [a, b] = this.fixturesOf(contact);
    const { impulse, speed, frictionImpulse } = new ContactConstraint(heap, constraint);
    const friction = flat.readVector(frictionImpulse, new Vec());
    if (binding.dimension === 2) friction.cross(flat.readVector(manifold, new Vec()), new Vec().set(friction));
    const bodies = { a: a.body.handle, b: b.body.handle, colliderA: a.collider, colliderB: b.collider };
    return { ...bodies, ...this.manifold(contact, manifold), impulse, frictionImpulse: binding.spin(friction), speed };
  }

  manifold(contact: number, address: number): ManifoldOf<unknown> {
    const { binding, heap, flat } = this;
    const { BodySim, Contact, ContactPoint, Manifold, Piece } = binding.kernel.views;
    const manifold = new Manifold(heap, address);
    const normal = flat.readVector(manifold.normal, new Vec());
    const { pose } = new BodySim(heap, new Piece(heap, new Contact(heap, contact).a).body);
    const points = Array.from({ length: manifold.count }, (_, i) => {
      const { armA, gap, id } = new ContactPoint(heap, manifold.points + i * ContactPoint.size);
      const point = flat
        .readVector(pose, new Vec())
        .add(flat.readVector(armA, new Vec()))
        .add(normal, gap / 2);
      return { point: binding.vector(point), depth: 0 - gap, id };
    });
    return { normal: binding.vector(normal), points };
  }
}
