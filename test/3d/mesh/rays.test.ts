import { expect, test } from 'vitest';
import { Collider, mesh, raycast } from '../../../src/3d/index.js';
import { anyPoint, anyPose } from '../../support/meshes.js';
import { seeded, times } from '../../support/random.js';

const random = seeded(30);
const around = (middle: number[], size: number) => times(9, (k) => middle[k % 3] + size * random.range(-1, 1));

test.each([
  ['loose triangles', times(300, () => around(anyPoint(random, 2), 0.4))],
  ['a lattice, where rays run along edges and faces', times(100, () => times(9, () => random.int(-2, 2)))],
  ['one triangle many times over', Array(40).fill(around([0, 0, 0], 2))],
  [
    'ever smaller triangles, which make the deepest tree',
    times(200, (i) => around([2 / 1.7 ** i, 0, 0], 3 / 1.7 ** i)),
  ],
])('rays hit the same before and after a mesh has packed its leaves: %s', (_, triangles) => {
  for (const pose of [{}, anyPose(random, 1)]) {
    const collider = new Collider(mesh(triangles.flat()), pose);
    const lattice = () => times(3, () => random.int(-2, 2));
    const rays = times(900, (i) =>
      i % 2 ? [anyPoint(random, 2), anyPoint(random, 1)] : [lattice(), [1, ...lattice().slice(1)]],
    );
    const [before, , after] = times(3, () =>
      rays.map(([origin, direction]) => raycast(collider, origin, direction)?.distance ?? -1),
    );
    expect(before.filter((distance) => distance >= 0).length).toBeGreaterThan(5);
    expect(Math.max(...after.map((distance, i) => Math.abs(distance - before[i])))).toBeLessThan(1e-9);
  }
});
