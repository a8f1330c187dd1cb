// Every pair of 2D shape kinds in every query, shallow and deep, to find what is slow. It lists each query's dearest
// pairs, and how it does beside the fastest peer that gives the same answer. Cold is the making of both shapes and their
// first query. The arguments are the number of corners in the large shapes (try 1000, to see how costs grow), and the
// queries to run.
import * as library from '../../dist/2d/index.js';
import { median, report, seeded, times } from '../kit.js';
import { AFAR, peers, TURN } from '../plane-peers.js';
import { convexPolygon } from '../shapes.js';

const { box, capsule, circle, Collider, compound, convex, ellipse, hull, polygon, polyline, segment, TileGrid } =
  library;
const [CORNERS = 100, ...chosen] = process.argv.slice(2);
const POSES = 4;
const LISTED = +(process.env.LISTED ?? 4);
const random = seeded(17);

const ring = (count, reach) =>
  times(count, (i) => {
    const angle = (2 * Math.PI * i) / count;
    const radius = reach(angle);
    return [radius * Math.cos(angle), radius * Math.sin(angle)];
  });
const wavy = (count) => ring(count, (angle) => 0.8 + 0.12 * Math.sin(3 * angle) + 0.08 * Math.sin(11 * angle));
const cells = (count) => {
  const random = seeded(5);
  const side = Math.round(Math.sqrt(count / 2));
  const all = times(side * side, (i) => [i % side, Math.floor(i / side)]);
  return { side, size: 1.5 / side, solid: all.filter(() => random.range(0, 1) < 0.7) };
};
const of =
  (make, ...parts) =>
  () =>
    new Collider(make(...parts));
const level = cells(+CORNERS);
const jagged = ring(+CORNERS, (angle) => 0.75 + 0.25 * Math.sin(1e4 * angle * angle));

/** Each makes a collider that is about 2 across. */
const kinds = {
  point: of(circle, 0),
  circle: of(circle, 0.8),
  box: of(box, 1.6, 1),
  segment: of(segment, [-1, 0], [1, 0]),
  capsule: of(capsule, [0, -0.6], [0, 0.6], 0.4),
  hull: of(hull, convexPolygon(seeded(5), +CORNERS, 1, 0.7)),
  'rounded hull': of(hull, convexPolygon(seeded(5), +CORNERS, 0.8, 0.5), { radius: 0.2 }),
  ellipse: of(ellipse, 1, 0.6),
  support: of(convex, ({ x, y }) => (y < 0 ? [x < 0 ? -1 : 1, -0.4] : [x, y - 0.4])),
  concave: of(polygon, wavy(+CORNERS)),
  star: of(polygon, jagged),
  polyline: of(polyline, wavy(+CORNERS)),
  parts: of(() =>
    compound(
      [circle(0.5), ellipse(0.7, 0.3), box(1, 0.4)].map((shape, i) => ({
        shape,
        position: [0.4 * (i - 1), 0],
        angle: i,
      })),
    ),
  ),
  tiles: of(() => {
    const { size, solid } = level;
    const shape = box(size, size);
    return compound(solid.map((cell) => ({ shape, position: cell.map((index) => size * (index + 0.5) - 0.75) })));
  }),
  grid: () => {
    const { side, size, solid } = level;
    const grid = new TileGrid({ columns: side, rows: side, cellSize: size });
    for (const cell of solid) grid.set(...cell, true);
    return grid;
  },
};
const names = Object.keys(kinds);
const sources = Object.fromEntries(
  names.map((name) => [name, { name, definition: kinds[name]().shape.definition, cells: name === 'grid' && level }]),
);

const away = { x: -AFAR, y: 0 };
const [straight, turning] = [0, TURN].map((angle) => ({ ...away, angle }));
const near = { margin: 0.02, out: [] };
// The peers reuse their results too.
const [push, gap, hit, foot, rayHit] = times(5, () => ({ out: {} }));
const ours = {
  make: ({ name }, scale) => (scale === 1 ? kinds[name]() : kinds[name]().setScale(scale)),
  place: (collider, x, y, angle) => collider.setPosition(x, y).setAngle(angle),
  relate: (a, b) => +(library.relate(a, b) !== 'separate'),
  penetration: (a, b) => library.penetration(a, b, push)?.depth ?? 0,
  contacts: (a, b) => Math.min(library.contacts(a, b, near).length, 1),
  closest: (a, b) => library.closest(a, b, gap).distance,
  encloses: (a, b) => +library.encloses(a, b),
  sweep: (a, b) => library.sweep(a, straight, b, hit)?.time ?? 1,
  'turning sweep': (a, b) => library.sweep(a, turning, b, hit)?.time ?? 1,
  closestPoint: (a, _, x, y) => library.closestPoint(a, { x, y }, foot).distance,
  raycast: (a, _, x, y) => library.raycast(a, { x: x + AFAR, y }, away, rayHit)?.distance ?? 0,
};
const queries = Object.keys(ours).slice(2);
const takesPoint = ['closestPoint', 'raycast'];

