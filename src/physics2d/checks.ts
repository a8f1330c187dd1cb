import { checkNumber } from '../core/checks.js';
import { OneshadowError } from '../core/errors.js';

/** The inverse of anything smaller would be past the limit on numbers. */
const LEAST = 1e-15;

export function outOfRange(call: string, name: string, value: number, wanted: string): OneshadowError {
  return new OneshadowError('out-of-range', `${call}: ${name} is ${value}. Pass ${wanted}.`);
}

export function checkPositive(call: string, name: string, value: unknown): number {
  const size = checkNumber(call, name, value);
  if (size < LEAST) throw outOfRange(call, name, size, size > 0 ? 'at least 1e-15' : 'more than zero');
  return size;
}
