export {
  countInCells,
  gridBytes,
  layOutGrid,
  pairLarge,
  pairSmall,
  setGridAxis,
  sortByCell,
} from '../../../broad/kernel/grid.js';
export { collideBatch, writeAabbs } from '../../../world/kernel/batch.js';
export { writeShape } from './pairs.js';
