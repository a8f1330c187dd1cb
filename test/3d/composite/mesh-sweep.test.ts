import { Quaternion, Vector3 } from 'three';
import { expect, test } from 'vitest';
import { box, Collider, hull, mesh, penetration, sweep, World } from '../../../src/3d/index.js';
import { tube, turned } from '../../check/support.js';
import { CORNERS, QUADS } from '../../formats/models/support.js';
import { seeded, times } from '../../support/random.js';

/** A box from its least corner, as triangles. */
function cuboid(size: number[], solid = true) {
  const points = CORNERS.map((corner) => corner.map((value, k) => value * size[k]));
  return mesh(
    points,
    QUADS.flatMap(([p, q, r, s]) => [p, q, r, p, r, s]),
    { solid },
  );
}

/** A square tube with a collar at z = 4 that stops whatever fills its bore. */
const sleeve = turned(
  [
    [2, 0],
    [3, 0],
    [3, 5],
    [1, 5],
    [1, 4],
    [2, 4],
  ],
  4,
);
const plug = tube(0.5, 2, 1, 4);

test.each([0, 1e-3, 0.1])(
  'with a tolerance of %d, a plug slides down a flush bore, stops, and can be drawn out',
  (tolerance) => {
    const random = seeded(1);
    for (let round = 0; round < 12; round++) {
      const scale = random.pick([1, 1e-3, 200]);
      const turn = new Quaternion(...(round === 0 ? [0, 0, 0, 1] : times(4, () => random.range(-1, 1)))).normalize();
      const along = (z: number) => new Vector3(0, 0, z * scale).applyQuaternion(turn);
      const origin = new Vector3(...times(3, () => scale * random.range(-100, 100)));
      const [b, a] = [sleeve, plug].map(
        (shape) => new Collider(shape, { scale, rotation: turn.toArray(), position: origin }),
      );
      const options = { tolerance: tolerance * scale };
      a.position = along(-3).add(origin);
      const hit = sweep(a, along(10), b, options);
      expect(hit.time).toBeCloseTo((6 + tolerance) / 10, 7);
      expect(along(1 / scale).dot(hit.normal)).toBeCloseTo(1, 6);
      a.position = along(10 * hit.time - 3).add(origin);
      expect(sweep(a, along(1), b, options).time).toBeCloseTo(0, 6);
      expect(sweep(a, along(-10), b, options)).toBeNull();
    }
  },
);

test('a plug that is too thick is stopped at the mouth, unless the tolerance allows for it', () => {
  const [b, a] = [new Collider(sleeve), new Collider(tube(0.5, 2.05, 1, 4), { position: [0, 0, -3] })];
  expect(sweep(a, [0, 0, 10], b, { tolerance: 0.01 }).time).toBeCloseTo(0.2, 2);
  expect(sweep(a, [0, 0, 10], b, { tolerance: 0.06 }).time).toBeCloseTo(0.606, 6);
});

test('a round shaft turns in its bore within the facets, and a square one does not', () => {
  const spin = { x: 0, y: 0, z: 1, turn: [0, 0, 1.5] };
  const [hub, shaft] = [new Collider(tube(10, 20, 5, 16)), new Collider(tube(2, 10, 9, 16))];
  expect(sweep(shaft, spin, hub, { tolerance: 0.25 })).toBeNull();
  const { time } = sweep(shaft, spin, hub, { tolerance: 0.1 });
  shaft.setRotation([0, 0, Math.sin(0.75 * time), Math.cos(0.75 * time)]).setPosition(0, 0, time);
  expect(penetration(hub, shaft).depth).toBeCloseTo(0.1, 2);
  expect(sweep(new Collider(plug, { position: [0, 0, 2] }), spin, new Collider(sleeve)).time).toBeCloseTo(0, 6);
});

