// A file within every limit may still not fit in Node's heap, and an overflow cannot be caught. So it is foreseen.
import { OneshadowError } from '../core/errors.js';

/** Bytes of heap for one of each, as measured in V8 and rounded up. Typed arrays are outside it. */
export const BYTES = {
  /** With its id, its data and its place in a world. A marker is taken for the same. */
  collider: 1200,
  shape: 2400,
  mesh: 4000,
  corner: 200,
  /** A piece of a compound that is an object of its own: a curved one, or any in 3D. */
  piece: 2200,
  /** A pair that `check` has found, with its row of the report. */
  pair: 1200,
};

const MEGABYTE = 1024 * 1024;
/** The rest is for young objects, the program and its queries. */
const USABLE_SHARE = 0.8;
/** Any heap has room for this, so small files need not ask. */
const TRIFLE = 16 * MEGABYTE;

/** Browsers do not tell. It is asked for at run time, so that their bundlers meet no import of Node's. */
function heapLimit(): number {
  return globalThis.process?.getBuiltinModule?.('node:v8')?.getHeapStatistics().heap_size_limit ?? Infinity;
}

/** The size of a text, or of the one that some UTF-8 makes. One letter beyond Latin-1 doubles a whole string. */
export function textBytes(text: string | Uint8Array): number {
  if (typeof text === 'string') return (/[\u0100-\uffff]/.test(text) ? 2 : 1) * text.length;
  // The first three may be a byte-order mark.
  for (let i = 3; i < text.length; i++) if (text[i] > 0xc3) return 2 * text.length;
  return text.length;
}

/** An estimate of the heap that a job has taken. It goes by counts, so the collector's timing never decides. */
export class Memory {
  private spent = 0;
  private held = 0;
  private room: number | undefined;

  /** Call before making what will be kept. A refusal calls it `what`. */
  spend(bytes: number, what?: string): void {
    this.borrow(bytes, what);
    this.spent += bytes;
  }

  /** The same for what lasts until `release`, as a parsed file does until its scene is built. */
  hold(bytes: number): void {
    this.borrow(bytes);
    this.held += bytes;
  }

  release(): void {
    this.held = 0;
  }

  /** The same for what is dropped at once. */
  borrow(bytes: number, what = 'it'): void {
    const needed = this.spent + this.held + bytes;
    if (needed <= TRIFLE || needed <= (this.room ??= USABLE_SHARE * heapLimit())) return;
    const problem = `${what} would not fit in Node's heap of ${Math.round(heapLimit() / MEGABYTE)} MB`;
    const remedy = 'Split the scene, or give it more with NODE_OPTIONS=--max-old-space-size=MEGABYTES.';
    throw new OneshadowError('limit-exceeded', `${problem}. ${remedy}`);
  }
}
