import { badArgument, checkSize } from '../core/checks.js';
import { OneshadowError } from '../core/errors.js';
import { type Unit, unitFactor, UNITS } from '../formats/units.js';

/** A number in the scene's unit, or a text such as `'2mm'`. */
export type Length = number | string;

const LENGTH = /^\s*(\+?(?:\d+\.?\d*|\.\d+)(?:e[+-]?\d+)?)\s*([a-z]*)\s*$/i;

const isUnit = (text: unknown): text is Unit => UNITS.includes(text as Unit);

/** A length's number, and its unit if it has one. Null if it is no length. */
export function parseLength(text: string): { value: number; unit: Unit | null } | null {
  const [, digits, unit] = LENGTH.exec(text) ?? [];
  return digits && (unit === '' || isUnit(unit)) ? { value: Number(digits), unit: unit || null } : null;
}

/** The option `name` of `findClashes`, as a number in the scene's unit. */
export function readLength(name: string, length: Length, unit: Unit | null): number {
  if (typeof length !== 'string') return checkSize('findClashes', name, length);
  const parsed = parseLength(length);
  if (!parsed) throw badArgument('findClashes', name, length, `a number, or a length such as '2mm'`);
  const value = checkSize('findClashes', name, parsed.value);
  if (!parsed.unit || parsed.unit === unit) return value;
  // To 15 figures, so that 2 mm is the same double as 0.002 m.
  if (unit) return Number((value * unitFactor(parsed.unit, unit)).toPrecision(15));
  const problem = `the ${name} is ${length}, but the scene states no unit`;
  throw new OneshadowError('invalid-argument', `${problem}. Name its unit (--unit), or give a bare number.`);
}
