export { DebugLines } from './debug-lines.js';
export { type ObjectData, ObjectColliders, type ObjectCollidersOptions } from './object-colliders.js';
