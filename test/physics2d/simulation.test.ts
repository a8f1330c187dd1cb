import { expect, test } from 'vitest';
import { box, circle, Collider, OneshadowError, polygon, segment, World } from '../../src/2d/index.js';
import { Body, type Contact, Simulation } from '../../src/physics2d/index.js';
import { CRATE, scene, SPACE, STATIC, x, y } from './scene.js';

function listen(simulation: Simulation) {
  const log: string[] = [];
  for (const type of ['begin', 'end', 'impact'] as const)
    simulation.on(type, (a, b) => log.push(`${type} ${a.collider.id ?? ''}${b.collider.id ?? ''}`.trim()));
  return log;
}

test('a landing begins once, with the impulse that stopped it, and ends on take-off', () => {
  const { simulation, add, run, ground } = scene({ sleep: true });
  const crate = add(CRATE, 0, 5.5, { mass: 2 });
  const floor = ground();
  const log = listen(simulation);
  let landing!: Contact;
  simulation.on('begin', (_a, _b, contact) => (landing = contact as Contact));
  run(4);
  expect(log).toEqual(['begin', 'impact']);
  expect([landing.a, landing.b, landing.normal]).toEqual([floor, crate, { x: 0, y: 1 }]);
  expect([landing.speed, landing.impulse / 20]).toEqual([expect.closeTo(10, 1), expect.closeTo(1, 1)]);
  expect(landing.points.map(({ point }) => point.x).sort()).toEqual(
    [-0.5, 0.5].map((value) => expect.closeTo(value, 6)),
  );
  crate.setVelocity(0, 5);
  run(0.1);
  expect(log).toEqual(['begin', 'impact', 'end']);
});

test('contacts give the weight and the friction that hold a crate', () => {
  const { simulation, add, run, ground } = scene({ gravity: [3, -10] });
  ground();
  const crate = add(CRATE, 0, 0.5, { mass: 6 });
  run(2);
  expect(simulation.contacts()).toMatchObject([
    { impulse: expect.closeTo(1, 6), frictionImpulse: expect.closeTo(0.3, 6), speed: 0 },
  ]);
  expect(simulation.contacts(crate)).toEqual(simulation.contacts());
});

test('hitting the wall of the level that it stands on is an impact, and no new begin', () => {
  const { simulation, add, run } = scene();
  add(
    polygon([
      [-9, -1],
      [4, -1],
      [4, 5],
      [3, 5],
      [3, 0],
      [-9, 0],
    ]),
    0,
    0,
    STATIC,
  );
  add(CRATE, 0, 0.5, { friction: 0, velocity: [4, 0] });
  const log = listen(simulation);
  run(2);
  expect(log).toEqual(['begin', 'impact']);
});

test('a blow that stops a body on the spot is one impact', () => {
  const { simulation, add, run } = scene(SPACE);
  add(CRATE, 1, 0, STATIC);
  add(CRATE, 0, 0, { velocity: [4, 0] });
  const log = listen(simulation);
  run(1);
  expect(log).toEqual(['begin', 'impact']);
});

test.each([3, 5000])('a sensor notices a body at %f m/s, and does not slow it', (pace) => {
  const { simulation, add, run } = scene(SPACE);
  add(segment([2, -1], [2, 1]), 0, 0, { ...STATIC, sensor: true, id: 's' });
  const ball = add(circle(0.1), 0, 0, { velocity: [pace, 0], id: 'b' });
  add(circle(0.1), 0, 0.5, { type: 'kinematic', velocity: [pace / 2, 0], id: 'k' });
  const log = listen(simulation);
  run(2);
  expect(log.toSorted()).toEqual(['begin sb', 'begin sk', 'end sb', 'end sk']);
  expect(ball.velocity.x).toBe(pace);
});

test('a body that sleeps in a sensor stays in it, until it is removed', () => {
  const { simulation, add, run } = scene({ ...SPACE, sleep: true });
  add(box(5, 5), 0, 0, { ...STATIC, sensor: true });
  const crate = add(CRATE, 0, 0);
  const log = listen(simulation);
  run(2);
  expect([crate.awake, log]).toEqual([false, ['begin']]);
  simulation.remove(crate);
  run(0.1);
  expect(log).toEqual(['begin', 'end']);
});

test('a coin that one listener removes is not collected twice', () => {
  const { simulation, add, run } = scene(SPACE);
  const coin = add(circle(1), 0, 0, { ...STATIC, sensor: true, id: 'c' });
  for (const side of [-1, 1]) add(CRATE, side, 0, { id: side });
  const log = listen(simulation);
  simulation.on('begin', () => simulation.remove(coin));
  run(0.1);
  expect(log).toEqual(['begin c-1', 'end c-1']);
});

test('a listener may throw or unsubscribe, but not step, and the others still hear', () => {
  const { simulation, add, run, ground } = scene();
  ground();
  for (const side of [-2, 2]) add(CRATE, side, 0.5);
  const stop = simulation.on('begin', () => (stop(), simulation.step(1 / 60)));
  const log = listen(simulation);
  expect(() => run(1)).toThrow(/step: called from a listener/);
  run(1);
  expect(log).toEqual(['begin', 'begin']);
});

