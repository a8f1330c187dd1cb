import { expect, test } from 'vitest';
import { Collider, mesh, raycast } from '../../../src/3d/index.js';
import type { Mesh } from '../../../src/3d/mesh/mesh.js';
import { anyPoint, anyPose, loose, plus, sheet, triple } from '../../support/meshes.js';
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

const hills = (place: (value: number, axis: number) => number) =>
  sheet(72, 72, (u, v) => [u - 36, (u * v) % 3, v - 36].map(place));

test.each([
  ['whole coordinates', hills((value) => value), 1, 0],
  ['coordinates that single precision cannot hold', hills((value) => value / 3), 1 / 3, 0],
  ['map coordinates', hills((value) => value + 4e6), 1, 4e6],
  ['a tiny unit', hills((value) => value * 1e-40), 1e-40, 0],
  ['loose triangles', loose(times(10_000, () => around(anyPoint(random, 30), 2)).flat()), 1, 0],
])('the wide tree of a mesh in steady use changes no bit of a hit: %s', (_, { positions, indices }, unit, shift) => {
  const shape = mesh(positions, indices);
  const { source } = shape.geometry as Mesh;
  const poses = [{}, { scale: -2.5, rotation: anyPose(random, 1).rotation }];
  const shots = poses.flatMap((pose) => {
    const collider = new Collider(shape, pose);
    const corners = collider.vertices().map(triple);
    return times(250, (i) => {
      // Every other ray runs from corner to corner, and so along edges and faces.
      const [from, to] = times(2, () => corners[random.int(0, corners.length - 1)]);
      const offset = i % 2 ? anyPoint(random, unit * [3, 100, 1e7][i % 3]) : [0, 0, 0];
      const origin = i % 10 ? plus(from, offset) : plus(to, [0, 5 * unit, 0]);
      const maxDistance = i % 7 ? undefined : 20 * unit;
      return () => raycast(collider, origin, plus(to, origin, -1), { maxDistance });
    });
  });
  const cold = shots.map((shoot) => shoot());
  expect(source.wideBvh()).toBeNull();
  times(1000, () => raycast(new Collider(shape), [shift, shift, shift], [0, 1, 0]));
  expect(source.wideBvh()).not.toBeNull();
  expect(cold.filter(Boolean).length).toBeGreaterThan(350);
  expect(shots.map((shoot) => shoot())).toEqual(cold);
});

test('a ray from any side gets the exact normal of a level floor', () => {
  const { positions, indices } = sheet(4, 4, (u, v) => [u - 2, 0.3, v - 2]);
  const floor = new Collider(mesh(positions, indices));
  for (const origin of times(50, () => anyPoint(random, 9))) {
    const hit = raycast(floor, origin, plus([0.1, 0.3, 0.7], origin, -1));
    expect(hit?.normal).toEqual({ x: 0, y: Math.sign(origin[1] - 0.3), z: 0 });
  }
});
