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
export { bucketsOf, outlineOf, shapeBytes, writeEdge, writeShape } from './shapes.js';