test.each([true, false])('meshes with solid: %s meet when their hulls do, turning or not', (solid) => {
  const random = seeded(2);
  const vector = (reach: number) => times(3, () => random.range(-reach, reach));
  let hits = 0;
  for (let round = 0; round < 60; round++) {
    const shapes = times(2, () =>
      cuboid(
        times(3, () => random.range(0.5, 2)),
        solid,
      ),
    );
    const poses = [[-7, 0, 0], vector(1)].map((position) => ({ position, rotation: [...vector(1), 1] }));
    const meshes = shapes.map((shape, i) => new Collider(shape, poses[i]));
    const hulls = shapes.map((shape, i) => new Collider(hull(new Collider(shape).vertices()), poses[i]));
    const motion = { x: 12, y: 0, z: 0, turn: round % 2 ? vector(2) : [0, 0, 0] };
    const options = { motionB: vector(1) };
    const [got, want] = [meshes, hulls].map(([a, b]) => sweep(a, motion, b, options));
    expect(got?.time ?? -1).toBeCloseTo(want?.time ?? -1, 7);
    if (!want) continue;
    hits++;
    expect(new Vector3().copy(got.normal).dot(want.normal)).toBeCloseTo(1, 5);
    expect(new Vector3().copy(got.point).distanceTo(want.point)).toBeLessThan(1e-4);
  }
  expect(hits).toBeGreaterThan(15);
});

test.each([true, false])('equal boxes with solid: %s meet head on, and slide on each other', (solid) => {
  const [a, b] = times(2, () => new Collider(cuboid([1, 1, 1], solid)));
  for (const tolerance of [0, 0.01]) {
    expect(sweep(a.setPosition(-3, 0, 0), [4, 0, 0], b, { tolerance })).toMatchObject({
      time: expect.closeTo((2 + tolerance) / 4, 7),
      normal: { x: expect.closeTo(1, 7) },
    });
    expect(sweep(a.setPosition(-3, 1, 0.3), [6, 0, 0], b, { tolerance })).toBeNull();
  }
});

test('a start that is deeper than the tolerance is a hit at once, even wholly inside or as a copy', () => {
  const block = new Collider(cuboid([4, 4, 4]));
  for (const [shape, position] of [
    [cuboid([1, 1, 1]), [-0.8, 1, 1]],
    [cuboid([1, 1, 1]), [1, 1, 1]],
    [block.shape, [0, 0, 0]],
  ]) {
    const { time, normal } = sweep(new Collider(shape, { position }), [-1, 0, 0], block, { tolerance: 0.1 });
    expect([time, Math.hypot(normal.x, normal.y, normal.z)]).toEqual([0, expect.closeTo(1, 9)]);
  }
});

test('a wall that is thinner than the tolerance still stops a mesh', () => {
  const [a, wall] = [new Collider(cuboid([1, 1, 1]), { position: [-2, 1, 1] }), new Collider(cuboid([0.01, 4, 4]))];
  expect(sweep(a, [10, 0, 0], wall, { tolerance: 0.1 }).time).toBeLessThan(0.111);
});

test('a world sweeps a mesh among meshes, and a tolerance serves any shape against a mesh', () => {
  const [world, mover] = [new World(), new Collider(cuboid([1, 1, 1]))];
  for (const x of [8, 4]) world.add(new Collider(cuboid([1, 1, 1]), { id: x, position: [x, 0.5, 0] }));
  expect(world.sweep(mover, [10, 0, 0])).toMatchObject({ collider: { id: 4 }, time: expect.closeTo(0.3, 8) });
  const crate = new Collider(box(1, 1, 1), { position: [-1.5, 0.5, 0.5] });
  expect(sweep(crate, [10, 0, 0], mover, { tolerance: 0.1 }).time).toBeCloseTo(0.11, 8);
  expect(() => sweep(crate, [1, 0, 0], crate, { tolerance: 0.1 })).toThrow('made by mesh()');
  expect(() => sweep(crate, [1, 0, 0], mover, { tolerance: -1 })).toThrow('zero or more');
});

test('a T-junction on any edge does not catch', () => {
  const { positions, indices } = plug.definition;
  const corners = [...indices].map((vertex) => [...positions.slice(3 * vertex, 3 * vertex + 3)]);
  for (let corner = 0; corner < corners.length; corner += 4) {
    const first = corner - (corner % 3);
    const [p, q, r] = [0, 1, 2].map((k) => corners[first + ((corner + k) % 3)]);
    const middle = p.map((value, k) => (value + q[k]) / 2);
    const shape = mesh(corners.toSpliced(first, 3, p, middle, r, middle, q, r), null, { solid: true });
    const hit = sweep(new Collider(shape, { position: [0, 0, -3] }), [0, 0, 10], new Collider(sleeve), {
      tolerance: 0.01,
    });
    expect(hit.time).toBeCloseTo(0.601, 6);
  }
});
