// The slowest ordinary questions about meshes and compounds. Pass a factor to see how the costs grow with size.
import {
  box,
  capsule,
  closestPoint,
  Collider,
  compound,
  cylinder,
  ellipsoid,
  penetration,
  sphere,
} from '../../dist/3d/index.js';
import { bricks, lump, torus } from '../composites.js';
import { median, report, seeded, timed, times } from '../kit.js';

const FACTOR = Number(process.argv[2] ?? 1);
const random = seeded(17);
const anyPoint = (reach) => times(3, () => random.range(-reach, reach));
const anyRotation = () => times(4, () => random.range(-1, 1));

/** Reports the first question to a new scene, and then the median of many. The code is warm for both. */
function measure(title, make, ask) {
  if (!title.includes(process.argv[3] ?? '')) return;
  const [firsts, laters] = [[], []];
  for (const end = performance.now() + 700; firsts.length < 3 || performance.now() < end;) {
    const scene = make();
    firsts.push(timed(() => ask(scene)));
    for (let i = 0, spent = 0; i < 40 && spent < 100; i++) spent += laters[laters.push(timed(() => ask(scene))) - 1];
  }
  console.log(title);
  report('first', median(firsts.slice(1)), 'ms');
  report('later', median(laters.slice(laters.length >> 1)), 'ms');
}

const depthNear = (reach) => (collider) => closestPoint(collider, anyPoint(reach));
const ROUND = {
  balls: sphere(1),
  capsules: capsule([0, -0.5, 0], [0, 0.5, 0], 0.8),
  cylinders: cylinder(1, 1.5),
  ellipsoids: ellipsoid(1, 1.2, 1),
};

measure(
  `a box deep in a torus of ${100_000 * FACTOR} triangles`,
  () => new Collider(torus(100_000 * FACTOR)),
  (ring) =>
    penetration(
      ring,
      new Collider(box(1.5, 1.5, 1.5), { position: [2, ...anyPoint(0.3).slice(1)], rotation: anyRotation() }),
    ),
);
measure(
  `the depth of two tori of ${9600 * FACTOR} triangles`,
  () => new Collider(torus(9600 * FACTOR)),
  (ring) =>
    penetration(ring, new Collider(ring.shape, { position: [2, 0, random.range(0.3, 1)], rotation: anyRotation() })),
);
measure(`a point deep in ${1000 * FACTOR} boxes`, () => new Collider(bricks(1000 * FACTOR, 1)), depthNear(1));
measure(
  `a point deep in ${1000 * FACTOR} boxes that overlap`,
  () => new Collider(bricks(1000 * FACTOR, 1.1)),
  depthNear(1),
);
measure(
  `a point between a torus of ${9600 * FACTOR} triangles, boxes and a ball`,
  () => {
    const guests = [sphere(0.8), ...times(6, () => box(1, 1, 1))].map((shape) => ({ shape, position: anyPoint(0.6) }));
    return new Collider(compound([{ shape: torus(9600 * FACTOR), position: [2, 0, 0] }, ...guests]));
  },
  depthNear(0.3),
);
for (const [name, shape] of Object.entries(ROUND)) {
  measure(`a point among ${10 * FACTOR} ${name}`, () => new Collider(lump(10 * FACTOR, shape, random)), depthNear(0.3));
  const stack = () => new Collider(compound([-0.7, 0.7].map((y) => ({ shape, position: [0, y, 0] }))));
  measure(`a point on the axis of two ${name}`, stack, depthNear(0));
}
measure(
  `the volume of ${1000 * FACTOR} boxes`,
  () => null,
  () => bricks(1000 * FACTOR, 1).volume,
);
measure(
  `the volume of ${10 * FACTOR} boxes that overlap`,
  () => null,
  () => lump(10 * FACTOR, box(1, 1, 1), random).volume,
);
measure(
  `the volume of ${10 * FACTOR} capsules that overlap`,
  () => null,
  () => lump(10 * FACTOR, ROUND.capsules, random).volume,
);
