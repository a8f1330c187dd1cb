import type { Simulation } from '../../src/physics2d/index.js';
import { BallJoint } from '../../src/physics3d/index.js';
import { seeded, times } from '../support/random.js';
import { playground, stateOf } from './playground.js';

/** Characters among crates, balls, a lift, a conveyor and one joint of each kind. */
export function yard(dimension: number, seed: number) {
  const scene = playground(dimension);
  const { lib, physics, simulation, at, add, block, ball, solid } = scene;
  const random = seeded(seed);
  scene.floor();
  for (const x of [-12, 12]) add(block(1, 20, 40), x, 10, { type: 'static' });
  add(block(3, 0.1), -9, 0.05, { type: 'static', surfaceVelocity: at(1, 0) });
  add(block(2, 0.2), 9, 0.1, { type: 'kinematic', velocity: at(-0.2, 0.1) }, { id: 'lift' });
  const first = add(block(0.8, 0.8), -6, 0.4, { mass: 10 }, { id: 'first', data: { tags: ['a'], worth: 1.5 } });
  const loose = times(12, (i) =>
    add(
      i % 3 ? block(0.7, 0.5) : ball(0.3),
      random.range(-8, 8),
      2.5 + i / 2,
      { mass: random.range(2, 120) },
      { id: i },
    ),
  );
  const heroes = [-4, 0, 9].map((x, i) =>
    scene.hero(x, 0.3, { stepHeight: 0.3 }, i ? block(0.6, 2) : lib.capsule(at(0, -0.7), at(0, 0.7), 0.3)),
  );
  first.attach(new lib.Collider(ball(0.2), { position: at(0.5, 0.3), id: 'knob' }), { friction: 0.1 });
  heroes[0].character.body.attach(new lib.Collider(ball(0.3), { position: at(0.5, 0), sensor: true }));
  const plank = add(block(4, 0.1, 1), 4, 0.25, { mass: 30 });
  const axis = at(0, 1);
  simulation.add(new physics.HingeJoint(null, plank, { hertz: 1, dampingRatio: 0.2, ...solid({ axis: [0, 0, 1] }) }));
  simulation.add(new physics.DistanceJoint(null, loose[0], { anchorA: at(0, 8), rope: true, breakForce: 400 }));
  simulation.add(new physics.WeldJoint(loose[1], loose[2], { collide: true }));
  simulation.add(new physics.DragJoint(loose[4], { target: at(0, 5) }));
  simulation.add(
    new physics.SliderJoint(null, loose[5], { axis, limits: [-1, 1], motorSpeed: 0.3, maxMotorForce: 3000 }),
  );
  simulation.add(
    new physics.WheelJoint(loose[7], loose[6], {
      axis,
      motorSpeed: 2,
      maxMotorTorque: 5,
      ...solid({ axle: [0, 0, 1] }),
    }),
  );
  if (dimension === 3)
    simulation.add(new BallJoint(loose[8] as never, loose[9] as never, { swing: 0.5, twist: [-0.2, 0.3] }) as never);
  return scene;
}

export function moveAll(simulation: Simulation, frame: number) {
  const isSolid = 'z' in simulation.gravity;
  simulation.characters.forEach((character, i) => {
    const phase = frame + 50 * i;
    const motion = [phase % 200 < 110 ? 0.05 : -0.06, phase % 70 < 12 ? 0.08 : -0.07];
    character.move((isSolid ? [...motion, phase % 40 < 20 ? 0.005 : -0.005] : motion) as never);
  });
}

/** After an even frame, the next step has moves yet to act on. */
export function play(simulation: Simulation, from: number, to: number) {
  const log: unknown[] = [];
  const offs = (['begin', 'end'] as const).map((type) =>
    simulation.on(type, (a, b) => log.push([type, ...[a, b].map((body) => simulation.bodies.indexOf(body))].join())),
  );
  for (let frame = from; frame < to; frame++) {
    if (frame % 2 === 0) moveAll(simulation, frame);
    simulation.advance(1 / 60);
    if (frame % 2 === 0) moveAll(simulation, frame + 1);
  }
  for (const off of offs) off();
  return [stateOf(simulation), simulation.joints.length, log.sort()];
}
