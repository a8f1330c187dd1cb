// Surfaces that lie flush for a stretch overlap if one passes through the other, and otherwise touch.
import { expect, test } from 'vitest';
import { Collider, heightfield, hull, mesh, penetration, relate } from '../../../src/3d/index.js';
import {
  anyPose,
  block,
  cube,
  join,
  moved,
  plus,
  sheet,
  solid,
  surface,
  triple,
  voxels,
} from '../../support/meshes.js';
import { seeded, times } from '../../support/random.js';

/** A strip along z through some points of the x-y plane. */
const strip = (path: number[][], width = 1, cuts = 1) =>
  sheet(path.length - 1, cuts, (i, j) => [...path[i], width * (j / cuts - 0.5)]);
const both = (a: Collider, b: Collider) => [relate(a, b), relate(b, a)];

test('two closed surfaces on a lattice overlap exactly when each is partly inside the other', () => {
  const random = seeded(1);
  const seen = new Set<string>();
  for (let i = 0; i < 80; i++) {
    const lows = times(2, () => times(3, () => random.int(0, 1)));
    const highs = lows.map((low) =>
      plus(
        low,
        times(3, () => random.int(1, 2)),
      ),
    );
    const all = (holds: (k: number) => boolean) => [0, 1, 2].every(holds);
    const holdsOther = (j: number) => all((k) => lows[j][k] <= lows[1 - j][k] && highs[1 - j][k] <= highs[j][k]);
    const shareVolume = all((k) => lows[0][k] < highs[1][k] && lows[1][k] < highs[0][k]);
    const want = shareVolume && !holdsOther(0) && !holdsOther(1) ? 'overlapping' : 'touching';
    const [a, b] = times(2, (j) => surface(block(lows[j], highs[j], random.int(1, 2))));
    expect(relate(a, b), JSON.stringify([lows, highs])).toBe(want);
    expect((penetration(a, b)?.depth ?? NaN) > 0.1).toBe(want === 'overlapping');
    seen.add(want);
  }
  expect(seen.size).toBe(2);
});

test('the push between closed surfaces with flush sides frees them, at any angle', () => {
  const random = seeded(2);
  for (let i = 0; i < 10; i++) {
    const pose = i === 0 ? {} : anyPose(random, 10);
    const [a, b] = [cube(), block([0.2, -0.5, -0.5], [1.2, 0.5, 0.5], 2)].map((soup) => surface(soup, pose));
    const [from, to] = new Collider(
      hull([
        [0, 0, 0],
        [1, 0, 0],
      ]),
      pose,
    )
      .vertices()
      .map(triple);
    const hit = penetration(a, b);
    expect(hit?.depth).toBeCloseTo(0.3, 7);
    expect(hit && triple(hit.normal)).toEqual(plus(to, from, -1).map((value) => expect.closeTo(value, 7)));
    expect(hit && relate(a, moved(b, triple(hit.normal), hit.depth + 1e-7))).toBe('separate');
  }
});

test('a sheet that runs along another crosses it if it leaves on the other side', () => {
  const leaving = (end: number[]) => [[-1, 1], [-1, 0], [0, 0], [1, 0], end];
  for (const [width, cuts] of [
    [9, 1],
    [2, 2],
    [0.5, 3],
  ]) {
    const floor = surface(
      strip(
        [
          [-4, 0],
          [0, 0],
          [1, 0],
          [4, 0],
        ],
        width,
        cuts,
      ),
    );
    expect(both(floor, surface(strip(leaving([2, -1]))))).toEqual(['overlapping', 'overlapping']);
    expect(both(floor, surface(strip(leaving([2, 1]))))).toEqual(['touching', 'touching']);
    // This one goes down past the floor's end.
    expect(both(floor, surface(strip([...leaving([4, 0]), [4, -1]])))).toEqual(['touching', 'touching']);
  }
});

test('a sheet that is held from both sides in separate places touches', () => {
  const jaws = join(block([-2, 0, -1], [-1, 1, 1]), block([1, -1, -1], [2, 0, 1]));
  const plate = surface(
    strip([
      [-3, 0],
      [3, 0],
    ]),
  );
  expect([relate(plate, solid(jaws)), relate(plate, surface(jaws))]).toEqual(['touching', 'touching']);
});

test('a skin touches the solid, the boxes and the surface that it lies on, saddles and all', () => {
  // A cell with a neighbour on three of its sides.
  const picks = [true, true, false, true, false, false, false];
  const { cells, soup, solid, boxes } = voxels({ ...seeded(1), chance: () => picks.shift() ?? false }, 2);
  expect(cells).toHaveLength(4);
  for (const other of [solid, boxes, surface(soup)])
    expect(both(surface(soup), other)).toEqual(['touching', 'touching']);
});

test('a sheet between two solid cells that share an edge overlaps, even if its own edge runs there', () => {
  const pair = solid(join(block([-1, -1, -1], [0, 0, 1]), block([0, 0, -1], [1, 1, 1])));
  for (const rise of [0, -0.5]) {
    const [from, to] = [
      [-2, -2 * rise],
      [2, 2 * rise],
    ];
    expect(both(pair, surface(strip([from, to])))).toEqual(['overlapping', 'overlapping']);
    expect(both(pair, surface(strip([from, [0, 0], to])))).toEqual(['overlapping', 'overlapping']);
    expect(both(pair, surface(strip([from, [0, 0]])))).toEqual(['touching', 'touching']);
  }
});

test('sheets that cross exactly along their edges have the depth of the push that frees them', () => {
  const field = heightfield(new Array(25).fill(0), { columns: 5, cellSize: 5 });
  expect(penetration(new Collider(field), new Collider(field, { rotation: [1, 0, 0, 1] }))?.depth).toBeCloseTo(10, 6);
  expect(penetration(new Collider(field), new Collider(mesh([0, 0, 0, 5, 0, 0, 0, 5, 0])))?.depth).toBe(0);
});
