// What a step allocates, what a rollback costs, and two jobs whose time must grow no faster than their size.
import { box, Collider, contacts } from '../../dist/2d/index.js';
import { allocated, median, report, sample, timed, times } from '../kit.js';
import { oneshadow } from '../physics/ours.js';
import { sceneOf } from '../physics/scenes.js';

const BUSY = { 2: ['small-pyramid', 'tumbler', 'ragdolls'], 3: ['pyramid', 'pile', 'terrain'] };
const FLOOR = { parts: [{ box: [1e5, 2, 10] }], position: [0, -1], angle: 0, isStatic: true };

/** Reports the time of a job at a size, and how many times as long that is as at a quarter of it. Linear is 4, and quadratic 16. */
function reportGrowth(label, size, measure) {
  const [small, large] = [size / 4, size].map((count) => median(times(5, () => measure(count))));
  report(label, large, 'ms');
  report('  against a quarter as many', large / small, 'x', { atMost: 8 });
}

for (const [key, names] of Object.entries(BUSY)) {
  const dimension = Number(key);
  const build = await oneshadow(dimension);
  for (const name of names) {
    const { simulation, step: run } = build(sceneOf(dimension, name));
    times(200, run);
    console.log(`${dimension}D ${name}: ${simulation.bodies.length} bodies`);
    report('allocated in a step', allocated(run), 'bytes', { atMost: 0 });
    report('a step', sample({ run }, 300), 'ms');
    const saved = simulation.snapshot();
    report('a snapshot', saved.length / simulation.bodies.length, 'bytes a body');
    report('taking it', sample({ run: () => simulation.snapshot() }, 200), 'ms');
    report('restoring it', sample({ run: () => simulation.restore(saved) }, 200), 'ms');
  }

  const settled = (bodies) => {
    const played = build({ gravity: -10, sleep: false, bodies: [FLOOR, ...bodies], joints: [] });
    times(2, played.step);
    return played;
  };
  const crate = { box: [1, 1, 1] };
  console.log(`${dimension}D growth`);
  reportGrowth('removing 10,000 crates that touch on one floor', 10_000, (count) => {
    const { simulation, step } = settled(times(count, (i) => ({ parts: [crate], position: [i, 0.5], angle: 0 })));
    const crates = simulation.bodies.slice(1);
    return timed(() => (crates.forEach((body) => simulation.remove(body)), step()));
  });
  reportGrowth('20 steps of a compound of 1,000 parts lying on another', 1000, (count) => {
    const parts = times(count, (i) => ({ ...crate, offset: [1.5 * i, 0, 0].slice(0, dimension) }));
    const bodies = [0.5, 1.5].map((y) => ({ parts, position: [y / 4, y], angle: 0 }));
    const { step } = build({ gravity: -10, sleep: false, bodies: [FLOOR, ...bodies], joints: [] });
    return timed(() => times(20, step));
  });
}

const [lower, upper] = [new Collider(box(1, 1)), new Collider(box(1, 1), { position: [0.3, 0.99], angle: 0.01 })];
const options = { out: [] };
const run = () => {
  for (let i = 0; i < 1000; i++) contacts(lower, upper, options);
};
console.log('contacts() of two crates, with out');
report('allocated in 1,000 calls', allocated(run), 'bytes', { atMost: 0 });
report('a call', 1000 * sample({ run }, 300), 'ns');