/** Poses of `b` about the middle of `a`: deep in it, 1% into its surface, a little off it, and small within it. */
function layouts(first, second) {
  const [a, b] = [kinds[first](), kinds[second]()];
  const middle = (collider, angle) => {
    const { min, max } = collider.setPosition(0, 0).setAngle(angle).bounds;
    return [(min.x + max.x) / 2, (min.y + max.y) / 2];
  };
  const [x, y] = middle(a, 0.3);
  const poses = { deep: [], shallow: [], apart: [], within: [] };
  for (let i = 0; i < POSES; i++) {
    const angle = random.range(0, 7);
    const [ownX, ownY] = middle(b, angle);
    const [startX, startY] = [x - ownX + random.range(-0.1, 0.1), y - ownY + random.range(-0.1, 0.1)];
    const impact = library.sweep(b.setPosition(startX + AFAR, startY), away, a);
    const touch = startX + AFAR - AFAR * (impact?.time ?? 1);
    poses.deep.push([startX, startY, angle]);
    poses.shallow.push([touch - 0.02, startY, angle]);
    poses.apart.push([touch + 0.3, startY, angle]);
    poses.within.push([x + random.range(-0.1, 0.1), y + random.range(-0.1, 0.1), angle]);
  }
  return poses;
}

/** A side's answers, and its milliseconds cold and warm. Null if it has no such shape or query. */
function measure(side, query, { first, second, layout, poses }) {
  const ask = side[query];
  const made = performance.now();
  const shapes = ask ? [side.make(sources[first], 1), side.make(sources[second], layout === 'within' ? 0.25 : 1)] : [];
  const [a, b] = shapes;
  let result = null;
  if (a && b) {
    side.place(a, query.endsWith('sweep') ? AFAR : 0, 0, 0.3);
    side.place(b, ...poses[0]);
    ask(a, b, ...poses[0]);
    result = { cold: performance.now() - made, warm: 0, answers: [] };
    for (const [x, y, angle] of poses) {
      side.place(b, x, y, angle);
      const time = (calls) => {
        const start = performance.now();
        for (let i = 0; i < calls; i++) ask(a, b, x, y);
        return (performance.now() - start) / calls;
      };
      result.answers.push(ask(a, b, x, y));
      // Several calls hide the cost of reading the clock.
      const once = time(1);
      result.warm += Math.min(once, time(once < 0.01 ? 8 : 1)) / POSES;
    }
  }
  for (const shape of shapes) if (shape) side.free?.(shape);
  return result;
}

/** Our result, with that of each peer that agrees with it. */
function race(query, each) {
  const own = measure(ours, query, each);
  const rivals = peers.flatMap((peer) => {
    const result = measure(peer, query, each);
    const agrees = result?.answers.every((answer, i) => Math.abs(answer - own.answers[i]) <= peer.agreement);
    return agrees ? [{ name: peer.name, ...result }] : [];
  });
  return { label: `${each.first}, ${each.second}, ${each.layout}`, ...own, rivals };
}

function reportPeers(results, key) {
  const races = results
    .filter(({ rivals }) => rivals.length > 0)
    .map(({ label, rivals, [key]: time }) => {
      const [fastest] = rivals.toSorted((m, n) => m[key] - n[key]);
      return { label: `${label}, ${key}, ${fastest.name}`, ratio: fastest[key] / time };
    })
    .sort((m, n) => m.ratio - n.ratio);
  if (races.length === 0) return;
  const lost = races.filter(({ ratio }) => ratio < 1);
  report(
    `${key}, beside the fastest peer in ${races.length} cases, median`,
    median(races.map(({ ratio }) => ratio)),
    'x',
  );
  report(`${key}, lost`, lost.length, 'cases');
  for (const { label, ratio } of lost.slice(0, LISTED)) report(label, ratio, 'x');
}

const all = names.flatMap((first) =>
  names.flatMap((second) =>
    Object.entries(layouts(first, second)).map(([layout, poses]) => ({ first, second, layout, poses })),
  ),
);
for (const query of queries) {
  if (chosen.length > 0 && !chosen.includes(query)) continue;
  const cases = all.filter(({ second }) => second === 'point' || !takesPoint.includes(query));
  // The first rounds are for the compiler.
  const start = performance.now();
  while (performance.now() - start < 1500) for (const each of cases) race(query, each);
  const results = cases.map((each) => race(query, each));
  console.log(`${query}: ${cases.length} cases, with ${CORNERS} corners where a shape has many`);
  report('median', 1000 * median(results.map(({ warm }) => warm)), 'µs');
  report('over 1 ms', results.filter(({ warm }) => warm > 1).length, 'cases');
  for (const { label, warm } of results.sort((m, n) => n.warm - m.warm).slice(0, LISTED)) report(label, warm, 'ms');
  for (const { label, cold } of results.sort((m, n) => n.cold - m.cold).slice(0, 2))
    report(`${label}, cold`, cold, 'ms');
  reportPeers(results, 'warm');
  reportPeers(results, 'cold');
}
