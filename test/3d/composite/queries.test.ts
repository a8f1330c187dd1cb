// A cube as a mesh or in pieces must answer as the box does; so must a voxel solid as its cells do.
import { expect, test } from 'vitest';
import {
  box,
  capsule,
  closest,
  Collider,
  compound,
  cone,
  contains,
  cylinder,
  encloses,
  explain,
  hull,
  intersects,
  mesh,
  penetration,
  raycast,
  relate,
  segment,
  type Shape,
  sphere,
  sweep,
  World,
} from '../../../src/3d/index.js';
import {
  anyPoint,
  anyPose,
  cube,
  dot,
  moved,
  plus,
  sheet,
  solid,
  surface,
  torus,
  trianglesOf,
  triple,
  voxels,
} from '../../support/meshes.js';
import { type Random, seeded, times } from '../../support/random.js';

const octants = times(8, (i) => times(3, (k) => ((i >> k) & 1) / 2 - 0.25));
const half = mesh(
  cube().positions.map((value) => value / 2),
  cube().indices,
  { solid: true },
);
const CUBES: [string, Shape][] = [
  ['a solid mesh', solid(cube(2)).shape],
  ['eight boxes', compound(octants.map((position) => ({ shape: box(0.5, 0.5, 0.5), position })))],
  [
    'boxes and meshes',
    compound(octants.map((position, i) => ({ shape: i % 3 ? box(0.5, 0.5, 0.5) : half, position }))),
  ],
];

function anyShape(random: Random, isCurved = true): Shape {
  const size = () => random.range(0.05, 0.6);
  const point = () => anyPoint(random, 0.5);
  const flat = [
    () => box(size(), size(), size()),
    () => sphere(size()),
    () => capsule(point(), point(), size() / 2),
    () => hull(times(7, point)),
    () => hull(times(3, point)),
    () => segment(point(), point()),
    () => sphere(0),
  ];
  return random.pick(isCurved ? [...flat, () => cylinder(size(), size()), () => cone(size(), size())] : flat)();
}

function latticeShape(random: Random): Shape {
  const point = () => times(3, () => random.int(-2, 2) / 4);
  const size = () => random.int(0, 2) / 2;
  return random.pick([
    () => box(size(), size(), size()),
    () => segment(point(), point()),
    () => hull(times(3, point)),
    () => sphere(size() / 2),
  ])();
}

/** The push leaves them touching: a little more parts them, and a little less does not. */
function expectClears(a: Collider, b: Collider, slack: number) {
  const hit = penetration(a, b);
  if (hit === null) throw new Error('they should meet');
  const normal = triple(hit.normal);
  expect(Math.hypot(...normal)).toBeCloseTo(1, 12);
  const pushed = moved(b, normal, hit.depth);
  const label = JSON.stringify(
    [a, b].map(({ shape, position, rotation }) => [
      shape.type === 'mesh' || shape.type === 'compound' || shape.definition,
      position,
      rotation,
    ]),
  );
  expect(closest(a, pushed).distance, label).toBeLessThan(slack);
  expect(penetration(a, pushed)?.depth ?? 0, label).toBeLessThan(slack);
  return hit.depth;
}

test.each(CUBES)('%s has the verdicts of a box on a lattice, where cuts and edges are met exactly', (_, shape) => {
  const random = seeded(1);
  const [whole, parts] = [new Collider(box(1, 1, 1)), new Collider(shape)];
  for (let i = 0; i < 300; i++) {
    const other = new Collider(latticeShape(random), { position: times(3, () => random.int(-3, 3) / 4) });
    const label = JSON.stringify(other.vertices());
    expect(relate(parts, other), label).toBe(relate(whole, other));
    expect(relate(other, parts), label).toBe(relate(whole, other));
    if (!intersects(whole, other)) continue;
    const depth = expectClears(parts, other, 3e-9);
    expect(depth, label).toBeGreaterThan((penetration(whole, other)?.depth ?? NaN) - 1e-9);
    const { normal } = penetration(parts, other) ?? expect.unreachable();
    expect(intersects(whole, moved(other, triple(normal), depth + 1e-6)), label).toBe(false);
  }
});

