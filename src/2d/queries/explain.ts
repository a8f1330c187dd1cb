import { relationOf, SEPARATE } from '../../common/relation.js';
import type { LedgerOf, OutOption } from '../../common/results.js';
import { checkCollider, type Collider } from '../collider.js';
import { agreeWith, ledgerRows } from '../narrow/ledger.js';
import { deciding, findNearest, judge } from '../narrow/pair.js';
import type { Vector } from '../vector.js';

export type Ledger = LedgerOf<Vector>;

/** The separating axis test, written out: every candidate axis, both shadows on it, and the one that decides. */
export function explain(a: Collider, b: Collider, options?: OutOption<Ledger>): Ledger {
  checkCollider('explain', 'a', a);
  checkCollider('explain', 'b', b);
  const verdict = judge(a.geometry, a.pose, b.geometry, b.pose, true);
  if (verdict === SEPARATE) findNearest(a.geometry, a.pose, b.geometry, b.pose);
  const pieces = { ...deciding };
  const rows = ledgerRows(a.geometry.piece(pieces.a), a.pose, b.geometry.piece(pieces.b), b.pose);
  const critical = agreeWith(verdict, rows);
  const tested = rows.findIndex(({ margin }) => margin < 0) + 1 || rows.length;
  const ledger: Ledger = Object.assign(options?.out ?? {}, { relation: relationOf(verdict), rows, critical, tested });
  if (a.convex && b.convex) delete ledger.pieces;
  else ledger.pieces = pieces;
  return ledger;
}
