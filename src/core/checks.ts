import { type ErrorCode, OneshadowError } from './errors.js';
import type { MAX_COORDINATE } from './limits.js';

/** A value as a message shows it. */
export function show(value: unknown): string {
  if (typeof value === 'string') return JSON.stringify(value.slice(0, 40));
  if (typeof value === 'function') return 'a function';
  if (typeof value !== 'object' || value === null) return String(value);
  return Array.isArray(value) ? `an array of ${value.length}` : 'an object';
}

/** Whether a value is a number within the stated limit. Literals keep it so short that V8 always inlines it. */
export function isCoordinate(value: unknown): value is number {
  return typeof value === 'number' && value <= (1e15 satisfies typeof MAX_COORDINATE) && value >= -1e15;
}

/** The error for a value that failed `isCoordinate`. `call` is the function that the user called. */
export function badNumber(call: string, name: string, value: unknown): OneshadowError {
  if (typeof value !== 'number') return badArgument(call, name, value, 'a number');
  if (!Number.isFinite(value)) return badArgument(call, name, value, 'a finite number', 'not-finite');
  const problem = `${call}: ${name} is ${value}, past the limit of 1e15`;
  return new OneshadowError('limit-exceeded', `${problem}. Use a larger unit.`);
}

export function checkNumber(call: string, name: string, value: unknown): number {
  if (!isCoordinate(value)) throw badNumber(call, name, value);
  return value;
}

/** A number that is zero or more. */
export function checkSize(call: string, name: string, value: unknown): number {
  const size = checkNumber(call, name, value);
  if (size < 0) throw badArgument(call, name, size, 'zero or more', 'out-of-range');
  return size + 0;
}

/** A limit on a distance: a size, or Infinity, which is also the default. */
export function checkReach(call: string, name: string, value: unknown): number {
  if (value === undefined) return Infinity;
  return typeof value === 'number' && value >= 0 ? value : checkSize(call, name, value);
}

export function checkFlag(call: string, name: string, value: unknown): boolean {
  if (typeof value !== 'boolean') throw badArgument(call, name, value, 'true or false');
  return value;
}

/** A set of 32 bits, given signed or unsigned. Returns it signed, which engines keep as a small integer. */
export function checkBits(call: string, name: string, value: unknown): number {
  if (typeof value !== 'number' || (value !== (value | 0) && value !== value >>> 0)) {
    throw badArgument(call, name, value, 'a whole number of at most 32 bits');
  }
  return value | 0;
}

/** The error for an argument that will not do. `wanted` finishes the sentence "Pass ...". */
export function badArgument(
  call: string,
  name: string,
  value: unknown,
  wanted: string,
  code: ErrorCode = 'invalid-argument',
): OneshadowError {
  return new OneshadowError(code, `${call}: ${name} is ${show(value)}. Pass ${wanted}.`);
}
