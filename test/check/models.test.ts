import { Quaternion, Vector3 } from 'three';
import { expect, test } from 'vitest';
import { box, Collider, compound, heightfield, mesh, penetration, sphere, World } from '../../src/3d/index.js';
import { findClashes, readAssembly } from '../../src/check/index.js';
import { CORNERS, QUADS, read } from '../formats/models/support.js';
import { sheet, surface } from '../support/meshes.js';
import { seeded, times } from '../support/random.js';
import { cubes, tube, turned } from './support.js';

async function report(parts, options = {}) {
  const { pairs } = await findClashes(parts, options);
  return Object.fromEntries(pairs.map(({ a, b, ...row }) => [`${a} ${b}`, row]));
}

test('a report tells clashes, mates and near misses apart, and says where', async () => {
  const parts = await cubes({
    block: [[0, 0, 0], 4],
    peg: [[3.75, 1, 1], 1],
    lid: [[1, 4, 1], 1],
    near: [[1, 1, -1.5], 1],
  });
  const steps = [];
  const rows = await report(parts, { clearance: 0.6, onProgress: (...step) => steps.push(step) });
  expect(Object.entries(rows).map(([pair, { relation }]) => `${pair} ${relation}`)).toEqual([
    'block peg overlapping',
    'block lid touching',
    'block near separate',
  ]);
  expect(rows['block peg'].depth).toBeCloseTo(0.25, 2);
  expect(rows['block peg'].normal.x).toBeCloseTo(1, 6);
  expect(Math.abs(rows['block peg'].point.x - 3.875)).toBeLessThanOrEqual(0.125);
  expect(rows['block peg'].triangles).toBeGreaterThan(0);
  expect(rows['block near']).toMatchObject({ distance: 0.5, point: { z: -0.25 }, normal: { z: -1 } });
  expect(steps.at(-1)).toEqual([3, 3]);
  expect(Object.keys(await report(parts, { clearance: 0.5 }))).toHaveLength(2);
  expect((await report(parts, { tolerance: 0.3 }))['block peg'].relation).toBe('touching');
  expect(Object.keys(await report(parts, { tolerance: 0.6 }))).toHaveLength(2);
});

test('a doubled part and a buried part are clashes', async () => {
  const rows = await report(
    await cubes({ one: [[0, 0, 0], 1], copy: [[0, 0, 0], 1], case: [[5, 0, 0], 3], bolt: [[6, 1, 1], 0.5] }),
  );
  expect(rows['one copy']).toMatchObject({ relation: 'overlapping', note: 'they coincide' });
  expect(rows['case bolt']).toMatchObject({ relation: 'overlapping', note: 'one is wholly inside the other' });
});

test('faces that mate in float32 are mates in any unit and pose, while a slip of 0.1% is a clash', async () => {
  const random = seeded(1);
  for (let round = 0; round < 40; round++) {
    const unit = 10 ** random.int(-4, 4);
    const turn = new Quaternion(...times(4, () => random.range(-1, 1))).normalize();
    const away = new Vector3(...times(3, () => random.range(-50, 50)));
    const part = (name, shift) => {
      const place = (corner) =>
        new Vector3(...corner)
          .add(new Vector3(...shift))
          .applyQuaternion(turn)
          .add(away);
      const points = CORNERS.map(
        (corner) =>
          `v ${place(corner)
            .toArray()
            .map((value) => Math.fround(value * unit))
            .join(' ')}\n`,
      );
      return `o ${name}\n${points.join('')}${QUADS.map((quad) => `f ${quad.map((i) => i - 8).join(' ')}\n`).join('')}`;
    };
    const { colliders } = await read(
      'a.obj',
      part('a', [0, 0, 0]) + part('b', [1, 0.3, 0.2]) + part('c', [-0.997, 0.3, 0.2]),
    );
    const rows = await report(colliders);
    expect([rows['a b'].relation, rows['a c'].relation]).toEqual(['touching', 'overlapping']);
    expect(rows['a c'].depth / unit).toBeCloseTo(0.003, 4);
  }
});

test('other shapes are checked too, to the precision of doubles, and masks are obeyed', async () => {
  const parts = [
    new Collider(box(2, 2, 2), { id: 'box', static: true }),
    new Collider(sphere(1), { id: 'ball', position: [2 - 1e-6, 0, 0], static: true }),
    new Collider(sphere(1), { id: 'ghost', mask: 0 }),
  ];
  expect(await report(parts)).toEqual({ 'box ball': expect.objectContaining({ relation: 'overlapping' }) });
});

