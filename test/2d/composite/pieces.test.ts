import { describe, expect, test } from 'vitest';
import {
  box,
  circle,
  closest,
  type Collider,
  compound,
  encloses,
  explain,
  intersects,
  penetration,
  polygon,
  polyline,
  relate,
  segment,
} from '../../../src/2d/index.js';
import { piecesOf } from '../../../src/inspect/pieces.js';
import { type Random, seeded, times } from '../../support/random.js';
import { at, randomConvex, rectangle, star } from '../../support/shapes2d.js';
import { type Rounded, shifted, slowDepth } from '../../support/twins2d.js';

const deepest = (a: Rounded[], b: Rounded[]) => Math.max(...a.flatMap((p) => b.map((q) => slowDepth(p, q))));

function randomPieces(random: Random) {
  const part = () => {
    const { shape, position, angle } = randomConvex(random);
    return { shape, position, angle };
  };
  const shape = random.pick([
    () => polygon(star(random)),
    () => polyline(star(random, 5)),
    () => compound(times(3, part)),
  ])();
  return at(shape, random.range(-2, 2), random.range(-2, 2), random.range(0, 7));
}

test('the push out of a shape in pieces clears them all, and no shorter one does', () => {
  const random = seeded(6);
  for (let i = 0; i < 150; i++) {
    const [a, b] = [randomPieces(random), i % 4 ? randomConvex(random) : randomPieces(random)];
    const [piecesA, piecesB] = [piecesOf(a), piecesOf(b)];
    const depth = deepest(piecesA, piecesB);
    expect(intersects(a, b)).toBe(depth >= 0);
    expect(closest(a, b).distance).toBeCloseTo(Math.max(-depth, 0), 9);
    const hit = penetration(a, b);
    expect(hit !== null).toBe(depth >= 0);
    if (!hit) continue;
    expect(
      deepest(
        piecesA,
        piecesB.map((piece) => shifted(piece, hit.normal, hit.depth)),
      ),
    ).toBeCloseTo(0, 8);
    const { x, y } = b.position;
    const shorter = times(200, () => {
      const [angle, length] = [random.range(0, 7), hit.depth * random.pick([0.999, random.range(0, 0.999)])];
      return intersects(a, b.setPosition(x + length * Math.cos(angle), y + length * Math.sin(angle)));
    });
    expect(shorter).not.toContain(false);
  }
});

describe('among flush tiles, seams never show', () => {
  /** A rectangle, segment or point on half cells, against random unit cells: the cells under it tell the answer. */
  function eachCase(seed: number, check: (tiles: Collider, probe: Collider, look: ReturnType<typeof looker>) => void) {
    const random = seeded(seed);
    for (let i = 0; i < 1500; i++) {
      const cells = times(25, (k) => [k % 5, Math.floor(k / 5)]).filter((_, k) => k === 12 || random.chance(0.7));
      const tiles = at(compound(cells.map(([x, y]) => ({ shape: box(1, 1), position: [x + 0.5, y + 0.5] }))));
      const [x, y, width, height] = [10, 10, 4, 4].map((most) => random.int(0, most) / 2);
      check(tiles, at(box(width, height), x + width / 2, y + height / 2), looker(cells, x, y, width, height));
    }
  }

  const looker = (cells: number[][], x: number, y: number, width: number, height: number) => {
    const solid = new Set(cells.map(String));
    const around = (px: number, py: number) =>
      rectangle(px - 0.1, py - 0.1, px + 0.1, py + 0.1).filter((p) => solid.has(String(p.map(Math.floor)))).length;
    const counts = times(4 * width + 1, (i) => times(4 * height + 1, (j) => around(x + i / 4, y + j / 4))).flat();
    return {
      enters: counts.includes(4),
      meets: counts.some(Boolean),
      isCovered: counts.every(Boolean),
      isThin: width * height === 0,
    };
  };

  test('in the relation', () => {
    eachCase(7, (tiles, probe, { enters, meets, isThin }) => {
      const relation = relate(tiles, probe);
      expect(relation !== 'separate').toBe(meets);
      // A segment that enters nothing may still be gripped between tiles on both its sides.
      if (enters || !isThin) expect(relation === 'overlapping').toBe(enters);
      expect([relate(probe, tiles), explain(tiles, probe).relation]).toEqual([relation, relation]);
    });
  });

  test('in the push', () => {
    let pushes = 0;
    eachCase(8, (tiles, probe, { enters }) => {
      if (!enters) return;
      pushes++;
      const { depth, normal } = penetration(tiles, probe) ?? expect.fail('no hit');
      expect(depth).toBeGreaterThanOrEqual(0.5);
      const snapped = (value: number) => Math.round(value * 1e6) / 1e6;
      probe.setPosition(snapped(probe.position.x + depth * normal.x), snapped(probe.position.y + depth * normal.y));
      expect(relate(tiles, probe)).toBe('touching');
    });
    expect(pushes).toBeGreaterThan(50);
  });

  test('in what they enclose', () => {
    eachCase(9, (tiles, probe, { isCovered }) => expect(encloses(tiles, probe)).toBe(isCovered));
  });
});

