export { type Assembly, type AssemblyOptions, type PartData, readAssembly } from './assembly.js';
export { type ClashOptions, findClashes } from './find-clashes.js';
export type { Clash, ClashDefect, ClashReport } from './report.js';
