// Whatever goes wrong, the error is clear and the simulation goes on.
import { afterEach, describe, expect, test, vi } from 'vitest';
import { times } from '../support/random.js';
import { DIMENSIONS, stage, STATIC } from './stage.js';

const refusal = (code, message) => expect.objectContaining({ code, message: expect.stringMatching(message) });

afterEach(() => vi.restoreAllMocks());

describe.each(DIMENSIONS)('%iD', (dimension) => {
  /** A crate on its way to the floor, and a check that it gets there. */
  function falling() {
    const made = stage({ dimension });
    made.floor();
    const crate = made.add(made.block(1, 1), [-20, 1]);
    const expectLanding = () => {
      made.run(2);
      expect(made.at(crate).y).toBeCloseTo(0.5, 2);
      expect(crate.awake).toBe(false);
    };
    return { ...made, crate, expectLanding };
  }

  const forbidGrowth = () =>
    vi.spyOn(WebAssembly.Memory.prototype, 'grow').mockImplementation(() => {
      throw new RangeError('out of memory');
    });

  test('a body for which there is no memory is refused, and can be added once there is', () => {
    const { library, physics, simulation, block, point, expectLanding } = falling();
    const bodies = times(
      3000,
      (i) => new physics.Body(new library.Collider(block(1, 1), { position: point([2 * i, -9]) }), STATIC),
    );
    forbidGrowth();
    expect(() => bodies.forEach((body) => simulation.add(body))).toThrow(refusal('limit-exceeded', /no room/));
    expect(simulation.bodies.length).toBe(2 + bodies.findIndex((body) => !simulation.has(body)));
    vi.restoreAllMocks();
    for (const body of bodies) simulation.add(body);
    expectLanding();
  });

  test.each([60, 110, 170])('a step that has no memory for the contacts of %i balls moves nothing', (count) => {
    const { simulation, add, ball, at, crate, expectLanding } = falling();
    const balls = times(count, (i) => add(ball(1), [i / 1000, 5 + (i % 7) / 100]));
    const before = [crate, ...balls].map(at);
    forbidGrowth();
    for (let tries = 0; tries < 2; tries++)
      expect(() => simulation.step(1 / 60)).toThrow(refusal('limit-exceeded', /no room/));
    expect([crate, ...balls].map(at)).toEqual(before);
    for (const body of balls) simulation.remove(body);
    vi.restoreAllMocks();
    expectLanding();
  });

  test('a NaN is refused, and changes nothing', () => {
    const { simulation, crate, vector, expectLanding } = falling();
    const [before, bad] = [simulation.snapshot(), vector([1, NaN])];
    const spin = dimension === 2 ? NaN : bad;
    for (const call of [
      () => crate.setVelocity(...bad),
      () => (crate.angularVelocity = spin),
      () => crate.applyForce(bad),
      () => crate.applyImpulse(vector([1, 1]), bad),
      () => crate.applyTorque(spin),
      () => crate.collider.setPosition(...bad),
      () => (crate.mass = NaN),
      () => (simulation.gravity = bad),
      () => simulation.step(NaN),
    ]) {
      expect(call).toThrow(refusal('not-finite', /NaN/));
    }
    expect(simulation.snapshot()).toEqual(before);
    expectLanding();
  });

  // No 2D input is known to overflow.
  test.runIf(dimension === 3)('a body whose motion overflows is named and stopped, and the rest go on', () => {
    const { simulation, add, ball, block, hinge, at, expectLanding } = falling();
    const speck = add(block(1e-75, 2e-75, 3e-75), [0, 0.5], { id: 'speck', mass: 1e-15 });
    const joint = hinge(null, speck, [0, 2]);
    speck.applyTorque([1e15, 1e15, 1e15]);
    expect(() => simulation.step(1 / 60)).toThrow(refusal('not-finite', /"speck"/));
    expect(at(speck)).toEqual({ x: 0, y: 0.5, z: 0 });
    simulation.remove(joint);
    speck.collider.setShape(ball(0.5));
    expectLanding();
    expect(at(speck).y).toBeCloseTo(0.5, 2);
  });

  test.each(['begin', 'impact', 'filter'])('what %s throws comes out of a step that was whole', (hook) => {
    const [{ simulation, run, at, crate, expectLanding }, twin] = times(2, falling);
    const listen = (target, listener) => (hook === 'filter' ? (target.filter = listener) : target.on(hook, listener));
    let problem = new Error('from the game');
    listen(twin.simulation, () => true);
    listen(simulation, () => {
      if (problem) throw problem;
      return true;
    });
    let steps = 1;
    expect(() => run(1, () => steps++)).toThrow(problem);
    twin.run(steps / 60);
    expect(at(crate)).toEqual(at(twin.crate));
    problem = null;
    expectLanding();
  });

  test('a filter that changes the simulation is refused', () => {
    const { simulation, run, crate, vector, expectLanding } = falling();
    for (const meddle of [
      () => simulation.remove(crate),
      () => simulation.step(1 / 60),
      () => crate.applyImpulse(vector([0, 9])),
      () => simulation.snapshot(),
    ]) {
      simulation.filter = meddle;
      expect(() => run(1)).toThrow(refusal('invalid-state', /from a filter/));
    }
    simulation.filter = null;
    expectLanding();
  });

  test.each([
    [
      ['left', 'right'],
      ['right', 'left'],
    ],
    [
      [1, 2],
      [2, 1],
    ],
    [
      [1, 2],
      ['1', '2'],
    ],
    [
      ['a', 'b'],
      ['a', 'c'],
    ],
    [
      ['a', undefined],
      [undefined, 'a'],
    ],
  ])('a snapshot of the ids %j is not restored onto %j', (...lists) => {
    const [server, client] = lists.map((ids, side) => {
      const { simulation, add, block } = stage({ dimension });
      ids.forEach((id, i) => add(block(1, 1), [5 * i, side], { id }));
      return simulation;
    });
    const before = client.snapshot();
    expect(() => client.restore(server.snapshot())).toThrow(refusal('invalid-state', /\bid/));
    expect(client.snapshot()).toEqual(before);
  });

  test.runIf(dimension === 2).each([true, false])(
    'a snapshot of a resting pyramid takes at most 400 bytes a body (sleep: %s)',
    (sleep) => {
      const { simulation, add, floor, block, run } = stage({ dimension }, { sleep });
      const crate = block(1, 1);
      floor();
      times(20, (row) => times(20 - row, (i) => add(crate, [i + row / 2, row + 0.5])));
      run(1.5);
      expect(simulation.snapshot().length / simulation.bodies.length).toBeLessThanOrEqual(400);
    },
  );
});
