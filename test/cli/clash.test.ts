import { Quaternion, Vector3 } from 'three';
import { expect, test } from 'vitest';
import { box, Collider, mesh, sphere } from '../../src/3d/index.js';
import { clashDigest } from '../../src/cli/clash/digest.js';
import { defaultTolerance, findClashes } from '../../src/cli/clash/index.js';
import { CORNERS, objCube, QUADS, read } from '../formats/models/support.js';
import { seeded, times } from '../support/random.js';

const cubes = async (places) =>
  (
    await read(
      'a.obj',
      Object.entries(places)
        .map(([name, [at, size]]) => `o ${name}\n${objCube(at, size)}`)
        .join(''),
    )
  ).colliders;

function report(parts, options = {}) {
  const findings = findClashes(parts, {
    tolerance: defaultTolerance(parts),
    clearance: 0,
    progress() {},
    reserve() {},
    ...options,
  });
  return Object.fromEntries(findings.map(({ a, b, ...finding }) => [`${a.id} ${b.id}`, finding]));
}

test('a report tells clashes, mates and near misses apart, and says where', async () => {
  const parts = await cubes({
    block: [[0, 0, 0], 4],
    peg: [[3.75, 1, 1], 1],
    lid: [[1, 4, 1], 1],
    near: [[1, 1, -1.5], 1],
  });
  const steps = [];
  const rows = report(parts, { clearance: 0.6, progress: (...step) => steps.push(step) });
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
  expect(Object.keys(report(parts, { clearance: 0.5 }))).toHaveLength(2);
  expect(report(parts, { tolerance: 0.3 })['block peg'].relation).toBe('touching');
  expect(Object.keys(report(parts, { tolerance: 0.6 }))).toHaveLength(2);
});

test('a doubled part and a buried part are clashes', async () => {
  const rows = report(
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
    const rows = report(colliders);
    expect([rows['a b'].relation, rows['a c'].relation]).toEqual(['touching', 'overlapping']);
    expect(rows['a c'].depth / unit).toBeCloseTo(0.003, 4);
  }
});

test('other shapes are checked too, to the precision of doubles, and masks are obeyed', () => {
  const parts = [
    new Collider(box(2, 2, 2), { id: 'box', static: true }),
    new Collider(sphere(1), { id: 'ball', position: [2 - 1e-6, 0, 0], static: true }),
    new Collider(sphere(1), { id: 'ghost', mask: 0 }),
  ];
  expect(report(parts)).toEqual({ 'box ball': expect.objectContaining({ relation: 'overlapping' }) });
});

/** A tube about z, turned by `phase` of a facet. */
function tube(bore, outside, length, facets, phase = 0) {
  const section = [
    [bore, -length],
    [outside, -length],
    [outside, length],
    [bore, length],
  ];
  const angle = (step) => (2 * Math.PI * (step + phase)) / facets;
  const points = section.flatMap(([radius, z]) =>
    times(facets, (i) => [radius * Math.cos(angle(i)), radius * Math.sin(angle(i)), z]),
  );
  const at = (ring, step) => (ring % 4) * facets + (step % facets);
  const quad = (ring, step) => [
    [at(ring, step), at(ring, step + 1), at(ring + 1, step + 1)],
    [at(ring, step), at(ring + 1, step + 1), at(ring + 1, step)],
  ];
  return mesh(points, times(4, (ring) => times(facets, (step) => quad(ring, step))).flat(2), { solid: true });
}

test.each([1, 1e-3, -25])('at scale %d an exact round fit is put down to faceting, and a press fit is not', (scale) => {
  const pose = { scale, rotation: [1, 2, 3, 4], position: [scale, 0, 0] };
  const fit = (radius) =>
    report([
      new Collider(tube(10, 20, 5, 24), { ...pose, id: 'hub' }),
      new Collider(tube(2, radius, 9, 30, 0.4), { ...pose, id: 'shaft' }),
    ])['hub shaft'];
  expect(fit(10).relation).toBe('overlapping');
  expect(fit(10).faceting / Math.abs(scale)).toBeCloseTo(10 * (1 - Math.cos(Math.PI / 24)), 9);
  expect(fit(10.03).faceting).toBeUndefined();
});

test('a dent in the outside of a round part is not put down to faceting', () => {
  const parts = [0, 39.95].map((x, id) => new Collider(tube(10, 20, 5 + id, 24), { id, position: [x, 0, 0] }));
  expect(report(parts)['0 1']).toMatchObject({ relation: 'overlapping' });
  expect(report(parts)['0 1'].faceting).toBeUndefined();
});

test('the digest counts repeated clashes once, and is silent where nothing repeats', () => {
  const [plate, bolt] = [box(9, 1, 9), box(1, 3, 1)];
  const part = (shape, name) => new Collider(shape, { data: { name } });
  const pairs = [0.3, 0.2, 0.1].map((depth, i) => ({ a: part(plate, 'plate-1'), b: part(bolt, `bolt.00${i}`), depth }));
  expect(clashDigest(pairs.slice(0, 1), false)).toEqual([]);
  expect(clashDigest(pairs, false).join('\n')).toMatch(/3 overlaps to look into[^]*3 +0.3 +0.1 +plate +bolt$/);
});
