// The narrow phase of a batch of candidate pairs, in floats. A pair within its error bound is left to the host.
// Each stage is a loop of its own, which drops pairs without a branch: then the processor works on several at once.
import { DIMENSION } from '#dimension/dimension.js';
import { collidePair, type Proxy, screenPair, type Shape, writeAabb } from '#dimension/pairs.js';
import {
  addressOf,
  at,
  bit,
  type i32,
  local,
  type Refs,
  type Run,
  sizeOf,
  type Struct,
} from '../../wide/kernel/dialect.js';
import { APART, type Hit } from './hit.js';

/** The kind of a shape is below 16, and that of a pair is the two side by side. */
const KINDS = 256;

interface Place extends Struct {
  index: i32;
}

interface Places extends Struct {
  /** For each kind of pair, where it goes next in the sorted order. */
  next: Run<Place, 257>;
}

const places = local<Places>();

function shapeOf(shapes: i32, proxy: Proxy): Shape {
  return at<Shape>(shapes + (proxy.shape & -16));
}

/** Writes the AABBs of some slots, from their proxies. False if one has no shape yet. */
export function writeAabbs(proxies: Run<Proxy>, shapes: i32, slots: Refs<i32>, count: i32, aabbs: i32): boolean {
  for (let i = 0; i < count; i++) {
    const proxy = proxies[slots[i]];
    if (proxy.shape === 0) return false;
    writeAabb(shapeOf(shapes, proxy), proxy, at<Run<number>>(aabbs + 16 * DIMENSION * slots[i]));
  }
  return true;
}

/** Tests pairs of slots, and writes those that meet or are undecided to `hits`. Returns how many, or -1 if a slot
 * has no shape yet. */
export function collideBatch(
  proxies: Run<Proxy>,
  shapes: i32,
  slots: Refs<i32>,
  count: i32,
  kinds: Refs<i32>,
  hits: Run<Hit>,
  isBySlot: boolean,
): i32 {
  if (!readKinds(proxies, slots, count, isBySlot, kinds)) return -1;
  sortByKind(slots, count, kinds, hits);
  let nearCount = 0;
  for (let i = 0; i < count; i++) {
    const { slotA, slotB } = hits[i];
    const a = proxies[slotA];
    const b = proxies[slotB];
    const hint = screenPair(shapeOf(shapes, a), a, shapeOf(shapes, b), b);
    nearCount += keep(hits[nearCount], slotA, slotB, hint);
  }
  let hitCount = 0;
  for (let i = 0; i < nearCount; i++) {
    const { slotA, slotB, outcome: hint } = hits[i];
    const a = proxies[slotA];
    const b = proxies[slotB];
    const outcome = collidePair(shapeOf(shapes, a), a, shapeOf(shapes, b), b, hint, hits[i]);
    copyHit(hits[hitCount], hits[i]);
    hitCount += keep(hits[hitCount], slotA, slotB, outcome);
  }
  return hitCount;
}

function copyHit(to: Hit, from: Hit): void {
  to.depth = from.depth;
  to.x = from.x;
  to.y = from.y;
  if (DIMENSION === 3) to.z = from.z;
}

/** Writes a pair, and returns 1 if it is to stay. */
function keep(hit: Hit, slotA: i32, slotB: i32, outcome: i32): i32 {
  hit.slotA = slotA;
  hit.slotB = slotB;
  hit.outcome = outcome;
  return bit(outcome !== APART);
}

/** Proxies come in no order. This loop is so tight that many of their cache misses overlap. */
function readKinds(proxies: Run<Proxy>, slots: Refs<i32>, count: i32, isBySlot: boolean, out: Refs<i32>): boolean {
  let ends = 0;
  for (let i = 0; i < count; i++) {
    const first = slots[2 * i];
    const second = slots[2 * i + 1];
    const swap = (first ^ second) & -(bit(isBySlot) & bit(first > second));
    const a = proxies[first ^ swap];
    const b = proxies[second ^ swap];
    slots[2 * i] = first ^ swap;
    slots[2 * i + 1] = second ^ swap;
    if (a.shape === 0 || b.shape === 0) return false;
    out[i] = ((a.shape & 15) << 4) | (b.shape & 15);
    ends |= lastWord(a) | lastWord(b);
  }
  // A proxy may end in the next cache line. Unless what is read there is kept, the compiler drops the read.
  places.next[0].index = ends;
  return true;
}

function lastWord(proxy: Proxy): i32 {
  return at<Refs<i32>>(addressOf(proxy) + sizeOf<Proxy>() - 4)[0];
}

/** A counting sort, so that the processor can predict the branches and the lengths of the loops in the tests. */
function sortByKind(slots: Refs<i32>, count: i32, kinds: Refs<i32>, out: Run<Hit>): void {
  for (let kind = 0; kind <= KINDS; kind++) places.next[kind].index = 0;
  for (let i = 0; i < count; i++) places.next[kinds[i] + 1].index++;
  for (let kind = 1; kind < KINDS; kind++) places.next[kind].index += places.next[kind - 1].index;
  for (let i = 0; i < count; i++) {
    const place = places.next[kinds[i]];
    const hit = out[place.index];
    place.index++;
    hit.slotA = slots[2 * i];
    hit.slotB = slots[2 * i + 1];
  }
}
