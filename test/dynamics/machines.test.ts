import { describe, expect, test } from 'vitest';
import { times } from '../support/random.js';
import { codeOf, DIMENSIONS, playground, stateOf } from './playground.js';

/** The frequency at which 60 samples a second cross zero, and cross back. */
function hertzOf(samples: number[]) {
  const crossings = samples.flatMap((value, i) => (value * samples[i - 1] < 0 ? [i] : []));
  return (30 * (crossings.length - 1)) / (crossings[crossings.length - 1] - crossings[0]);
}

describe.each(DIMENSIONS)('in %iD', (dimension) => {
  test('a slider keeps a load on a slanted axis, within its limits and its strength', () => {
    const { physics, simulation, at, add, block, run } = playground(dimension);
    const car = add(block(1, 1), 0, 0, { mass: 10 });
    const slider = simulation.add(
      new physics.SliderJoint(null, car, { axis: at(3, 4), limits: [-1, 2], motorSpeed: 1, maxMotorForce: 70 }),
    );
    run(3, () => car.applyForce(at(-4, 3), at(car.center.x + 0.3, car.center.y + 0.4)));
    expect(slider.translation).toBeCloseTo(-1, 2);
    slider.maxMotorForce = 500;
    run(1);
    expect(slider.translation).toBeCloseTo(0, 1);
    run(3);
    expect([car.center.x, car.center.y]).toEqual([expect.closeTo(1.2, 2), expect.closeTo(1.6, 2)]);
  });

  test.each([0.1, 500])('the springs of a slider and a hinge swing at their frequency, under %d kg', (mass) => {
    const { physics, simulation, at, add, block, run, solid } = playground(dimension, { gravity: undefined });
    const [bob, door] = [add(block(1, 1), 0, 0, { mass, velocity: at(1, 0) }), add(block(2, 0.2), 10, 0, { mass })];
    const slider = simulation.add(new physics.SliderJoint(null, bob, { axis: at(1, 0), hertz: 2 }));
    const hinge = simulation.add(
      new physics.HingeJoint(null, door, { anchor: at(9, 0), hertz: 2, ...solid({ axis: [0, 0, 1] }) }),
    );
    door.applyImpulse(at(0, mass));
    const samples = run(3, () => [slider.translation, hinge.angle]);
    expect(hertzOf(samples.map(([value]) => value))).toBeCloseTo(2, 1);
    expect(hertzOf(samples.map(([, value]) => value))).toBeCloseTo(2, 1);
    slider.dampingRatio = hinge.dampingRatio = 1;
    run(2);
    expect(Math.abs(slider.translation) + Math.abs(hinge.angle)).toBeLessThan(1e-3);
  });

  test('a car rides on its springs, drives, and brakes', () => {
    const { lib, physics, simulation, at, add, block, ball, floor, run, solid } = playground(dimension);
    floor({ friction: 1 });
    const chassis = add(block(3, 0.4, 1.4), 0, 0.8, { mass: 200 });
    const joints = [-1.2, 1.2].flatMap((x) =>
      (dimension === 3 ? [-0.9, 0.9] : [0]).map((z) => {
        const wheel = simulation.add(
          new physics.Body(new lib.Collider(ball(0.4), { position: at(x, 0.4, z) }), { mass: 15, friction: 1 }),
        );
        return simulation.add(
          new physics.WheelJoint(chassis, wheel, {
            axis: at(0, 1),
            maxMotorTorque: 200,
            ...solid({ axle: [0, 0, 1] }),
          }),
        );
      }),
    );
    run(3);
    for (const { translation } of joints) expect(translation).toBeGreaterThan(0.01);
    expect(joints.reduce((sum, { force }) => sum + force.y, 0)).toBeCloseTo(-2000, -1);
    for (const joint of joints) joint.motorSpeed = -20;
    run(5);
    expect(chassis.velocity.x).toBeCloseTo(8, 1);
    if (dimension === 3) {
      for (const joint of joints.slice(2)) Reflect.set(joint, 'steering', 0.15);
      run(1);
      expect(Reflect.get(chassis.velocity, 'z')).toBeLessThan(-2);
    }
    for (const joint of joints) joint.motorSpeed = 0;
    run(4);
    expect(Math.abs(chassis.velocity.x)).toBeLessThan(0.01);
  });

  test('every kind of joint breaks past its force and not before, and a rollback mends it', () => {
    const { physics, simulation, at, add, ball, run, solid } = playground(dimension);
    const joints = [90, 130].flatMap((breakForce, row) => {
      const bob = (i: number) => add(ball(0.2), i, 5 * row, { mass: 10 });
      return [
        new physics.DistanceJoint(null, bob(0), { anchorA: at(0, 9), breakForce }),
        new physics.HingeJoint(null, bob(1), { breakForce, ...solid({ axis: [0, 0, 1] }) }),
        new physics.WeldJoint(null, bob(2), { breakForce }),
        new physics.DragJoint(bob(3), { breakForce }),
        new physics.SliderJoint(null, bob(4), { axis: at(1, 0), breakForce }),
        new physics.WheelJoint(null, bob(5), { axis: at(0, 1), breakForce, ...solid({ axle: [0, 0, 1] }) }),
      ].map((joint) => simulation.add(joint));
    });
    const broken: number[] = [];
    simulation.on('break', (joint) => broken.push(joints.indexOf(joint as never)));
    const saved = simulation.snapshot();
    run(1);
    const [first, order] = [stateOf(simulation), broken.splice(0)];
    expect(order.toSorted()).toEqual([0, 1, 2, 3, 4, 5]);
    expect(simulation.joints).toEqual(joints.slice(6));
    simulation.restore(saved);
    run(1);
    expect([stateOf(simulation), broken]).toEqual([first, order]);
  });

  test('a conveyor works in its own axes, wakes its load when it starts, and keeps it awake', () => {
    const { at, add, block, run, turned } = playground(dimension);
    const belt = add(block(40, 1), 0, -0.5, { type: 'static' }, turned(Math.PI));
    const crate = add(block(1, 1), 0, 0.5);
    run(1);
    expect(crate.awake).toBe(false);
    belt.surfaceVelocity = at(2, 0);
    run(3);
    expect(crate.velocity.x).toBeCloseTo(-2, 2);
  });

  test('attached colliders add mass, follow their body, have their own material, and come off', () => {
    const { lib, simulation, at, add, block, floor, run, turned } = playground(dimension);
    floor();
    const body = add(block(1, 1), 5, 1.5, { velocity: at(3, 0) });
    const skate = new lib.Collider(block(1, 1), { position: at(0, -1) });
    body.attach(skate, { friction: 0, density: 3 });
    expect([body.mass, body.center.y]).toEqual([expect.closeTo(4), expect.closeTo(0.75)]);
    const saved = simulation.snapshot();
    run(1);
    const first = stateOf(simulation);
    expect(skate.position.x).toBeCloseTo(8, 2);
    expect(simulation.world.queryPoint(at(8, 0.5))).toEqual([skate]);
    expect(simulation.contacts(body)[0].colliderB).toBe(skate);
    expect([body.detach(skate), body.detach(skate), simulation.has(skate)]).toEqual([true, false, false]);
    run(2);
    expect([body.mass, body.velocity.x]).toEqual([expect.closeTo(1), expect.closeTo(0)]);
    simulation.restore(saved);
    run(1);
    expect(stateOf(simulation)).toBe(first);
    expect(codeOf(() => add(block(1, 1), 0, 9).attach(skate))).toBe('invalid-state');

    const arm = new lib.Collider(block(1, 1), { position: at(2, 0) });
    add(block(1, 1), 20, 9, {}, turned(Math.PI / 2)).attach(arm);
    expect([arm.position.x, arm.position.y]).toEqual([expect.closeTo(20), expect.closeTo(11)]);
  });

  test('a group or a filter that changes takes effect on what sleeps', () => {
    const { simulation, add, block, floor, run } = playground(dimension);
    floor();
    const stacks = times(2, (i) => times(2, (k) => add(block(1, 1), 3 * i, 0.5 + k)));
    run(1);
    for (const body of stacks[0]) body.group = -7;
    run(1);
    expect(stacks.map(([, top]) => top.center.y.toFixed(1))).toEqual(['0.5', '1.5']);
    const normals = new Set<number>();
    simulation.filter = (a, _, { normal }) => (normals.add(Math.round(normal.y)), a.type === 'static');
    run(1);
    expect(stacks[1][1].center.y).toBeCloseTo(0.5, 1);
    expect(normals).toContain(1);
  });

  test('a filter that throws, or changes the simulation, leaves it usable', () => {
    const { simulation, add, block, floor, run } = playground(dimension);
    floor();
    const crate = add(block(1, 1), 0, 0.5);
    simulation.filter = (_, b) => simulation.remove(b);
    expect(codeOf(() => run(1))).toBe('invalid-state');
    simulation.filter = null;
    run(1);
    expect(crate.center.y).toBeCloseTo(0.5, 2);
  });

  test('advance gives the bits of plain steps at any frame rate, and a rollback keeps its clock', () => {
    const [one, other] = times(2, () => playground(dimension));
    const [body, twin] = [one, other].map(({ add, block, at }) => add(block(1, 1), 0, 0, { velocity: at(3, 9) }));
    const steps = times(100, (i) => one.simulation.advance(0.001 + (i % 7) / 200)).reduce((sum, count) => sum + count);
    other.run(steps / 60);
    expect(body.center).toEqual(twin.center);
    const [saved, drawn] = [one.simulation.snapshot().slice(), body.interpolated];
    expect(drawn.position.x).toBeLessThan(body.center.x);
    expect(one.simulation.advance(1e6)).toBe(4);
    one.simulation.restore(saved);
    expect(body.interpolated).toEqual(drawn);
    expect(codeOf(() => one.simulation.advance(NaN))).toBe('not-finite');
  });

  test('a collider is added as scenery with the material of its file, and found by its id', () => {
    const { lib, simulation, at, block } = playground(dimension);
    const collider = new lib.Collider(block(9, 1), {
      id: 'ice',
      data: { material: { friction: 0.02, restitution: 0.3 } },
    });
    const body = simulation.add(collider);
    expect([body.type, body.friction, body.restitution]).toEqual(['static', 0.02, 0.3]);
    expect([simulation.add(collider), simulation.get('ice'), simulation.get('fire')]).toEqual([body, body, undefined]);
    expect(simulation.add(new lib.Collider(block(1, 1), { position: at(0, 5), data: 'tree' })).friction).toBe(0.6);
    expect([simulation.remove(collider), simulation.get('ice')]).toEqual([true, undefined]);
  });
});
