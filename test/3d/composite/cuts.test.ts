// Points, segments and plates that lie exactly in the cuts between voxels.
import { expect, test } from 'vitest';
import { box, Collider, compound, contains, hull, mesh, penetration, relate } from '../../../src/3d/index.js';
import { standing } from '../../support/lattice.js';
import { block, join, moved, plus, solid, triple, type Triple, voxels } from '../../support/meshes.js';
import { type Random, seeded, times } from '../../support/random.js';

const HALF = Math.SQRT1_2;
const QUARTER_TURNS = [
  [0, 0, 0, 1],
  [HALF, 0, 0, HALF],
  [0, -HALF, 0, HALF],
  [0.5, 0.5, 0.5, 0.5],
];
const RELATIONS = { separate: 'separate', touching: 'touching', threaded: 'overlapping', inside: 'overlapping' };

const shellsOf = (cells: Triple[]) => solid(join(...cells.map((low) => block(low, plus(low, [1, 1, 1])))));
/** A fan, or for a point or a segment one triangle of no area. */
const meshOf = (corners: Triple[]) =>
  mesh(corners, corners.length === 4 ? [0, 1, 2, 0, 2, 3] : times(3, (i) => Math.min(i, corners.length - 1)));

function thinGuest(random: Random): Triple[] {
  const coordinate = () => (random.chance(0.6) ? random.int(0, 2) : random.int(-1, 5) / 2);
  const [axis, level] = [random.int(0, 2), random.pick([0, 1, 1, 1])];
  const [p, q, r] = times(3, () => times(3, coordinate).with(axis, level));
  const along = (axis + 1) % 3;
  const [pq, qp] = [p.with(along, q[along]), q.with(along, p[along])];
  return random.pick([[p], [p, pq], [p, q], [p, times(3, coordinate)], [p, q, r], [p, pq, q, qp]]);
}

test('voxels have the verdicts of the lattice, as boxes, as one solid and as a shell for each', () => {
  const random = seeded(1);
  const seen = new Set<string>();
  for (let i = 0; i < 20; i++) {
    const { cells, boxes, solid: outer } = voxels(random, 2, random.pick([0.4, 0.6, 0.9]));
    const pose = { rotation: random.pick(QUARTER_TURNS), position: times(3, () => random.int(-4, 4) / 2) };
    const hosts = [boxes, outer, shellsOf(cells)].map(({ shape }) => new Collider(shape, pose));
    for (const corners of times(8, () => thinGuest(random))) {
      const found = standing(cells, corners);
      seen.add(found);
      const [convex, surface] = [hull(corners), meshOf(corners)].map((shape) => new Collider(shape, pose));
      const label = JSON.stringify({ cells, corners });
      for (const host of hosts) {
        if (corners.length === 1) expect(contains(host, convex.vertices()[0]), label).toBe(found !== 'separate');
        const areMeshes = (guest: Collider) => guest === surface && host.shape.type === 'mesh';
        for (const guest of [convex, surface]) {
          const [a, b] = random.chance(0.5) ? [host, guest] : [guest, host];
          const push = penetration(a, b);
          expect(relate(a, b), label).toBe(RELATIONS[found]);
          expect(push ? (push.depth > 0 ? 'overlapping' : 'touching') : 'separate', label).toBe(RELATIONS[found]);
          if (!push?.depth || areMeshes(guest)) continue;
          expect(penetration(a, moved(b, triple(push.normal), push.depth))?.depth ?? 0, label).toBeLessThan(1e-7);
        }
      }
    }
  }
  expect([...seen].sort()).toEqual(Object.keys(RELATIONS).sort());
});

test('a segment that passes between two voxels on a diagonal overlaps, and one that stops there touches', () => {
  const pair = new Collider(compound([-0.5, 0.5].map((at) => ({ shape: box(1, 1, 1), position: [at, at, 0] }))));
  const reaching = (x: number) =>
    relate(
      pair,
      new Collider(
        hull([
          [-1, 0, 0],
          [x, 0, 0],
        ]),
      ),
    );
  expect([reaching(0), reaching(0.5)]).toEqual(['touching', 'overlapping']);
});

test("a triangle of no area in a solid's inner wall overlaps, and on its outer wall touches", () => {
  const pair = shellsOf([
    [0, 0, 0],
    [0, 1, 0],
  ]);
  const atHeight = (y: number) =>
    relate(
      pair,
      new Collider(
        meshOf([
          [-1, y, 0.5],
          [2, y, 0.5],
        ]),
      ),
    );
  expect([atHeight(1), atHeight(2)]).toEqual(['overlapping', 'touching']);
});
