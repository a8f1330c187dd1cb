// Numbers, names and tables, for a person at a terminal.
import { type AnyVector, coordinatesOf } from '../check/dimensions.js';

/** Text from a file, which must not move the cursor, change the colours or turn a line round. */
export function plain(text: string): string {
  const escaped = (mark: string): string => `\\u${mark.charCodeAt(0).toString(16).padStart(4, '0')}`;
  return text.replace(/[\p{Cc}\u2028\u2029\u202a-\u202e\u2066-\u2069]/gu, escaped);
}

/** A length with two decimals, or four figures if those say more. */
export function length(value: number): string {
  const rounded = Number(Math.abs(value) >= 100 ? value.toFixed(2) : value.toPrecision(4));
  return rounded !== 0 && Math.abs(rounded) < 1e-4 ? rounded.toExponential() : String(rounded);
}

/** A point. A coordinate that is nothing beside the others is rounding, and shows as 0. */
export function place(point: AnyVector): string {
  const coordinates = coordinatesOf(point);
  const noise = 1e-9 * Math.max(...coordinates.map(Math.abs));
  return `(${coordinates.map((value) => length(Math.abs(value) < noise ? 0 : value)).join(', ')})`;
}

export function direction(vector: AnyVector): string {
  const coordinates = coordinatesOf(vector).map((value) => Number(value.toFixed(3)));
  return `(${coordinates.join(', ')})`;
}

/** Such as `1 overlap`, `1,200 overlaps` or `no overlaps`. */
export function counted(count: number, noun: string, plural = `${noun}s`): string {
  return `${count === 0 ? 'no' : count.toLocaleString('en-US')} ${count === 1 ? noun : plural}`;
}

/** Indented rows with their columns lined up. `rightAligned` are the numbers of the columns that hold numbers. */
export function table(rows: string[][], rightAligned: number[] = []): string[] {
  const cells = rows.map((row) => row.map(plain));
  const widths = cells[0].map((_, column) => cells.reduce((widest, row) => Math.max(widest, row[column].length), 0));
  const pad = (cell: string, column: number): string =>
    rightAligned.includes(column) ? cell.padStart(widths[column]) : cell.padEnd(widths[column]);
  return cells.map((row) => `  ${row.map(pad).join('  ')}`.trimEnd());
}

/** A word as a shell needs it. */
export function quoted(word: string): string {
  return /^[\w./:=+-][\w./:=+#~-]*$/.test(word) ? word : `'${word.replaceAll("'", `'\\''`)}'`;
}

/** A unit after the word "in". */
export function unitName(unit: string): string {
  return unit === 'in' ? 'inches' : unit;
}
