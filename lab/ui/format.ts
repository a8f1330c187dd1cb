/** Beside coordinates of some size, a length under this share of it is the rounding of doubles. */
const ROUNDING = 1e-12;

export const withoutRounding = (value: number, size: number): number =>
  Math.abs(value) <= ROUNDING * size ? 0 : value;

/**
 * Two decimals at ordinary sizes, and three digits where two decimals would hide the value or flood the line.
 * `size` is that of the coordinates that the value comes from.
 */
export function formatLength(value: number, size: number): string {
  const length = withoutRounding(Math.abs(value), size);
  const digits = length === 0 || (length >= 0.1 && length < 1e7) ? length.toFixed(2) : length.toPrecision(3);
  return value < 0 && length > 0 ? `−${digits}` : digits;
}

export const formatSigned = (value: number, size: number): string =>
  (withoutRounding(value, size) > 0 ? '+' : '') + formatLength(value, size);

type Point = { x: number; y: number; z?: number };

/** The largest coordinate of some boxes: the `size` for lengths that were measured inside them. */
export const magnitudeOf = (...boxes: { min: Point; max: Point }[]): number =>
  Math.max(...boxes.flatMap(({ min, max }) => [min.x, min.y, min.z ?? 0, max.x, max.y, max.z ?? 0].map(Math.abs)));

/** A place, short enough for a row of a list. */
export const formatPoint = ({ x, y, z }: Point, size: number): string =>
  `(${[x, y, z].flatMap((part) => (part === undefined ? [] : formatLength(part, size).replace(/\.00$/, ''))).join(', ')})`;

export const formatMilliseconds = (time: number): string => `${time.toFixed(2)} ms`;

export const formatVector = (vector: Point): string =>
  `(${[vector.x, vector.y, vector.z].flatMap((part) => (part === undefined ? [] : formatPart(part))).join(', ')})`;

const formatPart = (part: number): string => part.toFixed(2).replace('-0.00', '0.00').replace('-', '−');

export const formatCount = (count: number): string => count.toLocaleString('en-US');

export const messageOf = (error: unknown): string => (error instanceof Error ? error.message : String(error));
