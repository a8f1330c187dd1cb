import { withRoom } from '../broad/box-set.js';
import { badArgument } from '../core/checks.js';
import { OneshadowError } from '../core/errors.js';

// The bytes are four little-endian words (this mark, the version, a count and a checksum), then that many doubles.
const MARK = 0x3270736f;
const VERSION = 1;
const HEADER = 16;

function checksum(view: DataView): number {
  let sum = 0;
  for (let at = HEADER; at < view.byteLength; at += 4) {
    sum = Math.imul(sum ^ view.getInt32(at, true), 0x01000193);
    sum ^= sum >>> 15;
  }
  return sum;
}

/**
 * The numbers of a snapshot. Each method records its argument and returns it, or when reading returns what was
 * recorded. So one list of fields serves both ways, and the two cannot come to disagree.
 */
export class Tape {
  readonly isReading: boolean;
  private values: Float64Array;
  private at = 0;

  constructor(values?: Float64Array) {
    this.isReading = values !== undefined;
    this.values = values ?? new Float64Array(1024);
  }

  static open(bytes: Uint8Array): Tape {
    if (!(bytes instanceof Uint8Array)) throw badArgument('restore', 'snapshot', bytes, 'the Uint8Array of snapshot()');
    const view = new DataView(bytes.buffer, bytes.byteOffset, bytes.byteLength);
    if (bytes.length < HEADER || view.getUint32(0, true) !== MARK) {
      throw new OneshadowError('damaged-data', 'restore: these bytes are no snapshot. Pass those of snapshot().');
    }
    const [version, count] = [view.getUint32(4, true), view.getUint32(8, true)];
    if (version !== VERSION) {
      const problem = `restore: the snapshot has version ${version}, and this release reads version ${VERSION}`;
      throw new OneshadowError('unsupported-version', `${problem}. Use the release that took it.`);
    }
    if (bytes.length !== HEADER + 8 * count || checksum(view) !== view.getInt32(12, true)) {
      throw new OneshadowError('damaged-data', 'restore: the snapshot is cut short or altered. Pass all of its bytes.');
    }
    const values = new Float64Array(count);
    for (let i = 0; i < count; i++) values[i] = view.getFloat64(HEADER + 8 * i, true);
    return new Tape(values);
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

  close(): Uint8Array {
    const view = new DataView(new ArrayBuffer(HEADER + 8 * this.at));
    for (let i = 0; i < this.at; i++) view.setFloat64(HEADER + 8 * i, this.values[i], true);
    [MARK, VERSION, this.at, checksum(view)].forEach((word, i) => view.setInt32(4 * i, word, true));
    return new Uint8Array(view.buffer);
  }
}
