// What a world costs besides its frames: queries between moves, garbage and memory.
import * as d2 from '../../dist/2d/index.js';
import * as d3 from '../../dist/3d/index.js';
import { crowd, ourWorld } from '../crowds.js';
import { allocated, race, report, retained, sample, seeded, times } from '../kit.js';

const random = seeded(5);
const origin = { x: 0.5, y: 0.5 };
const heading = { x: 2.5, y: 1.5 };

const cold = ourWorld(crowd({ count: 10_000 }));
const start = performance.now();
cold.frame();
report('the first frame of 10,000 colliders, in a new process', performance.now() - start, 'ms');

const scene = crowd({ count: 100_000 });
const bytesEach = (use) =>
  retained(() => {
    const { world, bodies, run } = ourWorld(scene);
    run();
    world.raycast(origin, heading);
    bodies.forEach(use);
    return world;
  }).bytes / 100_000;
const bytes = bytesEach(() => {});
const pairedBytes = bytesEach((body) => d2.intersects(body, body));
const { bytes: solidBytes } = retained(() => {
  const [world, cube] = [new d3.World(), d3.box(1, 1, 1)];
  const point = () => times(3, () => random.range(0, 100));
  times(100_000, () => world.add(new d3.Collider(cube, { position: point(), rotation: [...point(), 50] })));
  world.collide();
  world.raycast(point(), point());
  return world;
});
const large = ourWorld(scene);
console.log('100,000 moving colliders');
report('memory, with the colliders, after a frame and a query', bytes, 'bytes each', { atMost: 300 });
report('once each has been in a pair query', pairedBytes, 'bytes each');
report('in 3D', solidBytes / 100_000, 'bytes each');

// Each sample of these follows frames in which all have moved, so it pays for the tree's catching up too.
const listing = { out: [] };
const rounds = (place) => ({
  prepare: () => (large.prepare(), large.frame()),
  run() {
    for (let round = 0; round < 1000; round++) large.world.query(place(random.pick(large.bodies)), listing);
    return 0;
  },
});
const { steps, jumps } = race(
  {
    frame: large,
    steps: rounds((body) => body.setPosition(body.position.x + 0.3, body.position.y - 0.2)),
    jumps: rounds((body) => body.setPosition(random.range(0, scene.side), random.range(0, scene.side))),
  },
  { rounds: 5, warmUp: 100 },
);
report('1,000 rounds of a step and a query', steps.ratio, 'frames', { atMost: 1 });
report('1,000 rounds of a jump and a query', jumps.ratio, 'frames', { atMost: 1 });

const disc = d2.circle(1);
const small = {
  run: () =>
    new d2.World()
      .add(new d2.Collider(disc))
      .add(new d2.Collider(disc))
      .collide(() => {}),
};
sample(small, 300);
report('a new world with two colliders, and its frame', 1000 * sample(small, 300), 'µs');

console.log('Garbage, once warm');
const { world, bodies, prepare, frame } = ourWorld(crowd({ count: 2000, moving: 1500, giants: 2 }));
const checkFrames = (label) => {
  const run = () => {
    prepare();
    frame();
  };
  report(label, allocated(run) / 1500, 'bytes a body', { atMost: 1 });
};
for (const broadPhase of ['sweep', 'quadtree', 'bvh', 'auto']) {
  world.broadPhase = broadPhase;
  checkFrames(`collide, ${broadPhase}`);
}
world.on('begin', () => {});
checkFrames('collide, with events');

const points = times(1000, () => ({ x: random.range(0, 100), y: random.range(0, 100) }));
const regions = points.map((min) => ({ min, max: { x: min.x + 3, y: min.y + 2 } }));
const [nearest, first] = times(2, () => ({ out: {} }));
for (const [name, query] of Object.entries({
  query: (i) => world.query(bodies[i], listing),
  queryPoint: (i) => world.queryPoint(points[i], listing),
  queryBounds: (i) => world.queryBounds(regions[i], listing),
  raycast: (i) => world.raycast(points[i], heading, nearest),
  sweep: (i) => world.sweep(bodies[i], heading, first),
})) {
  const run = () => {
    for (let i = 0; i < 1000; i++) query(i);
  };
  report(`${name}, with out`, allocated(run) / 1000, 'bytes a call', { atMost: 1 });
}
