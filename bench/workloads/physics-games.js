// Characters against plain movers, and a rollback and a save against a step.
import { race, report, sample, times } from '../kit.js';

const COUNT = 1000;

for (const dimension of process.argv[2] ? [Number(process.argv[2])] : [2, 3]) {
  const { box, capsule, Collider, Mover, World } = await import(`../../dist/${dimension}d/index.js`);
  const { Body, Character, Simulation } = await import(`../../dist/physics${dimension}d/index.js`);
  const at = (x, y, z = 0) => [x, y, z].slice(0, dimension);
  const spot = (i, y, spacing) =>
    dimension === 2 ? at(spacing * i, y) : at(spacing * (i % 32), y, spacing * (i >> 5));
  const [figure, kerb, crate] = [capsule(at(0, -0.6), at(0, 0.6), 0.3), box(...at(1, 0.4, 2)), box(...at(1, 1, 1))];
  const floor = () => new Collider(box(...at(2e4, 2, 2e4)), { position: at(0, -1), static: true });
  const level = () => [floor(), ...times(COUNT, (i) => new Collider(kerb, { position: spot(i, 0, 6), static: true }))];
  const walker = (i) => new Collider(figure, { position: spot(i, 1.2, 6) });
  const options = { up: at(0, 1), stepHeight: 0.3 };
  /** Each paces to and fro over a kerb of its own, and jumps now and then. */
  const pacing = (movers, after) => {
    const motion = at(0, 0);
    let frame = 0;
    const run = () => {
      frame++;
      for (let i = 0; i < COUNT; i++) {
        motion[0] = (frame + 7 * i) % 80 < 40 ? 0.05 : -0.05;
        motion[1] = (frame + 13 * i) % 120 < 8 ? 0.08 : -0.08;
        movers[i].move(motion);
      }
      after?.();
    };
    return { run };
  };

  const world = new World();
  for (const collider of level()) world.add(collider);
  const movers = times(COUNT, walker).map((collider) => new Mover(world.add(collider), collider, options));
  const crowd = new Simulation({ gravity: at(0, -10) });
  for (const collider of level()) crowd.add(collider);
  const characters = times(COUNT, (i) => crowd.add(new Character(walker(i), { mass: 80, ...options })));
  const { plain, simulated } = race(
    { plain: pacing(movers), simulated: pacing(characters, () => crowd.step(1 / 60)) },
    { rounds: 7 },
  );
  console.log(`${dimension}D: 1,000 that walk over kerbs and jump`);
  report('as movers', plain.time, 'ms');
  report('as characters, with the step', simulated.time, 'ms');
  report('  against movers', simulated.ratio, 'x', { atMost: 2 });

  const stacks = new Simulation({ gravity: at(0, -10), sleep: false });
  stacks.add(floor());
  times(COUNT, (i) => stacks.add(new Body(new Collider(crate, { position: spot(i >> 2, 0.5 + (i % 4), 2) }))));
  const { step, rollback } = race(
    { step: { run: () => stacks.step(1 / 60) }, rollback: { run: () => stacks.restore(stacks.snapshot()) } },
    { rounds: 7 },
  );
  const bytes = stacks.save();
  console.log(`${dimension}D: 1,000 crates in stacks of four, awake`);
  report('a step', step.time, 'ms');
  report('a snapshot and a restore', rollback.time, 'ms');
  report('  against a step', rollback.ratio, 'x', { atMost: 1 });
  const hero = stacks.add(new Character(walker(-1), options));
  const played = race(
    {
      step: { run: () => (hero.move(at(0, -0.1)), stacks.step(1 / 60)) },
      rollback: { run: () => stacks.restore(stacks.snapshot()) },
    },
    { rounds: 5 },
  );
  report('  the same with a character among them', played.rollback.ratio, 'x', { atMost: 1 });
  stacks.remove(hero);
  report('a save', bytes.length / COUNT, 'bytes a body');
  report('making it', sample({ run: () => stacks.save() }, 100), 'ms');
  report('loading it', sample({ run: () => Simulation.load(bytes) }, 200), 'ms');
}
