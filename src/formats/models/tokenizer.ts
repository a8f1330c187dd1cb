import { show } from '../../core/checks.js';
import type { OneshadowError } from '../../core/errors.js';
import { withRoom } from '../../core/lists.js';
import { numeric } from '../fields.js';
import { Digits } from '../precision.js';
import { invalid } from '../refusals.js';
import type { Defect } from '../scene.js';

const [LINE_FEED, RETURN, SPACE, HASH, MINUS, DOT, SLASH, ZERO, BACKSLASH] = [10, 13, 32, 35, 45, 46, 47, 48, 92];

/** A double holds any 15 digits and their power of ten exactly, so one division rounds correctly. */
const EXACT_DIGITS = 15;
const LONGEST_NAME = 65_536;

const isLineEnd = (byte: number): boolean => byte === LINE_FEED || byte === RETURN;

/**
 * Walks the words and lines of OBJ, STL and PLY text. It works on the bytes, because a string for each word of a
 * large model would take many times the file's size.
 */
export class Tokenizer {
  /** The number of the current line, from 1. */
  line = 1;
  /** The offset just after the current word, or of the line that `nextLine` reached. */
  at = 0;
  /** The digits of what `coordinate` has read. */
  readonly digits = new Digits();
  private start = 0;
  private foreignLine = 0;

  /** Whether `#` starts a comment and a final backslash continues the line, as in OBJ. */
  private readonly hasComments: boolean;
  private readonly decoder = new TextDecoder();

  constructor(
    private readonly bytes: Uint8Array,
    { hasComments = false } = {},
  ) {
    this.hasComments = hasComments;
    if (bytes[0] === 0xef && bytes[1] === 0xbb && bytes[2] === 0xbf) this.at = 3;
  }

  /** Steps to the next word of this line, if it has one. */
  next(): boolean {
    const { bytes } = this;
    for (;;) {
      let { at } = this;
      while (bytes[at] <= SPACE && !isLineEnd(bytes[at])) at++;
      this.start = at;
      while (bytes[at] > SPACE && !(bytes[at] === HASH && this.hasComments)) at++;
      this.at = at;
      if (at === this.start) return false;
      if (bytes[at - 1] !== BACKSLASH || !this.hasComments || !this.isAtLineEnd()) return true;
      if (at - 1 > this.start) {
        this.at--;
        return true;
      }
      this.nextLine();
    }
  }

  /** Steps to the next word on any line, if the file has one. */
  nextAnywhere(): boolean {
    while (!this.next()) if (!this.nextLine()) return false;
    return true;
  }

  /** Steps past the end of this line, whether that is LF, CR or both. Returns whether anything follows. */
  nextLine(): boolean {
    const { bytes } = this;
    let at = this.lineEnd();
    at += bytes[at] === RETURN && bytes[at + 1] === LINE_FEED ? 2 : 1;
    this.at = Math.min(at, bytes.length);
    if (at >= bytes.length) return false;
    this.line++;
    return true;
  }

  /** Whether the current word is `keyword`, which is given in lower case, in any case. */
  is(keyword: string): boolean {
    if (this.at - this.start !== keyword.length) return false;
    for (let i = 0; i < keyword.length; i++) {
      if ((this.bytes[this.start + i] | SPACE) !== (keyword.charCodeAt(i) | SPACE)) return false;
    }
    return true;
  }

  text(): string {
    return this.decoder.decode(this.bytes.subarray(this.start, Math.min(this.at, this.start + 1000)));
  }

  /** Takes the rest of the line as a name. */
  rest(): string {
    [this.start, this.at] = [this.at, this.lineEnd()];
    const bytes = this.bytes.subarray(this.start, Math.min(this.at, this.start + LONGEST_NAME));
    const text = this.decoder.decode(bytes);
    if (!text.includes('\ufffd')) return text.trim();
    // The file does not name its code page, and replacement characters would make different names equal.
    this.foreignLine ||= this.line;
    const escape = (byte: number): string =>
      byte > 127 ? `%${byte.toString(16).toUpperCase()}` : String.fromCharCode(byte);
    return Array.from(bytes, escape).join('').trim();
  }

  /** The defect of a file in which `rest` met a name that is not UTF-8. */
  nameDefects(id: string): Defect<never>[] {
    const problem = `The name on line ${this.foreignLine} is not UTF-8, so the bytes of such names are shown as %C0`;
    return this.foreignLine ? [{ code: 'name-encoding', id, message: `${problem}. Save the file as UTF-8.` }] : [];
  }

  /** The current word as a finite number. With `untilSlash`, only what comes before its first slash. */
  number(untilSlash = false): number {
    const { bytes, start, at: end } = this;
    let [value, divisor, digits, hasDot] = [0, 1, 0, false];
    let at = bytes[start] === MINUS ? start + 1 : start;
    for (; at < end; at++) {
      const digit = bytes[at] - ZERO;
      if (digit >= 0 && digit <= 9) {
        value = 10 * value + digit;
        digits++;
        if (hasDot) divisor *= 10;
      } else if (bytes[at] === DOT && !hasDot) hasDot = true;
      else break;
    }
    const isPlain = at === end || (untilSlash && bytes[at] === SLASH);
    if (isPlain && digits > 0 && digits <= EXACT_DIGITS) return (bytes[start] === MINUS ? -value : value) / divisor;
    const text = untilSlash ? this.text().split('/')[0] : this.text();
    if (Number.isFinite(numeric(text))) return Number(text);
    if (/^-?\d*,\d/.test(text)) throw this.error(`${show(text)} has a comma. Export with a point for decimals.`);
    throw this.unexpected('a finite number');
  }

  /** The current word as a finite number, with its digits tallied. */
  coordinate(): number {
    const value = this.number();
    let [significant, point] = [0, this.at - 1];
    for (let at = this.start; at < this.at; at++) {
      const byte = this.bytes[at];
      if (byte === DOT) point = at;
      else if (byte > ZERO + 9) {
        this.digits.addText(this.text());
        return value;
      } else if (byte > ZERO || significant > 0) significant++;
    }
    this.digits.add(value, significant, this.at - 1 - point);
    return value;
  }

  /** Reads the next three words of this line into a list, at `at`. Returns the list, or a longer copy. */
  nextPoint(points: Float64Array, at: number): Float64Array {
    points = withRoom(points, at + 3);
    for (let axis = 0; axis < 3; axis++) {
      this.next();
      points[at + axis] = this.coordinate();
    }
    return points;
  }

  error(problem: string): OneshadowError {
    return invalid(`line ${this.line}: ${problem}`);
  }

  unexpected(wanted: string): OneshadowError {
    const ending = this.at >= this.bytes.length ? 'the end of the file' : 'the end of the line';
    const found = this.at > this.start ? show(this.text()) : ending;
    return this.error(`expected ${wanted}, but found ${found}. Correct it, or export the model again.`);
  }

  private lineEnd(): number {
    let { at } = this;
    while (at < this.bytes.length && !isLineEnd(this.bytes[at])) at++;
    return at;
  }

  private isAtLineEnd(): boolean {
    let { at } = this;
    while (this.bytes[at] <= SPACE && !isLineEnd(this.bytes[at])) at++;
    return at === this.bytes.length || isLineEnd(this.bytes[at]);
  }
}
