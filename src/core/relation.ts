/** How two closed shapes lie: apart, meeting with depth 0, or so that no small push parts them. */
export type Relation = 'separate' | 'touching' | 'overlapping';

/** A relation inside the library: the sign of the smallest margin. */
export type Verdict = typeof SEPARATE | typeof TOUCHING | typeof OVERLAPPING;
export const SEPARATE = -1;
export const TOUCHING = 0;
export const OVERLAPPING = 1;

export function relationOf(verdict: Verdict): Relation {
  return verdict === SEPARATE ? 'separate' : verdict === TOUCHING ? 'touching' : 'overlapping';
}
