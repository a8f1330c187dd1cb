// Every pair of kinds of convex 3D shape, in every query and every way of lying: the typical cost, and the worst.
import * as library from '../../dist/3d/index.js';
import { median, report, seeded, times } from '../kit.js';

const { box, capsule, Collider, cone, convex, cylinder, ellipsoid, hull, penetration, segment, sphere } = library;
const random = seeded(17);
/** The corners of the two large shapes. Pass another number to see how the costs grow. */
const LARGE = Number(process.argv[2] ?? 500);

function unit(size = 3) {
  const values = times(size, () => random.range(-1, 1));
  return values.map((value) => value / Math.hypot(...values));
}

const rim = (i) => (4 * Math.PI * (i >> 1)) / LARGE;
const shapes = {
  sphere: sphere(0.8),
  box: box(1.6, 1.2, 1.4),
  segment: segment([0, -1, 0], [0, 1, 0]),
  capsule: capsule([0, -0.5, 0], [0, 0.5, 0], 0.5),
  triangle: hull([
    [-1, 0, -0.6],
    [1, 0, -0.6],
    [0, 0, 1],
  ]),
  hull: hull(times(20, () => unit())),
  'rounded hull': hull(
    times(8, () => unit().map((value) => 0.7 * value)),
    { radius: 0.2 },
  ),
  'large hull': hull(times(LARGE, () => unit())),
  'large prism': hull(times(LARGE, (i) => [Math.cos(rim(i)), (i & 1) - 0.5, Math.sin(rim(i))])),
  cylinder: cylinder(0.8, 1.2),
  cone: cone(0.8, 1.6),
  ellipsoid: ellipsoid(1, 0.6, 0.8),
  support: convex(({ x, y, z }) => [x, y, z]),
};

/** Moves `b` out along the normal until it is `gap` clear of `a`. */
function part(a, b, gap) {
  const { depth, normal } = penetration(a, b) ?? { depth: 0, normal: { x: 0, y: 1, z: 0 } };
  const { x, y, z } = b.position;
  b.setPosition(x + (depth + gap) * normal.x, y + (depth + gap) * normal.y, z + (depth + gap) * normal.z);
}

function askew(a, b, gap) {
  a.setRotation(unit(4));
  b.setRotation(unit(4)).setPosition(...unit().map((value) => 0.3 * value));
  if (gap !== undefined) part(a, b, gap);
}

const placings = {
  apart: (a, b) => askew(a, b, 0.1),
  touching: (a, b) => askew(a, b, 0),
  shallow: (a, b) => askew(a, b, -0.01),
  deep: (a, b) => askew(a, b),
  stacked: (a, b) => b.setRotation([0, 0.1, 0, 1]).setPosition(0.01, a.bounds.max.y - b.bounds.min.y, 0),
  coincident: () => {},
};

const out = () => ({ out: {} });
const queries = {
  intersects: [library.intersects],
  penetration: [penetration, out()],
  closest: [library.closest, out()],
  contacts: [library.contacts, { out: [], margin: 0.2 }],
  encloses: [library.encloses],
  closestPoint: [(a, b, options) => library.closestPoint(a, b.position, options), out()],
  raycast: [(a, b, options) => library.raycast(a, b.position, [0.1, -1, 0.2], options), out()],
  sweep: [(a, b, options) => library.sweep(b, [0.5, -1, 0], a, options), out()],
  'turning sweep': [
    (a, b, options) => library.sweep(b, { x: 0.5, y: 0, z: 0, turn: [0.1, 0.3, -0.5] }, a, options),
    out(),
  ],
};

const scenes = Object.entries(shapes).flatMap(([first, shapeA]) =>
  Object.entries(shapes).flatMap(([second, shapeB]) =>
    Object.entries(placings).map(([placing, place]) => {
      const [a, b] = [new Collider(shapeA), new Collider(shapeB)];
      place(a, b);
      return { name: `${first}, ${second}, ${placing}`, a, b };
    }),
  ),
);

for (const [title, [query, options]] of Object.entries(queries)) {
  const pass = () =>
    scenes.map(({ a, b }) => {
      const start = performance.now();
      query(a, b, options);
      return 1000 * (performance.now() - start);
    });
  const passes = [pass()];
  for (const end = performance.now() + 300; passes.length < 3 || performance.now() < end;) passes.push(pass());
  const warm = scenes.map(({ name }, i) => ({ name, time: Math.min(...passes.map((list) => list[i])) }));
  console.log(`${title}, over ${scenes.length} pairs`);
  report('first pass, mean', passes[0].reduce((sum, time) => sum + time) / scenes.length, 'µs');
  report('warm, median', median(warm.map(({ time }) => time)), 'µs');
  for (const { name, time } of warm.sort((m, n) => n.time - m.time).slice(0, Number(process.argv[3] ?? 1))) {
    report(`warm, worst: ${name}`, time, 'µs', { atMost: 2 * LARGE });
  }
}
