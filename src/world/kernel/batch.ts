// The narrow phase of a batch of candidate pairs, in floats. A pair within its error bound is left to the host.
import { collidePair, KINDS, kindOf, type Proxy, type Shape } from '#dimension/pairs.js';
import {
  addressOf,
  sizeOf,
  at,
  bit,
  type i32,
  local,
  type Refs,
  type Run,
  type Struct,
} from '../../wide/kernel/dialect.js';
import { APART, type Hit } from './hit.js';

/** Has the host write the shape of a slot's collider, and set the proxy's `shape`. */
declare function loadShape(slot: i32): void;

interface Places extends Struct {
  /** For each kind of pair, where it goes next in the sorted order. */
  next: Run<Place, 260>;
}

interface Place extends Struct {
  index: i32;
}

const places = local<Places>();

/**
 * Tests pairs of slots, and writes those that meet or are undecided to `hits`. Returns how many. `kinds` and `order`
 * are scratch. Pairs are sorted by kind first, so that the processor can predict the branches of their tests.
 */
export function collideBatch(
  proxies: Run<Proxy>,
  shapes: i32,
  slots: Refs<i32>,
  count: i32,
  kinds: Refs<i32>,
  order: Refs<i32>,
  hits: Run<Hit>,
): i32 {
  // Proxies come in no order. In a loop that does little else, many of their cache misses overlap.
  for (let i = 0; i < 2 * count; i++) {
    const proxy = proxies[slots[i]];
    if (proxy.shape === 0) loadShape(slots[i]);
    // A proxy may end in the next cache line.
    kinds[0] = at<Refs<i32>>(addressOf(proxy) + sizeOf<Proxy>() - 4)[0];
  }
  for (let kind = 0; kind <= KINDS + 1; kind++) places.next[kind].index = 0;
  for (let i = 0; i < count; i++) {
    const a = proxies[slots[2 * i]];
    const b = proxies[slots[2 * i + 1]];
    const kind = kindOf(at<Shape>(shapes + a.shape), a, at<Shape>(shapes + b.shape), b);
    kinds[i] = kind;
    places.next[kind + 1].index++;
  }
  for (let kind = 1; kind <= KINDS; kind++) places.next[kind].index += places.next[kind - 1].index;
  const nearCount = places.next[KINDS].index;
  for (let i = 0; i < count; i++) {
    const place = places.next[kinds[i]];
    order[place.index] = i;
    place.index++;
  }
  let hitCount = 0;
  for (let i = 0; i < nearCount; i++) {
    const hit = hits[hitCount];
    const slotA = slots[2 * order[i]];
    const slotB = slots[2 * order[i] + 1];
    const a = proxies[slotA];
    const b = proxies[slotB];
    const outcome = collidePair(at<Shape>(shapes + a.shape), a, at<Shape>(shapes + b.shape), b, hit);
    hit.slotA = slotA;
    hit.slotB = slotB;
    hit.outcome = outcome;
    hitCount += bit(outcome !== APART);
  }
  return hitCount;
}
