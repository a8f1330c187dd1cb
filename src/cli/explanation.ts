// What `explain` found, as both its text and its picture need it.
import type { AnyCollider, AnyVector } from '../check/dimensions.js';
import type { LedgerOf, LedgerRowOf } from '../core/results.js';
import type { SceneData } from '../formats/scene.js';
import { length } from './words.js';

export type Row = LedgerRowOf<AnyVector>;

export interface Explanation {
  dimension: 2 | 3;
  colliders: AnyCollider<SceneData>[];
  ids: string[];
  ledger: LedgerOf<AnyVector>;
  /** Of the whole shapes, which for shapes in pieces is not the critical row's. */
  depth: number;
  normal: AnyVector | null;
  distance: number;
  /** Set if they are the critical row's all the same. */
  piecewise?: boolean;
}

const MOST_ROWS = 24;

/** The rows to show: all, or else the critical one and those nearest to being it, in their order. */
export function shownRows({ rows, critical }: LedgerOf<AnyVector>, all = false): Row[] {
  const nearest = new Set([critical, ...rows.toSorted((p, q) => p.margin - q.margin).slice(0, MOST_ROWS - 1)]);
  return all || rows.length <= MOST_ROWS ? rows : rows.filter((row) => nearest.has(row));
}

export function startOf({ a, b }: Row): number {
  return Math.min(a[0], b[0]);
}

/** The length of the longest axis, by which all the bars are scaled alike. */
export function spanOf(rows: Row[]): number {
  return rows.reduce((most, row) => Math.max(most, Math.max(row.a[1], row.b[1]) - startOf(row)), 0) || 1;
}

export function marginWords({ margin }: Row): string {
  return margin === 0 ? 'touch' : `${margin < 0 ? 'gap' : 'overlap'} ${length(Math.abs(margin))}`;
}

export function verdictOf({ ids: [a, b], ledger: { relation }, depth, distance }: Explanation): string {
  if (relation === 'separate') return `${a} and ${b} are separate, ${length(distance)} apart.`;
  return relation === 'touching'
    ? `${a} and ${b} are touching.`
    : `${a} and ${b} are overlapping, by ${length(depth)}.`;
}
