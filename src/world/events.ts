import { NO_INTEGERS, withRoom } from '../core/lists.js';
import { badArgument } from '../core/checks.js';
import { checkFunction } from './filter.js';
import type { ProxyTable } from './proxy-table.js';
import type { AnyCollider } from './any-collider.js';

interface Subscription<C> {
  listener: ((a: C, b: C) => void) | null;
}

/** Two colliders that meet, or did. Records are reused, so that tracking allocates nothing in a steady state. */
class PairState<C> {
  a: C | null = null;
  b: C | null = null;
  serialA = NaN;
  serialB = NaN;
  /** Whether its begin has been delivered, and its end has not. */
  isOpen = false;
  /** Whether this frame has found it. */
  isSeen = false;
}

function hash(serialA: number, serialB: number): number {
  const mixed = Math.imul(Math.imul(serialA, 0x9e3779b1) ^ serialB, 0x85ebca6b);
  return mixed ^ (mixed >>> 15);
}

/**
 * Begin and end events. A pair's state changes only as its event is delivered, so whatever a throw cuts short is
 * found again by the next frame.
 */
export class PairEvents<C extends AnyCollider> {
  private readonly proxies: ProxyTable<C>;
  /** The lists are replaced and never changed, so that a delivery can go on with the one that it has. */
  private readonly subscriptions: Record<'begin' | 'end', Subscription<C>[]> = { begin: [], end: [] };
  /** The open pairs in the order that they began, then this frame's new ones, then spare records. */
  private readonly pairs: PairState<C>[] = [];
  private count = 0;
  /** A hash table of the open pairs: their places in `pairs`, plus one. */
  private table = NO_INTEGERS;
  private wrap = 0;

  constructor(proxies: ProxyTable<C>) {
    this.proxies = proxies;
  }

  on(type: 'begin' | 'end', listener: (a: C, b: C) => void): () => void {
    if (type !== 'begin' && type !== 'end') throw badArgument('on', 'type', type, "'begin' or 'end'");
    checkFunction('on', 'listener', listener);
    const { subscriptions } = this;
    const own: Subscription<C> = { listener };
    subscriptions[type] = [...subscriptions[type], own];
    return () => {
      own.listener = null;
      subscriptions[type] = subscriptions[type].filter((other) => other !== own);
    };
  }

  /** Starts a frame. False if nobody listens, and then nothing is tracked. */
  start(): boolean {
    const { pairs, subscriptions } = this;
    if (subscriptions.begin.length + subscriptions.end.length === 0) {
      if (pairs.length > 0) pairs.length = this.count = 0;
      return false;
    }
    const wrap = (this.wrap = -1 >>> Math.clz32(2 * this.count + 1));
    const table = (this.table = withRoom(this.table, wrap + 1)).fill(0, 0, wrap + 1);
    let kept = 0;
    for (let i = 0; i < this.count; i++) {
      const pair = pairs[i];
      if (!pair.isOpen) {
        pair.a = pair.b = null;
        continue;
      }
      pair.isSeen = false;
      pairs[i] = pairs[kept];
      pairs[kept++] = pair;
      let at = hash(pair.serialA, pair.serialB) & wrap;
      while (table[at] > 0) at = (at + 1) & wrap;
      table[at] = kept;
    }
    this.count = kept;
    return true;
  }

  /** Notes that a pair meets in this frame. */
  see(slotA: number, slotB: number): void {
    const { pairs, table, wrap } = this;
    const serialA = this.proxies.serials[slotA];
    const serialB = this.proxies.serials[slotB];
    for (let at = hash(serialA, serialB) & wrap; table[at] > 0; at = (at + 1) & wrap) {
      const open = pairs[table[at] - 1];
      if (open.serialA !== serialA || open.serialB !== serialB) continue;
      open.isSeen = true;
      return;
    }
    if (this.count === pairs.length) pairs.push(new PairState());
    const pair = pairs[this.count++];
    pair.a = this.proxies.colliders[slotA];
    pair.b = this.proxies.colliders[slotB];
    pair.serialA = serialA;
    pair.serialB = serialB;
    pair.isSeen = true;
  }

  /** Delivers the ends and then the begins, as the open pairs come first in the list. */
  finish(): void {
    const { pairs, proxies, subscriptions } = this;
    for (let i = 0; i < this.count; i++) {
      const pair = pairs[i];
      const a = pair.a as C;
      const b = pair.b as C;
      const meets = pair.isSeen && proxies.holds(a, pair.serialA) && proxies.holds(b, pair.serialB);
      if (meets === pair.isOpen) continue;
      pair.isOpen = meets;
      deliver(meets ? subscriptions.begin : subscriptions.end, 0, a, b);
    }
  }
}

/** One listener's throw does not keep an event from the others. */
function deliver<C>(list: Subscription<C>[], from: number, a: C, b: C): void {
  let next = from;
  try {
    while (next < list.length) {
      const { listener } = list[next++];
      listener?.(a, b);
    }
  } finally {
    if (next < list.length) deliver(list, next, a, b);
  }
}
