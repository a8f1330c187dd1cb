import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import {
  box,
  Collider,
  contacts,
  contains,
  encloses,
  loadMesh,
  mesh,
  raycast,
  saveMesh,
  selfIntersections,
  trianglePairs,
} from '../../../src/3d/index.js';
import { treeDepth, treeLevel } from '../../../src/inspect/mesh.js';
import { anyPose, cube, dot, plus, surface, torus, triple } from '../../support/meshes.js';
import { seeded, times } from '../../support/random.js';

const TRIANGLE = [0, 0, 0, 1, 0, 0, 0, 1, 0];
const refusal = (code: string, message: RegExp) =>
  expect.objectContaining({ code, message: expect.stringMatching(message) });
const ring = torus(12, 6);

test.each<[string, unknown[], string, RegExp]>([
  ['an index past the end', [TRIANGLE, [0, 1, 2, 0, 1, 3]], 'out-of-range', /triangle 1 names vertex 3/],
  ['a negative index', [TRIANGLE, Int32Array.of(0, -1, 2)], 'out-of-range', /triangle 0/],
  ['a fractional index', [TRIANGLE, [0, 1.5, 2]], 'out-of-range', /triangle 0/],
  ['a NaN index', [TRIANGLE, [0, NaN, 2]], 'not-finite', /triangle 0/],
  [
    'a NaN',
    [
      [...TRIANGLE, 0, NaN, 0],
      [0, 1, 2, 0, 1, 3],
    ],
    'not-finite',
    /y of vertex 3, in triangle 1/,
  ],
  ['a coordinate past the limit', [[...TRIANGLE.slice(1), 2e15]], 'limit-exceeded', /triangle 0/],
  ['a ragged list', [TRIANGLE.slice(1)], 'invalid-shape', /8 numbers/],
  ['loose vertices left over', [[...TRIANGLE, 1, 1, 1]], 'invalid-shape', /4 vertices/],
  ['a quad', [TRIANGLE, [[0, 1, 2, 0]]], 'invalid-argument', /indices\[0\]/],
  ['no triangles', [[]], 'invalid-shape', /no triangles/],
  ['text', ['0 0 0'], 'invalid-argument', /positions/],
  ['options in second place', [TRIANGLE, { solid: true }], 'invalid-argument', /options third/],
  ['an open solid', [TRIANGLE, null, { solid: true }], 'not-closed', /3 edges are open.*triangle 0/],
  ['too many triangles', [TRIANGLE, new Uint8Array(60_000_003)], 'limit-exceeded', /20000000/],
])('%s is refused', (_, input, code, message) => {
  expect(() => mesh(...(input as Parameters<typeof mesh>))).toThrow(refusal(code, message));
});

test('every form of input gives the same mesh, and none is kept or changed', () => {
  const [positions, indices] = [Float32Array.from(TRIANGLE), Uint16Array.of(0, 1, 2)];
  const shape = mesh(positions, indices);
  expect([[...positions], [...indices]]).toEqual([TRIANGLE, [0, 1, 2]]);
  positions.fill(7);
  indices.fill(0);
  if (shape.definition.type === 'mesh') (shape.definition.positions as Float64Array).fill(9);
  for (const other of [mesh(TRIANGLE), mesh([[0, 0, 0], { x: 1, y: 0, z: 0 }, [0, 1, 0]], [[0, 1, 2]])]) {
    expect({ ...other.definition }).toEqual({ ...shape.definition });
  }
});

test('vertices keep their order, and bounds are tight around those that are used', () => {
  const spare = { positions: [...ring.positions, 99, 99, 99], indices: ring.indices };
  const collider = surface(spare, { ...anyPose(seeded(1)), scale: -2 });
  const vertices = collider.vertices().map(triple);
  expect(vertices).toHaveLength(spare.positions.length / 3);
  vertices.pop();
  expect(triple(collider.bounds.min)).toEqual(times(3, (k) => Math.min(...vertices.map((vertex) => vertex[k]))));
  expect(triple(collider.bounds.max)).toEqual(times(3, (k) => Math.max(...vertices.map((vertex) => vertex[k]))));
});

