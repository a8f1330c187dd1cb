// node alone.js DIMENSION SCENE wasm|script
// Prints the time of this process's first step, and then of each step of a second play.
import { timed, times } from '../kit.js';
import { oneshadow } from './ours.js';
import { sceneOf } from './scenes.js';

const [dimension, name, kind] = process.argv.slice(2);
if (kind === 'script') delete globalThis.WebAssembly;
const [build, scene] = [await oneshadow(Number(dimension)), sceneOf(Number(dimension), name)];
const [[first], warm] = times(2, () => {
  const { step } = build(scene);
  return times(scene.settle + scene.steps, () => timed(step));
});
console.log(JSON.stringify({ first, warm }));