test.each([1, 1e-3, -25])(
  'at scale %d an exact round fit is put down to faceting, and a press fit is not',
  async (scale) => {
    const pose = { scale, rotation: [1, 2, 3, 4], position: [scale, 0, 0] };
    const fit = async (radius) =>
      (
        await report([
          new Collider(tube(10, 20, 5, 24), { ...pose, id: 'hub' }),
          new Collider(tube(2, radius, 9, 30, 0.4), { ...pose, id: 'shaft' }),
        ])
      )['hub shaft'];
    expect((await fit(10)).relation).toBe('overlapping');
    expect((await fit(10)).faceting / Math.abs(scale)).toBeCloseTo(10 * (1 - Math.cos(Math.PI / 24)), 2);
    expect((await fit(10.03)).faceting).toBeUndefined();
  },
);

test('a dent in the outside of a round part is not put down to faceting', async () => {
  const parts = [0, 39.95].map((x, id) => new Collider(tube(10, 20, 5 + id, 24), { id, position: [x, 0, 0] }));
  expect((await report(parts))['0 1']).toMatchObject({ relation: 'overlapping' });
  expect((await report(parts))['0 1'].faceting).toBeUndefined();
});

test.each([1, 1e-3, 400])(
  'where we chose the facets, an exact fit of size %d touches and 1% more is a clash',
  async (scale) => {
    const data = { faceting: 0.5 * scale };
    const part = (id, shape, position = [0, 0, 0]) => new Collider(shape, { id, scale, data, position });
    const hub = part('hub', tube(10, 20, 5, 48));
    const against = async (other, options = {}) => (await report([hub, other], options))['hub b'];
    expect(await against(part('b', tube(2, 10, 9, 50, 0.4)))).toMatchObject({ relation: 'touching', depth: 0 });
    expect((await against(part('b', tube(2, 10, 9, 50, 0.4)), { tolerance: 0 })).relation).toBe('overlapping');
    expect((await against(part('b', tube(2, 10.1, 9, 50, 0.4)))).relation).toBe('overlapping');
    // Flat faces have no error to excuse, however coarse the curved ones are.
    expect((await against(part('b', tube(12, 18, 5, 48), [0, 0, 9.99 * scale]))).depth / scale).toBeCloseTo(0.01, 3);
    expect(await against(part('b', tube(10, 20, 5, 48, 0.5)))).toMatchObject({
      relation: 'overlapping',
      note: 'they coincide',
    });
  },
);

test("the tolerance is the pair's own: a large floor and map coordinates hide nothing", async () => {
  const floor = await cubes({ a: [[0, 0, 0], 0.1], b: [[0.092, 0.01, 0.01], 0.1], floor: [[-500, -1001, -500], 1000] });
  expect((await report(floor))['a b'].depth).toBeCloseTo(0.008, 4);
  const site = await cubes({ a: [[512345.678, 0, 5412345.678], 30], b: [[512375.658, 1, 5412346.678], 30] });
  expect((await report(site))['a b'].depth).toBeCloseTo(0.02, 3);
});

test('however coarse a file is, its rounding excuses no more than 1% of a part', async () => {
  const { shape } = (await cubes({ cube: [[0, 0, 0], 1] }))[0];
  const parts = [0, 0.98].map(
    (x, id) => new Collider(shape, { id, position: [x, x / 9, x / 7], data: { precision: 0.25 } }),
  );
  expect((await report(parts))['0 1']).toMatchObject({ relation: 'overlapping', tolerance: 0.01 });
});

test('a closed part is solid however it is wound or was made, and one with a hole is a defect', async () => {
  const [block, pin] = await cubes({ block: [[0, 0, 0], 10], pin: [[4, 4, 4], 1] });
  const { positions, indices } = block.shape.definition;
  const untidy = [[...indices].reverse(), [...indices, ...indices.slice(0, 3)], [...indices, 0, 0, 1]];
  const shapes = untidy.map((corners) => mesh(positions, corners));
  for (const shape of [...shapes, compound([{ shape: shapes[0] }])]) {
    const collider = new Collider(shape);
    expect(await findClashes([collider, pin])).toMatchObject({ pairs: [{ relation: 'overlapping' }], defects: [] });
    expect(collider.shape).toBe(shape);
  }
  const open = new Collider(mesh(positions, indices.slice(6)), { id: 'open', position: [100, 0, 0] });
  const [{ code, id, point }] = (await findClashes([open])).defects;
  const offsets = [point.x - 105, point.y - 5, point.z - 5].map(Math.abs).sort();
  expect([code, id, offsets]).toEqual(['not-closed', 'open', [0, 0, 5]]);
  const inner = compound([{ shape: open.shape, position: [10, 0, 0] }, { shape: sphere(1) }]);
  const nested = new Collider(compound([{ shape: inner }]), { id: 'nested', position: [0, 7, 0], scale: 2 });
  const moved = { x: 2 * (point.x - 90), y: 2 * point.y + 7, z: 2 * point.z };
  expect((await findClashes([nested])).defects).toMatchObject([{ code: 'not-closed', id: 'nested', point: moved }]);
});

