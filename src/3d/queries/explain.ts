import { readOut } from '../../core/options.js';
import { closeLedger } from '../../core/ledger.js';
import type { LedgerOf, OutOption } from '../../core/results.js';
import { checkCollider, type Collider } from '../collider.js';
import { judgeConvex } from '../convex/pair.js';
import { ledgerRows } from '../convex/ledger.js';
import { queriesOf } from '../shapes/geometry.js';
import type { Vector } from '../math/vector.js';

export type Ledger = LedgerOf<Vector>;

/** The separating axis test, written out: every candidate axis, both shadows on it, and the one that decides. */
export function explain(a: Collider, b: Collider, options?: OutOption<Ledger>): Ledger {
  checkCollider('explain', 'a', a);
  checkCollider('explain', 'b', b);
  const out = readOut('explain', options);
  if (a.convex !== null && b.convex !== null) {
    const verdict = judgeConvex(a.convex, a.pose, b.convex, b.pose);
    return closeLedger(verdict, ledgerRows(a.convex, a.pose, b.convex, b.pose), null, out);
  }
  const pieces = queriesOf(a.geometry, b.geometry).findDeciding(a.geometry, a.pose, b.geometry, b.pose);
  return closeLedger(pieces.verdict, ledgerRows(pieces.pieceA, a.pose, pieces.pieceB, b.pose), pieces, out);
}