test.each(CUBES)('%s has the distances, rays and sweeps of a box, and pushes nearly as short', (_, shape) => {
  const random = seeded(2);
  let [pushes, shortest] = [0, 0];
  for (let i = 0; i < 200; i++) {
    const pose = anyPose(random, 0.2);
    const [whole, parts] = [new Collider(box(1, 1, 1), pose), new Collider(shape, pose)];
    const other = new Collider(anyShape(random), anyPose(random, 1));
    expect(relate(other, parts)).toBe(relate(other, whole));
    expect(closest(parts, other).distance).toBeCloseTo(closest(whole, other).distance, 6);
    if (intersects(whole, other)) {
      pushes += i & 1 ? expectClears(parts, other, 1e-6) : expectClears(other, parts, 1e-6);
      shortest += penetration(whole, other)?.depth ?? NaN;
    }
    const origin = anyPoint(random, 1.5);
    const direction = plus(anyPoint(random, 0.6), origin, -1);
    const rays = [whole, parts].map((collider) => raycast(collider, origin, direction));
    expect(rays[1]?.distance ?? -1).toBeCloseTo(rays[0]?.distance ?? -1, 9);
    if (rays[0] && rays[1]) expect(dot(triple(rays[0].normal), triple(rays[1].normal))).toBeCloseTo(1, 9);
    const [x, y, z] = plus(anyPoint(random, 0.6), triple(other.position), -1);
    const motion = { x, y, z, turn: anyPoint(random, i % 4 === 0 ? 2 : 0) };
    const motionB = { x: 0.1, y: 0, z: 0, turn: anyPoint(random, i % 8 === 0 ? 1 : 0) };
    const hits = [whole, parts].map((collider) => sweep(other, motion, collider, { motionB }));
    expect(hits[1]?.time ?? -1).toBeCloseTo(hits[0]?.time ?? -1, 5);
    if (hits[0]?.time && hits[1]) expect(dot(triple(hits[0].normal), triple(hits[1].normal))).toBeCloseTo(1, 4);
  }
  expect(pushes / shortest).toBeLessThan(1.05);
});

test.each(CUBES)('%s blocks on a lattice where a box does, thin shapes aimed at its cuts included', (_, shape) => {
  let hits = 0;
  const random = seeded(3);
  const [whole, parts] = [new Collider(box(1, 1, 1)), new Collider(shape)];
  for (let i = 0; i < 400; i++) {
    const position = times(3, () => random.int(-2, 2) / 2);
    const other = new Collider(latticeShape(random), { position });
    const motion = random.chance(0.5) ? position.map((value) => -2 * value) : times(3, () => random.int(-1, 1));
    const label = JSON.stringify([other.vertices(), other.radius, motion]);
    const wanted = sweep(other, motion, whole);
    if (wanted) hits++;
    expect(sweep(other, motion, parts)?.time ?? -1, label).toBeCloseTo(wanted?.time ?? -1, 7);
    if (motion.every((value) => value === 0)) continue;
    expect(raycast(parts, position, motion)?.distance ?? -1).toBeCloseTo(
      raycast(whole, position, motion)?.distance ?? -1,
      9,
    );
  }
  expect(hits).toBeGreaterThan(50);
});

test('a push out of a maze of cells, or out of a ring, clears all of it', () => {
  let pushes = 0;
  const random = seeded(4);
  const { solid: cells, boxes } = voxels(random);
  for (const target of [cells, boxes, solid(torus(10, 6), { scale: -1 }), surface(torus(10, 6))]) {
    for (let i = 0; i < 120; i++) {
      const shape =
        i % 10
          ? anyShape(random, false)
          : compound(times(2, () => ({ shape: anyShape(random, false), ...anyPose(random, 0.4) })));
      const other = new Collider(shape, { ...anyPose(random), position: times(3, () => random.range(-0.5, 2.5)) });
      if (!intersects(target, other)) continue;
      expectClears(target, other, 2e-8);
      pushes++;
    }
  }
  expect(pushes).toBeGreaterThan(100);
});

