import { expect, test } from 'vitest';
import {
  box,
  closest,
  closestPoint,
  Collider,
  loadMesh,
  mesh,
  raycast,
  refit,
  saveMesh,
  trianglePairs,
} from '../../../src/3d/index.js';
import { anyPoint, anyPose, cube, solid, torus } from '../../support/meshes.js';
import { seeded } from '../../support/random.js';

const { positions, indices } = torus(14, 7);
const bend = (amount: number) =>
  positions.map((value, i) => value + amount * Math.sin(2 * positions[i - (i % 3) + ((i + 1) % 3)]));

test('a mesh that is refitted again and again answers as a new one, and the first is unchanged', () => {
  const random = seeded(1);
  const rest = mesh(positions, indices, { solid: true });
  const last = [3, 0.1, 0.2].reduce((shape, amount) => refit(shape, bend(amount)), rest);
  const pairs = [
    [last, mesh(bend(0.2), indices, { solid: true })],
    [loadMesh(saveMesh(last)), last],
    [rest, mesh(positions, indices, { solid: true })],
  ];
  for (const shapes of pairs) {
    expect(shapes[0].volume).toBeCloseTo(shapes[1].volume, 9);
    for (let i = 0; i < 20; i++) {
      const [point, way, rock] = [anyPoint(random, 2.5), anyPoint(random), solid(cube(2), anyPose(random, 2))];
      const [got, want] = shapes.map((shape) => {
        const collider = new Collider(shape);
        return [
          closestPoint(collider, point)?.distance,
          raycast(collider, point, way)?.distance,
          closest(collider, rock).distance,
          trianglePairs(collider, rock),
        ];
      });
      expect(got).toEqual(want);
    }
  }
});

test('refit refuses other shapes, a wrong count, a NaN and a solid that is torn open', () => {
  const rest = mesh(positions, indices, { solid: true });
  expect(() => refit(box(1, 1, 1), positions)).toThrow(/refit: shape is a box/);
  expect(() => refit(rest, positions.slice(3))).toThrow(/refit: positions has 119 vertices, and the mesh has 120/);
  expect(() => refit(rest, positions.with(7, NaN))).toThrow(/refit: y of vertex 2/);
  expect(() => refit(rest, positions.with(0, 9))).toThrow(expect.objectContaining({ code: 'not-closed' }));
  expect(refit(mesh(positions, indices), positions.with(0, 9)).type).toBe('mesh');
});

test('a seam that is closed only to within rounding is watched too', () => {
  const seamed = positions.with(0, positions[0] + 1e-9);
  const rest = mesh(seamed, indices, { solid: true });
  expect(
    refit(
      rest,
      seamed.map((value) => 2 * value),
    ).volume,
  ).toBeCloseTo(8 * rest.volume, 6);
  expect(() => refit(rest, seamed.with(0, 9))).toThrow(expect.objectContaining({ code: 'not-closed' }));
});
