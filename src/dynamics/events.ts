// Events wait here until a step is over, so that a listener may change anything.
import { badArgument } from '../core/checks.js';
import { checkFunction } from '../world/filter.js';
import type { Types } from './binding.js';
import type { Fixture } from './body-state.js';
import type { ContactOf, Reporter } from './reports.js';

export type ContactEvent = 'begin' | 'end' | 'impact';

/** `contact` is null at an end, and where either collider is a sensor. */
export type ContactListenerOf<T extends Types> = (
  a: T['body'],
  b: T['body'],
  contact: ContactOf<T> | null,
  colliders: { colliderA: T['collider']; colliderB: T['collider'] },
) => void;

type Listener = (...values: unknown[]) => void;

/** Two colliders, of which `count` pairs of pieces touch. */
interface Pair {
  a: Fixture;
  b: Fixture;
  count: number;
  /** Whether its begin has been raised, and its end has not. */
  hasBegun: boolean;
  /** The contacts that have come to touch in this step. */
  contacts: number[];
}

interface Notice {
  type: ContactEvent;
  pair: Pair;
  contact: ContactOf<Types> | null;
}

/** @internal */
export class Events {
  isDelivering = false;
  private readonly listeners = {
    begin: new Set<Listener>(),
    end: new Set<Listener>(),
    impact: new Set<Listener>(),
    break: new Set<Listener>(),
  };
  /** By `b`, and then by `a`. They are kept only while somebody listens. */
  private readonly pairs = new Map<Fixture, Map<Fixture, Pair>>();
  private changed = new Set<Pair>();
  private impacts: number[] = [];

  constructor(private readonly reporter: Reporter) {}

  on(type: string, listener: unknown): () => void {
    if (!Object.hasOwn(this.listeners, type))
      throw badArgument('on', 'type', type, "'begin', 'end', 'impact' or 'break'");
    checkFunction('on', 'listener', listener);
    const listeners = this.listeners[type as ContactEvent];
    const own: Listener = (...values) => (listener as Listener)(...values);
    listeners.add(own);
    return () => void listeners.delete(own);
  }

  get wantsContacts(): boolean {
    const { begin, end, impact } = this.listeners;
    return begin.size + end.size + impact.size > 0;
  }

  /** Starts afresh from the contacts that touch, and from the pairs whose ends have yet to be raised. */
  reset(touching: number[], parted: readonly (readonly [Fixture, Fixture])[]): void {
    this.pairs.clear();
    this.changed.clear();
    this.impacts = [];
    for (const contact of touching) {
      const pair = this.pairOf(...this.reporter.fixturesOf(contact));
      pair.count++;
      pair.hasBegun = true;
    }
    for (const [a, b] of parted) this.changed.add(Object.assign(this.pairOf(a, b), { hasBegun: true }));
  }

  /** The pairs that an edit has parted since the last step. */
  parted(): [Fixture, Fixture][] {
    return [...this.changed].filter(({ hasBegun, count }) => hasBegun && count === 0).map(({ a, b }) => [a, b]);
  }

  noteTouch(contact: number): void {
    const pair = this.pairOf(...this.reporter.fixturesOf(contact));
    const isTouching = this.reporter.isTouching(contact);
    pair.count += isTouching ? 1 : -1;
    pair.contacts = isTouching ? [...pair.contacts, contact] : pair.contacts.filter((other) => other !== contact);
    this.changed.add(pair);
  }

  noteImpact(contact: number): void {
    if (this.listeners.impact.size > 0) this.impacts.push(contact);
  }

  private pairOf(a: Fixture, b: Fixture): Pair {
    const { pairs } = this;
    const known = pairs.get(b)?.get(a) ?? pairs.get(a)?.get(b);
    if (known) return known;
    const pair = { a, b, count: 0, hasBegun: false, contacts: [] };
    pairs.set(b, (pairs.get(b) ?? new Map<Fixture, Pair>()).set(a, pair));
    return pair;
  }

  private forget({ a, b }: Pair): void {
    const { pairs } = this;
    pairs.get(b)?.delete(a);
    if (pairs.get(b)?.size === 0) pairs.delete(b);
  }

  /** Describes all that has happened before any listener can change it. Ends come first. */
  private collect(): Notice[] {
    const { reporter, listeners } = this;
    const [ends, others]: Notice[][] = [[], []];
    for (const pair of this.changed) {
      const { count, hasBegun, contacts } = pair;
      pair.contacts = [];
      if (count === 0) this.forget(pair);
      if (count === 0 && hasBegun) ends.push({ type: 'end', pair, contact: null });
      if (count === 0 || hasBegun) continue;
      const described = listeners.begin.size > 0 ? contacts.flatMap((contact) => reporter.describe(contact) ?? []) : [];
      others.push({ type: 'begin', pair, contact: described.sort((m, n) => n.impulse - m.impulse)[0] ?? null });
    }
    for (const address of this.impacts) {
      const contact = reporter.describe(address);
      if (contact) others.push({ type: 'impact', pair: this.pairOf(...reporter.fixturesOf(address)), contact });
    }
    this.changed = new Set();
    this.impacts = [];
    return [...ends, ...others];
  }

  get hasNews(): boolean {
    return this.changed.size + this.impacts.length > 0;
  }

  /** `breakJoints` removes the joints that have broken and returns them. What listeners throw is added to `errors`. */
  deliver(breakJoints: () => unknown[], errors: unknown[]): void {
    const notices = this.collect();
    const broken = breakJoints();
    this.isDelivering = true;
    for (const { type, pair, contact } of notices) {
      // A listener may have removed one of the two.
      if (type !== 'end' && pair.count === 0) continue;
      const { a, b } = pair;
      pair.hasBegun = type !== 'end';
      this.tell(
        type,
        [a.body.handle, b.body.handle, contact, { colliderA: a.collider, colliderB: b.collider }],
        errors,
      );
    }
    for (const joint of broken) this.tell('break', [joint], errors);
    this.isDelivering = false;
  }

  private tell(type: ContactEvent | 'break', values: unknown[], errors: unknown[]): void {
    const listeners = this.listeners[type];
    for (const listener of [...listeners]) {
      try {
        if (listeners.has(listener)) listener(...values);
      } catch (error) {
        errors.push(error);
      }
    }
  }
}
