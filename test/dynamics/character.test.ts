import { describe, expect, test } from 'vitest';
import { times } from '../support/random.js';
import { codeOf, DIMENSIONS, playground } from './playground.js';
import { play, yard } from './yard.js';

describe.each(DIMENSIONS)('a character in %iD', (dimension) => {
  test.each([
    [0.1, 800, 1.95],
    [20, 800, 1.75],
    [120, 800, 0.5],
    [150, 800, 0],
    [150, 3000, 1.75],
    [5000, Infinity, 1.7],
    [20, 0, 0],
  ])('pushes a crate of %d kg, with a strength of %d, at %d m/s or more', (mass, strength, least) => {
    const { add, block, floor, hero, run } = playground(dimension);
    floor();
    const crate = add(block(1, 1), 1, 0.5, { mass });
    const { walk } = hero(0, 0, strength === 800 ? {} : { strength });
    run(1.5, () => walk(2));
    const from = crate.center.x;
    const speeds = run(1, () => (walk(2), crate.velocity.x));
    if (least === 0) expect(crate.center.x).toBeCloseTo(1, 2);
    else expect(crate.center.x - from).toBeGreaterThan(least);
    expect(Math.max(...speeds)).toBeLessThan(2.2);
  });

  test('is hardly slowed by a pebble, and pushes a crate through one', () => {
    const { add, block, floor, hero, run } = playground(dimension);
    floor();
    add(block(0.3, 0.3), 1, 0.15, { mass: 0.2 });
    const crate = add(block(1, 1), 6, 0.5, { mass: 40 });
    const { walk, collider } = hero(0);
    run(1, () => walk(4));
    expect(collider.position.x).toBeGreaterThan(3.85);
    run(2, () => walk(4));
    expect(crate.center.x).toBeGreaterThan(10);
  });

  test('presses with its strength and no more', () => {
    const { physics, simulation, at, add, block, floor, hero, run } = playground(dimension);
    floor();
    const plate = add(block(0.2, 1), 1, 1, { mass: 5 });
    const spring = simulation.add(new physics.SliderJoint(null, plate, { axis: at(1, 0), limits: [0, 0.2] }));
    const { walk } = hero(0, 0, { strength: 300 });
    run(2, () => walk(3));
    expect(spring.force.x).toBeCloseTo(-300, -1);
  });

  test('pushes with no gravity and no up', () => {
    const { at, add, block, hero, run } = playground(dimension, { gravity: undefined });
    const crate = add(block(1, 1), 1, 1, { mass: 50 });
    const { character } = hero(0, 0, { up: null });
    run(1, () => character.move(at(1 / 60, 0)));
    expect(crate.velocity.x).toBeCloseTo(1, 1);
  });

  test('weighs straight down on a tilted plank, and both fall asleep until it walks on', () => {
    const { physics, simulation, add, block, hero, run, turned } = playground(dimension);
    const plank = add(block(6, 0.2), 0, 0, { mass: 40 }, turned(0.3));
    const weld = simulation.add(new physics.WeldJoint(null, plank));
    const { walk, character } = hero(0, 0.3);
    run(0.6, () => walk());
    // The normal force alone would push 226 N sideways.
    expect(Math.hypot(weld.force.x, weld.force.y - 1200)).toBeLessThan(40);
    run(2, () => walk());
    expect([character.body.awake, plank.awake]).toEqual([false, false]);
    run(0.1, () => walk(1));
    expect([character.body.awake, plank.awake]).toEqual([true, true]);
  });

  test('lands on a crate a fortieth of its mass, and both come to rest', () => {
    const { lib, at, add, block, floor, hero, run } = playground(dimension);
    floor();
    const crate = add(block(1, 1), 0, 0.5, { mass: 2 });
    const { walk, collider } = hero(0, 5, {}, lib.capsule(at(0, -0.7), at(0, 0.7), 0.3));
    run(3, () => walk());
    expect([collider.position.y, crate.awake]).toEqual([expect.closeTo(2), false]);
  });

  test('is shoved by a kinematic wall, and shoves a crate in turn', () => {
    const { at, add, block, floor, hero, run } = playground(dimension);
    floor();
    add(block(1, 3), -1, 1.5, { type: 'kinematic', velocity: at(2, 0) });
    const crate = add(block(1, 1), 2, 0.5, { mass: 20 });
    const { walk, collider } = hero(0);
    run(2, () => walk());
    expect([collider.position.x, collider.position.y, crate.center.x]).toEqual(
      [3.8, 1, 4.6].map((value) => expect.closeTo(value, 1)),
    );
  });

  test('tips a seesaw as it walks across, with its feet on it all the way', () => {
    const { physics, simulation, add, block, hero, run, solid } = playground(dimension);
    const plank = add(block(8, 0.2, 2), 0, -0.1, { mass: 40 });
    const hinge = simulation.add(
      new physics.HingeJoint(null, plank, { limits: [-0.2, 0.2], ...solid({ axis: [0, 0, 1] }) }),
    );
    const { walk } = hero(-3);
    run(1.5, () => walk());
    expect(hinge.angle).toBeCloseTo(0.2, 1);
    expect(run(4, () => walk(1.5).grounded)).not.toContain(false);
    expect(hinge.angle).toBeCloseTo(-0.2, 1);
  });

  test('holds a seesaw down, though it stands on its corner and is told to fall fast', () => {
    const { physics, simulation, at, add, block, hero, run, solid } = playground(dimension);
    const plank = add(block(8, 0.2, 2), 0, -0.1, { mass: 40 });
    const hinge = simulation.add(
      new physics.HingeJoint(null, plank, { limits: [-0.2, 0.2], ...solid({ axis: [0, 0, 1] }) }),
    );
    const { character } = hero(3);
    const angles = run(3, () => (character.move(at(0, -0.05)), hinge.angle));
    expect(Math.max(...angles.slice(30))).toBeLessThan(-0.17);
  });

  test('rides a platform, a sliding crate and a conveyor', () => {
    const { at, add, block, floor, hero, run } = playground(dimension);
    floor({ friction: 0 });
    add(block(4, 1), 0, 3, { type: 'kinematic', velocity: at(2, 1) });
    const raft = add(block(4, 1), 20, 0.5, { velocity: at(2, 0), mass: 100 });
    add(block(12, 1), 40, 0.5, { type: 'static', surfaceVelocity: at(2, 0) });
    const riders = [hero(0, 3.5), hero(20, 1), hero(40, 1)];
    run(2, () => riders.forEach(({ walk }) => walk()));
    riders.forEach(({ collider }, i) => expect(collider.position.x - 20 * i).toBeCloseTo(3.95, 0.7));
    expect(raft.velocity.x).toBeCloseTo(2, 2);
  });

  test('cannot sail a boat by pushing on its wall', () => {
    const { lib, at, add, block, floor, hero, run } = playground(dimension);
    floor({ friction: 0 });
    const boat = add(block(6, 0.4), 0, 0.2, { mass: 300 });
    boat.attach(new lib.Collider(block(0.2, 1), { position: at(1, 0.7) }));
    const { walk } = hero(0.5, 0.4);
    run(3, () => walk(2));
    expect(Math.abs(boat.velocity.x)).toBeLessThan(0.1);
  });

  test('is shoved by a heavy crate, which it brakes with its strength, and not by a light one', () => {
    const { at, add, block, floor, hero, run } = playground(dimension);
    floor({ friction: 0 });
    const [heavy] = [400, 1].map((mass, i) => add(block(1, 1), 50 * i - 2, 0.5, { mass, velocity: at(4, 0) }));
    const [near, far] = [hero(0), hero(50)];
    const gaps = run(4, () => (near.walk(), far.walk(), near.collider.position.x - heavy.center.x));
    // They meet at 400 / 480 of 4 m/s, and 800 N stops 480 kg from that within 3.3 m.
    expect(near.collider.position.x).toBeCloseTo(3.3, 0);
    expect(Math.min(...gaps)).toBeGreaterThan(0.79);
    expect(far.collider.position.x).toBeCloseTo(50, 2);
  });

  test('carries a crate on its head, on the level and up a slope', () => {
    const { add, block, floor, hero, run, turned } = playground(dimension);
    floor();
    add(block(20, 1), 12, 1.4, { type: 'static' }, turned(0.2));
    const { walk, collider } = hero(0);
    const crate = add(block(1, 0.4), 0, 2.5, { mass: 10, friction: 1 });
    run(1, () => walk());
    run(8, () => walk(1));
    expect(collider.position.x).toBeGreaterThan(6);
    expect(Math.abs(crate.center.x - collider.position.x)).toBeLessThan(0.25);
    expect(crate.center.y - collider.position.y).toBeCloseTo(1.2, 1);
  });

  test('raises events on landing, at a wall and in a sensor', () => {
    const { simulation, add, block, floor, hero, run } = playground(dimension);
    const names = new Map([
      [floor(), 'floor'],
      [add(block(0.2, 1), 1.5, 1, { type: 'static' }, { sensor: true }), 'gate'],
      [add(block(1, 4), 4, 2, { type: 'static' }), 'wall'],
    ]);
    const { walk } = hero(0, 1.25);
    const log: string[] = [];
    simulation.on('begin', (a) => log.push(`+${names.get(a)}`));
    simulation.on('end', (a) => log.push(`-${names.get(a)}`));
    simulation.on('impact', (a, _, contact) => names.get(a) === 'floor' && log.push(`hit ${contact?.speed.toFixed()}`));
    run(1, () => walk());
    run(3, () => walk(2));
    expect(log).toEqual(['+floor', 'hit 5', '+gate', '-gate', '+wall']);
  });

  test('passes through its own colliders, its group and what its mover ignores, and leaves them still', () => {
    const { lib, at, add, block, floor, hero, run } = playground(dimension);
    floor();
    const crates = [
      add(block(1, 1), 2, 0.5, { group: 3 }),
      add(block(1, 1), 4, 0.5),
      add(block(1, 1), 6, 0.5, {}, { category: 2 }),
    ];
    const { walk, character, collider } = hero(0, 0, { ignore: crates[1].collider, mask: 1 });
    const hat = new lib.Collider(block(0.4, 0.4), { position: at(0.3, 1) });
    character.body.attach(hat).group = 3;
    run(4, () => walk(2));
    expect(collider.position.x).toBeCloseTo(8, 1);
    expect(hat.position.x).toBeCloseTo(8.3, 1);
    crates.forEach(({ center }, i) => expect(center.x).toBeCloseTo(2 + 2 * i, 3));
  });

  test('drops through a one-way plank that hangs, and blocks another character', () => {
    const { physics, simulation, at, add, block, floor, hero, run } = playground(dimension);
    floor();
    simulation.add(new physics.WeldJoint(null, add(block(3, 0.1), 0, 3, { mass: 50 }, { oneWay: at(0, 1) })));
    const [one, other] = [hero(0, 3.1), hero(3)];
    run(1, () => one.walk());
    expect(one.collider.position.y).toBeCloseTo(4.05, 1);
    one.character.move(at(0, -0.05), { dropThrough: true });
    run(3, () => (one.walk(1), other.walk()));
    expect(one.collider.position.x).toBeCloseTo(2.4, 1);
    expect(other.collider.position.x).toBeCloseTo(3, 2);
  });

  test('is drawn smoothly at 144 Hz, level with the platform that it walks on, and is teleported at once', () => {
    const { simulation, at, add, block, hero } = playground(dimension);
    const lift = add(block(20, 1), 0, -0.5, { type: 'kinematic', velocity: at(1, 2) });
    const { walk, character, collider } = hero(0, -0.005);
    const drawn = times(144, () => {
      simulation.advance(1 / 144, { before: () => walk(2) });
      return [character.body.interpolated.position, lift.interpolated.position];
    }).slice(20);
    drawn.slice(1).forEach(([own, ground], i) => {
      expect(own.x - drawn[i][0].x).toBeCloseTo(3 / 144, 6);
      expect(own.y - ground.y).toBeCloseTo(1.5, 2);
    });
    collider.position = at(50, 50);
    expect(character.body.interpolated.position).toMatchObject({ x: 50, y: 50 });
  });

  test.each([1, 2])('rolls back bit for bit, from its own bytes and from a copy in a twin (seed %i)', (seed) => {
    const [{ simulation }, twin] = [yard(dimension, seed), yard(dimension, seed).simulation];
    for (let frame = 0; frame < 300; frame += 25) {
      const saved = simulation.snapshot();
      const first = play(simulation, frame, frame + 25);
      simulation.restore(saved);
      expect(Buffer.compare(simulation.snapshot(), saved)).toBe(0);
      expect(play(simulation, frame, frame + 25)).toEqual(first);
      twin.restore(saved.slice());
      expect(play(twin, frame, frame + 25)).toEqual(first);
    }
  });

  test('a rollback undoes its coming, its going and its settings', () => {
    const { simulation, hero } = yard(dimension, 4);
    play(simulation, 0, 40);
    const saved = simulation.snapshot();
    const first = play(simulation, 40, 100);
    const [gone, changed] = simulation.characters;
    simulation.remove(gone);
    Object.assign(changed, { skin: 0.01, strength: 5, stepHeight: 0, up: null });
    hero(6, 5);
    play(simulation, 100, 110);
    simulation.restore(saved);
    expect(play(simulation, 40, 100)).toEqual(first);
  });

  test('refuses misuse', () => {
    const { lib, physics, simulation, at, block, hero } = playground(dimension);
    const make = (options: object) => new physics.Character(new lib.Collider(block(1, 1)), options);
    expect(codeOf(() => make({}).move(at(0, 1)))).toBe('invalid-state');
    expect(codeOf(() => make({ strength: -1 }))).toBe('out-of-range');
    expect(codeOf(() => make({ mass: 0 }))).toBe('out-of-range');
    expect(() => make({ strenght: 1 })).toThrow('Did you mean "strength"');
    const { character } = hero(0);
    expect(codeOf(() => (character.body.type = 'static'))).toBe('invalid-state');
    expect([simulation.has(character), simulation.remove(character), simulation.has(character)]).toEqual([
      true,
      true,
      false,
    ]);
  });
});
