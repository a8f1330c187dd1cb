import { OneshadowError } from '../../core/errors.js';
import { closeLedger } from '../../core/ledger.js';
import { readOut } from '../../core/options.js';
import { SEPARATE } from '../../core/relation.js';
import type { LedgerOf, OutOption } from '../../core/results.js';
import { checkCollider, type Collider } from '../collider.js';
import { ledgerRows } from '../convex/ledger.js';
import { findNearestPieces } from '../composite/closest.js';
import { compositeVerdict } from '../composite/verdict.js';
import type { Vector } from '../math/vector.js';
import { currentContext } from './context.js';

export type Ledger = LedgerOf<Vector>;

/** The separating axis test, written out: every candidate axis, both shadows on it, and the one that decides. */
export function explain(a: Collider, b: Collider, options?: OutOption<Ledger>): Ledger {
  checkCollider('explain', 'a', a);
  checkCollider('explain', 'b', b);
  const context = currentContext();
  const pair = context.penetration;
  const verdict = compositeVerdict(a.geometry, a.pose, b.geometry, b.pose, context, pair);
  pair.maxGap = Infinity;
  if (verdict === SEPARATE && !findNearestPieces(a.geometry, a.pose, b.geometry, b.pose, context, pair)) {
    throw new OneshadowError('invalid-state', 'explain: an empty TileGrid has no axes to show. Set a tile first.');
  }
  const rows = ledgerRows(a.geometry.piece(pair.pieceA), a.pose, b.geometry.piece(pair.pieceB), b.pose, context.convex);
  const pieces = a.convex && b.convex ? null : { a: pair.pieceA, b: pair.pieceB };
  return closeLedger(verdict, rows, pieces, readOut('explain', options));
}
