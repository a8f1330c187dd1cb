// A step in 2D. Name scenes to play only those: node bench/workloads/physics-2d.js net smash
import { box2d } from '../physics/peers.js';
import { compareEngines } from '../physics/play.js';

await compareEngines(2, { 'Box2D v3 (WebAssembly SIMD)': await box2d() });
