import type { Manifold } from '../../2d/queries/contacts.js';
import { checkFunction } from '../../world/filter.js';
import { badArgument } from '../../core/checks.js';
import type { Body } from '../bodies/body.js';
import type { Pair } from './pair.js';

/** A region where two bodies touched in the last step. Its normal leads from `a` to `b`. */
export interface Contact<Data = unknown> extends Manifold {
  a: Body<Data>;
  b: Body<Data>;
  /** The momentum that `b` gained along the normal during the step, and `a` lost. */
  impulse: number;
  /** The same along the surface: the normal turned a quarter, from x toward y. */
  frictionImpulse: number;
  /** How fast they met, if it was an impact; else 0. */
  speed: number;
}

export type ContactEvent = 'begin' | 'end' | 'impact';
/** `contact` is null at an end, and where either body is a sensor. */
export type ContactListener<Data = unknown> = (a: Body<Data>, b: Body<Data>, contact: Contact<Data> | null) => void;

/** @internal */
export interface Notice {
  type: ContactEvent;
  a: Body;
  b: Body;
  contact: Contact | null;
}

/** @internal Events wait here until the step is over, so that a listener may change anything. */
export class Events {
  /** Ends come before the others. Null marks one that was delivered or withdrawn. */
  ends: (Notice | null)[] = [];
  others: (Notice | null)[] = [];
  isDelivering = false;
  private readonly listeners = {
    begin: new Set<ContactListener>(),
    end: new Set<ContactListener>(),
    impact: new Set<ContactListener>(),
  };

  on(type: ContactEvent, listener: ContactListener): () => void {
    if (!Object.hasOwn(this.listeners, type)) throw badArgument('on', 'type', type, "'begin', 'end' or 'impact'");
    checkFunction('on', 'listener', listener);
    const own: ContactListener = (a, b, contact) => listener(a, b, contact);
    this.listeners[type].add(own);
    return () => void this.listeners[type].delete(own);
  }

  wants(type: ContactEvent): boolean {
    return this.listeners[type].size > 0;
  }

  add(type: 'begin' | 'impact', { a, b }: Pair, contact: Contact | null): void {
    this.others.push({ type, a: a.body, b: b.body, contact });
  }

  /** If the pair's begin is still waiting, as when a listener has removed a body, neither is heard of. */
  end({ a, b }: Pair): void {
    const { others } = this;
    let hasBegun = true;
    for (let i = 0; this.isDelivering && i < others.length; i++) {
      const notice = others[i];
      if (notice?.a !== a.body || notice.b !== b.body) continue;
      if (notice.type === 'begin') hasBegun = false;
      others[i] = null;
    }
    if (hasBegun && this.wants('end')) this.ends.push({ type: 'end', a: a.body, b: b.body, contact: null });
  }

  /** A listener that throws keeps no event from the others. The first error is thrown again at the end. */
  deliver(): void {
    const { ends, others } = this;
    if (ends.length + others.length === 0) return;
    const errors: unknown[] = [];
    this.ends = [];
    this.isDelivering = true;
    for (const notices of [ends, others]) {
      for (let i = 0; i < notices.length; i++) {
        const notice = notices[i];
        notices[i] = null;
        if (notice !== null) this.tell(notice, errors);
      }
    }
    this.others = [];
    this.isDelivering = false;
    if (errors.length > 0) throw errors[0];
  }

  private tell({ type, a, b, contact }: Notice, errors: unknown[]): void {
    const listeners = this.listeners[type];
    for (const listener of [...listeners]) {
      try {
        if (listeners.has(listener)) listener(a, b, contact);
      } catch (error) {
        errors.push(error);
      }
    }
  }
}
