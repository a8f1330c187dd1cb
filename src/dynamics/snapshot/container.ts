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

/** Any change to one word changes it. Two sums run side by side, since each step of one must wait for the last. */
export function checksum(words: Int32Array, from: number): number {
  let even = (words.length - from) & 1 ? words[words.length - 1] : 0;
  let odd = 1;
  for (let at = from; at + 1 < words.length; at += 2) {
    even = Math.imul((even ^ (even >>> 15)) + words[at], 0x01000193);
    odd = Math.imul((odd ^ (odd >>> 15)) + words[at + 1], 0x01000193);
  }
  return even ^ Math.imul(odd, 31);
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