test('instances in the same relative pose get the rows that each would get alone', async () => {
  const random = seeded(2);
  const [hub, shaft] = [tube(10, 20, 5, 12), tube(2, 6, 9, 12)];
  const parts = times(12, (i) => {
    const turn = new Quaternion(...times(4, () => random.range(-1, 1))).normalize();
    const place = (x) => ({
      rotation: turn.toArray(),
      position: new Vector3(x, 0.3, 0).applyQuaternion(turn).addScalar(100 * i),
    });
    return [
      new Collider(hub, { id: `hub${i}`, ...place(0) }),
      new Collider(shaft, { id: `shaft${i}`, ...place([5, 5.01, 2][i % 3]) }),
    ];
  });
  const rows = await report(parts.flat(), { clearance: 3 });
  for (const [i, pair] of parts.entries()) {
    const [alone, row] = [Object.values(await report(pair, { clearance: 3 }))[0], rows[`hub${i} shaft${i}`]];
    expect(row.relation).toBe(alone.relation);
    expect(row.depth).toBeCloseTo(alone.depth, 2);
    expect(row.distance).toBeCloseTo(alone.distance, 9);
    // Many points are as deep or as near, and all of them are by the bore.
    const axis = new Vector3(0, 0, 1).applyQuaternion(new Quaternion().copy(pair[0].rotation));
    const radius = ({ point }) => new Vector3().copy(point).sub(pair[0].position).cross(axis).length();
    expect(Math.abs(radius(row) - radius(alone))).toBeLessThan(0.5);
    expect(Math.abs(axis.dot(row.normal))).toBeLessThan(1e-6);
  }
});

test('colliders may be in a world, one may be checked alone, and a check can be stopped', async () => {
  const parts = await cubes({ a: [[0, 0, 0], 2], b: [[1, 1, 1], 2], c: [[2.5, 2.5, 2.5], 2] });
  const world = new World();
  for (const part of parts) world.add(part);
  expect(Object.keys(await report(parts, { only: parts[2] }))).toEqual(['b c']);
  await expect(findClashes(parts, { signal: AbortSignal.abort(new Error('enough')) })).rejects.toThrow('enough');
});

test.each([
  [[box(1, 1, 1)], {}, 'colliders[0] is an object'],
  [undefined, {}, 'Pass an array of colliders, or a scene'],
  [[], { clearence: 1 }, 'Did you mean "clearance"?'],
  [[], { clearance: -1 }, 'zero or more'],
  [[], { tolerance: '2mm' }, 'the scene states no unit'],
  [[], { tolerance: 'thin' }, 'a length such as'],
  [[], { unit: 'yards' }, 'one of um, mm'],
  [[], { allow: 'a,b' }, 'pairs of patterns'],
  [[], { baseline: { version: 1, pairs: [{}] } }, 'baseline: it is not a clash report'],
  [[], { baseline: { version: 2 } }, 'from a later release'],
])('bad arguments (%#) are refused', async (colliders, options, message) => {
  await expect(findClashes(colliders, options)).rejects.toThrow(message);
});

test('mates that are proved by a plane or by cores are those that a full measurement finds', async () => {
  const random = seeded(3);
  const [hub, shaft, cap] = [tube(10, 20, 5, 8), tube(2, 10, 9, 8), tube(8, 15, 2, 5)];
  const counts = { touching: 0, overlapping: 0 };
  for (let round = 0; round < 80; round++) {
    const [scale, tolerance] = [random.pick([1, -1, 1e-3, 300]), random.pick([0.01, 0.1, 0.5])];
    const turn = new Quaternion(...times(4, () => random.range(-1, 1))).normalize();
    const [shape, height] = round % 2 ? [shaft, 0] : [cap, 7];
    const offset = new Vector3(...times(3, () => tolerance * random.range(-1.6, 1.2))).add({ x: 0, y: 0, z: height });
    const pose = { scale, rotation: turn.toArray() };
    const position = offset.multiplyScalar(scale).applyQuaternion(turn);
    const [a, b] = [new Collider(hub, pose), new Collider(shape, { ...pose, position })];
    const limit = tolerance * Math.abs(scale);
    const [push, row] = [penetration(a, b), (await report([a, b], { tolerance: limit }))['0 1']];
    if (!push || Math.abs(push.depth / limit - 1) < 0.02) continue;
    expect(row.relation).toBe(push.depth > limit ? 'overlapping' : 'touching');
    expect(Math.hypot(row.normal.x, row.normal.y, row.normal.z)).toBeCloseTo(1, 9);
    counts[row.relation]++;
  }
  expect(Math.min(...Object.values(counts))).toBeGreaterThan(9);
});

