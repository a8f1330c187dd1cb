// One frame of polygons and discs: pose each moving body, and find every pair. The answer is the sum of the depths.
import { spawnSync } from 'node:child_process';
import { crowd, ourWorld, rapierCrowd } from '../crowds.js';
import { compare, rapier } from '../kit.js';

const againstRapier = (size, target) => async (title) => {
  const sides = { oneshadow: ourWorld(crowd(size)), Rapier: rapierCrowd(await rapier('rapier2d-simd'), crowd(size)) };
  compare(title, sides, { targets: { Rapier: target } });
};

const scenes = {
  '10,000 moving bodies': againstRapier({ count: 10_000 }, 10),
  '10,000 moving bodies, one in a hundred 8 times as large': againstRapier({ count: 10_000, giants: 2 }, 8),
  '100,000 moving bodies': againstRapier({ count: 100_000 }, 8),
  '100,000 bodies, 99% static': againstRapier({ count: 100_000, moving: 1000 }, 4),
  '10,000 moving bodies, by broad phase'(title) {
    const methods = ['auto', 'grid', 'sweep', 'quadtree', 'bvh'];
    const worlds = methods.map((broadPhase) => [broadPhase, ourWorld(crowd({ count: 10_000 }), { broadPhase })]);
    compare(title, Object.fromEntries(worlds), { agreement: 1e-9, rounds: 5 });
  },
};

// A game has one scene, so each gets a process of its own, whose heap and compiled code no other has shaped.
const [, script, chosen] = process.argv;
if (chosen) await scenes[chosen](chosen);
else {
  for (const title of Object.keys(scenes)) {
    const { status } = spawnSync(process.execPath, [...process.execArgv, script, title], { stdio: 'inherit' });
    if (status !== 0) process.exitCode = 1;
  }
}
