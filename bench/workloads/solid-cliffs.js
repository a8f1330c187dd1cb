// Every pair of kinds of convex 3D shape, in every query and every way of lying: the typical cost, and the worst.
// Rapier is timed beside each that it can answer. three-mesh-bvh has no convex shapes.
import * as library from '../../dist/3d/index.js';
import { median, rapier, report, seeded, times } from '../kit.js';

const { box, capsule, Collider, cone, convex, cylinder, ellipsoid, hull, penetration, segment, sphere } = library;
const random = seeded(17);
/** The corners of the two large shapes. Pass another number to see how the costs grow. */
const LARGE = Number(process.argv[2] ?? 500);

function unit(size = 3) {
  const values = times(size, () => random.range(-1, 1));
  return values.map((value) => value / Math.hypot(...values));
}

const rim = (i) => (4 * Math.PI * (i >> 1)) / LARGE;
const TRIANGLE = [-1, 0, -0.6, 1, 0, -0.6, 0, 0, 1];
const vector = ([x, y, z]) => ({ x, y, z });
const triples = (flat) => times(flat.length / 3, (i) => flat.slice(3 * i, 3 * i + 3));
const { ColliderDesc, Ray, World } = await rapier('rapier3d');
const world = new World({ x: 0, y: 0, z: 0 });

function hulls(points, radius = 0) {
  const flat = Float32Array.from(points.flat());
  return [
    hull(points, { radius }),
    radius ? ColliderDesc.roundConvexHull(flat, radius) : ColliderDesc.convexHull(flat),
  ];
}

