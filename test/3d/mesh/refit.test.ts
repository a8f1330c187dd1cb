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
import { anyPoint, anyPose, block, cube, join, loose, solid, torus } from '../../support/meshes.js';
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

test('a refitted solid is refused exactly when a new one would be, whatever held it together', () => {
  const random = seeded(2);
  const junctions = join(cube(2), cube());
  junctions.indices = [...junctions.indices.slice(0, 24), ...junctions.indices.slice(-30)];
  const cracked = { ...cube(), positions: cube().positions.map((value) => value + random.range(0, 1e-8)) };
  const collapsed = join(cube(), loose([0.5, 0.5, 0.5, 0.5, 0.5, 0.5, 0.5, 0.5, -0.5]));
  const soups = [
    cube(),
    junctions,
    cracked,
    collapsed,
    join(cube(), cube()),
    join(cube(), block([0, 0, 0], [1, 1, 1])),
  ];
  const outcome = (make: () => { volume: number }) => {
    try {
      return +make().volume.toFixed(6);
    } catch (error) {
      return error.code;
    }
  };
  const outcomes = new Set();
  for (const { positions, indices } of soups) {
    const built = mesh(positions, indices, { solid: true });
    for (const rest of [built, loadMesh(saveMesh(built)), refit(built, positions)]) {
      for (let i = 0; i < 8; i++) {
        // One vertex moves, alone or with all that are at its place.
        const at = 3 * random.int(0, positions.length / 3 - 1);
        const isThere = (from: number) =>
          [0, 1, 2].every((k) => Math.abs(positions[from + k] - positions[at + k]) < 1e-6);
        const moved = positions.map((value, j) => value + 0.1 * +(j % 3 === 0 && (i & 1 ? isThere(j) : j === at)));
        const want = outcome(() => mesh(moved, indices, { solid: true }));
        expect(outcome(() => refit(rest, moved))).toBe(want);
        outcomes.add(typeof want);
      }
    }
  }
  expect(outcomes.size).toBe(2);
});
