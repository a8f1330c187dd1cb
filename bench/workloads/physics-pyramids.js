// Pyramids of unit crates at 60 Hz with sleeping off, each engine at its defaults. All take the same steps in turn.
import Box2D from 'box2d3-wasm';
import Matter from 'matter-js';
import * as planck from 'planck';
import { box, Collider } from '../../dist/2d/index.js';
import { Body, Simulation } from '../../dist/physics2d/index.js';
import { median, rapier, report, times } from '../kit.js';

const [b2, RAPIER] = [await Box2D(), await rapier('rapier2d-simd')];
const STEP = 1 / 60;
const BOX2D = 'Box2D v3 (WebAssembly SIMD)';

/** Each takes the crates' centres, above a floor whose top is at 0.5, and gives a step and the last crate's place. */
const engines = {
  oneshadow(spots) {
    const simulation = new Simulation({ gravity: [0, -10], sleep: false });
    simulation.add(new Body(new Collider(box(400, 1), { static: true })));
    const crate = box(1, 1);
    const top = spots.map((position) => simulation.add(new Body(new Collider(crate, { position })))).at(-1);
    return { step: () => simulation.step(STEP), top: () => top.collider.position };
  },
  [BOX2D](spots) {
    const settings = { gravity: new b2.b2Vec2(0, -10), enableSleep: false };
    const world = b2.b2CreateWorld(Object.assign(b2.b2DefaultWorldDef(), settings));
    const place = (halfWidth, [x, y], type) => {
      const body = b2.b2CreateBody(
        world,
        Object.assign(b2.b2DefaultBodyDef(), { type, position: new b2.b2Vec2(x, y) }),
      );
      b2.b2CreatePolygonShape(body, b2.b2DefaultShapeDef(), b2.b2MakeBox(halfWidth, 0.5));
      return body;
    };
    place(200, [0, 0], b2.b2BodyType.b2_staticBody);
    const top = spots.map((spot) => place(0.5, spot, b2.b2BodyType.b2_dynamicBody)).at(-1);
    return { step: () => b2.b2World_Step(world, STEP, 4), top: () => b2.b2Body_GetPosition(top) };
  },
  'Rapier (WebAssembly SIMD)'(spots) {
    const world = new RAPIER.World({ x: 0, y: -10 });
    world.createCollider(RAPIER.ColliderDesc.cuboid(200, 0.5));
    const bodies = spots.map(([x, y]) =>
      world.createRigidBody(RAPIER.RigidBodyDesc.dynamic().setTranslation(x, y).setCanSleep(false)),
    );
    for (const body of bodies) world.createCollider(RAPIER.ColliderDesc.cuboid(0.5, 0.5), body);
    return { step: () => world.step(), top: () => bodies.at(-1).translation() };
  },
  planck(spots) {
    const world = new planck.World({ gravity: { x: 0, y: -10 }, allowSleep: false });
    world.createBody().createFixture(new planck.Box(200, 0.5), { friction: 0.6 });
    const bodies = spots.map(([x, y]) => world.createDynamicBody({ x, y }));
    for (const body of bodies) body.createFixture(new planck.Box(0.5, 0.5), { density: 1, friction: 0.6 });
    return { step: () => world.step(STEP), top: () => bodies.at(-1).getPosition() };
  },
  'matter-js'(spots) {
    // It works in pixels with y down, and its default gravity is 10 m/s² at 100 pixels a metre.
    const engine = Matter.Engine.create();
    const bodies = spots.map(([x, y]) => Matter.Bodies.rectangle(100 * x, -100 * y, 100, 100));
    Matter.Composite.add(engine.world, [Matter.Bodies.rectangle(0, 0, 40_000, 100, { isStatic: true }), ...bodies]);
    const { position } = bodies.at(-1);
    return {
      step: () => Matter.Engine.update(engine, 1000 * STEP),
      top: () => ({ x: position.x / 100, y: -position.y / 100 }),
    };
  },
};

function timed(work) {
  const start = performance.now();
  work();
  return performance.now() - start;
}

/** A round is ten steps. On a large pyramid the slowest engines would take many minutes, so they get fewer. */
const FEWER_ROUNDS = { planck: 1, 'matter-js': 6 };
const roundsFor = (name, rows) => (rows > 50 && FEWER_ROUNDS[name]) || 30;

const chosen = process.argv.slice(2).map(Number);
for (const rows of chosen.length ? chosen : [20, 100]) {
  const spots = times(rows, (row) => times(rows - row, (i) => [i + row / 2, row + 1])).flat();
  const [restX, restY] = spots.at(-1);
  const sides = Object.entries(engines).map(([name, make]) => ({ name, samples: [], ...make(spots) }));
  const [ours] = sides;
  for (let round = 0; round < roundsFor(ours.name, rows); round++) {
    for (const { name, samples, step } of sides) {
      if (round < roundsFor(name, rows)) samples.push(timed(() => times(10, step)) / 10);
    }
  }
  console.log(`${rows} rows, ${spots.length} crates`);
  for (const { name, samples, top } of sides) {
    const { x, y } = top();
    const isOurs = name === ours.name;
    report(`${name}, a step`, median(samples), 'ms');
    const ratio = median(samples.map((time, round) => time / ours.samples[round]));
    if (!isOurs) report('  against ours', ratio, 'x', { atLeast: name === BOX2D && rows <= 40 ? 0.5 : undefined });
    const drift = Math.hypot(x - restX, y - restY);
    report(`  drift of the top crate after ${10 * samples.length} steps`, drift, 'm', {
      atMost: isOurs ? rows / 200 : undefined,
    });
  }
}