/** Each kind of ours, and Rapier's if it has one. */
const shapes = {
  sphere: [sphere(0.8), ColliderDesc.ball(0.8)],
  box: [box(1.6, 1.2, 1.4), ColliderDesc.cuboid(0.8, 0.6, 0.7)],
  segment: [segment([0, -1, 0], [0, 1, 0]), ColliderDesc.segment(vector([0, -1, 0]), vector([0, 1, 0]))],
  capsule: [capsule([0, -0.5, 0], [0, 0.5, 0], 0.5), ColliderDesc.capsule(0.5, 0.5)],
  triangle: [hull(triples(TRIANGLE)), ColliderDesc.triangle(...triples(TRIANGLE).map(vector))],
  hull: hulls(times(20, () => unit())),
  'rounded hull': hulls(
    times(8, () => unit().map((value) => 0.7 * value)),
    0.2,
  ),
  'large hull': hulls(times(LARGE, () => unit())),
  'large prism': hulls(times(LARGE, (i) => [Math.cos(rim(i)), (i & 1) - 0.5, Math.sin(rim(i))])),
  cylinder: [cylinder(0.8, 1.2), ColliderDesc.cylinder(0.6, 0.8)],
  cone: [cone(0.8, 1.6), ColliderDesc.cone(0.8, 0.8)],
  ellipsoid: [ellipsoid(1, 0.6, 0.8)],
  support: [convex(({ x, y, z }) => [x, y, z])],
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

const [RAY, MOTION, STILL] = [
  [0.1, -1, 0.2],
  [0.5, -1, 0],
  [0, 0, 0],
].map(vector);
const TURN = { x: 0.5, y: 0, z: 0, turn: [0.1, 0.3, -0.5] };
const options = () => ({ out: {} });
const ofPair =
  (query, given) =>
  ({ a, b }) =>
    query(a, b, given);
const withOut =
  (ask, given = options()) =>
  (scene) =>
    ask(scene, given);
/** Our way to ask, and then each of Rapier's. Its fastest counts. */
const queries = {
  intersects: [
    ofPair(library.intersects),
    ({ peerA, peerB }) => peerA.contactCollider(peerB, 0),
    ({ peerA, peerB, position, rotation }) => peerA.intersectsShape(peerB.shape, position, rotation),
  ],
  penetration: [ofPair(penetration, options()), ({ peerA, peerB }) => peerA.contactCollider(peerB, 0)],
  closest: [ofPair(library.closest, options()), ({ peerA, peerB }) => peerA.contactCollider(peerB, 100)],
  contacts: [ofPair(library.contacts, { out: [], margin: 0.2 })],
  encloses: [ofPair(library.encloses)],
  closestPoint: [
    withOut(({ a, position }, given) => library.closestPoint(a, position, given)),
    ({ peerA, position }) => peerA.projectPoint(position, false),
  ],
  raycast: [
    withOut(({ a, position }, given) => library.raycast(a, position, RAY, given)),
    ({ peerA, position }) => peerA.castRayAndGetNormal(new Ray(position, RAY), 100, true),
  ],
  sweep: [
    withOut(({ a, b }, given) => library.sweep(b, MOTION, a, given)),
    ({ peerA, peerB }) => peerB.castCollider(MOTION, peerA, STILL, 0, 1, false),
  ],
  'turning sweep': [withOut(({ a, b }, given) => library.sweep(b, TURN, a, given))],
};

const peerOf = ({ position, rotation }, description) =>
  description &&
  world.createCollider(description.setTranslation(position.x, position.y, position.z).setRotation(rotation));

const scenes = Object.entries(shapes).flatMap(([first, [shapeA, theirA]]) =>
  Object.entries(shapes).flatMap(([second, [shapeB, theirB]]) =>
    Object.entries(placings).map(([placing, place]) => {
      const [a, b] = [new Collider(shapeA), new Collider(shapeB)];
      place(a, b);
      const [name, peerA, peerB] = [`${first}, ${second}, ${placing}`, peerOf(a, theirA), peerOf(b, theirB)];
      return { name, a, b, peerA, peerB, position: b.position, rotation: b.rotation };
    }),
  ),
);

/** For each scene, the microseconds of its first answer and of its quickest. Repeats let V8 compile the rare paths too. */
function time(ask, list) {
  const pass = (repeatsOf) =>
    list.map((scene, i) => {
      const [repeats, start] = [repeatsOf(i), performance.now()];
      for (let k = 0; k < repeats; k++) ask(scene);
      return (1000 * (performance.now() - start)) / repeats;
    });
  const passes = [pass(() => 1)];
  while (passes.length < 8) passes.push(pass((i) => Math.ceil(100 / passes.at(-1)[i])));
  return new Map(
    list.map((scene, i) => [scene, { cold: passes[0][i], warm: Math.min(...passes.map((all) => all[i])) }]),
  );
}

const SHOWN = Number(process.argv[3] ?? 1);
const shared = scenes.filter(({ peerA, peerB }) => peerA && peerB);
const mean = (values) => values.reduce((sum, value) => sum + value) / values.length;
const lowest = (list, measure) => list.toSorted((m, n) => measure(m) - measure(n)).slice(0, SHOWN);

for (const [title, [ask, ...peerAsks]] of Object.entries(queries)) {
  const ours = time(ask, scenes);
  const warm = (scene) => ours.get(scene).warm;
  const cold = (scene) => ours.get(scene).cold;
  console.log(`${title}, over ${scenes.length} pairs`);
  report('first pass, mean', mean(scenes.map(cold)), 'µs');
  report('warm, median', median(scenes.map(warm)), 'µs');
  for (const scene of lowest(scenes, (one) => -warm(one)))
    report(`warm, worst: ${scene.name}`, warm(scene), 'µs', { atMost: 2 * LARGE });
  if (peerAsks.length === 0) continue;
  const theirs = peerAsks.map((peerAsk) => time(peerAsk, shared));
  const ratio = (scene) => Math.min(...theirs.map((all) => all.get(scene).warm)) / warm(scene);
  const peerCold = Math.min(...theirs.map((all) => mean(shared.map((scene) => all.get(scene).cold))));
  report('Rapier, first pass', peerCold / mean(shared.map(cold)), 'x');
  report('Rapier, warm, median', median(shared.map(ratio)), 'x', { atLeast: 1 });
  report(`Rapier, warm, pairs lost of ${shared.length}`, shared.filter((scene) => ratio(scene) < 1).length, '');
  for (const scene of lowest(shared, ratio))
    report(`Rapier, warm, worst: ${scene.name} (${warm(scene).toPrecision(2)} µs)`, ratio(scene), 'x', { atLeast: 1 });
}
