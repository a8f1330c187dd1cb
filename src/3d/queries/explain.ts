import { readOut } from '../../core/options.js';
import { closeLedger } from '../../core/ledger.js';
import type { LedgerOf, OutOption } from '../../core/results.js';
import { checkCollider, type Collider } from '../collider.js';
import { findDeciding } from '../composite/deciding.js';
import { judgeConvex } from '../convex/pair.js';
import { ledgerRows } from '../convex/ledger.js';
import type { Vector } from '../math/vector.js';
import { queryContext } from './context.js';

export type Ledger = LedgerOf<Vector>;

/** The separating axis test, written out: every candidate axis, both shadows on it, and the one that decides. */
export function explain(a: Collider, b: Collider, options?: OutOption<Ledger>): Ledger {
  checkCollider('explain', 'a', a);
  checkCollider('explain', 'b', b);
  const out = readOut('explain', options);
  const context = queryContext();
  if (a.convex !== null && b.convex !== null) {
    const verdict = judgeConvex(a.convex, a.pose, b.convex, b.pose, context.convex);
    return closeLedger(verdict, ledgerRows(a.convex, a.pose, b.convex, b.pose, context.convex), null, out);
  }
  const pieces = findDeciding(a.geometry, a.pose, b.geometry, b.pose, context.composite);
  return closeLedger(
    pieces.verdict,
    ledgerRows(pieces.pieceA, a.pose, pieces.pieceB, b.pose, context.convex),
    pieces,
    out,
  );
}
