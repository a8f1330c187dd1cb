import { isCoordinate, show } from '../core/checks.js';
import type { ErrorCode, OneshadowError } from '../core/errors.js';
import type { Source } from './source.js';

export type Raw = Record<string, unknown>;

const DECIMAL = /^\s*[+-]?(\d+(\.\d*)?|\.\d+)(e[+-]?\d+)?\s*$/i;

export function isRecord(value: unknown): value is Raw {
  return typeof value === 'object' && value !== null && !Array.isArray(value);
}

/** The number that a text spells, or else the value as it is. XML has only text. */
export function numeric(value: unknown): unknown {
  return typeof value === 'string' && DECIMAL.test(value) ? Number(value) : value;
}

/** One object in an editor's file. Fields are checked as they are read, so unknown ones are never in the way. */
export class Fields {
  readonly raw: Raw;

  constructor(
    readonly source: Source,
    readonly place: string,
    raw: unknown,
  ) {
    if (!isRecord(raw)) throw source.error('invalid-file', place, `it is ${show(raw)}. It must be an object.`);

    this.raw = raw;
  }

  has(key: string): boolean {
    return this.raw[key] !== undefined && this.raw[key] !== null;
  }

  /** Without a fallback, the field is required. Null is refused, since that is how JSON writers spell NaN. */
  number(key: string, fallback?: number): number {
    const value = this.raw[key] === undefined ? fallback : numeric(this.raw[key]);
    if (isCoordinate(value)) return value;
    if (Number.isFinite(value)) throw this.wrong(key, 'within the limit of 1e15', 'limit-exceeded');
    const isNotFinite = typeof value === 'number' || /^[+-]?(nan|inf)/i.test(show(value).replace('"', ''));
    throw this.wrong(key, 'a finite number', isNotFinite ? 'not-finite' : 'invalid-file');
  }

  size(key: string, fallback?: number): number {
    const size = this.number(key, fallback);
    if (size < 0) throw this.wrong(key, 'zero or more', 'out-of-range');
    return size;
  }

  integer(key: string, fallback?: number): number {
    const integer = this.number(key, fallback);
    if (!Number.isInteger(integer)) throw this.wrong(key, 'a whole number');
    return integer;
  }

  count(key: string, fallback?: number): number {
    this.size(key, fallback);
    return this.integer(key, fallback);
  }

  text(key: string): string {
    const value = this.raw[key] ?? '';
    if (typeof value !== 'string' && typeof value !== 'number') throw this.wrong(key, 'text');
    return String(value);
  }

  list(key: string): unknown[] {
    const value = this.raw[key] ?? [];
    if (!Array.isArray(value)) throw this.wrong(key, 'a list');
    return value;
  }

  /** A nested object; an empty one if it is missing. */
  child(key: string): Fields {
    return this.inner(key, this.raw[key] ?? {});
  }

  /** The objects of a list. Messages call each a `noun`, with its `nameKey` field or else its index. */
  children(key: string, noun = key, nameKey = ''): Fields[] {
    return this.list(key).map((raw, i) => {
      const name = isRecord(raw) ? numeric(raw[nameKey]) : undefined;
      return this.inner(name === undefined ? `${key}[${i}]` : `${noun} ${show(name)}`, raw);
    });
  }

  inner(place: string, raw: unknown): Fields {
    return new Fields(this.source, this.place ? `${this.place}, ${place}` : place, raw);
  }

  error(problem: string, code: ErrorCode = 'invalid-file'): OneshadowError {
    return this.source.error(code, this.place, problem);
  }

  /** `wanted` finishes the sentence "It must be ...". */
  wrong(key: string, wanted: string, code?: ErrorCode): OneshadowError {
    const value = this.raw[key];
    return this.error(`${key} is ${value === undefined ? 'missing' : show(value)}. It must be ${wanted}.`, code);
  }

  /** Runs `work`, and adds the file and this place to any refusal from it. */
  at<T>(work: () => T): T {
    return this.source.at(this.place, work);
  }
}
