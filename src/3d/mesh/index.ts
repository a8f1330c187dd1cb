export type { Indices, Positions } from './input.js';
export { loadMesh, mesh, type MeshOptions, refit, saveMesh, selfIntersections, trianglePairs } from './public.js';
export { heightfield, type HeightfieldOptions } from './terrain.js';
