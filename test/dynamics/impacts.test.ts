import { describe, expect, test } from 'vitest';
import { DIMENSIONS, playground } from './playground.js';

describe.each(DIMENSIONS)('in %iD', (dimension) => {
  test.each([0, 0.05, 0.1])(
    'a landing takes its share of rolling from a ball with a resistance of %d',
    (resistance) => {
      const { add, at, ball, floor, run } = playground(dimension, { gravity: undefined });
      const [radius, speed, fall] = [0.2, 10, 40];
      const spin = -speed / radius;
      floor();
      const body = add(ball(radius), 0, 1, {
        rollingResistance: resistance,
        velocity: at(speed, -fall),
        angularVelocity: dimension === 2 ? spin : [0, 0, spin],
      });
      run(0.1);
      const inertiaShare = dimension === 2 ? 1 / 2 : 2 / 5;
      expect(body.velocity.x).toBeCloseTo(speed - (resistance * fall) / (1 + inertiaShare), 1);
    },
  );

  describe.each([
    [5, 5, 3],
    [5, 20, 3],
    [5, 80, 10],
    [1, 500, 3],
  ])('%d kg that are driven by %d kg at %d m/s', (light, heavy, speed) => {
    test.each(['a wall', 'the limit of a slider', 'the limit of a hinge'])('stop dead at %s', (obstacle) => {
      const { physics, simulation, add, at, block, run, solid } = playground(dimension, { gravity: undefined });
      const panel = add(block(0.2, 2, 1), 0, 0, { mass: light });
      if (obstacle === 'a wall') add(block(1, 5), 1.6, 0, { type: 'static' });
      else if (obstacle.endsWith('slider'))
        simulation.add(new physics.SliderJoint(null, panel, { axis: at(1, 0), limits: [0, 1] }));
      else {
        const options = { anchor: at(0, 1), limits: [-0.2, 0.2], ...solid({ axis: [0, 0, 1] }) };
        simulation.add(new physics.HingeJoint(null, panel, options));
      }
      const ram = add(block(1, 1), -1, -0.2, { mass: heavy, velocity: at(speed, 0), fixedRotation: true });
      const farthest = Math.max(...run(1.5, () => panel.center.x));
      expect(Math.abs(ram.velocity.x) / speed).toBeLessThan(0.03);
      expect(farthest).toBeCloseTo(obstacle.endsWith('hinge') ? 0.2 : 1, 2);
    });
  });

  test.each([
    [1000, true],
    [5000, false],
  ])('a slider of strength %d that stops 50 kg m/s within a step breaks: %s', (breakForce, breaks) => {
    const { physics, simulation, add, at, block, run } = playground(dimension, { gravity: undefined });
    const bob = add(block(1, 1), 0, 0, { mass: 10, velocity: at(5, 0) });
    const slider = simulation.add(new physics.SliderJoint(null, bob, { axis: at(1, 0), limits: [0, 1], breakForce }));
    run(0.5);
    expect(simulation.has(slider)).toBe(!breaks);
  });
});
