import { withRoom } from '../core/lists.js';
import { badArgument } from '../core/checks.js';
import { OneshadowError } from '../core/errors.js';

// The bytes are four words (this mark, the version, a count and a checksum), then that many doubles, little-endian.
const MARK = 0x3270736f;
const VERSION = 1;
const HEADER_WORDS = 4;
const HEADER_DOUBLES = 2;

function checksum(words: Int32Array): number {
  let sum = 0;
  for (let at = HEADER_WORDS; at < words.length; at++) sum = Math.imul((sum ^ (sum >>> 15)) + words[at], 0x01000193);
  return sum;
}

/**
 * The numbers of a snapshot. Each method records its argument and returns it, or when reading returns what was
 * recorded. So one list of fields serves both ways, and the two cannot come to disagree.
 */
export class Tape {
  readonly isReading: boolean;
  private values: Float64Array;
  private at = HEADER_DOUBLES;

  private constructor(values: Float64Array, isReading: boolean) {
    this.isReading = isReading;
    this.values = values;
  }

  /** A tape to record on, with room for about this many numbers. */
  static blank(length: number): Tape {
    return new Tape(new Float64Array(HEADER_DOUBLES + length), false);
  }

  static open(bytes: Uint8Array): Tape {
    if (!(bytes instanceof Uint8Array)) throw badArgument('restore', 'snapshot', bytes, 'the Uint8Array of snapshot()');
    // A copy is aligned, wherever the bytes lay in their buffer.
    const { buffer } = new Uint8Array(bytes);
    const words = new Int32Array(buffer, 0, bytes.length >> 2);
    const [mark, version, count, sum] = words;
    if (words.length < HEADER_WORDS || mark !== MARK) {
      throw new OneshadowError('damaged-data', 'restore: these bytes are no snapshot. Pass those of snapshot().');
    }
    if (version !== VERSION) {
      const problem = `restore: the snapshot has version ${version}, and this release reads version ${VERSION}`;
      throw new OneshadowError('unsupported-version', `${problem}. Use the release that took it.`);
    }
    if (bytes.length !== 8 * (HEADER_DOUBLES + count) || checksum(words) !== sum) {
      throw new OneshadowError('damaged-data', 'restore: the snapshot is cut short or altered. Pass all of its bytes.');
    }
    return new Tape(new Float64Array(buffer), true);
  }

  number(value: number): number {
    if (this.isReading) return this.values[this.at++];
    if (this.at === this.values.length) this.values = withRoom(this.values, 2 * this.at);
    return (this.values[this.at++] = value);
  }

  integer(value: number): number {
    return this.number(value) | 0;
  }

  flag(value: boolean): boolean {
    return this.number(+value) === 1;
  }

  /** The same for a stretch of an array, in place. */
  numbers(array: Float64Array, from: number, count: number): void {
    const values = (this.values = withRoom(this.values, this.at + count));
    const { at } = this;
    if (this.isReading) for (let i = 0; i < count; i++) array[from + i] = values[at + i];
    else for (let i = 0; i < count; i++) values[at + i] = array[from + i];
    this.at += count;
  }

  close(): Uint8Array {
    const { buffer } = this.values.slice(0, this.at);
    const words = new Int32Array(buffer);
    words.set([MARK, VERSION, this.at - HEADER_DOUBLES, checksum(words)]);
    return new Uint8Array(buffer);
  }
}
