// A step in 3D. Name scenes to play only those: node bench/workloads/physics-3d.js pile
import { jolt, rapier3d } from '../physics/peers.js';
import { compareEngines } from '../physics/play.js';

await compareEngines(3, { 'Rapier (WebAssembly SIMD)': await rapier3d(), 'Jolt (WebAssembly)': await jolt() });