test.each([1, -1])('at scale %d, the normal of a mate points from a to b, at a point that both have', async (scale) => {
  const hub = new Collider(tube(10, 20, 5, 24), { id: 'hub', scale, data: { faceting: 0.2 } });
  const lid = new Collider(tube(12, 18, 1, 24), { id: 'lid', position: [0, 0, -6] });
  const shaft = new Collider(tube(2, 10, 9, 30, 0.4), { id: 'shaft' });
  const rows = await report([hub, lid, shaft]);
  expect(rows['hub lid']).toMatchObject({ relation: 'touching', normal: { z: -1 }, point: { z: -5 } });
  const { relation, normal, point } = rows['hub shaft'];
  expect([relation, normal.x * point.x + normal.y * point.y]).toEqual(['touching', expect.closeTo(-9.95, 0.7)]);
});

test('an exact fit does not hide a flange that is sunk by less than the facets sag', async () => {
  const data = { faceting: 0.2 };
  const section = [
    [2, -9],
    [10, -9],
    [10, 4.98],
    [15, 4.98],
    [15, 8],
    [2, 8],
  ];
  const parts = [new Collider(tube(10, 20, 5, 24), { data }), new Collider(turned(section, 30, 0.4), { data })];
  expect((await report(parts))['0 1'].relation).toBe('overlapping');
  parts[1].position = [0, 0, 0.02];
  expect((await report(parts))['0 1'].relation).toBe('touching');
});

test('an exact fit still touches where the hole has cracks or T-junctions at its rim', async () => {
  const { positions, indices } = tube(10, 20, 5, 24).definition;
  const corners = [...indices].map((vertex) => [...positions.slice(3 * vertex, 3 * vertex + 3)]);
  const cracked = corners.map((point, i) => point.map((value) => value + 1e-9 * (i % 7)));
  // The first triangle of the end face has an edge on the rim of the hole.
  const [p, q, r, ...rest] = corners;
  const middle = p.map((value, k) => (value + q[k]) / 2);
  const shaft = new Collider(tube(2, 10, 9, 30, 0.4));
  for (const points of [cracked, [p, middle, r, middle, q, r, ...rest]]) {
    const hub = new Collider(mesh(points), { data: { faceting: 0.2, precision: 1e-6 } });
    expect(await findClashes([hub, shaft])).toMatchObject({ pairs: [{ relation: 'touching' }], defects: [] });
  }
});

test('the AS1 assembly has no clash, until a part is moved by a fiftieth of a millimetre', async () => {
  const assembly = await readAssembly(['node_modules/occt-import-js/test/testfiles/cax-if/as1-oc-214.stp']);
  const relations = async () => (await findClashes(assembly)).pairs.map(({ relation }) => relation);
  expect(await relations()).toEqual(times(32, () => 'touching'));
  const nut = assembly.colliders.find(({ id }) => id === 'as1/l-bracket-assembly/nut');
  nut.position = { ...nut.position, z: nut.position.z + 0.02 };
  expect((await relations()).slice(0, 2)).toEqual(['overlapping', 'touching']);
}, 60_000);

test('a part that is sunk into a height field is a clash, and the field is no defect', async () => {
  const ground = new Collider(heightfield(new Float32Array(25), { columns: 5 }), { id: 'ground' });
  const [sunk] = await cubes({ sunk: [[0, -0.25, 0], 1] });
  expect(await findClashes([ground, sunk])).toMatchObject({ pairs: [{ depth: expect.closeTo(0.25, 2) }], defects: [] });
});

test.each([
  ['just beside their edges', 8, 1e-7, undefined],
  ['with triangles that are smaller than the tolerance', 60, 0.01, 0.3],
])(
  'open surfaces that cross %s are a clash, and one that only dips into another is not',
  async (_, cells, sunk, tolerance) => {
    const at = (i) => (8 * i) / cells - 4;
    const graph = (id, height, options = {}) =>
      surface(
        sheet(cells, cells, (u, v) => [at(u), height(at(u)), at(v)]),
        { id, ...options },
      );
    const position = [0, -sunk, 0];
    const against = async (height) =>
      (await report([graph('a', () => 0), graph('b', height, { position })], { tolerance }))['a b'];
    expect(await against((x) => x / 2)).toMatchObject({ relation: 'overlapping', depth: expect.closeTo(1.9, 0) });
    expect(await against(Math.abs)).toMatchObject({ relation: 'touching' });
  },
);

test('open tubes that fit each other but for rounding are mates, though no short push parts them', async () => {
  const pipe = (id, options) =>
    surface(
      sheet(12, 3, (u, v) => [Math.cos((Math.PI * u) / 6), v, Math.sin((Math.PI * u) / 6)]),
      { id, ...options },
    );
  expect(await report([pipe('a'), pipe('b', { position: [1e-8, 1.5, 0] })])).toMatchObject({
    'a b': { relation: 'touching' },
  });
});
