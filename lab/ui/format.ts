/** Two decimals at ordinary sizes, and three digits where two decimals would hide the value or flood the line. */
export function formatLength(value: number): string {
  const size = Math.abs(value);
  const digits = size === 0 || (size >= 0.1 && size < 1e7) ? size.toFixed(2) : size.toPrecision(3);
  return value < 0 ? `−${digits}` : digits;
}

export const formatSigned = (value: number): string => (value > 0 ? '+' : '') + formatLength(value);

export const formatVector = (vector: { x: number; y: number; z?: number }): string =>
  `(${[vector.x, vector.y, vector.z].flatMap((part) => (part === undefined ? [] : formatPart(part))).join(', ')})`;

const formatPart = (part: number): string => part.toFixed(2).replace('-0.00', '0.00').replace('-', '−');

export const formatCount = (count: number): string => count.toLocaleString('en-US');

export const messageOf = (error: unknown): string => (error instanceof Error ? error.message : String(error));
