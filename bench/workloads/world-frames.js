// One frame of polygons and discs: pose each moving body, and find every pair. The answer is the sum of the depths.
import { crowd, ourWorld, rapierCrowd } from '../crowds.js';
import { compare, rapier } from '../kit.js';

const RAPIER = await rapier('rapier2d-simd');

for (const [title, target, size] of [
  ['10,000 moving bodies', 10, { count: 10_000 }],
  ['10,000 moving bodies, one in a hundred 8 times as large', 8, { count: 10_000, giants: 2 }],
  ['100,000 moving bodies', 8, { count: 100_000 }],
  ['100,000 bodies, 99% static', 4, { count: 100_000, moving: 1000 }],
]) {
  const sides = { oneshadow: ourWorld(crowd(size)), Rapier: rapierCrowd(RAPIER, crowd(size)) };
  compare(title, sides, { targets: { Rapier: target }, rounds: 7 });
  sides.Rapier.world.free();
}

const methods = ['auto', 'grid', 'sweep', 'quadtree', 'bvh'];
const worlds = methods.map((broadPhase) => [broadPhase, ourWorld(crowd({ count: 10_000 }), { broadPhase })]);
compare('10,000 moving bodies, by broad phase', Object.fromEntries(worlds), { agreement: 1e-9, rounds: 5 });
