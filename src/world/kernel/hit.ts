import { bit, type i32, type Struct } from '../../wide/kernel/dialect.js';

/** What floats can say of a pair. */
export const APART = 0;
export const UNDECIDED = 1;
export const MEETING = 2;

/** The minimum translation of a pair. ../narrow-phase.ts reads this layout. */
export interface Hit extends Struct {
  slotA: i32;
  slotB: i32;
  /** Between the stages of a batch, what `screenPair` found. */
  outcome: i32;
  depth: number;
  x: number;
  y: number;
  z: number;
}

/** Undecided unless a depth is farther from 0 than its error bound. */
export function outcomeOf(depth: number, error: number): i32 {
  return UNDECIDED + bit(depth > error) - bit(depth < -error);
}
