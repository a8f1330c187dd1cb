import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { box, capsule, circle, compound, convex, polygon } from '../../src/2d/index.js';
import { DistanceJoint, DragJoint, HingeJoint, WeldJoint } from '../../src/physics2d/index.js';
import { seeded, times } from '../support/random.js';
import { CRATE, scene, stateOf, STATIC, y } from './scene.js';

/** A little of everything. The stored snapshot is of this, after one second. */
function playground() {
  const made = scene({ sleep: true });
  const { simulation, add } = made;
  add(
    polygon([
      [-9, -1],
      [9, -1],
      [9, 9],
      [8, 0],
      [-8, 0],
      [-9, 9],
    ]),
    0,
    0,
    STATIC,
  );
  add(box(3, 0.2), -5, 2, { ...STATIC, oneWay: [0, 1] });
  add(box(4, 4), 0, 2, { ...STATIC, sensor: true });
  add(box(2, 0.2), 5, 1.5, { type: 'kinematic', angularVelocity: 1 });
  add(CRATE, -7, 0.5);
  const shapes = [CRATE, circle(0.4), capsule([-0.3, 0], [0.3, 0], 0.2)];
  const bodies = times(12, (i) => add(shapes[i % 3], (i % 6) * 2 - 5, 3 + i / 3, { restitution: 0.3, angle: i }));
  simulation.add(new HingeJoint(bodies[0], bodies[1], { limits: [-1, 1], motorSpeed: 1, maxMotorTorque: 1 }));
  simulation.add(new DistanceJoint(bodies[2], bodies[3], { hertz: 2 }));
  simulation.add(new WeldJoint(bodies[4], bodies[5]));
  simulation.add(new DragJoint(bodies[6], { target: [0, 6] }));
  return made;
}

/** Plays for a while with a player's meddling, and returns all that could be seen. */
function play({ simulation, add }: ReturnType<typeof scene>, seed: number, steps: number) {
  const random = seeded(seed);
  const heard: unknown[] = [];
  const stops = (['begin', 'end', 'impact'] as const).map((type) =>
    simulation.on(type, (a, b, contact) => heard.push([type, a.center, b.center, contact?.impulse])),
  );
  for (let i = 0; i < steps; i++) {
    simulation.step(random.pick([1 / 60, 1 / 60, 1 / 45]));
    const body = random.pick(simulation.bodies.slice(1));
    const meddling = [
      () => body.applyForce([random.range(-90, 90), 90]),
      () => body.collider.setPosition(random.range(-6, 6), 5),
      () => (body.friction = random.range(0, 1)),
      () => (body.type = random.pick(['dynamic', 'static', 'kinematic'] as const)),
      () => (body.collider.sensor = !body.collider.sensor),
      () => body.collider.setShape(circle(0.3)),
      () => simulation.remove(body),
      () => add(CRATE, random.range(-6, 6), 8, { velocity: [0, -30], bullet: true }),
    ];
    if (random.chance(0.2)) random.pick(meddling)();
  }
  for (const stop of stops) stop();
  return { heard, state: stateOf(simulation), forces: simulation.joints.map(({ force }) => force) };
}

test('the same steps give the same bits, whether or not snapshots are taken', () => {
  const [first, second] = times(2, playground);
  for (let seed = 0; seed < 20; seed++) {
    second.simulation.snapshot();
    expect(play(second, seed, 10)).toEqual(play(first, seed, 10));
  }
});

test('a rollback undoes any meddling, and the run then continues bit for bit', () => {
  for (let seed = 0; seed < 25; seed++) {
    const made = playground();
    const { simulation } = made;
    simulation.on('end', () => {});
    play(made, seed, 7 * seed);
    const [saved, bodies] = [simulation.snapshot(), simulation.bodies];
    const expected = play(made, 100 + seed, 60);
    const last = simulation.snapshot();
    simulation.restore(saved);
    play(made, 200 + seed, 20);
    simulation.restore(saved);
    expect(simulation.bodies.every((body, i) => body === bodies[i])).toBe(true);
    expect(Buffer.from(simulation.snapshot()).equals(saved)).toBe(true);
    expect(play(made, 100 + seed, 60)).toEqual(expected);
    expect(Buffer.from(simulation.snapshot()).equals(last)).toBe(true);
  }
});

test('bytes carry a run over to the same scene elsewhere', () => {
  const [here, there] = times(2, playground);
  here.run(2);
  there.simulation.restore(Buffer.concat([Buffer.alloc(3), here.simulation.snapshot()]).subarray(3));
  expect(play(there, 1, 100)).toEqual(play(here, 1, 100));
});

test('a stored snapshot of version 1 is still read', () => {
  const { simulation, run } = playground();
  simulation.restore(readFileSync(new URL('fixtures/playground-v1.snapshot', import.meta.url)));
  const stored = JSON.parse(readFileSync(new URL('fixtures/playground-v1.json', import.meta.url), 'utf8'));
  expect(stateOf(simulation)).toEqual(stored);
  run(3);
  expect(Math.min(...simulation.bodies.map(y))).toBe(0);
});

test('a snapshot of version 1 opens with a compound whose parts overlap, which now weighs as their union', () => {
  const { simulation, add } = scene();
  const parts = [box(4, 1), box(1, 4), convex(({ x, y }) => [x / 4, y / 4])];
  const cross = add(compound(parts.map((shape) => ({ shape }))), 0, 0);
  simulation.restore(readFileSync(new URL('fixtures/cross-v1.snapshot', import.meta.url)));
  expect([y(cross), cross.mass]).toEqual([-1.2552083333333348, expect.closeTo(7, 12)]);
});

test('the world of a simulation follows a rollback', () => {
  const { simulation, add, run } = scene();
  const crate = add(CRATE, 0, 0);
  const saved = simulation.snapshot();
  run(1);
  expect(simulation.world.queryPoint([0, 0])).toEqual([]);
  simulation.remove(crate);
  add(CRATE, 0, 0);
  simulation.restore(saved);
  expect(simulation.world.queryPoint([0, 0]).map((collider) => simulation.bodyOf(collider) === crate)).toEqual([true]);
});

test('a snapshot that is damaged, newer or of another scene is refused, and nothing changes', () => {
  const { simulation, run } = playground();
  const saved = simulation.snapshot();
  run(0.5);
  const before = simulation.snapshot();
  const other = playground();
  other.simulation.bodies[4].collider.setScale(2);
  const cases: [unknown, string, RegExp][] = [
    [[1, 2], 'invalid-argument', /Uint8Array/],
    [new Uint8Array(0), 'damaged-data', /no snapshot/],
    [saved.subarray(0, 800), 'damaged-data', /cut short/],
    [saved.with(900, saved[900] ^ 1), 'damaged-data', /altered/],
    [saved.with(4, 3), 'unsupported-version', /version 3/],
    [scene().simulation.snapshot(), 'invalid-state', /number of bodies is 17 here and 0/],
    [other.simulation.snapshot(), 'invalid-state', /shape of body 4/],
  ];
  for (const [bytes, code, message] of cases) {
    expect(() => simulation.restore(bytes as Uint8Array)).toThrow(
      expect.objectContaining({ code, message: expect.stringMatching(message) }),
    );
  }
  expect(Buffer.from(simulation.snapshot()).equals(before)).toBe(true);
});
