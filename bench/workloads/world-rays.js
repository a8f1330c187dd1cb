// The nearest hit of rays with no limit among 100,000 static colliders. The answer is the sum of the distances.
import { crowd, ourWorld, rapierCrowd } from '../crowds.js';
import { compare, rapier, seeded, times } from '../kit.js';

const RAPIER = await rapier('rapier2d-simd');
const COUNT = 4096;

for (const [title, density] of [
  ['a dense world', 1 / 7],
  ['a sparse world', 1 / 200],
]) {
  const [scene, random] = [crowd({ count: 100_000, moving: 0, density }), seeded(4)];
  const rays = times(COUNT, () => {
    const angle = random.range(0, 2 * Math.PI);
    const origin = { x: random.range(0, scene.side), y: random.range(0, scene.side) };
    return new RAPIER.Ray(origin, { x: Math.cos(angle), y: Math.sin(angle) });
  });
  const [ours, theirs, options] = [ourWorld(scene).world, rapierCrowd(RAPIER, scene).world, { out: {} }];
  theirs.step();
  const oneshadow = () => {
    let sum = 0;
    for (const { origin, dir } of rays) sum += ours.raycast(origin, dir, options)?.distance ?? 0;
    return sum;
  };
  const Rapier = () => {
    let sum = 0;
    for (const ray of rays) sum += theirs.castRayAndGetNormal(ray, 1e9, true)?.timeOfImpact ?? 0;
    return sum;
  };
  compare(
    `${COUNT} rays in ${title}`,
    { oneshadow: { run: oneshadow }, Rapier: { run: Rapier } },
    { targets: { Rapier: 2 } },
  );
  theirs.free();
}
