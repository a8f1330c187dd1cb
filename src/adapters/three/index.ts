export { DebugLines } from './debug-lines.js';
export { ObjectBodies, type ObjectBodiesOptions } from './object-bodies.js';
export { type ObjectData, ObjectColliders, type ObjectCollidersOptions } from './object-colliders.js';
