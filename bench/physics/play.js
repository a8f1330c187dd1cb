// Plays whole scenes from their first step, in each engine in turn.
import { execFileSync } from 'node:child_process';
import { fileURLToPath } from 'node:url';
import { median, report, timed, times } from '../kit.js';
import { oneshadow } from './ours.js';
import { sceneOf, SCENES } from './scenes.js';

const ROUNDS = 3;
/** Engines part ways in a pile, so mean heights only have to agree to this share of ours, or of a metre. */
const AGREEMENT = 0.15;

function play(build, scene) {
  const { step, positions, free } = build(scene);
  times(scene.settle, step);
  const time = timed(() => times(scene.steps, step)) / scene.steps;
  const moving = positions().filter((_, i) => !scene.bodies[i].isStatic);
  const [{ x, y, z = 0 }, start] = [moving.at(-1), scene.bodies.at(-1).position];
  const height = moving.reduce((sum, position) => sum + position.y, 0) / moving.length;
  free?.();
  return { time, height, drift: Math.hypot(x - start[0], y - start[1], z - (start[2] ?? 0)) };
}

/** The time of each step of a scene, in a new process. */
function playAlone(dimension, name, build) {
  const script = fileURLToPath(new URL('alone.js', import.meta.url));
  return JSON.parse(execFileSync(process.execPath, [script, dimension, name, build], { encoding: 'utf8' }));
}

/** Plays the scenes named on the command line, or all. `peers` has a loaded engine for each name. */
export async function compareEngines(dimension, peers) {
  const engines = Object.entries({ oneshadow: await oneshadow(dimension), ...peers });
  for (const name of process.argv.length > 2 ? process.argv.slice(2) : Object.keys(SCENES[dimension])) {
    const scene = sceneOf(dimension, name);
    // The first round warms the compilers.
    const rounds = times(1 + ROUNDS, () => engines.map(([, build]) => play(build, scene))).slice(1);
    const [own] = rounds[0];
    const medianOf = (read) => median(rounds.map(read));
    console.log(`${name}: ${scene.bodies.length} bodies, ${scene.joints.length} joints, ${scene.steps} steps`);
    engines.forEach(([engine], i) => {
      const { height, drift } = rounds[0][i];
      report(
        `${engine}, a step`,
        medianOf((round) => round[i].time),
        'ms',
      );
      if (i > 0)
        report(
          '  against ours',
          medianOf((round) => round[i].time / round[0].time),
          'x',
          { atLeast: 1 },
        );
      if (scene.top)
        report('  drift of the top crate', drift, 'm', { atMost: i === 0 ? Math.ceil(own.height) / 40 : undefined });
      else if (i > 0)
        report('  mean height, off ours by', Math.abs(height - own.height) / Math.max(own.height, 1), '', {
          atMost: AGREEMENT,
        });
    });

    const [wasm, script] = ['wasm', 'script'].map((build) => playAlone(dimension, name, build));
    const total = (steps) => steps.warm.slice(scene.settle).reduce((sum, time) => sum + time, 0);
    report('the JavaScript build, against WebAssembly', total(script) / total(wasm), 'x');
    report('the first step of a process', wasm.first, 'ms');
    report('  against the same step when warm', wasm.first / wasm.warm[0], 'x');
    report('  against the median step', wasm.first / median(wasm.warm), 'x', { atMost: 10 });
  }
}
