// An assembly repeats its parts, and so its faults. This sums up the overlaps by the kinds of part that are in them.
import type { Clash } from '../check/index.js';
import { groupBy } from '../core/maps.js';
import { collidersOf, isAccepted, kindOf, type Outcome } from './outcome.js';
import { counted, length, table } from './words.js';

const MOST_KINDS = 20;

/** Groups the rows whose parts are instances of the same two shapes. */
function byKind(outcome: Outcome, rows: Clash[]): Clash[][] {
  const numbers = new Map(outcome.assembly.colliders.map(({ shape }, i) => [shape, i]));
  const shapesOf = (row: Clash): unknown[] => collidersOf(outcome, row).map(({ shape }) => numbers.get(shape));
  return [...groupBy(rows, (row) => shapesOf(row).sort().join()).values()];
}

function kindTable(outcome: Outcome, title: string, rows: Clash[], most: number): string[] {
  if (rows.length === 0) return [];
  const kinds = byKind(outcome, rows);
  const cells = kinds.slice(0, most).map((kind) => {
    const depths = [kind[0], kind[kind.length - 1]].map(({ depth }) => length(depth));
    return [String(kind.length), ...depths, ...collidersOf(outcome, kind[0]).map(kindOf)];
  });
  const rest = kinds.length > most ? [`  and ${counted(kinds.length - most, 'more kind')}; --all lists them`] : [];
  const header = ['pairs', 'deepest', 'least', 'a', 'b'];
  return ['', `${counted(rows.length, 'overlap')} ${title}`, ...table([header, ...cells], [0, 1, 2]), ...rest];
}

/** It is empty where it would only repeat the list of overlaps. */
export function checkDigest(outcome: Outcome, all: boolean): string[] {
  const rows = outcome.report.pairs.filter((row) => row.relation === 'overlapping' && !isAccepted(row));
  const [real, faceted] = [rows.filter((row) => !row.faceting), rows.filter((row) => row.faceting)];
  if (faceted.length === 0 && byKind(outcome, real).length === real.length) return [];
  const most = all ? Infinity : MOST_KINDS;
  const ofFacets =
    'no deeper than the facets of a hole or hollow: probably exact fits. To be sure, check the STEP file';
  return [
    ...kindTable(outcome, 'to look into, by kind of part', real, most),
    ...kindTable(outcome, ofFacets, faceted, most),
  ];
}
