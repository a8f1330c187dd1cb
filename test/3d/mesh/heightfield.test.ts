import { expect, test } from 'vitest';
import { isBeneath } from '../../../src/3d/composite/beneath.js';
import { Penetration } from '../../../src/3d/convex/penetration.js';
import {
  box,
  capsule,
  closest,
  closestPoint,
  Collider,
  compound,
  contacts,
  heightfield,
  mesh,
  penetration,
  raycast,
  relate,
  saveMesh,
  sphere,
  sweep,
  trianglePairs,
} from '../../../src/3d/index.js';
import { anyPoint, anyPose, cube, plus, solid, triple } from '../../support/meshes.js';
import { type Random, seeded, times } from '../../support/random.js';

/** A height field, and the mesh that it is defined to be. */
function twins(random: Random, columns: number, rows: number, cellSize = 0.5) {
  const heights = times(columns * rows, () => random.range(-0.4, 0.4));
  const points = heights.map((y, i) => [
    ((i % columns) - (columns - 1) / 2) * cellSize,
    y,
    (Math.floor(i / columns) - (rows - 1) / 2) * cellSize,
  ]);
  const corners = times((columns - 1) * (rows - 1), (cell) => cell + Math.floor(cell / (columns - 1)));
  const indices = corners.flatMap((at) => [0, columns, 1, 1, columns, columns + 1].map((k) => at + k));
  return [heightfield(heights, { columns, cellSize }), mesh(points, indices)];
}

test.each([
  [2, 2, 1],
  [2, 19, -2],
  [23, 2, [1, 3, -0.5]],
  [11, 6, [2, -1, 1]],
  [9, 9, [1, 0, 1]],
  [18, 35, 1],
])('a height field of %i by %i at scale %j answers as its mesh does', (columns, rows, scale) => {
  const random = seeded(columns);
  const pose = { ...anyPose(random), scale };
  const [field, twin] = twins(random, columns, rows).map((shape) => new Collider(shape, pose));
  const vertices = twin.vertices().map(triple);
  expect([field.vertices(), field.bounds]).toEqual([twin.vertices(), twin.bounds]);
  for (let i = 0; i < 30; i++) {
    const shape = random.pick([sphere(0.3), box(0.5, 0.3, 0.6), capsule([-2, 0, 0], [2, 0, 0], 0.1)]);
    const position = plus(random.pick(vertices), anyPoint(random, 0.8));
    const [probe, way] = [new Collider(shape, { ...anyPose(random), position }), anyPoint(random, 2)];
    const rock = solid(cube(), { position, scale: 0.6 });
    const answers = (ground: Collider) => [
      relate(ground, probe).length,
      closest(ground, probe).distance,
      closestPoint(ground, position)?.distance ?? NaN,
      raycast(ground, position, way)?.part ?? -1,
      sweep(probe, way, ground)?.time ?? -1,
      Math.sign(contacts(ground, probe).length),
      closest(rock, ground).distance,
      Math.sign(penetration(rock, ground)?.depth ?? -1),
      ...trianglePairs(ground, rock),
    ];
    expect(answers(field)).toEqual(answers(twin).map((value) => expect.closeTo(value, 8)));
  }
});

test('two height fields, or one with itself, meet where their meshes do', () => {
  const random = seeded(1);
  const pose = anyPose(random, 0.3);
  const [ofFields, ofMeshes] = twins(random, 13, 10).map((shape) =>
    trianglePairs(new Collider(shape), new Collider(shape, pose)),
  );
  expect(ofFields.length).toBeGreaterThan(20);
  expect(ofFields).toEqual(ofMeshes);
});

test('a point is beneath a height field by the length of the ray up to it, also in a scaled compound', () => {
  const random = seeded(2);
  const [field] = twins(random, 12, 9);
  const turned = compound([
    { shape: sphere(0.1), position: [50, 0, 0] },
    { shape: field, position: [0.2, 0.1, 0], rotation: [0, 0.4, 0, 1] },
  ]);
  const way = new Penetration();
  for (const ground of [new Collider(field, { scale: [2, 3, -1] }), new Collider(turned, { scale: 2 })]) {
    for (let i = 0; i < 100; i++) {
      const [x, y, z] = anyPoint(random, 4);
      const hit = raycast(ground, [x, y, z], [0, 1, 0]);
      expect(isBeneath(ground.geometry, ground.pose, { x, y, z }, way)).toBe(hit !== null);
      if (hit) expect([way.depth, way.y]).toEqual([expect.closeTo(hit.distance, 12), expect.closeTo(1, 12)]);
    }
  }
});

test('a sheared height field still answers as its mesh does', () => {
  const [field, twin] = twins(seeded(3), 5, 4).map(
    (shape) => new Collider(compound([{ shape, rotation: [0.3, 0.2, 0.1, 1] }]), { scale: [1, 2, 3] }),
  );
  expect(closestPoint(field, [0.2, 3, 0.1])?.distance).toBeCloseTo(
    closestPoint(twin, [0.2, 3, 0.1])?.distance ?? NaN,
    12,
  );
});

test('the heights are copied, in and out', () => {
  const heights = [0, 0, 0.1, 0];
  const shape = heightfield(heights, { columns: 2 });
  heights[2] = 5;
  expect(shape.definition).toMatchObject({
    type: 'heightfield',
    columns: 2,
    cellSize: 1,
    heights: Float64Array.of(0, 0, 0.1, 0),
  });
  expect(shape.volume).toBe(0);
  expect(() => saveMesh(shape)).toThrow(/is a heightfield/);
});

test.each([
  [[0, 0, 0, 0, 0], { columns: 2 }, /5 heights do not make/],
  [[0, 0], { columns: 2 }, /2 heights do not make/],
  [[0, 0, NaN, 0], { columns: 2 }, /row 1 and column 0/],
  [[0, 0, 0, 0], { columns: 1 }, /columns/],
  [[0, 0, 0, 0], { columns: 2, cellSize: 0 }, /cellSize is 0/],
  [[0, 0, 0, 0], { columns: 2, cellsize: 1 }, /Did you mean "cellSize"/],
  [[0, 0, 0, 0], undefined, /options/],
  ['0000', { columns: 2 }, /flat array/],
  [new Uint8Array(4000 * 4000), { columns: 4000 }, /past the limit/],
])('bad heights or options are refused: %#', (heights, options, message) => {
  expect(() => heightfield(heights as number[], options as { columns: number })).toThrow(message);
});
