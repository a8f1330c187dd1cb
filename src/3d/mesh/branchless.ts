// The least and the greatest of two finite numbers by arithmetic, for loops where a branch would be mispredicted half the
// time. They round, so they serve only for bounds that are padded.

export function lesser(a: number, b: number): number {
  return 0.5 * (a + b - Math.abs(a - b));
}

export function greater(a: number, b: number): number {
  return 0.5 * (a + b + Math.abs(a - b));
}
