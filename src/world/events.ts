import { withRoom } from '../core/lists.js';
import { badArgument } from '../core/checks.js';
import { checkFunction } from './filter.js';
import type { AnyCollider, ProxyTable } from './proxy-table.js';

interface Subscription<C> {
  listener: ((a: C, b: C) => void) | null;
}

/** Two colliders that meet, or did. Records are reused, so that tracking allocates nothing in a steady state. */
class Meeting<C> {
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
  private readonly roster: ProxyTable<C>;
  /** The lists are replaced and never changed, so that a delivery can go on with the one that it has. */
  private readonly subscriptions: Record<'begin' | 'end', Subscription<C>[]> = { begin: [], end: [] };
  /** The open pairs in the order that they began, then this frame's new ones, then spare records. */
  private readonly meetings: Meeting<C>[] = [];
  private count = 0;
  /** A hash table of the open pairs: their places in `meetings`, plus one. */
  private table = new Int32Array(0);
  private wrap = 0;

  constructor(roster: ProxyTable<C>) {
    this.roster = roster;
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
    const { meetings, subscriptions } = this;
    if (subscriptions.begin.length + subscriptions.end.length === 0) {
      if (meetings.length > 0) meetings.length = this.count = 0;
      return false;
    }
    const wrap = (this.wrap = -1 >>> Math.clz32(2 * this.count + 1));
    const table = (this.table = withRoom(this.table, wrap + 1)).fill(0, 0, wrap + 1);
    let kept = 0;
    for (let i = 0; i < this.count; i++) {
      const meeting = meetings[i];
      if (!meeting.isOpen) {
        meeting.a = meeting.b = null;
        continue;
      }
      meeting.isSeen = false;
      meetings[i] = meetings[kept];
      meetings[kept++] = meeting;
      let at = hash(meeting.serialA, meeting.serialB) & wrap;
      while (table[at] > 0) at = (at + 1) & wrap;
      table[at] = kept;
    }
    this.count = kept;
    return true;
  }

  /** Notes that a pair meets in this frame. */
  see(slotA: number, slotB: number): void {
    const { meetings, table, wrap } = this;
    const serialA = this.roster.serials[slotA];
    const serialB = this.roster.serials[slotB];
    for (let at = hash(serialA, serialB) & wrap; table[at] > 0; at = (at + 1) & wrap) {
      const open = meetings[table[at] - 1];
      if (open.serialA !== serialA || open.serialB !== serialB) continue;
      open.isSeen = true;
      return;
    }
    if (this.count === meetings.length) meetings.push(new Meeting());
    const meeting = meetings[this.count++];
    meeting.a = this.roster.colliders[slotA];
    meeting.b = this.roster.colliders[slotB];
    meeting.serialA = serialA;
    meeting.serialB = serialB;
    meeting.isSeen = true;
  }

  /** Delivers the ends and then the begins, as the open pairs come first in the list. */
  finish(): void {
    const { meetings, roster, subscriptions } = this;
    for (let i = 0; i < this.count; i++) {
      const meeting = meetings[i];
      const a = meeting.a as C;
      const b = meeting.b as C;
      const meets = meeting.isSeen && roster.holds(a, meeting.serialA) && roster.holds(b, meeting.serialB);
      if (meets === meeting.isOpen) continue;
      meeting.isOpen = meets;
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
