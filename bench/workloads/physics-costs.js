// What a step costs when nothing rests and when everything sleeps, what a rollback costs, and what a step allocates.
import { box, capsule, circle, Collider, contacts, polygon } from '../../dist/2d/index.js';
import { Body, DistanceJoint, HingeJoint, Simulation } from '../../dist/physics2d/index.js';
import { allocated, report, sample, seeded, times } from '../kit.js';

const STEP = 1 / 60;
const CRATE = box(1, 1);

function pyramid(rows, sleep) {
  const simulation = new Simulation({ gravity: [0, -10], sleep });
  simulation.add(new Body(new Collider(box(400, 1), { static: true })));
  times(rows, (row) =>
    times(rows - row, (i) => simulation.add(new Body(new Collider(CRATE, { position: [i + row / 2, row + 1] })))),
  );
  return simulation;
}

/** A turning drum of mixed shapes, some of them joined, in which pairs come and go all the time. */
function tumbler(count) {
  const random = seeded(1);
  const simulation = new Simulation({ gravity: [0, -10], sleep: false });
  const square = (half) => times(4, (i) => [i % 3 ? half : -half, i < 2 ? -half : half]);
  const drum = new Collider(polygon(square(16), { holes: [square(15)] }));
  simulation.add(new Body(drum, { type: 'kinematic', angularVelocity: 0.4 }));
  const shapes = [box(0.7, 0.7), circle(0.35), capsule([-0.2, 0], [0.2, 0], 0.2)];
  const bodies = times(count, (i) => {
    const position = [(i % 32) * 0.9 - 14, (i >> 5) * 0.9 - 14];
    return simulation.add(new Body(new Collider(random.pick(shapes), { position }), { restitution: 0.2 }));
  });
  times(20, (i) => simulation.add(new (i % 2 ? HingeJoint : DistanceJoint)(bodies[2 * i], bodies[2 * i + 1])));
  return simulation;
}

for (const [name, simulation, atMost] of [
  ['a pyramid of 820 crates at rest', pyramid(40, false), 0],
  ['the same asleep', pyramid(40, true), 0],
  ['800 mixed shapes in a turning drum', tumbler(800), undefined],
]) {
  const run = () => simulation.step(STEP);
  times(400, run);
  console.log(name);
  report('a step', sample({ run }, 500), 'ms');
  report('allocated in a step', allocated(run), 'bytes', { atMost });
  const saved = simulation.snapshot();
  report('a snapshot', saved.length / 1000, 'kB');
  report('taking it', sample({ run: () => simulation.snapshot() }, 200), 'ms');
  report('restoring it', sample({ run: () => simulation.restore(saved) }, 200), 'ms');
}

const [lower, upper] = [new Collider(CRATE), new Collider(CRATE, { position: [0.3, 0.99], angle: 0.01 })];
const options = { out: [] };
const run = () => {
  for (let i = 0; i < 1000; i++) contacts(lower, upper, options);
};
console.log('contacts() of two crates, with out');
report('allocated in 1,000 calls', allocated(run), 'bytes', { atMost: 0 });
report('a call', 1000 * sample({ run }, 300), 'ns');
