// Every pair of 2D shape kinds in every query, shallow and deep, to find what is slow. It lists each query's dearest
// pairs, warm and at first use. The arguments are the number of corners in the large shapes (try 1000, to see how costs
// grow), and the queries to run.
import * as library from '../../dist/2d/index.js';
import { median, report, seeded, times } from '../kit.js';
import { convexPolygon } from '../shapes.js';

const { box, capsule, circle, Collider, compound, convex, ellipse, hull, polygon, polyline, segment, TileGrid } =
  library;
const [CORNERS = 100, ...chosen] = process.argv.slice(2);
const POSES = 4;
const LISTED = 4;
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
const of = (make) => (count) => new Collider(make(count));

/** Each is about 2 across. Those that take a count have that many corners. */
const kinds = {
  point: of(() => circle(0)),
  circle: of(() => circle(0.8)),
  box: of(() => box(1.6, 1)),
  segment: of(() => segment([-1, 0], [1, 0])),
  capsule: of(() => capsule([-0.6, 0], [0.6, 0], 0.4)),
  hull: of((count) => hull(convexPolygon(seeded(5), count, 1, 0.7))),
  'rounded hull': of((count) => hull(convexPolygon(seeded(5), count, 0.8, 0.5), { radius: 0.2 })),
  ellipse: of(() => ellipse(1, 0.6)),
  support: of(() => convex(({ x, y }) => (y < 0 ? [x < 0 ? -1 : 1, -0.4] : [x, y - 0.4]))),
  concave: of((count) => polygon(wavy(count))),
  star: of((count) => polygon(ring(count, (angle) => 0.75 + 0.25 * Math.sin(1e4 * angle * angle)))),
  polyline: of((count) => polyline(wavy(count))),
  parts: of(() =>
    compound(
      [circle(0.5), ellipse(0.7, 0.3), box(1, 0.4)].map((shape, i) => ({
        shape,
        position: [0.4 * (i - 1), 0],
        angle: i,
      })),
    ),
  ),
  tiles: of((count) => {
    const { size, solid } = cells(count);
    const shape = box(size, size);
    return compound(solid.map((cell) => ({ shape, position: cell.map((index) => size * (index + 0.5) - 0.75) })));
  }),
  grid: (count) => {
    const { side, size, solid } = cells(count);
    const grid = new TileGrid({ columns: side, rows: side, cellSize: size });
    for (const cell of solid) grid.set(...cell, true);
    return grid;
  },
};

const away = { x: -4, y: 0 };
const fromAfar = (a, angle, b) => {
  const { x, y } = a.position;
  const hit = library.sweep(a.setPosition(x + 4, y), { ...away, angle }, b);
  a.setPosition(x, y);
  return hit;
};
const queries = {
  relate: library.relate,
  penetration: library.penetration,
  contacts: (a, b) => library.contacts(a, b, { margin: 0.02 }),
  closest: library.closest,
  encloses: library.encloses,
  sweep: (a, b) => fromAfar(a, 0, b),
  'turning sweep': (a, b) => fromAfar(a, 2, b),
  closestPoint: (a, b) => library.closestPoint(a, b.position),
  raycast: (a, b) => library.raycast(a, [b.position.x + 4, b.position.y], away),
};
const takesPoint = ['closestPoint', 'raycast'];

/** Poses of `b` about the middle of `a`: deep in it, 1% into its surface, a little off it, and small within it. */
function layouts(first, second, count) {
  const [a, b] = [kinds[first](count), kinds[second](count)];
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
    const hit = library.sweep(b.setPosition(startX + 4, startY), away, a);
    const touch = startX + 4 - 4 * (hit?.time ?? 1);
    poses.deep.push([startX, startY, angle]);
    poses.shallow.push([touch - 0.02, startY, angle]);
    poses.apart.push([touch + 0.3, startY, angle]);
    poses.within.push([x + random.range(-0.1, 0.1), y + random.range(-0.1, 0.1), angle]);
  }
  return poses;
}

/** Milliseconds for the first call on new shapes, and for a later one. */
function measure(query, first, second, layout, poses, count) {
  const [a, b] = [kinds[first](count).setAngle(0.3), kinds[second](count)];
  if (layout === 'within') b.setScale(0.25);
  const once = ([x, y, angle]) => {
    b.setPosition(x, y).setAngle(angle);
    const start = performance.now();
    query(a, b);
    return performance.now() - start;
  };
  const cold = once(poses[0]);
  const warm = poses.map((pose) => Math.min(once(pose), once(pose)));
  return { cold, warm: warm.reduce((sum, time) => sum + time) / POSES };
}

const names = Object.keys(kinds);
const pairs = names.flatMap((first) => names.map((second) => [first, second, layouts(first, second, +CORNERS)]));
for (const [name, query] of Object.entries(queries)) {
  if (chosen.length > 0 && !chosen.includes(name)) continue;
  const cases = pairs
    .filter(([, second]) => second === 'point' || !takesPoint.includes(name))
    .flatMap(([first, second, poses]) => Object.entries(poses).map((layout) => [first, second, ...layout]));
  // The first round is for the compiler.
  for (const each of cases) if (each[2] === 'shallow') measure(query, ...each, +CORNERS);
  const results = cases.map((each) => ({
    each,
    label: `${each[0]}, ${each[1]}, ${each[2]}`,
    ...measure(query, ...each, +CORNERS),
  }));
  console.log(`${name}: ${cases.length} cases, with ${CORNERS} corners where a shape has many`);
  report('median', 1000 * median(results.map(({ warm }) => warm)), 'µs');
  report('over 1 ms', results.filter(({ warm }) => warm > 1).length, 'cases');
  for (const { label, warm } of results.sort((m, n) => n.warm - m.warm).slice(0, LISTED)) report(label, warm, 'ms');
  for (const { label, cold } of results.sort((m, n) => n.cold - m.cold).slice(0, 2))
    report(`${label}, first use`, cold, 'ms');
}
