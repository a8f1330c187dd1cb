import { expect, test } from 'vitest';
import { box, circle } from '../../src/2d/index.js';
import { type Body, DistanceJoint, HingeJoint, type Joint, WeldJoint } from '../../src/physics2d/index.js';
import { type Random, seeded, times } from '../support/random.js';
import { energy, scene, speed, stateOf, sum, y } from './scene.js';

type Scene = ReturnType<typeof scene>;

/** How far a joint is from holding. */
function error(joint: Joint) {
  const distance = Math.hypot(joint.anchorA.x - joint.anchorB.x, joint.anchorA.y - joint.anchorB.y);
  if (!(joint instanceof DistanceJoint)) return distance;
  return joint.rope ? distance - joint.length : Math.abs(distance - joint.length);
}

/** A random tree of joints with some loops, among bodies whose masses differ by up to a thousand times. */
function contraption({ simulation, add }: Scene, random: Random) {
  const bodies: Body[] = [];
  const join = (a: Body | null, b: Body) => {
    const from = a?.center ?? { x: 0, y: 9 };
    const anchor = [(from.x + b.center.x) / 2, (from.y + b.center.y) / 2];
    const kinds = [
      () => new HingeJoint(a, b, { anchor }),
      () => new HingeJoint(a, b, { anchor, limits: [-0.5, 1], maxMotorTorque: random.range(0, 2) }),
      () => new DistanceJoint(a, b, { anchorA: from, rope: random.chance(0.5) }),
      () => new WeldJoint(a, b),
    ];
    simulation.add(random.pick(kinds)());
  };
  for (let left = random.int(3, 12); left > 0; left--) {
    const parent = bodies.length > 0 ? random.pick(bodies) : null;
    const from = parent?.center ?? { x: 0, y: 8 };
    const shape = random.chance(0.7) ? box(random.range(0.2, 1), random.range(0.1, 0.5)) : circle(0.2);
    const options = { mass: 10 ** random.range(-1, 2), category: 2, mask: 1 };
    const body = add(shape, from.x + random.range(-1, 1), from.y + random.range(-1, 1), options);
    if (parent || random.chance(0.5)) join(parent, body);
    if (parent && random.chance(0.2)) join(random.pick(bodies), body);
    bodies.push(body);
  }
  return bodies;
}

function ragdoll({ simulation, add }: Scene, random: Random, height: number) {
  const middle = random.range(-0.5, 0.5);
  const torso = add(box(0.3, 0.6), middle, height + 0.2, { density: 100, velocity: [random.range(-1, 1), 0] });
  const limb = (parent: Body, size: number[], [x, y]: number[], [pinX, pinY]: number[]) => {
    const body = add(box(size[0], size[1]), middle + x, height + y, { density: 100 });
    const anchor = [middle + pinX, height + pinY];
    simulation.add(new HingeJoint(parent, body, { anchor, limits: [-1.2, 1.2], maxMotorTorque: 1 }));
    return body;
  };
  for (const side of [-1, 1]) {
    const arm = limb(torso, [0.3, 0.1], [0.32 * side, 0.42], [0.17 * side, 0.42]);
    limb(arm, [0.3, 0.08], [0.62 * side, 0.42], [0.47 * side, 0.42]);
    const thigh = limb(torso, [0.12, 0.42], [0.09 * side, -0.31], [0.09 * side, -0.1]);
    limb(thigh, [0.1, 0.42], [0.09 * side, -0.73], [0.09 * side, -0.52]);
  }
}

test.each(times(30, (seed) => seed))('random contraption %i holds together and gains no energy', (seed) => {
  const stage = scene();
  stage.ground();
  const bodies = contraption(stage, seeded(seed));
  const { joints } = stage.simulation;
  const start = energy(bodies);
  const frames = stage.run(4, () => [energy(bodies), Math.max(...joints.map(error))]);
  expect(Math.max(...frames.map(([total]) => total))).toBeLessThan(1.001 * start);
  expect(Math.max(...frames.map(([, gap]) => gap))).toBeLessThan(0.05);
});

