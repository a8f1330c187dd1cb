import { TorusGeometry } from 'three';
import { expect, test } from 'vitest';
import {
  box,
  capsule,
  compound,
  cone,
  cylinder,
  ellipsoid,
  heightfield,
  hull,
  mesh,
  raycast,
  sphere,
} from '../../src/3d/index.js';
import { seeded, times } from '../support/random.js';
import { about, sheet, space, STATIC, vector } from './space.js';

const CRATE = box(1, 1, 1);
const torus = new TorusGeometry(0.6, 0.2, 6, 10).rotateX(Math.PI / 2);
const RING = mesh(torus.attributes.position.array, torus.index.array);
const SHAPES = {
  box: box(0.9, 0.5, 0.7),
  sphere: sphere(0.4),
  capsule: capsule([-0.3, 0, 0], [0.3, 0, 0], 0.2),
  cylinder: cylinder(0.4, 0.5),
  cone: cone(0.5, 0.7),
  ellipsoid: ellipsoid(0.5, 0.25, 0.4),
  hull: hull(times(14, (i) => [Math.sin(i) / 2, Math.cos(2.3 * i) / 3, Math.sin(4.1 * i) / 2])),
  compound: compound([{ shape: box(1, 0.2, 0.3) }, { shape: box(0.2, 0.6, 0.3), position: [0.4, 0.4, 0] }]),
  mesh: RING,
};

const tiles = times(24 * 8, (i) => [(i % 24) - 11.5, -0.5, Math.floor(i / 24) - 3.5]);
/** Each lays level ground at 0. */
const GROUNDS = {
  mesh: (add) => add(sheet(24), [0, 0, 0], STATIC),
  'height field': (add) => add(heightfield(new Float32Array(625), { columns: 25 }), [0, 0, 0], STATIC),
  compound: (add) => add(compound(tiles.map((position) => ({ shape: CRATE, position }))), [0, 0, 0], STATIC),
  'row of boxes': (add) => tiles.forEach((position) => add(CRATE, position, STATIC)),
  'row of meshes': (add) => times(6, (i) => add(sheet(4), [4 * i - 10, 0, 0], STATIC)),
};

test('a pyramid of crates in four sides stands, sleeps, and weighs on the floor', () => {
  const { simulation, add, floor, run } = space();
  const ground = floor();
  const layer = (level, side) =>
    times(side * side, (i) => [(i % side) + level / 2, level + 0.5, Math.floor(i / side) + level / 2]);
  const crates = times(6, (level) => layer(level, 6 - level))
    .flat()
    .map((position) => add(CRATE, position));
  run(3);
  expect(vector(crates.at(-1).center).distanceTo(vector([2.5, 5.5, 2.5]))).toBeLessThan(0.02);
  expect(crates.some(({ awake }) => awake)).toBe(false);
  const weight = 60 * simulation.contacts(ground).reduce((sum, { impulse }) => sum + impulse, 0);
  expect(weight / (10 * crates.length)).toBeCloseTo(1, 1);
});

test.each([0, 0.3, 0.785, 1.9, 4])('friction stops a slab in v² / 2μg at a heading of %f', (heading) => {
  const { add, floor, run } = space();
  const way = vector([Math.cos(heading), 0, Math.sin(heading)]);
  floor({ friction: 0.4 });
  const slab = add(box(1.5, 0.2, 0.8), [0, 0.1, 0], { friction: 0.4, velocity: way.clone().multiplyScalar(4) });
  run(1.5);
  expect(vector(slab.center).distanceTo(way.multiplyScalar(2).setY(0.1))).toBeLessThan(0.05);
});

test.each(['box', 'cylinder', 'cone'])('friction slows the twist of a %s to a stop, where it stands', (name) => {
  const { add, floor, run } = space();
  floor();
  const body = add(SHAPES[name], [0, 0, 0], { angularVelocity: [0, 12, 0] });
  body.collider.setPosition(0, -body.collider.bounds.min.y, 0);
  const spins = run(2, () => body.angularVelocity.y);
  expect(spins[5]).toBeGreaterThan(6);
  expect([body.awake, Math.hypot(body.center.x, body.center.z) < 0.02]).toEqual([false, true]);
});

test.each([0.1, 0.6])(
  'a drum of radius %f rolls down a slope at two thirds of the pace of sliding, with no bump',
  (radius) => {
    const { add, floor, run } = space([0.9, -10, 1.2]);
    floor();
    const drum = add(cylinder(radius, 1), [0, radius, 0], { rotation: about([0.6, 0, 0.8], Math.PI / 2) });
    expect(Math.max(...run(2, () => Math.abs(drum.center.y - radius)))).toBeLessThan(0.01 * radius);
    expect(vector(drum.velocity).distanceTo(vector([1.2, 0, 1.6]))).toBeLessThan(0.04);
  },
);