test('a crate that exactly fits a shaft only touches it', () => {
  const shaft = at(polygon(rectangle(-3, -9, 3, 9), { holes: [rectangle(-1, -8, 1, 8)] }));
  expect(relate(shaft, at(box(2, 2)))).toBe('touching');
  expect(penetration(shaft, at(box(2, 2)))?.depth).toBe(0);
  expect(penetration(shaft, at(box(2, 2), 0.25, 0))).toEqual({ depth: 0.25, normal: { x: -1, y: 0 } });
});

test('a segment through the joint of a polyline crosses it, and one that only meets the tip does not', () => {
  const roof = at(
    polyline([
      [-1, 0],
      [0, 1],
      [1, 0],
    ]),
  );
  expect(relate(roof, at(segment([0, 0], [0, 2])))).toBe('overlapping');
  expect(relate(roof, at(segment([-1, 1], [1, 1])))).toBe('touching');
});

test('a ring does not enclose a disc that covers its hole', () => {
  const frame = at(polygon(rectangle(-9, -9, 9, 9), { holes: [rectangle(-1, -1, 1, 1)] }), 0, 0, 0.4);
  expect([encloses(frame, at(circle(4))), encloses(frame, at(circle(2), 5, 0))]).toEqual([false, true]);
  expect(encloses(frame, frame)).toBe(true);
});

test('turning and moving a wall of flush bricks opens no crack for a push to use', () => {
  const random = seeded(15);
  for (let i = 0; i < 400; i++) {
    const bricks = times(20, (k) => ({
      shape: box(2, 1),
      position: [2 * (k % 4) + (Math.floor(k / 4) % 2), Math.floor(k / 4)],
    }));
    const wall = compound(bricks.filter(() => random.chance(0.9)));
    const probe = random.pick([circle(0), circle(0.3), box(1, 0), box(0, 3), box(1, 1), box(2, 1)]);
    // Off the seams at first, where even the exact verdict is beyond doubt.
    const [x, y, angle] = [random.int(1, 12) / 2 + 0.125, random.int(1, 7) / 2 + 0.125, random.range(0, 7)];
    const [cos, sin, offset] = [Math.cos(angle), Math.sin(angle), random.pick([0, 1000])];
    const plain = penetration(at(wall), at(probe, x, y));
    const turned = penetration(
      at(wall, offset, 0, angle),
      at(probe, offset + cos * x - sin * y, sin * x + cos * y, angle),
    );
    expect(plain !== null).toBe(intersects(at(wall), at(probe, x, y)));
    expect(turned?.depth ?? 0).toBeCloseTo(plain?.depth ?? 0, 7);
  }
});

test('a disc deep among thousands of tiles leaves by the nearest side', () => {
  const tiles = compound(times(3600, (i) => ({ shape: box(1, 1), position: [i % 60, Math.floor(i / 60)] })));
  expect(penetration(at(tiles), at(circle(2), 30, 25))).toEqual({ depth: 27.5, normal: { x: 0, y: -1 } });
});

test('a star encloses what meets it but not its outline', () => {
  const random = seeded(16);
  const seen = times(600, () => {
    const [points, angle] = [star(random), random.range(0, 7)];
    const [solid, rim] = [polygon(points), polyline([...points, points[0]])].map((shape) => at(shape, 0, 0, angle));
    const inner = randomConvex(random, { size: 0.7 });
    expect(encloses(solid, inner)).toBe(intersects(solid, inner) && !intersects(rim, inner));
    return encloses(solid, inner);
  });
  expect(new Set(seen).size).toBe(2);
});
