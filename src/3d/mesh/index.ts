export type { Indices, Positions } from './input.js';
export { loadMesh, mesh, type MeshOptions, saveMesh, selfIntersections, trianglePairs } from './public.js';