test('a cone on its side rolls round its tip', () => {
  const { add, floor, run } = space();
  floor();
  const body = add(cone(0.3, 1), [0, 0, 0], { rotation: about([0, 0, 1], Math.PI / 2 + Math.atan(0.3)) });
  body.collider.setPosition(0, -body.collider.bounds.min.y, 0);
  const [start, { y }] = [vector(body.center), body.center];
  body.applyImpulse([0, 0, body.mass]);
  const path = run(4, () => vector(body.center));
  expect(Math.max(...path.map((point) => Math.abs(point.y - y)))).toBeLessThan(0.003);
  expect(Math.max(...path.map((point) => point.distanceTo(start)))).toBeCloseTo(2 * 0.75 * Math.cos(Math.atan(0.3)), 1);
});

test.each([0.1, 1])(
  'rolling resistance stops a ball of radius %f in 7v² / 10cg, and without it the ball rolls on',
  (radius) => {
    const { add, floor, run } = space();
    floor();
    const [held, free] = [0.1, 0].map((rollingResistance, i) =>
      add(sphere(radius), [9 * i, radius, 0], {
        rollingResistance,
        velocity: [0, 0, 2],
        angularVelocity: [2 / radius, 0, 0],
      }),
    );
    run(4);
    expect(Math.abs(held.center.z - 2.8)).toBeLessThan(0.1);
    expect(held.awake).toBe(false);
    expect(free.velocity.z).toBeCloseTo(2, 2);
  },
);

test.each(
  Object.keys(SHAPES).flatMap((shape) => ['mesh', 'height field', 'row of boxes'].map((ground) => [shape, ground])),
)('a %s that is dropped on a %s comes to rest on it', (shape, ground) => {
  const { add, run } = space();
  GROUNDS[ground](add);
  const body = add(SHAPES[shape], [0.1, 1.5, 0.2], { rotation: about([1, 2, 3], 1), rollingResistance: 0.15 });
  run(8);
  expect(Math.abs(body.collider.bounds.min.y)).toBeLessThan(0.005);
  expect(body.awake).toBe(false);
});

test.each(
  Object.keys(GROUNDS).flatMap((ground) => ['box', 'sphere', 'capsule', 'cylinder'].map((shape) => [ground, shape])),
)('on a %s, a %s slides over every edge without a bump', (ground, shape) => {
  for (const speed of [1.5, 18]) {
    const { add, run } = space();
    GROUNDS[ground](add);
    const velocity = [speed, 0, speed / 9];
    const body = add(SHAPES[shape], [0, 0, 0], { friction: 0, velocity, rotation: about([0, 1, 0], 0.4) });
    body.collider.setPosition(-9, -body.collider.bounds.min.y, -1);
    expect(Math.max(...run(1, () => vector(body.velocity).distanceTo(vector(velocity))))).toBeLessThan(0.05);
  }
});

test('a closed mesh keeps its hole: a ring drops over a post, and a marble through the ring', () => {
  const { add, floor, run } = space();
  floor();
  add(cylinder(0.1, 1), [0.1, 0.5, 0], STATIC);
  const [ring, marble] = [add(RING, [0, 2, 0]), add(sphere(0.08), [-0.15, 4, 0])];
  run(3);
  expect([ring.collider.bounds.min.y, marble.center.y]).toEqual([expect.closeTo(0, 2), expect.closeTo(0.08, 2)]);
});

test('every shape that is hurled at hills, or starts beneath them, ends on top', () => {
  const [{ add, run }, random] = [space(), seeded(4)];
  const heights = times(81 * 81, (i) => Math.sin((i % 81) / 3) * Math.cos(Math.floor(i / 81) / 2));
  const { collider } = add(heightfield(heights, { columns: 81 }), [0, 0, 0], STATIC);
  const bodies = [8, -4].flatMap((y) =>
    Object.values(SHAPES).map((shape, i) =>
      add(shape, [3 * i - 12, y, y], { velocity: [0, -random.range(0, 100), 0], rollingResistance: 0.2 }),
    ),
  );
  // Any longer, and some would skid off the edge.
  run(0.3);
  for (const { center } of bodies) expect(raycast(collider, center, [0, -1, 0])).not.toBeNull();
});

test('a crate goes up through a one-way platform, is sensed on the way, lands, and drops through when told to', () => {
  const { simulation, add, run } = space();
  add(box(5, 0.1, 5), [0, 2.95, 0], { ...STATIC, oneWay: [0, 1, 0] });
  const gate = add(box(5, 0.02, 5), [0, 1.5, 0], { ...STATIC, sensor: true });
  const crate = add(CRATE, [0, 0, 0], { velocity: [0, 10, 0] });
  const heard = [];
  for (const type of ['begin', 'end'])
    simulation.on(type, (a) => heard.push(`${type} ${a === gate ? 'gate' : 'platform'}`));
  run(3);
  expect(crate.center.y).toBeCloseTo(3.5, 2);
  expect(heard).toEqual(['begin gate', 'end gate', 'begin platform']);
  crate.dropThrough = true;
  run(1);
  expect(crate.center.y).toBeLessThan(0);
});
