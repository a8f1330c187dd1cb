import assert from 'node:assert';
import { readFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { describe, expect, it, test } from 'vitest';
import * as flat from '../../src/2d/index.js';
import * as named from '../../src/adapters/sat/index.js';
import { type Random, seeded, times } from '../support/random.js';
import { ring } from '../support/shapes2d.js';

const require = createRequire(import.meta.url);
const theirs = require('sat');
const ours = named.default;
const { Box, Circle, Polygon, Response, V } = ours;
const polygonOf = (SAT, points: number[][], x = 0, y = 0) =>
  new SAT.Polygon(
    new SAT.V(x, y),
    points.map((p) => new SAT.V(...p)),
  );
const plain = (value) => JSON.parse(JSON.stringify(value, (_, v) => (typeof v === 'number' ? +v.toFixed(7) : v)));

describe("sat's own tests", () => {
  const source = readFileSync(require.resolve('sat/test/test.js'), 'utf8');
  new Function('require', 'describe', 'it', source)((name: string) => (name === '..' ? ours : assert), describe, it);
});

test('it has the same exports and methods, as default and by name', () => {
  expect(Object.keys(ours).sort()).toEqual(Object.keys(theirs).sort());
  for (const name of Object.keys(theirs)) {
    expect(named[name]).toBe(ours[name]);
    expect(Object.keys(ours[name].prototype ?? {}).sort()).toEqual(Object.keys(theirs[name].prototype).sort());
  }
});

test('old code can call the constructors on this', () => {
  function Ship(this: object) {
    Polygon.call(this, new V(5, 0), new Box(new V(), 2, 2).toPolygon().points);
  }
  Ship.prototype = Object.create(Polygon.prototype);
  const ship = new Ship().setAngle(0);
  const ball = new (class extends Circle {})(new V(), 1);
  expect(ours.testPolygonCircle(ship, ball)).toBe(false);
  ship.pos.x = 2;
  ball.r = 2;
  expect(ours.testPolygonCircle(ship, ball)).toBe(true);
});

function makers(random: Random, isOnLattice: boolean) {
  const number = (low: number, high: number) => (isOnLattice ? random.int(low, high) : random.range(low, high));
  const [x, y, width, height] = [number(-3, 3), number(-3, 3), number(1, 6), number(1, 6)];
  const [offsetX, offsetY, angle] = [number(-1, 1), number(-1, 1), random.range(0, 7)];
  const corners = ring(random, random.int(2, 9)).map((p) => [width * p[0], height * p[1]]);
  return {
    Circle: (SAT) => new SAT.Circle(new SAT.V(x, y), width).setOffset(new SAT.V(offsetX, offsetY)),
    Polygon: (SAT) =>
      isOnLattice
        ? new SAT.Box(new SAT.V(x, y), width, height).toPolygon()
        : polygonOf(SAT, corners, x, y).setOffset(new SAT.V(offsetX, offsetY)).setAngle(angle),
  };
}

describe.each([
  ['in general position', false],
  ['on a lattice, ties and touches included', true],
])('it agrees with sat %s', (_, isOnLattice) => {
  test.each([
    ['Polygon', 'Polygon'],
    ['Polygon', 'Circle'],
    ['Circle', 'Polygon'],
    ['Circle', 'Circle'],
  ])('for a %s and a %s', (kindA, kindB) => {
    const random = seeded(20);
    const hits = times(2500, () => {
      const [makeA, makeB] = [makers(random, isOnLattice)[kindA], makers(random, isOnLattice)[kindB]];
      const [got, want] = [ours, theirs].map((SAT) => {
        const response = new SAT.Response();
        return SAT[`test${kindA}${kindB}`](makeA(SAT), makeB(SAT), response) && plain(response);
      });
      const isConcentric = want && want.overlapN.x === 0 && want.overlapN.y === 0;
      // Beside a segment, sat takes a circle to be inside it.
      if (want && [want.a, want.b].some((shape) => shape.points?.length === 2))
        [want.aInB, want.bInA] = [got.aInB, got.bInA];
      if (!isConcentric) expect(got).toEqual(want);
      return Boolean(want);
    });
    expect(new Set(hits).size).toBe(2);
  });

  test('for points, bounds and single axes', () => {
    const random = seeded(21);
    for (let i = 0; i < 1000; i++) {
      const [first, second] = times(2, () => makers(random, isOnLattice));
      const [got, want] = [ours, theirs].map((SAT) => {
        const [a, b, circle, response] = [
          first.Polygon(SAT),
          second.Polygon(SAT),
          first.Circle(SAT),
          new SAT.Response(),
        ];
        const isApart = SAT.isSeparatingAxis(a.pos, b.pos, a.calcPoints, b.calcPoints, a.normals[1], response);
        const inside = [SAT.pointInPolygon(b.pos, a), SAT.pointInCircle(b.pos, circle)];
        const centroid = a.points.length > 2 && a.getCentroid();
        return plain([isApart, response, inside, centroid, a.getAABB(), circle.getAABB(), b.rotate(1).translate(1, 2)]);
      });
      expect(got).toEqual(want);
    }
  });
});

test('vectors, defaults and repeated points behave as in sat', () => {
  const [got, want] = [ours, theirs].map((SAT) => {
    const withVector = ['copy', 'add', 'sub', 'project', 'projectN', 'reflect', 'reflectN', 'dot'];
    const withNumber = ['clone', 'perp', 'rotate', 'reverse', 'normalize', 'scale', 'len', 'len2'];
    return plain([
      withVector.map((method) => new SAT.V(3, -4)[method](new SAT.V(1, 2))),
      withNumber.map((method) => new SAT.V(3, -4)[method](2)),
      [new SAT.V().normalize(), new SAT.Circle(), new SAT.Box().toPolygon(), new SAT.Polygon()],
      polygonOf(SAT, [
        [0, 0],
        [0, 0],
        [4, 0],
        [4, 3],
        [0, 0],
      ]),
    ]);
  });
  expect(got).toEqual(want);
});

test('a beam that collapses for a frame keeps its corners, and hits only what it touches meanwhile', () => {
  const beam = new Box(new V(), 10, 2).toPolygon();
  const resize = (length) => beam.setPoints(beam.points.map((p, i) => Object.assign(p, i % 3 ? { x: length } : {})));
  const hits = (x) => [
    ours.testPolygonCircle(beam, new Circle(new V(x, 1), 1)),
    ours.testPolygonPolygon(beam, new Box(new V(x - 1, 0), 2, 2).toPolygon()),
    ours.pointInPolygon(new V(x, 1), beam),
  ];
  resize(0);
  expect([hits(0.5), hits(5)]).toEqual([
    [true, true, false],
    [false, false, false],
  ]);
  resize(10);
  expect([beam.points.length, hits(5)]).toEqual([4, [true, true, true]]);
});

test('no hit on a concave polygon that sat reports is lost, and a circle is judged by the true outline', () => {
  const random = seeded(23);
  for (let i = 0; i < 2000; i++) {
    const corners = times(9, (k) => [k, random.range(0.5, 5)]).map(([k, r]) => [
      r * Math.cos(0.698 * k),
      r * Math.sin(0.698 * k),
    ]);
    const [x, y, r] = [random.range(-5, 5), random.pick([random.range(-5, 5), corners[2][1]]), random.range(0, 1)];
    const [got, want] = [ours, theirs].map((SAT) => {
      const star = polygonOf(SAT, corners);
      return {
        point: SAT.pointInPolygon(new SAT.V(x, y), star),
        box: SAT.testPolygonPolygon(star, new SAT.Box(new SAT.V(x, y), r, r).toPolygon()),
        circle: SAT.testPolygonCircle(star, new SAT.Circle(new SAT.V(x, y), r)),
      };
    });
    const star = new flat.Collider(flat.polygon(corners));
    const meets = (shape, position) => flat.intersects(star, new flat.Collider(shape, { position }));
    expect([got.point, got.circle]).toEqual([want.point, meets(flat.circle(r), [x, y])]);
    expect(got.box || !meets(flat.box(r, r), [x + r / 2, y + r / 2])).toBe(true);
    expect(got.circle || !want.circle).toBe(true);
  }
});

test('a response that was not cleared keeps its smaller overlap', () => {
  const [tile, response] = [(x, y) => new Box(new V(x, y), 4, 4).toPolygon(), new Response()];
  ours.testPolygonPolygon(tile(0, 0), tile(3, 0), response);
  ours.testPolygonPolygon(tile(0, 0), tile(0, 2), response);
  expect(plain(response.overlapV)).toEqual({ x: 1, y: 0 });
});

describe('where sat is wrong, this is right', () => {
  const both = (question) => [ours, theirs].map(question);

  test('winding does not matter', () => {
    const random = seeded(22);
    for (let i = 0; i < 1000; i++) {
      const { Polygon: makePolygon, Circle: makeCircle } = makers(random, false);
      const corners = ring(random, random.int(3, 8)).map(([x, y]) => [4 * x, 3 * y]);
      const [forward, backward] = [corners, corners.toReversed()].map((points) => {
        const [polygon, first, second] = [polygonOf(ours, points), new Response(), new Response()];
        const hits = [
          ours.testPolygonCircle(polygon, makeCircle(ours), first),
          ours.testPolygonPolygon(polygon, makePolygon(ours), second),
        ];
        return plain([
          hits,
          ours.pointInPolygon(makeCircle(ours).pos, polygon),
          { ...first, a: 0 },
          { ...second, a: 0 },
        ]);
      });
      expect(backward).toEqual(forward);
    }
    const clockwise = [
      [0, 0],
      [0, 9],
      [9, 9],
      [9, 0],
    ];
    expect(both((SAT) => SAT.testPolygonCircle(polygonOf(SAT, clockwise), new SAT.Circle(new SAT.V(4, 4), 1)))).toEqual(
      [true, false],
    );
  });

  test('separate segments in one line are apart', () => {
    const segment = (SAT, x) =>
      polygonOf(
        SAT,
        [
          [0, 0],
          [1, 1],
        ],
        x,
        x,
      );
    expect(both((SAT) => SAT.testPolygonPolygon(segment(SAT, 0), segment(SAT, 5)))).toEqual([false, true]);
    expect(ours.testPolygonPolygon(segment(ours, 0), segment(ours, 1))).toBe(true);
  });

  test('concentric circles have a normal', () => {
    const push = (SAT, response = new SAT.Response()) =>
      SAT.testCircleCircle(new SAT.Circle(new SAT.V(), 1), new SAT.Circle(new SAT.V(), 2), response) &&
      response.overlapV.len();
    expect(both((SAT) => push(SAT))).toEqual([3, 0]);
  });

  test('the centroid holds far from the origin', () => {
    const far = [
      [0, 0],
      [3, 0],
      [0, 3],
    ].map(([x, y]) => [x + 1e9, y + 1e9]);
    expect(
      both((SAT) => SAT.Vector.prototype.sub.call(polygonOf(SAT, far).getCentroid(), new V(1e9, 1e9)).x === 1),
    ).toEqual([true, false]);
  });

  test('a polygon with no points has its centroid at the origin', () => {
    expect(new ours.Polygon().getCentroid()).toMatchObject({ x: 0, y: 0 });
  });

  test('a shape at NaN hits nothing', () => {
    const tile = (SAT, x) => Object.assign(new SAT.Box(new SAT.V(), 1, 1).toPolygon(), { pos: { x, y: 0 } });
    expect(both((SAT) => SAT.testPolygonPolygon(tile(SAT, NaN), tile(SAT, 50)))).toEqual([false, true]);
    expect(ours.testPolygonCircle(tile(ours, NaN), new Circle(new V(), 9))).toBe(false);
  });
});
