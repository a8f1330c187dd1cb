import { checkNumber, checkSize } from '../core/checks.js';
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

export function checkShare(call: string, name: string, value: unknown): number {
  const share = checkSize(call, name, value);
  if (share > 1) throw outOfRange(call, name, share, '0 to 1');
  return share;
}

export function checkWhole(call: string, name: string, value: unknown, least: number, most: number): number {
  const whole = checkNumber(call, name, value);
  if (Number.isInteger(whole) && whole >= least && whole <= most) return whole + 0;
  throw outOfRange(call, name, whole, `a whole number from ${least} to ${most}`);
}

export function invalidState(message: string): OneshadowError {
  return new OneshadowError('invalid-state', message);
}
