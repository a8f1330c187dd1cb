import { describe, expect, test, vi } from 'vitest';
import {
  box,
  capsule,
  closest,
  Collider,
  hull,
  intersects,
  penetration,
  relate,
  segment,
  sphere,
} from '../../../src/3d/index.js';
import { ConvexContext } from '../../../src/3d/convex/context.js';
import { Triangle } from '../../../src/3d/shapes/triangle.js';
import { collideConvex, judgeConvex } from '../../../src/3d/convex/pair.js';
import { Penetration } from '../../../src/3d/convex/penetration.js';
import { seeded, times } from '../../support/random.js';
import {
  about,
  anywhere,
  at,
  cubeCorners,
  direction,
  distance,
  overlapAlong,
  plus,
  randomShape,
  randomSolid,
  scaled,
  shift,
  slowDepth,
  slowRelation,
  triple,
} from '../../support/solids.js';

const ULP = 2 ** -52;

describe('depth', () => {
  test('EPA and the 15 axes find the least overlap of all axes', () => {
    const random = seeded(1);
    for (let i = 0; i < 120; i++) {
      const [a, b] = times(2, () => anywhere(random, randomSolid(random)));
      const [want, hit] = [slowDepth(a, b), penetration(a, b)];
      expect(intersects(a, b)).toBe(want > 0);
      expect(hit === null).toBe(want < 0);
      if (!hit) continue;
      expect(hit.depth).toBeCloseTo(want, 10);
      expect(overlapAlong(a, b, triple(hit.normal))).toBeCloseTo(want, 10);
    }
  });

  test('the separating axis test gives the depth that EPA does, for large, flat and thin hulls too', () => {
    const [random, context] = [seeded(2), new ConvexContext()];
    for (let i = 0; i < 300; i++) {
      const cloud = () => hull(times(random.pick([2, 3, 4, 8, 40]), () => direction(random)));
      const [a, b] = times(2, () => anywhere(random, cloud(), 0.4).setScale(random.pick([1, -2]), 1, 0.7));
      const hit = penetration(a, b);
      const { difference, epa, sat } = context;
      difference.load(a.convex, a.pose, b.convex, b.pose);
      epa.depth = Infinity;
      sat.run(epa);
      if (hit) expect(epa.depth).toBeCloseTo(hit.depth, 10);
      else expect(epa.depth).toBeLessThan(0);
      expect(overlapAlong(a, b, triple(a.pose.rotate(epa.axis)))).toBeCloseTo(epa.depth, 10);
    }
  });

  test('EPA gives the same bits without WebAssembly, where corners tie too', () => {
    const random = seeded(3);
    const lattice = () => times(3, () => random.int(-2, 2) / 2);
    const shapes = [
      () => hull(times(random.pick([3, 4, 5, 32, 33]), () => direction(random))),
      () => hull(times(20, lattice)),
      () => hull(times(12, () => plus(direction(random), [0, 0, 0.5]))),
      () => box(1, 2, 1),
    ];
    const pairs = times(600, (i) =>
      times(2, () => {
        const shape = random.pick(shapes)();
        return i % 2 ? anywhere(random, shape, 0.6) : new Collider(shape, { position: lattice() });
      }),
    );
    const collideAll = (context: ConvexContext) =>
      pairs.map(([a, b]) => {
        const out = new Penetration();
        return { verdict: collideConvex(a.convex, a.pose, b.convex, b.pose, context, out), ...out };
      });
    const withLanes = collideAll(new ConvexContext());
    vi.stubGlobal('WebAssembly', undefined);
    const without = collideAll(new ConvexContext());
    vi.unstubAllGlobals();
    expect(withLanes.filter(({ depth }) => depth > 0).length).toBeGreaterThan(300);
    expect(without).toEqual(withLanes);
  });

  test('a round hull that is too fine for EPA leaves its own copy across its least width', () => {
    const random = seeded(4);
    const a = at(hull(times(1500, () => direction(random))));
    const { depth, normal } = penetration(a, at(a.shape));
    expect(overlapAlong(a, a, triple(normal))).toBeCloseTo(depth, 10);
    const { normals } = a.convex.topology();
    for (let k = 0; k < 600; k += 3)
      expect(overlapAlong(a, a, [...normals.subarray(k, k + 3)])).toBeGreaterThan(depth - 1e-10);
  });

  test('boxes whose edges are all but parallel are as deep as the same hulls', () => {
    const random = seeded(3);
    for (let i = 0; i < 300; i++) {
      const turn = direction(random, 4);
      const poses = [turn, plus(turn, direction(random, 4), 10 ** random.range(-16, -2))];
      const places = times(2, () => scaled(direction(random), 0.5));
      const depthOf = (shape) => penetration(at(shape, places[0], poses[0]), at(shape, places[1], poses[1])).depth;
      expect(depthOf(box(2, 2, 2))).toBeCloseTo(depthOf(hull(cubeCorners())), 10);
    }
  });

  test('the quick verdict for boxes is that of the full test, as they move, turn and change', () => {
    const random = seeded(4);
    const size = () => 10 ** random.range(-1.5, 0.5);
    const [a, b] = times(2, () => at(box(1, 1, 1)));
    for (let i = 0; i < 5000; i++) {
      const one = random.pick([a, b]);
      random.pick([
        () => (one.position = scaled(direction(random), random.range(0, 1))),
        () => (one.rotation = direction(random, 4)),
        () => one.setRotation(about([0, 1, 0], random.range(0, 7))),
        () => one.setRotation(about([1, 0, 0], random.int(0, 3) * (Math.PI / 2))),
        () => one.setScale(size(), size(), -size()),
        () =>
          one.setShape(
            random.chance(0.9) ? box(size(), size(), size()) : hull(cubeCorners().map((p) => plus(p, [1, 0, 0]))),
          ),
      ])();
      expect(intersects(a, b)).toBe(penetration(a, b) !== null);
    }
  });

  test('more boxes than there are records all keep their own verdicts', () => {
    const shape = box(1, 1, 1);
    const row = times(17_000, (i) => at(shape, [0.7 * i, 0, 0], [1, 2, 3, 4]));
    expect(row.every((one, i) => i === 0 || intersects(row[i - 1], one))).toBe(true);
    expect(row.filter((one) => intersects(row[0], one)).length).toBe(2);
  });

  test('a box inside a box leaves by the nearest side', () => {
    expect(penetration(at(box(10, 10, 10)), at(box(2, 2, 2), [1, -2, 0]))).toEqual({
      depth: 4,
      normal: { x: 0, y: -1, z: 0 },
    });
  });

  test('a shape on itself has a unit normal along which the depth frees it', () => {
    const random = seeded(5);
    for (let i = 0; i < 100; i++) {
      const one = anywhere(random, randomShape(random));
      const { depth, normal } = penetration(one, one);
      expect(Math.hypot(...triple(normal))).toBeCloseTo(1, 13);
      expect(overlapAlong(one, one, triple(normal))).toBeCloseTo(depth, 10);
    }
  });

  test('the unit does not matter', () => {
    const random = seeded(6);
    for (let i = 0; i < 100; i++) {
      const [a, b] = times(2, () => anywhere(random, randomShape(random)));
      const lengthOf = () => penetration(a, b)?.depth ?? -closest(a, b).distance;
      const [want, factor] = [lengthOf(), random.pick([1e-30, 1e-9, 1e12])];
      for (const one of [a, b]) one.setScale(factor).position = scaled(triple(one.position), factor);
      expect(lengthOf() / factor).toBeCloseTo(want, 9);
    }
  });
});

