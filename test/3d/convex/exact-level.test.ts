import { expect, test } from 'vitest';
import { ExactGjk } from '../../../src/3d/convex/exact.js';
import { Collider, hull } from '../../../src/3d/index.js';
import { seeded, times } from '../../support/random.js';

test('pairs that are flush across an axis get the verdict of the general search', () => {
  const [random, exact, seen] = [seeded(11), new ExactGjk(), new Set()];
  const lattice = () => times(3, () => random.int(-1, 1));
  const make = () => new Collider(hull(times(random.int(1, 12), lattice), { radius: random.pick([0, 0, 0.1, 0.5]) }));
  for (let trial = 0; trial < 3000; trial++) {
    const [a, b, axis, sign] = [make(), make(), random.pick(['x', 'y', 'z']), random.pick([1, -1])];
    const [ahead, behind] = sign > 0 ? ['max', 'min'] : ['min', 'max'];
    const level = a.bounds[ahead][axis] - b.bounds[behind][axis] + random.pick([0, 0, 4e-16, -4e-16]);
    b.position = { x: random.int(-2, 2) / 2, y: random.int(-2, 2) / 2, z: random.int(-2, 2) / 2, [axis]: level };
    const verdict = (hint) => exact.verdict(a.convex, a.pose, b.convex, b.pose, hint);
    const quick = verdict({ x: 0, y: 0, z: 0, [axis]: sign });
    expect(quick).toBe(verdict({ x: 0.6, y: 0.48, z: 0.64 }));
    seen.add(quick);
  }
  expect(seen.size).toBe(3);
});