test.each([1, 2, 3])('random contraption %i runs on bit for bit from a snapshot', (seed) => {
  const [first, second] = times(2, () => {
    const stage = scene();
    stage.ground();
    contraption(stage, seeded(seed));
    return stage;
  });
  first.run(1.5);
  second.simulation.restore(first.simulation.snapshot().slice());
  for (const stage of [first, second]) stage.run(1);
  expect(stateOf(second.simulation)).toEqual(stateOf(first.simulation));
});

test('a chain swings a ball of ten thousand times the mass of a link', () => {
  const { simulation, add, run } = scene();
  const bodies = [
    ...times(10, (i) => add(box(0.5, 0.1), 0.25 + i / 2, 0, { mass: 1 })),
    add(circle(0.5), 5.5, 0, { mass: 1e4 }),
  ];
  const hinges = bodies.map((body, i) =>
    simulation.add(new HingeJoint(bodies[i - 1] ?? null, body, { anchor: [i / 2, 0] })),
  );
  const frames = run(6, () => [energy(bodies), Math.max(...hinges.map(error)), y(bodies[10])]);
  expect(Math.max(...frames.map(([total]) => total))).toBeLessThan(1);
  expect(Math.max(...frames.map(([, gap]) => gap))).toBeLessThan(0.01);
  expect(Math.min(...frames.map(([, , height]) => height))).toBeCloseTo(-5.5, 1);
});

test('light wheels carry a heavy cart, and report its weight', () => {
  const { simulation, add, run, ground } = scene();
  ground();
  const cart = add(box(3, 0.5), 0, 0.7, { mass: 2000 });
  const wheels = [-1, 1].map((side) => add(circle(0.4), side, 0.4, { mass: 1 }));
  for (const wheel of wheels) simulation.add(new HingeJoint(cart, wheel));
  run(2);
  expect([y(cart), speed(cart)]).toEqual([expect.closeTo(0.7, 2), expect.closeTo(0, 6)]);
  expect(sum(simulation.contacts().map(({ impulse }) => impulse))).toBeCloseTo(20020 / 60, 3);
});

test('the impulses that the ground reports are the momentum that a jointed body lost', () => {
  const { simulation, add, run, ground } = scene();
  ground();
  const foot = add(box(1, 0.2), 0, 0.5, { mass: 1, velocity: [0, -5] });
  const load = add(box(1, 0.2), 0, 1, { mass: 50, velocity: [0, -5] });
  simulation.add(new WeldJoint(foot, load));
  const reported = run(1, () => sum(simulation.contacts().map(({ impulse }) => impulse)));
  expect(sum(reported)).toBeCloseTo(51 * (5 + 10), 3);
});

test.each([1, 2, 3])('a pile of ragdolls falls asleep (seed %i)', (seed) => {
  const stage = scene({ sleep: true });
  const random = seeded(seed);
  stage.ground();
  times(6, (i) => ragdoll(stage, random, 1.2 + 2.2 * i));
  stage.run(10);
  expect(stage.simulation.bodies.filter((body) => body.awake)).toEqual([]);
});

test('a net too wide to solve at once hangs still', () => {
  const { simulation, add, run } = scene();
  const knots = times(16, (row) =>
    times(16, (i) => add(circle(0.05), i / 2, -row / 2, { mass: 1, type: row ? 'dynamic' : 'static' })),
  );
  for (let row = 1; row < 16; row++) {
    for (let i = 0; i < 16; i++) {
      simulation.add(new DistanceJoint(knots[row - 1][i], knots[row][i]));
      if (i > 0) simulation.add(new DistanceJoint(knots[row][i - 1], knots[row][i]));
    }
  }
  run(5);
  expect(Math.max(...simulation.joints.map(error))).toBeLessThan(0.01);
  expect(Math.max(...knots.flat().map(speed))).toBeLessThan(0.01);
});