test('what a mesh cannot do is refused by name', () => {
  const [a, crate] = [surface(ring), new Collider(box(1, 1, 1))];
  expect(() => contacts(a, a)).toThrow(refusal('unsupported', /both meshes/));
  expect(() => encloses(a, crate)).toThrow(refusal('unsupported', /mesh/));
  expect(() => trianglePairs(a, crate)).toThrow(refusal('invalid-argument', /shape of b is a box/));
  expect(() => selfIntersections(a as never)).toThrow(refusal('invalid-argument', /mesh\(\)/));
});

test('a saved mesh loads as the same mesh, from a buffer or from any view of one', () => {
  const shape = mesh(ring.positions, ring.indices, { solid: true });
  const buffer = saveMesh(shape);
  const padded = new Uint8Array(buffer.byteLength + 3);
  padded.set(new Uint8Array(buffer), 3);
  const other = surface(ring, anyPose(seeded(2)));
  for (const data of [padded.subarray(3), Buffer.from(buffer), structuredClone(buffer)]) {
    const loaded = loadMesh(data);
    padded.fill(0);
    expect(saveMesh(loaded)).toEqual(buffer);
    expect(loaded.volume).toBe(shape.volume);
    expect(trianglePairs(new Collider(loaded), other)).toEqual(trianglePairs(new Collider(shape), other));
  }
});

test('a cube saved in version 1 still loads', () => {
  const stored = new Collider(loadMesh(readFileSync(new URL('fixtures/cube-v1.mesh', import.meta.url))));
  expect([...(stored.shape.definition as { indices: Uint32Array }).indices]).toEqual(cube(2).indices);
  expect([contains(stored, [0, 0, 0]), contains(stored, [0, 0.6, 0])]).toEqual([true, false]);
  expect(raycast(stored, [0.1, 0.2, 5], [0, 0, -1])?.distance).toBeCloseTo(4.5, 12);
});

test('a buffer with any byte changed, or of any other length, is refused', () => {
  const bytes = new Uint8Array(saveMesh(mesh(cube().positions, cube().indices)));
  bytes.forEach((byte, at) => {
    const code = at >= 8 && at < 12 ? 'unsupported-version' : 'damaged-data';
    expect(() => loadMesh(bytes.with(at, byte ^ (1 << (at % 8))))).toThrow(refusal(code, /^loadMesh/));
  });
  for (const length of [0, 10, 64, bytes.length - 1])
    expect(() => loadMesh(bytes.slice(0, length))).toThrow(refusal('damaged-data', /bytes/));
  expect(() => loadMesh(Uint8Array.from([...bytes, 0]))).toThrow(refusal('damaged-data', /bytes/));
  expect(() => loadMesh('mesh' as never)).toThrow(refusal('invalid-argument', /saveMesh/));
});

test('each level of the tree holds every vertex, and the root of a slanted plank is the plank', () => {
  const collider = surface(torus(40, 20), { ...anyPose(seeded(3)), scale: [-2, 2, 2] });
  for (let level = 0; level < treeDepth(collider); level++) {
    const boxes = treeLevel(collider, level);
    expect(boxes.reduce((sum, { triangles }) => sum + triangles, 0)).toBe(1600);
    expect(boxes.every(({ isLeaf }) => isLeaf)).toBe(level === treeDepth(collider) - 1);
    for (const vertex of collider.vertices().filter((_, i) => level < 2 || i % 20 === 0)) {
      const holds = ({ center, axes, halfSizes }: (typeof boxes)[0]) =>
        axes.every((axis, k) => Math.abs(dot(triple(axis), plus(triple(vertex), triple(center), -1))) <= halfSizes[k]);
      expect(boxes.some(holds)).toBe(true);
    }
  }
  for (const scale of [
    [8, 2, 1],
    [1, 1, 1],
  ]) {
    const slanted = surface(cube(), { ...anyPose(seeded(4)), scale }).vertices();
    const [{ halfSizes }] = treeLevel(new Collider(mesh(slanted, cube().indices)), 0);
    halfSizes.toSorted((m, n) => n - m).forEach((half, k) => expect(half).toBeCloseTo(scale[k] / 2, 1));
  }
});