test('the closest points lie on their shapes, with a plane through each that parts them', () => {
  const random = seeded(7);
  for (let i = 0; i < 400; i++) {
    const [a, b] = times(2, () => anywhere(random, randomShape(random), 2));
    const found = closest(a, b);
    const [onA, onB] = [triple(found.pointA), triple(found.pointB)];
    expect(found.distance === 0).toBe(intersects(a, b));
    expect(distance(onA, onB)).toBeCloseTo(found.distance, 10);
    expect(closest(a, at(sphere(0), onA)).distance + closest(b, at(sphere(0), onB)).distance).toBeLessThan(1e-10);
    if (found.distance === 0) continue;
    expect(overlapAlong(a, b, scaled(plus(onB, onA, -1), 1 / found.distance))).toBeCloseTo(-found.distance, 9);
  }
});

describe('exact verdicts', () => {
  test('pairs that were pushed to within rounding of a touch agree with whole numbers', () => {
    const random = seeded(8);
    const seen = new Set();
    for (let i = 0; i < 90; i++) {
      const [a, b] = times(2, () => anywhere(random, randomSolid(random), 0.3));
      if (i % 3 === 1) b.rotation = a.rotation;
      if (i % 3 === 2) for (const one of [a, b]) one.rotation = about([0, 1, 0], random.pick([0.3, 1, 2]));
      const hit = penetration(a, b);
      expect(hit === null).toBe(slowRelation(a, b) === 'separate');
      if (hit) shift(b, triple(hit.normal), hit.depth);
      const want = slowRelation(a, b);
      seen.add(want);
      expect([relate(a, b), relate(b, a)]).toEqual([want, want]);
    }
    expect(seen.size).toBe(3);
  });

  test('hulls on a lattice, where corners and edges meet exactly, agree with whole numbers', () => {
    const random = seeded(9);
    const spot = () => times(3, () => random.int(-1, 1));
    for (let i = 0; i < 500; i++) {
      const a = at(hull([...times(2, spot), [0, 0, 0], [1, 0, 0], [0, 1, 0], [0, 0, 1]]));
      const b = at(hull(times(random.int(1, 4), spot)), plus(spot(), spot(), random.pick([0, ULP])));
      expect(relate(a, b)).toBe(slowRelation(a, b));
    }
  });

  test.each([
    ['flush', [0, 0, 0, 1]],
    ['turned a quarter', about([1, 0, 0], Math.PI / 2)],
    ['turned about the vertical', about([0, 1, 0], 0.4)],
  ])('a box stacked %s touches, and one bit either way decides', (_, turn) => {
    const relationAt = (y: number) => relate(at(box(2, 2, 2)), at(box(2, 2, 2), [0.3, y, 0], turn));
    expect([2 - ULP, 2, 2 + 2 * ULP].map(relationAt)).toEqual(['overlapping', 'touching', 'separate']);
    expect(penetration(at(box(2, 2, 2)), at(box(2, 2, 2), [0.3, 2, 0], turn))).toEqual({
      depth: 0,
      normal: { x: 0, y: 1, z: 0 },
    });
  });

  test.each([
    ['a point', sphere(0)],
    [
      'a corner',
      hull([
        [0, 0, 0],
        [-1, 0, 0],
        [0, -1, 0],
        [0, 0, -1],
      ]),
    ],
    ['an edge', segment([-3, 2, 0], [3, -2, 0])],
    [
      'a face',
      hull([
        [3, -2, 0],
        [0, 2, -1],
        [-3, 0, 1],
      ]),
    ],
  ])('a ball touches %s at exactly its radius', (_, shape) => {
    const relationAt = (radius: number) => relate(at(shape), at(sphere(radius), [2, 3, 6]));
    expect([7 - 4 * ULP, 7, 7 + 4 * ULP].map(relationAt)).toEqual(['separate', 'touching', 'overlapping']);
  });

  test('thin shapes overlap only where no small push parts them', () => {
    const sheet = at(
      hull([
        [-1, 0, -1],
        [1, 0, -1],
        [0, 0, 1],
      ]),
    );
    expect(relate(sheet, at(segment([0, -1, 0], [0, 1, 0])))).toBe('overlapping');
    expect(relate(sheet, at(segment([0, 0, 0], [0, 1, 0])))).toBe('touching');
    expect(relate(sheet, sheet)).toBe('touching');
    expect(relate(sheet, at(sheet.shape, [2 + 2 * ULP, 0, 0]))).toBe('separate');
    expect(relate(at(segment([-1, 0, 0], [1, 0, 0])), at(segment([0, -1, 0], [0, 1, 0])))).toBe('touching');
    expect(relate(at(capsule([-1, 0, 0], [1, 0, 0], 1e-300)), at(sphere(0)))).toBe('overlapping');
  });

  test('they hold for the rounded vertices of a shape far from the origin', () => {
    const random = seeded(10);
    for (let i = 0; i < 20; i++) {
      const [a, b] = times(2, () => shift(anywhere(random, randomSolid(random)), [1e14, -3e14, 0]));
      expect(relate(a, b)).toBe(slowRelation(a, b));
    }
  });

  test('they hold, with a unit normal, for shapes so small that their products underflow', () => {
    const random = seeded(12);
    for (let i = 0; i < 60; i++) {
      const [a, b] = times(2, () => anywhere(random, randomShape(random)));
      const [want, factor] = [relate(a, b), random.pick([1e-60, 1e-90, 1e-150, 1e-200])];
      for (const one of [a, b]) one.setScale(factor).position = scaled(triple(one.position), factor);
      expect(relate(a, b)).toBe(want);
      if (want !== 'separate') expect(Math.hypot(...triple(penetration(a, b).normal))).toBeCloseTo(1, 12);
    }
  });

  test('a reloaded triangle is judged as a new hull would be, even with no area', () => {
    const random = seeded(11);
    const [triangle, other] = [new Triangle(), new Collider(box(2, 1, 1))];
    for (let i = 0; i < 200; i++) {
      const points = times(3, () => times(3, () => random.int(0, 3) / 2));
      triangle.points.set(points.flat());
      const verdict = judgeConvex(triangle.reload(), other.pose, other.convex, other.pose, new ConvexContext());
      expect(['separate', 'touching', 'overlapping'][verdict + 1]).toBe(relate(at(hull(points)), other));
    }
  });
});
