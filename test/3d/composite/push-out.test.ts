// A convex solid as a mesh has the same shortest push as its hull.
import { expect, test } from 'vitest';
import { box, capsule, Collider, cylinder, hull, penetration } from '../../../src/3d/index.js';
import { anyPoint, anyPose, cube, solid } from '../../support/meshes.js';
import { seeded, times } from '../../support/random.js';

test('a push deep out of a solid mesh is never too short, and within 1% in 94% of poses', () => {
  const random = seeded(31);
  const { positions, indices } = cube();
  // Sheared and stretched, so that no axis is a way out.
  const corners = times(positions.length / 3, (i) => {
    const [x, y, z] = positions.slice(3 * i, 3 * i + 3);
    return [x + y / 2, y + z / 4, z + x / 4];
  });
  const [whole, triangles] = [new Collider(hull(corners)), solid({ positions: corners.flat(), indices })];
  const size = () => random.range(0.05, 0.8);
  const makers = [
    () => box(size(), size(), size()),
    () => cylinder(size() / 2, size()),
    () => capsule(anyPoint(random, 0.5), anyPoint(random, 0.5), size() / 4),
    () => hull(times(10, () => anyPoint(random, 0.3))),
  ];
  const ratios = times(600, (i) => {
    const other = new Collider(makers[i % 4](), anyPose(random, 0.25));
    const [found, shortest] = [triangles, whole].map((collider) => penetration(collider, other));
    expect(found === null).toBe(shortest === null);
    return found ? found.depth / shortest.depth : 1;
  });
  expect(Math.min(...ratios)).toBeGreaterThan(1 - 1e-5);
  expect(ratios.filter((ratio) => ratio > 1.01).length).toBeLessThan(0.06 * ratios.length);
});
