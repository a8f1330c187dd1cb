// What a solid covers more than once counts once.
import { expect, test } from 'vitest';
import { box, compound, contains, mesh } from '../../../src/3d/index.js';
import { anyPose, block, join, plus, reversed, sheet, solid, type Soup, triple, voxels } from '../../support/meshes.js';
import { seeded, times } from '../../support/random.js';

/** One shell: a bar of width 1 and the given height that runs along x, turns left three times, and crosses itself at the origin. */
function loop(heightAt: (station: number) => number): Soup {
  const [xs, ys] = [
    [-2, -2, 3, 3, 0, 0, 0],
    [0, 0, 0, 3, 3, -2, -2],
  ];
  const [acrossX, acrossY] = [
    [0, 0, -1, -1, 1, 1, 0],
    [0, 1, 1, -1, -1, 0, 0],
  ];
  return sheet(6, 4, (i, corner) => {
    const [side, up] = [corner % 4 < 2 ? 0.5 : -0.5, corner % 4 === 1 || corner === 2 ? 0.5 : -0.5];
    return [xs[i] + side * acrossX[i], ys[i] + side * acrossY[i], i % 6 === 0 ? 0 : up * heightAt(i)];
  });
}

test('a shell that passes through itself has the volume and the centroid of the points that it contains', () => {
  const random = seeded(1);
  const flush = loop(() => 1);
  const places = times(12 * 12, (i) => [(i % 12) / 2 - 2.25, Math.floor(i / 12) / 2 - 2.25, 0.1]);
  const inside = places.filter((place) => contains(solid(flush), place));
  expect(inside.length / 4).toBe(15);
  for (const soup of [flush, reversed(flush)]) {
    const { volume, centroid } = solid(soup).shape;
    expect(volume).toBeCloseTo(15, 8);
    expect(centroid.x).toBeCloseTo(inside.reduce((sum, [x]) => sum + x, 0) / inside.length, 8);
    const turned = solid(soup, anyPose(random, 1000)).vertices().flatMap(triple);
    expect(mesh(turned, soup.indices, { solid: true }).volume).toBeCloseTo(15, 7);
  }
  // The lower bar passes through the middle of the higher one, so they share a cube.
  const heightAt = (station: number) => (station < 3 ? 2 : 1);
  expect(solid(loop(heightAt)).shape.volume).toBeCloseTo(5 * 2 + 3 * 1.5 + 3 + 5 - 1, 8);
});

test('shells that lie flush to within rounding have the volume of their cells', () => {
  const random = seeded(2);
  for (let trial = 0; trial < 8; trial++) {
    const { cells } = voxels(random, 3);
    const gap = [0, 1e-13][trial & 1];
    const shells = join(...cells.map((low) => block(low, plus(low, [1, 1, 1], 1 - gap), random.int(1, 2))));
    const turned = solid(shells, anyPose(random)).vertices().flatMap(triple);
    expect(mesh(turned, shells.indices, { solid: true }).volume).toBeCloseTo(cells.length, 6);
  }
});

test('a cavity is taken away, and a shell within another adds nothing', () => {
  const [outer, inner] = [block([0, 0, 0], [3, 3, 3]), block([1, 1, 1], [2, 2, 2])];
  expect(solid(join(outer, reversed(inner))).shape.volume).toBeCloseTo(26, 12);
  expect(solid(join(outer, inner)).shape.volume).toBeCloseTo(27, 12);
});

test('a shell that is inside out and stands out of another is no cavity', () => {
  const [first, second] = [block([0, 0, 0], [2, 2, 2]), block([1, 0.5, 0], [3, 1.5, 2], 2)];
  for (const soup of [join(first, reversed(second)), join(reversed(first), second)]) {
    const pair = solid(soup);
    expect([0.5, 1.5, 2.5, 3.5].map((x) => contains(pair, [x, 1, 1]))).toEqual([true, true, true, false]);
    expect(pair.shape.volume).toBeCloseTo(10, 9);
    expect(compound([{ shape: pair.shape }, { shape: box(2, 2, 2) }]).volume).toBeCloseTo(17, 9);
  }
});
