// The bytes of a snapshot, little-endian: a header of eight words, three runs of doubles, and a run of words.
import { badArgument } from '../../core/checks.js';
import { OneshadowError } from '../../core/errors.js';

export interface Sections {
  /** The simulation's own settings and clocks, and then the state of its characters. */
  head: Float64Array;
  /** Who is in it, and their settings. */
  definitions: Float64Array;
  /** Poses, velocities and forces, as the kernel's archive has them. */
  numbers: Float64Array;
  words: Int32Array;
}

/** The header is this mark, the version, a checksum of all that follows it, the dimension, and the four lengths. */
const MARK = 0x3270736f;
export const VERSION = 2;
const HEADER_BYTES = 32;

export function damaged(
  call: string,
  problem = 'the snapshot is cut short or altered. Pass all of its bytes',
): OneshadowError {
  return new OneshadowError('damaged-data', `${call}: ${problem}.`);
}

/** Takes a word into a sum. It is one to one in each, so no later word can hide a change. */
function fold(sum: number, word: number): number {
  return Math.imul(((sum << 13) | (sum >>> 19)) ^ word, 0x01000193);
}

/** Any change to one word changes it. Four sums run side by side, since each step of one must wait for the last. */
export function checksum(words: Int32Array, from: number): number {
  const { length } = words;
  let [a, b, c, d, at] = [1, 2, 3, 4, from];
  for (; at + 3 < length; at += 4) {
    a = fold(a, words[at]);
    b = fold(b, words[at + 1]);
    c = fold(c, words[at + 2]);
    d = fold(d, words[at + 3]);
  }
  for (; at < length; at++) a = fold(a, words[at]);
  return fold(fold(fold(a, b), c), d);
}

export function pack(dimension: number, { head, definitions, numbers, words }: Sections): Uint8Array {
  const runs = [head, definitions, numbers, words];
  const bytes = new Uint8Array(runs.reduce((sum, run) => sum + run.byteLength, HEADER_BYTES));
  let at = HEADER_BYTES;
  for (const run of runs) {
    bytes.set(new Uint8Array(run.buffer, run.byteOffset, run.byteLength), at);
    at += run.byteLength;
  }
  const all = new Int32Array(bytes.buffer);
  all.set([MARK, VERSION, 0, dimension, ...runs.map(({ length }) => length)]);
  all[2] = checksum(all, 3);
  return bytes;
}

/** The words of a snapshot of any version. They are aligned, wherever the bytes lay in their buffer. */
export function wordsOf(call: string, bytes: Uint8Array): Int32Array {
  if (!(bytes instanceof Uint8Array)) throw badArgument(call, 'snapshot', bytes, 'the Uint8Array of snapshot()');
  const aligned = bytes.byteOffset % 8 === 0 ? bytes : new Uint8Array(bytes);
  const words = new Int32Array(aligned.buffer, aligned.byteOffset, bytes.length >> 2);
  if (words.length < 4 || words[0] !== MARK)
    throw damaged(call, 'these bytes are no snapshot. Pass those of snapshot()');
  if (bytes.length % 4 !== 0) throw damaged(call);
  return words;
}

export function unpack(call: string, dimension: number, all: Int32Array): Sections {
  const [, version, sum, itsDimension, ...lengths] = all.subarray(0, 8);
  if (version !== VERSION) {
    const problem = `${call}: the snapshot has version ${version}, and this release reads up to version ${VERSION}`;
    throw new OneshadowError('unsupported-version', `${problem}. Use the release that took it.`);
  }
  const size = HEADER_BYTES + 8 * (lengths[0] + lengths[1] + lengths[2]) + 4 * lengths[3];
  if (size !== all.byteLength || lengths.some((length) => length < 0) || checksum(all, 3) !== sum) throw damaged(call);
  if (itsDimension !== dimension) {
    throw new OneshadowError(
      'invalid-state',
      `${call}: the snapshot is of a ${itsDimension}D simulation. Use physics${itsDimension}d.`,
    );
  }
  let at = all.byteOffset + HEADER_BYTES;
  const [head, definitions, numbers] = lengths
    .slice(0, 3)
    .map((length) => new Float64Array(all.buffer, (at += 8 * length) - 8 * length, length));
  return { head, definitions, numbers, words: new Int32Array(all.buffer, at, lengths[3]) };
}
