// The report as one table for a spreadsheet, by RFC 4180.
import type { AnyVector } from '../check/dimensions.js';
import type { Clash } from '../check/index.js';
import { type Outcome, statusOf } from './outcome.js';
import { plain } from './words.js';

type Cell = string | number | null | undefined;

const HEADER = 'kind,status,a,b,depth,distance,unit,x,y,z,normal_x,normal_y,normal_z,tolerance,note';
/** Without it, Excel reads the file in the system's own code page. */
const BYTE_ORDER_MARK = '\ufeff';

/**
 * A spreadsheet runs a cell that starts with = + - or @ as a formula, even in quotes, so that gets an apostrophe
 * first. The same goes after a semicolon, at which some locales split the line.
 */
function cellText(cell: Cell): string {
  if (typeof cell !== 'string') return String(cell ?? '');
  const text = plain(cell).replace(/(^|;)(?=[\s"]*[=+\-@＝＋－＠])/g, "$1'");
  return /[",;]/.test(text) ? `"${text.replaceAll('"', '""')}"` : text;
}

const xyz = (vector: AnyVector | undefined): Cell[] => [vector?.x, vector?.y, vector?.z];

export function checkCsv({ report }: Outcome): string {
  const { pairs, defects, resolved, unit } = report;
  const rowOf = (kind: string, status: string, row: Partial<Clash>): Cell[] => {
    const { a, b, depth, distance, point, normal, tolerance, note } = row;
    return [kind, status, a, b, depth, distance, unit, ...xyz(point), ...xyz(normal), tolerance, note];
  };
  const rows = [
    ...pairs.map((row) => rowOf(row.relation, statusOf(report, row), row)),
    ...(resolved ?? []).map((row) => rowOf(row.relation, 'resolved', row)),
    ...defects.map((defect) => {
      const { id, code, message, point } = defect;
      return rowOf('defect', statusOf(report, defect), { a: id, point, note: `${code}: ${message}` });
    }),
  ];
  return `${BYTE_ORDER_MARK}${[HEADER, ...rows.map((row) => row.map(cellText).join())].join('\r\n')}\r\n`;
}
