// The manifolds of convex 3D pairs at rest on each other, as a solver asks for them, and what the queries allocate.
import { convexManifold } from '../../dist/3d/convex/contacts.js';
import { ConvexContext } from '../../dist/3d/convex/context.js';
import { Manifold } from '../../dist/3d/convex/manifold.js';
import * as library from '../../dist/3d/index.js';
import { allocated, report, sample, seeded, times } from '../kit.js';

const { box, capsule, Collider, contacts, cylinder, hull, penetration, sphere } = library;
const random = seeded(14);
const COUNT = 200;

function unit(size = 3) {
  const values = times(size, () => random.range(-1, 1));
  return values.map((value) => value / Math.hypot(...values));
}

function prism(sides) {
  const angle = (i) => (2 * Math.PI * (i >> 1)) / sides;
  return hull(times(2 * sides, (i) => [Math.cos(angle(i)) / 2, (i & 1) - 0.5, Math.sin(angle(i)) / 2]));
}

/** Pairs in any rotation, within 5 mm of touching. */
function piled(shapeA, shapeB, isLevel = false) {
  return times(COUNT, () => {
    const a = new Collider(shapeA, { rotation: isLevel ? [0, 0, 0, 1] : unit(4) });
    const b = new Collider(shapeB, { position: unit().map((value) => 0.1 * value), rotation: unit(4) });
    const { depth, normal } = penetration(a, b);
    const [{ x, y, z }, by] = [b.position, depth + random.range(-0.005, 0.005)];
    return [a, b.setPosition(x + by * normal.x, y + by * normal.y, z + by * normal.z)];
  });
}

/** Pairs of which one stands on the other, a little off centre and trembling. */
function stacked(shapeA, shapeB) {
  const tremor = () => [...unit().map((value) => 1e-4 * value), 1];
  return times(COUNT, () => [
    new Collider(shapeA, { rotation: tremor() }),
    new Collider(shapeB, { position: [random.range(-0.5, 0.5), 0.999, 0], rotation: tremor() }),
  ]);
}

const [crate, floor, ball, drum] = [box(1, 1, 1), box(50, 1, 50), sphere(0.5), cylinder(0.5, 1)];
const log = capsule([0, -0.3, 0], [0, 0.3, 0], 0.3);
const rock = hull(times(16, () => unit().map((value) => value / 2)));
const triangle = hull([
  [-0.5, 0, -0.3],
  [0.5, 0, -0.3],
  [0, 0, 0.7],
]);
const scenes = {
  'box on box, stacked': stacked(crate, crate),
  'box on a floor': stacked(floor, crate),
  'box and box': piled(crate, crate),
  'triangle and box': piled(triangle, crate),
  'triangle and sphere': piled(triangle, ball),
  'triangle and capsule': piled(triangle, log),
  'triangle and hull': piled(triangle, rock),
  'box and sphere': piled(crate, ball),
  'box and capsule': piled(crate, log),
  'capsule and capsule': piled(log, log),
  'hull and sphere': piled(rock, ball),
  'hull and capsule': piled(rock, log),
  'hull on a floor': piled(floor, rock, true),
  'hull and box': piled(rock, crate),
  'hull and hull': piled(rock, rock),
  'cylinder on a floor': stacked(floor, drum),
  'cylinder and cylinder': piled(drum, drum),
  'prisms of 32 sides': stacked(prism(32), prism(32)),
  'prisms of 320 sides': stacked(prism(320), prism(320)),
};

const context = new ConvexContext();
const manifold = Object.assign(new Manifold(), { margin: 0.02, slop: 0.005 });
const withOptions = (query, options) => (a, b) => query(a, b, options);
const [spot, heading] = [
  { x: 0.25, y: 2, z: 0.1 },
  { x: -0.1, y: -3.5, z: 0.2 },
];
const queries = {
  manifold: (a, b) => convexManifold(a.convex, a.pose, b.convex, b.pose, null, context, manifold),
  contacts: withOptions(contacts, { margin: 0.02, out: [] }),
  intersects: library.intersects,
  penetration: withOptions(penetration, { out: {} }),
  closest: withOptions(library.closest, { out: {} }),
  closestPoint: withOptions((a, _, options) => library.closestPoint(a, spot, options), { out: {} }),
  raycast: withOptions((a, _, options) => library.raycast(a, spot, heading, options), { out: {} }),
  sweep: withOptions((a, b, options) => library.sweep(b, heading, a, options), { out: {} }),
};
const runOf = (query, pairs) => () => {
  for (let i = 0; i < pairs.length; i++) query(pairs[i][0], pairs[i][1]);
};

// Every kind of pair is seen first, as it is in a game.
const all = Object.values(scenes).flat();
for (const name of ['manifold', 'contacts']) {
  sample({ run: runOf(queries[name], all) }, 600);
  console.log(name === 'manifold' ? "A solver's manifold" : 'contacts()');
  for (const [title, pairs] of Object.entries(scenes)) {
    const best = Math.min(...times(5, () => sample({ run: runOf(queries[name], pairs) }, 8)));
    report(title, (1e6 * best) / COUNT, 'ns');
  }
}

console.log('Allocation, over all of those pairs');
for (const [name, query] of Object.entries(queries)) {
  // A reused array of contacts drops its spare points when their number falls.
  if (name !== 'contacts') report(name, allocated(runOf(query, all)) / all.length, 'bytes a call', { atMost: 1 });
}
