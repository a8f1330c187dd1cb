// Working through a list: patterns, baselines, and files in several units.
import { expect, test } from 'vitest';
import { Collider, sphere } from '../../src/3d/index.js';
import { findClashes, readAssembly } from '../../src/check/index.js';
import { objCubes } from './support.js';

const ball = (id: string, x: number, data = {}) => new Collider(sphere(1), { id, position: [x, 0, 0], data });
const heap = [
  ball('rig/plate', 0, { class: 'IfcSlab', properties: { GlobalId: '2O2Fr$t4X' } }),
  ball('rig/left/Bolt', 0.1, { class: 'IfcFastener' }),
  ball('rig/right/Bolt', 0.2, { class: 'IfcFastener' }),
  ball('rig/a,b*', 0.3, { name: 'Nut (M8)', file: 'nuts.stl' }),
];

test.each([
  ['plate,left/bolt', 1],
  ['bolt*,plate', 2],
  ['*BOLT,*', 5],
  ['r*t/*lt,plate', 2],
  ['ifcfastener,IfcSlab', 2],
  ['IfcF*,IfcF*', 1],
  ['2O2Fr$t4X,nut (m8)', 1],
  ['a,b*,plate', 1],
  ['nuts.stl:*,*', 3],
  [['*', '*'], 6],
])('the patterns %j choose %i pairs, to check or to allow', async (pair, count) => {
  expect((await findClashes(heap, { between: [pair] })).pairs).toHaveLength(count);
  expect((await findClashes(heap, { allow: [pair] })).pairs.filter(({ allowed }) => allowed)).toHaveLength(count);
});

test.each([
  ['blot*,plate', 'between: no collider has the id "blot*"'],
  ['pla*ate*te,plate', 'no collider has the id'],
  ['bolt,plate', '"bolt" names 2 colliders. Use one of "rig/left/Bolt", "rig/right/Bolt", or "bolt*" for all.'],
  [',plate', 'no collider has the id ""'],
])('the patterns %j would check less than was meant, and are refused', async (pair, message) => {
  await expect(findClashes(heap, { between: [pair] })).rejects.toThrow(message);
});

const pairAt = (x: number, options = {}) => findClashes([ball('a', 0), ball('b', x)], { clearance: 1, ...options });

test.each([
  [1.5, 1.5, true, 0],
  [1.5, 1.8, true, 0],
  [1.5, 1.4, undefined, 0],
  [1.5, 2, true, 1],
  [1.5, 9, undefined, 1],
  [2, 1.9, undefined, 0],
  [2.5, 2.6, true, 0],
  [2.5, 2.4, undefined, 0],
  [2.5, 9, undefined, 1],
  [9, 2.5, undefined, 0],
])('a ball that moves from %d to %d is known: %s, and resolves %i', async (from, to, known, resolved) => {
  const report = await pairAt(to, { baseline: JSON.parse(JSON.stringify(await pairAt(from))) });
  expect([report.pairs[0]?.known, report.resolved.length]).toEqual([known, resolved]);
});

test('a baseline holds in another unit and order, and what was not checked is not resolved', async () => {
  const baseline = await pairAt(1.5, { unit: 'm' });
  const inMillimetres = (x: number) => [ball('b', 1000 * x), ball('a', 0)].map((each) => each.setScale(1000));
  const known = async (x: number) => (await findClashes(inMillimetres(x), { unit: 'mm', baseline })).pairs[0].known;
  expect([await known(1.5), await known(1.4)]).toEqual([true, undefined]);
  const partial = await findClashes(heap, { between: ['plate,*'], baseline: await findClashes(heap) });
  expect(partial.resolved).toEqual([]);
});

test('a report of the first release is a baseline, defects included', async () => {
  const row = {
    a: 'a',
    b: 'b',
    relation: 'overlapping',
    depth: 0.5,
    normal: { x: 1, y: 0, z: 0 },
    point: { x: 1, y: 0, z: 0 },
    distance: 0,
  };
  const defect = { code: 'short-face', id: 'a', message: '' };
  const baseline = { version: 1, dimension: 3, tolerance: 1e-9, colliders: 2, pairs: [row], defects: [defect] };
  const report = await findClashes(
    { colliders: [ball('a', 0), ball('b', 1.5)], defects: [defect, defect] },
    { baseline },
  );
  expect([...report.pairs, ...report.defects].map(({ known }) => known)).toEqual([true, true, undefined]);
});

test('files are brought to one unit, and one that states none is taken to be in it', async () => {
  const corners = Buffer.from(Float32Array.of(0, 0, 0, 1, 0, 0, 0, 1, 0).buffer);
  const files = {
    'cube.obj': objCubes({ cube: [[-5, 0, 0], 2] }),
    'fin.gltf': JSON.stringify({
      asset: { version: '2.0' },
      scenes: [{ nodes: [0] }],
      nodes: [{ name: 'fin', mesh: 0 }],
      meshes: [{ primitives: [{ attributes: { POSITION: 0 } }] }],
      accessors: [{ bufferView: 0, componentType: 5126, count: 3, type: 'VEC3' }],
      bufferViews: [{ buffer: 0, byteLength: 36 }],
      buffers: [{ byteLength: 36, uri: `data:application/octet-stream;base64,${corners.toString('base64')}` }],
    }),
  };
  const reachIn = async (unit) => {
    const assembly = await readAssembly(Object.keys(files), { unit, read: (path) => files[path] });
    return [(await findClashes(assembly)).unit, ...assembly.colliders.map(({ bounds }) => bounds.max.x)];
  };
  expect(await reachIn(undefined)).toEqual(['m', -3, 1]);
  expect(await reachIn('mm')).toEqual(['mm', -3, 1000]);
});
