// What the host can call of the solver's kernel, and the records that it can see.
export type { Rotation } from '#dimension/algebra.js';
export type { List } from '../../wide/kernel/list.js';
export { type Archive, openArchive, transferState } from './archive.js';
export {
  clearBody,
  createBody,
  createJoint,
  createSim,
  destroyBody,
  destroyJoint,
  disturbBody,
  finishRotation,
  inspectJoint,
  placeBody,
  refreshCell,
  scratchAabb,
  steerBody,
  wakeJoint,
} from './edits.js';
export type { ConvexQuery } from './host-collide.js';
export { addPiece, addShape, newPiece } from './pieces.js';
export type {
  BodySim,
  ConstraintRow,
  Contact,
  ContactConstraint,
  ContactPoint,
  Joint,
  Manifold,
  Piece,
  Pose,
  ShapeSim,
  Sim,
} from './records.js';
export { wakeBody } from './sleep.js';
export { abandonStep, step } from './step.js';
export { describeContact, findTouching } from './touching.js';