test('a crate in the corner of a room leaves by the diagonal, and one that fits a shaft only touches', () => {
  const room = surface(cube(4), { scale: 10 });
  const hit = penetration(room, new Collider(box(1, 1, 1), { position: [4.53, -4.54, 1.25] }));
  expect(hit?.depth).toBeCloseTo(0.05, 9);
  expect(hit?.normal.y).toBeCloseTo(0.8, 9);
  expect(relate(room, new Collider(box(10, 10, 1)))).toBe('touching');
});

test('a ray names the triangle that it hits, and never slips between two', () => {
  const random = seeded(5);
  const ring = torus(10, 6);
  const collider = surface(ring, { ...anyPose(random), scale: -3 });
  const [triangles, vertices] = [trianglesOf(collider, ring), collider.vertices().map(triple)];
  for (let i = 0; i < 300; i++) {
    const origin = anyPoint(random, i % 3 ? 10 : 1e6);
    const first = 3 * random.int(0, 119);
    const [p, q] = [0, 1].map((k) => vertices[ring.indices[first + k]]);
    const toward = plus(plus(p, plus(q, p, -1), random.pick([0, 0.3])), origin, -1);
    const hit = raycast(collider, origin, toward);
    if (hit === null) throw new Error('the ray was aimed at an edge');
    expect(hit.distance).toBeLessThan(Math.hypot(...toward) + 1e-6);
    expect(closest(triangles[hit.part], new Collider(sphere(0), { position: hit.point })).distance).toBeLessThan(1e-7);
    expect(dot(triple(hit.normal), toward)).toBeLessThan(0);
    expect(raycast(collider, origin, toward, { maxDistance: hit.distance * 0.999 })).toBeNull();
    if (i % 10 === 1)
      expect(triangles.some((t) => raycast(t, origin, toward, { maxDistance: hit.distance - 1e-7 }))).toBe(false);
  }
});

test('a ray in the plane of a floor hits its rim, and a segment through an inner edge overlaps', () => {
  const floor = surface(sheet(2, 2, (u, v) => [u, 0, v]));
  expect(raycast(floor, [-3, 0, 0.5], [1, 0, 0])).toMatchObject({ distance: 3, normal: { x: -1, y: 0, z: 0 } });
  const needle = (x: number, z: number) => new Collider(segment([x, -1, z], [x, 1, z]));
  expect([needle(1, 1), needle(1, 0.5), needle(0, 1)].map((b) => relate(floor, b))).toEqual([
    'overlapping',
    'overlapping',
    'touching',
  ]);
  const bullet = (x: number) => sweep(new Collider(sphere(0), { position: [x, 1, 1] }), [0, -4, 0], floor);
  expect(bullet(1)?.time).toBeCloseTo(0.25, 9);
  expect(bullet(1)?.normal).toEqual({ x: 0, y: -1, z: 0 });
});

