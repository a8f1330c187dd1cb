// What a warm pair query with `out` allocates, over every kind of shape.
import * as library from '../../dist/2d/index.js';
import { allocated, report, seeded, times } from '../kit.js';
import { convexPolygon } from '../shapes.js';

const { box, capsule, circle, Collider, ellipse, hull, polygon, segment } = library;
const COUNT = 1000;
const random = seeded(2);
const shapes = [
  circle(0.7),
  box(1, 2),
  segment([-1, 0], [1, 0.5]),
  capsule([-0.5, 0], [0.5, 0], 0.4),
  polygon(convexPolygon(random, 6, 1, 0.7)),
  hull(convexPolygon(random, 40, 1, 0.7), { radius: 0.1 }),
  polygon([
    [-1, -1],
    [1, -1],
    [1, 0],
    [0, 0],
    [0, 1],
    [-1, 1],
  ]),
  ellipse(1, 0.5),
];
const place = () => ({ position: times(2, () => random.range(-1.5, 1.5)), angle: random.range(0, 7) });
const colliders = times(COUNT + 1, () => new Collider(random.pick(shapes), place()));
const [spot, heading] = [
  { x: 0.25, y: -0.5 },
  { x: 3.5, y: 1.5 },
];
const withOut = (query) => {
  const options = { out: {} };
  return (a, b) => query(a, b, options);
};
const queries = {
  intersects: library.intersects,
  relate: library.relate,
  contains: (a) => library.contains(a, spot),
  penetration: withOut(library.penetration),
  closest: withOut(library.closest),
  raycast: withOut((a, _, options) => library.raycast(a, spot, heading, options)),
  sweep: withOut((a, b, options) => library.sweep(a, heading, b, options)),
};
for (const [name, query] of Object.entries(queries)) {
  const run = () => {
    for (let i = 0; i < COUNT; i++) query(colliders[i], colliders[i + 1]);
  };
  report(name, allocated(run) / COUNT, 'bytes a call', { atMost: 1 });
}
