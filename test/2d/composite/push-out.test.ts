import { expect, test } from 'vitest';
import {
  box,
  closest,
  type Collider,
  compound,
  ellipse,
  hull,
  intersects,
  penetration,
  polygon,
  polyline,
  segment,
  capsule,
  circle,
  TileGrid,
} from '../../../src/2d/index.js';
import { type Random, seeded, times } from '../../support/random.js';
import { at, ring, star } from '../../support/shapes2d.js';

/** Holds a push to moves of `b`: its own ends in a touch, and no shorter one frees it. */
function expectShortest(random: Random, a: Collider, b: Collider, tolerance: number) {
  const { depth, normal } = penetration(a, b) ?? expect.fail('no hit');
  const { x, y } = b.position;
  b.setPosition(x + depth * normal.x, y + depth * normal.y);
  expect(Math.max(penetration(a, b)?.depth ?? 0, closest(a, b).distance)).toBeLessThan(tolerance);
  const heading = Math.atan2(normal.y, normal.x);
  const shorter = times(300, (i) => {
    const angle = heading + random.range(-1, 1) * (i % 2 ? Math.PI : 0.05);
    const length = (depth - 10 * tolerance) * (i % 3 ? 1 : random.range(0, 1));
    return intersects(a, b.setPosition(x + length * Math.cos(angle), y + length * Math.sin(angle)));
  });
  expect(shorter).not.toContain(false);
}

test.each([
  ['an ellipse', (random) => ellipse(random.range(0.02, 1.5), random.range(0.02, 1.5)), 1e-6],
  ['a polygon of many corners', (random) => hull(ring(random, 500), { radius: random.pick([0, 0.2]) }), 1e-9],
  ['curved parts', () => compound([0, 1].map((angle) => ({ shape: ellipse(1, 0.2), angle }))), 1e-6],
  ['a star of 100 corners', (random) => polygon(star(random, 100)), 1e-9],
])('%s deep in a concave polygon leaves by the shortest way', (_, make, tolerance) => {
  const random = seeded(41);
  for (let i = 0; i < 12; i++) {
    const a = at(polygon(star(random, random.pick([6, 10, 100]))), 0, 0, random.range(0, 7));
    expectShortest(
      random,
      a,
      at(make(random), random.range(-0.3, 0.3), random.range(-0.3, 0.3), random.range(0, 7)),
      tolerance,
    );
  }
});

test('a path is pushed as its segments are in any order, where no run can stand in for them', () => {
  const random = seeded(43);
  const path = (isWhole: boolean) => {
    let [x, y, heading] = [0, 0, random.range(0, 7)];
    const [bend, radius] = [random.pick([0.1, 0.6, 3]), random.pick([0, 0, 0, 0.2])];
    const walked = times(random.int(3, 24), () => {
      heading += random.range(-bend, bend) + 0.2;
      const [stepX, stepY] = [Math.cos(heading), Math.sin(heading)].map((step) => (isWhole ? Math.round(step) : step));
      return [(x += stepX), (y += stepY)];
    });
    const [middleX, middleY] = walked[walked.length >> 1];
    const points = walked.map(([x, y]) => [x - middleX, y - middleY]);
    const links = points.slice(1).map((point, i) => ({ shape: capsule(points[i], point, radius) }));
    return [radius > 0 ? compound(links) : polyline(points), compound(links.toReversed())];
  };
  const solids = [polygon(star(random, 12)), box(3, 1), circle(1), ellipse(2, 1), segment([-3, 0], [3, 0])];
  let deep = 0;
  for (let i = 0; i < 300; i++) {
    const isWhole = i % 4 === 0;
    const solid = random.pick(solids);
    const [first, second] = [path(isWhole), i % 3 ? path(isWhole) : [solid, solid]];
    const [x, y, angle] = times(3, () => (isWhole ? 0 : random.range(-1, 1)));
    const [fast, slow] = [0, 1].map((k) => penetration(at(first[k], 0, 0), at(second[k], x, y, angle))?.depth ?? -1);
    expect(fast).toBeCloseTo(slow, second[0].type === 'ellipse' ? 5 : 8);
    if (slow > 0.5) deep++;
  }
  expect(deep).toBeGreaterThan(100);
});