test('a compound names its parts, however deeply they nest', () => {
  const inner = compound([{ shape: half, position: [0, 2, 0] }, { shape: sphere(0.25) }]);
  const quarter = [0, 0, Math.SQRT1_2, Math.SQRT1_2];
  const shape = compound([
    { shape: half },
    { shape: inner, position: [5, 0, 0], rotation: quarter },
    { shape: box(1, 1, 1), position: [8, 0, 0] },
  ]);
  const collider = new Collider(shape, { scale: 2 });
  expect([0, 6, 10, 16].map((x) => raycast(collider, [x, 0.1, 9], [0, 0, -1])?.part)).toEqual([0, 1, 1, 2]);
  expect(sweep(new Collider(sphere(0.1), { position: [6, 0, 5] }), [0, 0, -9], collider)?.part).toBe(1);
  expect([contains(collider, [6, 0, 0]), contains(collider, [8, 0, 0])]).toEqual([true, false]);
  expect(shape.volume).toBeCloseTo(1.25 + Math.PI / 48, 12);
  expect(collider.bounds).toEqual({ min: { x: -0.5, y: -1, z: -1 }, max: { x: 17, y: 1, z: 1 } });
  expect(() => collider.setScale(1, 2, 1)).toThrow(/uneven/);
  expect(() => compound([{ shape: half, rotation: [0, 0, 0, 0] }])).toThrow(/parts\[0\].rotation/);
  expect(() => times(65, () => 0).reduce((part) => compound([{ shape: part }]), half)).toThrow(/nest/);
});

test('eight boxes enclose what one box does, and a ring of boxes does not enclose its hole', () => {
  const random = seeded(6);
  const [whole, parts] = [new Collider(box(1, 1, 1)), new Collider(CUBES[1][1])];
  for (let i = 0; i < 150; i++) {
    const other = i & 1 ? new Collider(anyShape(random), anyPose(random, 0.2)) : new Collider(latticeShape(random));
    expect(encloses(parts, other)).toBe(encloses(whole, other));
  }
  const around = times(9, (i) => [(i % 3) - 1, Math.floor(i / 3) - 1, 0]).filter((_, i) => i !== 4);
  const ring = new Collider(compound(around.map((position) => ({ shape: box(1, 1, 1), position }))));
  expect(encloses(ring, new Collider(box(2, 2, 0.5)))).toBe(false);
  expect([encloses(whole, solid(cube(2))), encloses(whole, solid(cube(2), { scale: 1.01 }))]).toEqual([true, false]);
});

test('the ledger of a shape in pieces is that of the deciding pair', () => {
  const parts = new Collider(CUBES[1][1]);
  const ledger = explain(parts, new Collider(sphere(0.25), { position: [1, 0.3, -0.3] }));
  expect(ledger).toMatchObject({ relation: 'separate', pieces: { a: 3, b: 0 } });
  expect(ledger.critical.margin).toBeCloseTo(-0.25, 12);
  expect(explain(surface(cube()), new Collider(sphere(0.25), { position: [0.7, 0.3, 0] })).critical.margin).toBeCloseTo(
    0.05,
    12,
  );
});

test('rays give the same hits before and after a mesh packs its leaves', () => {
  const random = seeded(7);
  const collider = surface(torus(40, 20), { ...anyPose(random), scale: 2 });
  const targets = collider.vertices().map(triple);
  const rays = times(900, (i) => {
    const target = i % 2 ? random.pick(targets) : anyPoint(random, 4);
    const origin = i % 3 ? anyPoint(random, 9) : plus(target, [0, 9, 0]);
    return [origin, plus(target, origin, -1)];
  });
  const [before, , after] = times(3, () => rays.map(([origin, direction]) => raycast(collider, origin, direction)));
  expect(before.filter((hit) => hit !== null).length).toBeGreaterThan(400);
  expect(after).toEqual(before);
});

test('a world pairs a mesh with what is inside it, and its rays and sweeps name the triangle', () => {
  const world = new World();
  const [rock, ball] = [solid(cube(), { scale: 4, static: true }), new Collider(sphere(0.5))];
  for (const collider of [rock, ball, surface(cube(), { position: [2, 0, 0] })]) world.add(collider);
  expect(world.collide()).toBe(2);
  expect(world.raycast([1, 9, -1.5], [0, -1, 0])).toMatchObject({ collider: rock, distance: 7, part: 5 });
  ball.setPosition(1, 9, -1.5);
  expect(world.sweep(ball, [0, -13, 0])).toMatchObject({ collider: rock, time: expect.closeTo(0.5, 9), part: 5 });
  expect(world.collide()).toBe(1);
});