test('masks keep bodies from colliding', () => {
  const { add, run, ground } = scene();
  ground();
  const ghost = add(CRATE, 0, 0.5, { mask: 2 });
  run(1);
  expect(y(ghost)).toBeLessThan(-4);
});

test('its world follows the bodies, and until asked for leaves their colliders free', () => {
  const { simulation, add, run, ground } = scene();
  ground();
  const crate = add(CRATE, 0, 3);
  const own = new World().add(crate.collider);
  run(2);
  expect(own.queryPoint([0, 0.5])).toEqual([crate.collider]);
  expect(() => simulation.world).toThrow(/in a world other than/);
  own.clear();
  const down = () => simulation.world.raycast([0, 9], [0, -1]);
  expect(simulation.bodyOf(down()?.collider as Collider)).toBe(crate);
  simulation.remove(crate);
  expect(down()?.distance).toBe(9);
  add(CRATE, 0, 5);
  run(2);
  expect(down()?.distance).toBeCloseTo(8, 3);
});

test('mass follows the shape unless it was given', () => {
  const [light, fixed] = [{ density: 2 }, { mass: 2 }].map((options) => new Body(new Collider(CRATE), options));
  for (const body of [light, fixed]) body.collider.setScale(3);
  expect([light.mass, fixed.mass, fixed.density]).toEqual([18, 2, 2 / 9]);
  expect(new Body(new Collider(CRATE, { static: true }), { density: 0 })).toMatchObject({
    type: 'static',
    mass: Infinity,
  });
});

test('a body belongs to one simulation, and a collider to one of its bodies', () => {
  const { simulation, add } = scene();
  const crate = add(CRATE, 0, 0);
  expect(simulation.add(crate)).toBe(crate);
  expect(() => new Simulation().add(crate)).toThrow(/in another simulation/);
  expect(() => simulation.add(new Body(crate.collider))).toThrow(/another body has this collider/);
  expect([simulation.remove(crate), simulation.remove(crate), simulation.bodies]).toEqual([true, false, []]);
  expect(new Simulation().add(crate)).toBe(crate);
});

test.each<[RegExp, (body: Body, simulation: Simulation) => unknown]>([
  [/step: seconds is NaN/, (_, simulation) => simulation.step(NaN)],
  [/step: seconds is -1/, (_, simulation) => simulation.step(-1)],
  [/step: seconds is undefined/, (_, simulation) => simulation.step(undefined as never)],
  [/not milliseconds/, (_, simulation) => simulation.step(16.7)],
  [/gravity.y is Infinity/, (_, simulation) => (simulation.gravity = [0, Infinity])],
  [/substeps is 1.5/, (_, simulation) => (simulation.substeps = 1.5)],
  [/new Body\(collider\)/, (body, simulation) => simulation.add(body.collider.shape as never)],
  [/on: type is "hit"/, (_, simulation) => simulation.on('hit' as never, () => {})],
  [/unitsPerMeter is 0/, () => new Simulation({ unitsPerMeter: 0 })],
  [/mass is 0. Pass more than zero, or make the body 'static'/, (body) => (body.mass = 0)],
  [/mass is Infinity/, (body) => (body.mass = Infinity)],
  [/density is -1/, (body) => (body.density = -1)],
  [/restitution is 2/, (body) => (body.restitution = 2)],
  [/type is "solid"/, (body) => (body.type = 'solid' as never)],
  [/velocity.y is NaN/, (body) => (body.velocity = [1, NaN])],
  [/angularVelocity is "1"/, (body) => (body.angularVelocity = '1' as never)],
  [/applyForce: point.x is NaN/, (body) => body.applyForce([1, 1], [NaN, 0])],
  [/applyImpulse: angularVelocity .* past the limit/, (body) => body.applyImpulse([1e14, 0], [0, 1e14])],
  [/friction is NaN/, (body) => new Body(body.collider, { type: 'static', friction: NaN })],
])('%s is a refusal that changes nothing', (message, act) => {
  const { simulation, add, run, ground } = scene();
  ground();
  const crate = add(CRATE, 0, 0.5, { velocity: [1, 0] });
  run(0.1);
  const before = simulation.snapshot();
  expect(() => act(crate, simulation)).toThrow(message);
  expect(() => act(crate, simulation)).toThrow(OneshadowError);
  simulation.step(0);
  expect([simulation.snapshot(), crate.collider.static]).toEqual([before, false]);
});

test('a body that runs away stops at the limit on numbers', () => {
  const { add, run, ground } = scene();
  ground();
  const rocket = add(CRATE, 0, 9, { mass: 1e-15 });
  run(0.1, () => rocket.applyForce([1e15, 0]));
  expect([x(rocket), rocket.velocity.x]).toEqual([1e15, 1e15]);
});
