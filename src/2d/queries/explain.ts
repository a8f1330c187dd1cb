import { closeLedger } from '../../core/ledger.js';
import { readOut } from '../../core/options.js';
import { SEPARATE } from '../../core/relation.js';
import type { LedgerOf, OutOption } from '../../core/results.js';
import { checkCollider, type Collider } from '../collider.js';
import { ledgerRows } from '../convex/ledger.js';
import { deciding, findNearest, judge } from '../composite/verdict.js';
import type { Vector } from '../math/vector.js';

export type Ledger = LedgerOf<Vector>;

/** The separating axis test, written out: every candidate axis, both shadows on it, and the one that decides. */
export function explain(a: Collider, b: Collider, options?: OutOption<Ledger>): Ledger {
  checkCollider('explain', 'a', a);
  checkCollider('explain', 'b', b);
  const verdict = judge(a.geometry, a.pose, b.geometry, b.pose, true);
  if (verdict === SEPARATE) findNearest(a.geometry, a.pose, b.geometry, b.pose);
  const rows = ledgerRows(a.geometry.piece(deciding.a), a.pose, b.geometry.piece(deciding.b), b.pose);
  return closeLedger(verdict, rows, a.convex && b.convex ? null : deciding, readOut('explain', options));
}
