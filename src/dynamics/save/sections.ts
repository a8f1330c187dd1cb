// The bytes of a save, little-endian. A header of words: a mark, the version, a checksum of all that follows it, the number
// of sections, and the bytes in each. Then the sections. The header and each section are padded to a multiple of eight bytes.
import { badArgument } from '../../core/checks.js';
import { OneshadowError } from '../../core/errors.js';
import { checksum, damaged } from '../snapshot/container.js';

const MARK = 0x7673736f;
const VERSION = 1;
const FIXED_WORDS = 4;

/** The places of the sections that every save has. */
export const SNAPSHOT = 0;
export const CONTENTS = 1;

function padded(length: number): number {
  return 8 * Math.ceil(length / 8);
}

export function damagedSave(): OneshadowError {
  return damaged('load', 'the save is cut short or altered. Pass all of its bytes');
}

export function joinSections(sections: Uint8Array[]): Uint8Array {
  let at = padded(4 * (FIXED_WORDS + sections.length));
  const bytes = new Uint8Array(sections.reduce((sum, { length }) => sum + padded(length), at));
  for (const section of sections) {
    bytes.set(section, at);
    at += padded(section.length);
  }
  const words = new Int32Array(bytes.buffer);
  words.set([MARK, VERSION, 0, sections.length, ...sections.map(({ length }) => length)]);
  words[2] = checksum(words, 3);
  return bytes;
}

export function splitSections(given: Uint8Array | ArrayBuffer): Uint8Array[] {
  const view = given instanceof ArrayBuffer ? new Uint8Array(given) : given;
  if (!(view instanceof Uint8Array)) throw badArgument('load', 'bytes', given, 'the Uint8Array of save()');
  const { buffer, byteOffset, length } = view.byteOffset % 8 === 0 ? view : new Uint8Array(view);
  const words = new Int32Array(buffer, byteOffset, length >> 2);
  const [mark, version, sum, count] = words.subarray(0, FIXED_WORDS);
  if (mark !== MARK)
    throw damaged('load', 'these bytes are no save. Pass those of save(), and a snapshot to restore()');
  if (version > VERSION) {
    const problem = `load: the save has version ${version}, and this release reads up to version ${VERSION}`;
    throw new OneshadowError('unsupported-version', `${problem}. Use the release that made it.`);
  }
  const lengths = words.subarray(FIXED_WORDS, FIXED_WORDS + count);
  let at = padded(4 * (FIXED_WORDS + count));
  const size = lengths.reduce((total, own) => total + (own > 0 ? padded(own) : NaN), at);
  if (version !== VERSION || !(count > CONTENTS) || size !== length || checksum(words, 3) !== sum) throw damagedSave();
  return Array.from(lengths, (own) => new Uint8Array(buffer, byteOffset + (at += padded(own)) - padded(own), own));
}
