// JSON as text, made a little at a time. An object for each part of a level would take several times its size.
import { OneshadowError } from '../../core/errors.js';
import { MAX_FILE_BYTES } from '../../core/limits.js';
import type { Raw } from '../fields.js';
import { Memory } from '../memory.js';

const BATCH = 4096;
/** The text is held in its batches and again whole, and the collector needs some room between the two. */
const COPIES = 3;

export function tooLong(): OneshadowError {
  const problem = 'writeScene: the scene file would be past the limit of 256 MB';
  const remedy = 'Write fewer colliders, or keep large meshes in their own format.';
  return new OneshadowError('limit-exceeded', `${problem}. ${remedy}`);
}

/** An object's fields, without its braces. */
export function fieldsOf(raw: Raw): string {
  return JSON.stringify(raw).slice(1, -1);
}

/** An object of some runs of fields, any of which may be empty. Adding strings copies nothing, where joining would. */
export function objectOf(...runs: string[]): string {
  return `{${runs.reduce((all, run) => (all && run ? `${all},${run}` : all + run), '')}}`;
}

/** Writes lists, and refuses as soon as they have grown too long for a file or for the heap. */
export class ListWriter {
  private readonly memory = new Memory();
  private written = 0;

  /** The texts of some items, with commas between them. */
  items<Item>(items: Iterable<Item>, textOf: (item: Item, index: number) => string): string {
    let [all, batch, index] = ['', [] as string[], 0];
    for (const item of items) {
      if (batch.length === BATCH) [all, batch] = [`${all}${batch.join()},`, []];
      const before = this.written;
      const text = textOf(item, index++);
      // Lists within the item have been counted already.
      this.written = Math.max(this.written, before + text.length + 1);
      if (this.written > MAX_FILE_BYTES) throw tooLong();
      this.memory.borrow(COPIES * this.written);
      batch.push(text);
    }
    return all + batch.join();
  }

  numbers(numbers: ArrayLike<number>): string {
    const starts = Array.from({ length: Math.ceil(numbers.length / BATCH) }, (_, i) => i * BATCH);
    return this.items(starts, (start) => {
      const batch: number[] = [];
      for (let i = start; i < Math.min(start + BATCH, numbers.length); i++) batch.push(numbers[i]);
      return JSON.stringify(batch).slice(1, -1);
    });
  }
}
