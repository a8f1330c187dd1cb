import type { NarrowPhase } from './binding.js';

/** How many slots, two to a pair, are screened at a time: what the screening reads is still in cache for the test. */
export const BATCH = 4096;
/** The kind of a pair that is surely apart. The others are below it. */
export const APART = 64;

const kinds = /* @__PURE__ */ new Int32Array(BATCH / 2);
const places = /* @__PURE__ */ new Int32Array(APART + 2);

/** Sorts candidate pairs by kind, so that the processor can guess the kernels' branches. */
export class Batch {
  readonly slots = new Int32Array(BATCH);

  /** Fills `slots` from a run of candidates, and returns how much of it is worth testing. */
  screen<C>(narrow: NarrowPhase<C>, candidates: Int32Array, from: number, to: number): number {
    const { slots } = this;
    const count = (to - from) >> 1;
    narrow.classify(candidates, from, to, kinds);
    places.fill(0);
    for (let i = 0; i < count; i++) places[kinds[i] + 1] += 2;
    for (let kind = 1; kind < places.length; kind++) places[kind] += places[kind - 1];
    for (let i = 0; i < count; i++) {
      const end = (places[kinds[i]] += 2);
      const at = (from + (i << 1)) | 0;
      slots[end - 2] = candidates[at];
      slots[end - 1] = candidates[at | 1];
    }
    return places[APART - 1];
  }
}
