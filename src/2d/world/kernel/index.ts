export {
  countInCells,
  gridBytes,
  layOutGrid,
  pairLarge,
  pairSmall,
  setGridAxis,
  sortByCell,
} from '../../../broad/kernel/grid.js';
export { collideBatch } from '../../../world/kernel/batch.js';
export { bucketsOf, shapeBytes, writeEdge, writeShape } from './shapes.js';
