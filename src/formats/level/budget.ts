import { OneshadowError } from '../../core/errors.js';
import { MAX_COMPOUND_POINTS, MAX_LEVEL_CELLS } from '../../core/limits.js';
import { BYTES, Memory } from '../memory.js';

/** Shapes keep each corner as an object; fused tiles and compounds keep theirs in flat arrays. */
const MAX_OWN_CORNERS = 4_000_000;
const MAX_PLACED_CORNERS = 4 * MAX_COMPOUND_POINTS;

/** What a file has asked for so far. A small file can repeat a large shape until no memory is left. */
export class Budget {
  private cells = 0;
  private ownCorners = 0;
  private placedCorners = 0;

  constructor(readonly memory = new Memory()) {}

  /** Call before allocating them. */
  spendCells(count: number): void {
    checkCells((this.cells += count));
  }

  spendOutline(corners: number): void {
    checkOutlines((this.ownCorners += corners));
    this.memory.spend(BYTES.shape + BYTES.corner * corners);
  }

  spendPlaced(corners: number): void {
    if ((this.placedCorners += corners) > MAX_PLACED_CORNERS) throw tooManyCorners('parts', MAX_PLACED_CORNERS);
  }
}

export function checkCells(count: number): void {
  if (count <= MAX_LEVEL_CELLS) return;
  const problem = `${count} cells are past the limit of 64 million in a level`;
  throw new OneshadowError('limit-exceeded', `${problem}. Split it into smaller ones.`);
}

export function checkOutlines(corners: number): void {
  if (corners > MAX_OWN_CORNERS) throw tooManyCorners('outlines', MAX_OWN_CORNERS);
}

export function tooManyCorners(what: string, limit: number): OneshadowError {
  const problem = `the ${what} are past the limit of ${limit / 1e6} million corners`;
  return new OneshadowError('limit-exceeded', `${problem}. Simplify the shapes, or split the level.`);
}
