// Meshes, height fields and compounds against each other and convex shapes, in every query: the typical cost, and the worst.
import * as library from '../../dist/3d/index.js';
import { median, report, seeded, timed, times } from '../kit.js';
import { bricks, lump, torus } from '../composites.js';

const { box, capsule, Collider, cylinder, heightfield, penetration, segment, sphere } = library;
const random = seeded(17);
/** Pass a factor to see how the costs grow with the number of pieces, and then how many of the worst to list. */
const FACTOR = Number(process.argv[2] ?? 1);
const anyRotation = () => times(4, () => random.range(-1, 1));

const columns = Math.round(32 * Math.sqrt(FACTOR));
const hill = (i) => 0.3 * Math.sin((9 * (i % columns)) / columns) * Math.cos((7 * i) / columns ** 2);
/** Each with a point that is within it or on it. */
const hosts = {
  'solid mesh': [torus(2000 * FACTOR), [2, 0, 0]],
  surface: [torus(2000 * FACTOR, false), [2, 0, 0.6]],
  'height field': [heightfield(times(columns ** 2, hill), { columns, cellSize: 8 / columns }), [0, 0, 0]],
  bricks: [bricks(27 * FACTOR, 1), [0, 0, 0]],
  balls: [lump(10 * FACTOR, sphere(1), random), [0, 0, 0]],
};
const guests = {
  point: sphere(0),
  segment: segment([0, -1, 0], [0, 1, 0]),
  sphere: sphere(0.5),
  box: box(1, 1, 1),
  capsule: capsule([0, -0.5, 0], [0, 0.5, 0], 0.3),
  cylinder: cylinder(0.5, 1),
  compound: lump(4, box(0.5, 0.5, 0.5), random),
};
/** How far clear each is put, if it is not left deep. */
const gaps = { apart: 0.1, touching: 0, shallow: -0.01, deep: null };

const queries = {
  relate: library.relate,
  penetration,
  closest: library.closest,
  contacts: (a, b) => library.contacts(a, b, { margin: 0.02 }),
  encloses: (a, b) => a.shape.type === 'compound' && library.encloses(a, b),
  closestPoint: (a, b) => library.closestPoint(a, b.position),
  sweep: (a, b) => library.sweep(b, [0.5, -1, 0], a),
  'turning sweep': (a, b) => library.sweep(b, { x: 0.5, y: -0.5, z: 0, turn: [0.1, 0.3, -0.5] }, a),
};

const scenes = Object.entries(hosts).flatMap(([host, [hostShape, within]]) =>
  Object.entries(guests).flatMap(([guest, shape]) =>
    Object.entries(gaps).map(([placing, gap]) => {
      const position = within.map((value) => value + random.range(-0.1, 0.1));
      const [a, b] = [new Collider(hostShape), new Collider(shape, { position, rotation: anyRotation() })];
      const push = gap === null ? null : penetration(a, b);
      if (push) b.position = ['x', 'y', 'z'].map((axis, k) => position[k] + (push.depth + gap) * push.normal[axis]);
      return { name: `${host}, ${guest}, ${placing}`, a, b };
    }),
  ),
);

for (const [title, query] of Object.entries(queries)) {
  const pass = () => scenes.map(({ a, b }) => timed(() => query(a, b)));
  const passes = [pass()];
  for (const end = performance.now() + 500; passes.length < 2 || performance.now() < end;) passes.push(pass());
  const warm = scenes.map(({ name }, i) => ({ name, time: Math.min(...passes.map((list) => list[i])) }));
  console.log(`${title}, over ${scenes.length} pairs`);
  report('warm, median', median(warm.map(({ time }) => time)), 'ms');
  for (const { name, time } of warm.sort((m, n) => n.time - m.time).slice(0, Number(process.argv[3] ?? 1))) {
    report(`warm, worst: ${name}`, time, 'ms');
  }
}