test('the only room in a level is found, however many tiles away it is', () => {
  const grid = new TileGrid({ columns: 601, rows: 601, cellSize: 1 });
  for (let cell = 0; cell < 601 * 601; cell += 2) grid.set(cell % 601, Math.floor(cell / 601), true);
  grid.set(470, 350, false).set(471, 351, false);
  const { depth, normal } = penetration(grid, at(box(1.5, 1.5), 300, 310)) ?? expect.fail('no hit');
  expect([depth * normal.x, depth * normal.y]).toEqual([170.75, 40.75].map((value) => expect.closeTo(value, 6)));
});

test('a round shape leaves a block of triangles as it leaves the whole block', () => {
  const random = seeded(47);
  const halves = [1, -1].map((sign) =>
    polygon([
      [-0.5, -0.5],
      [0.5, 0.5],
      [sign / 2, -sign / 2],
    ]),
  );
  const parts = times(288, (i) => ({
    shape: halves[i % 2],
    position: [((i >> 1) % 12) - 5.5, Math.floor(i / 24) - 5.5],
  }));
  const [whole, pieces] = [box(12, 12), compound(parts)].map((shape) => at(shape, 0, 0, 0.35));
  const anyPoint = (size: number) => times(2, () => random.range(-size, size));
  for (let i = 0; i < 1500; i++) {
    const shape = i % 3 ? capsule(anyPoint(0.5), anyPoint(0.5), random.range(0.1, 1)) : circle(random.range(0.1, 3));
    const b = at(shape, ...anyPoint(4), random.range(0, 7));
    expect(penetration(pieces, b).depth).toBeCloseTo(penetration(whole, b).depth, 7);
  }
});

/** The pushes of an ellipse out of a star, as a polygon and as a fan of triangles. */
function pushesOutOfStar(seed: number) {
  const random = seeded(seed);
  const count = random.int(6, 50);
  const corners = times(count, (i) => {
    const [angle, radius] = [(2 * Math.PI * (i + random.range(0, 0.5))) / count, random.range(0.5, 3.5)];
    return [radius * Math.cos(angle), radius * Math.sin(angle)];
  });
  const fan = corners.map((corner, i) => ({ shape: polygon([[0, 0], corner, corners[(i + 1) % count]]) }));
  const shape = ellipse(random.range(1, 2), random.pick([0.025, 0.05, 0.3]));
  const b = at(shape, random.range(-2, 2), random.range(-2, 2), random.range(0, 7));
  return [polygon(corners), compound(fan)].map((whole) => penetration(at(whole, 0, 0, 1), b)?.depth ?? 0);
}

test('an ellipse leaves a fan of triangles as it leaves the same polygon', () => {
  for (let seed = 1; seed <= 600; seed++) {
    const [whole, fan] = pushesOutOfStar(seed);
    expect(fan, `seed ${seed}`).toBeCloseTo(whole, 4);
  }
});

test('support points that differ only by rounding hide no shorter push', () => {
  const corners = [
    [1.4040022290336638, 0.5073964397315198],
    [0.7520172224726384, 0.8424345750801742],
    [0.03797213378016947, 0.5993373497594093],
    [-0.35041551325965653, 0.49924623561849873],
    [-2.950408460979166, 0.029670414722675426],
    [-0.5086753051025273, -0.3807547161000969],
    [-0.3751461229263429, -1.0520504440826777],
    [0.8465917411027893, -3.0407010156467402],
    [0.6902771025131198, -0.3104717698293857],
  ];
  const a = at(polygon(corners), 0, 0, -2.0610618270286647);
  const shape = ellipse(0.40911967406153243, 1.2545738723816735);
  const b = at(shape, -1.2366720306392163, 0.253181046691342, -1.8889441308048296);
  expect(penetration(a, b).depth).toBeCloseTo(0.822357, 5);
  expectShortest(seeded(1), a, b, 1e-6);
});
