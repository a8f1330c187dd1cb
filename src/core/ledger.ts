// The part of a ledger that has no dimension.
import { OVERLAPPING, relationOf, SEPARATE, type Verdict } from './relation.js';
import type { LedgerOf, LedgerRowOf } from './results.js';

/** Of an axis and its reverse, the row that points the short way from `a` to `b`. */
export function shorterWay<V>(ways: V[], shadows: (axis: V) => Omit<LedgerRowOf<V>, 'margin'>): LedgerRowOf<V> {
  const [forth, back] = ways.map(shadows).map((row) => ({ ...row, margin: row.a[1] - row.b[0] }));
  return back.margin < forth.margin ? back : forth;
}

/** Moves margins by no more than their rounding so that they agree with the exact verdict. Returns the smallest row. */
function agreeWith<V>(verdict: Verdict, rows: LedgerRowOf<V>[]): LedgerRowOf<V> {
  const critical = rows.reduce((least, row) => (row.margin < least.margin ? row : least));
  if (verdict === SEPARATE) critical.margin = Math.min(critical.margin, -Number.MIN_VALUE);
  else {
    for (const row of rows) row.margin = Math.max(row.margin, verdict === OVERLAPPING ? Number.MIN_VALUE : 0);
    if (verdict !== OVERLAPPING) critical.margin = 0;
  }
  return critical;
}

/** Sums up the rows. `pieces` is null for a convex pair. */
export function closeLedger<V>(
  verdict: Verdict,
  rows: LedgerRowOf<V>[],
  pieces: { a: number; b: number } | null,
  out: Partial<LedgerOf<V>> = {},
): LedgerOf<V> {
  const critical = agreeWith(verdict, rows);
  const tested = rows.findIndex(({ margin }) => margin < 0) + 1 || rows.length;
  const ledger: LedgerOf<V> = Object.assign(out, { relation: relationOf(verdict), rows, critical, tested });
  if (pieces) ledger.pieces = { a: pieces.a, b: pieces.b };
  else delete ledger.pieces;
  return ledger;
}
