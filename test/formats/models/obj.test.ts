import { expect, test } from 'vitest';
import { Tokenizer } from '../../../src/formats/models/tokenizer.js';
import { seeded, times } from '../../support/random.js';
import { areaOf, CORNERS, extent, ids, isSolid, objCube, QUADS, read, refusal, trianglesOf } from './support.js';

const POINTS = 'v 0 0 0\nv 1 0 0\nv 0 1 0\n';
const TRIANGLE = [[[0, 0, 0], [1, 0, 0], [0, 1, 0]]]; // prettier-ignore
const only = async (text) => (await read('a.obj', text)).colliders[0];

test('a closed part is a static solid, named after its file', async () => {
  const scene = await read('parts/Gear Box.OBJ', objCube());
  expect([scene.dimension, ids(scene)]).toEqual([3, ['Gear Box']]);
  expect(scene.colliders[0].static).toBe(true);
  expect(scene.colliders[0].shape.volume).toBeCloseTo(1, 12);
  expect(isSolid(await only(`${POINTS}f 1 2 3`))).toBe(false);
});

test.each([
  ['every form of corner', `${POINTS}vt 0 0\nvn 0 0 1\nf 1/1 2//1 3/1/1`],
  ['weights and colours', 'v 0 0 0 1\nv 1 0 0 .5 .5 .5\nv +0 1.e0 0E-3\nf 1 2 3'],
  ['negative indices, before more vertices', `${POINTS}f -3 -2 -1\nv 9 9 9`],
  ['a face before its vertices', `f 1 2 3\n${POINTS}`],
  ['a byte-order mark and CRLF', `\uFEFF${POINTS}f 1 2 3\n`.replaceAll('\n', '\r\n')],
  ['lone carriage returns', `${POINTS}f 1 2 3\n`.replaceAll('\n', '\r')],
  ['continued lines', `${POINTS}f 1 \\\r\n2\\ \n\t3`],
  ['comments, one ending in a backslash', `# C:\\models\\\n${POINTS}f 1 2 3# 4\n`],
  ['lines, points and materials', `mtllib gone.mtl\n${POINTS}v 7 7 7\nusemtl a\ns off\nl 1 4\np 4\nf 1 2 3`],
  ['Latin-1 in a comment', Buffer.from(`# pièce\n${POINTS}f 1 2 3`, 'latin1')],
])('%s give the same triangle', async (_, text) => {
  expect(trianglesOf(await only(text))).toEqual(TRIANGLE);
});

test('numbers are read to the last bit', () => {
  const random = seeded(1);
  const texts = times(5000, () => (random.range(-1, 1) * 10 ** random.int(-9, 12)).toPrecision(random.int(1, 19)));
  const words = new Tokenizer(Buffer.from(texts.join(' ')));
  expect(texts.map(() => words.next() && words.number())).toEqual(texts.map(Number));
});

test('objects and groups are parts, each with only its own points', async () => {
  const text = `o pièce à\n${objCube()}o Body #2 # second\ng lid\n${objCube([2, 0, 0])}g pot\n${objCube([4, 0, 0])}o pièce à\n${objCube()}`;
  const scene = await read('a.obj', text);
  expect(ids(scene)).toEqual(['pièce à', 'Body #2/lid', 'Body #2/pot', 'pièce à~2']);
  expect(extent(scene.colliders[1])).toEqual([[2, 0, 0], [3, 1, 1]]); // prettier-ignore
  expect(ids(await read('a.obj', text, { layers: ['body #2'] }))).toEqual(['Body #2/lid', 'Body #2/pot']);
});

test('a group that is named again goes on', async () => {
  const scene = await read('a.obj', `${POINTS}g a\nf 1 2 3\ng empty\ng b\nf 1 2 3\ng a\nf 3 2 1`);
  expect(scene.colliders.map((part) => [part.id, trianglesOf(part).length])).toEqual([['a', 2], ['b', 1]]); // prettier-ignore
});

test('open groups that together close an object are one solid', async () => {
  const sides = QUADS.map((quad, i) => `g paint${i}\nf ${quad.map((corner) => corner + 1).join(' ')}\n`);
  const text = `o die\n${CORNERS.map((p) => `v ${p.join(' ')}\n`).join('')}${sides.join('')}g pip\n${objCube([3, 0, 0])}`;
  const scene = await read('a.obj', text);
  expect(scene.colliders.map((part) => [part.id, isSolid(part)])).toEqual([['die', true], ['die/pip', true]]); // prettier-ignore
});

const face = (points) =>
  `${points.map((p) => `v ${p.join(' ')}\n`).join('')}f ${points.map((_, i) => i + 1).join(' ')}`;

test('a face that bridges a hole leaves the hole open', async () => {
  const ring = [[0, 0], [4, 0], [4, 4], [0, 4], [0, 0], [1, 1], [1, 3], [3, 3], [3, 1], [1, 1]]; // prettier-ignore
  expect(areaOf(await only(face(ring.map(([y, z]) => [5, y, z]))))).toBe(12);
});

test('a prism on any outline, with corners along its edges, is closed and has its volume', async () => {
  const random = seeded(2);
  for (let round = 0; round < 30; round++) {
    // A skyline on a lattice: concave, and rich in collinear corners.
    const heights = times(round % 15 ? random.int(1, 7) : 150, () => random.int(1, 3));
    const top = heights.flatMap((height, x) => [[x, height], [x + 1, height]]); // prettier-ignore
    const outline = [...times(heights.length + 1, (x) => [x, 0]), ...top.reverse()].filter(
      (point, i, all) => `${point}` !== `${all[i - 1]}`,
    );
    const [count, shift, axis] = [outline.length, random.int(0, 9), random.int(0, 2)];
    const points = [0, 1].flatMap((z) => outline.map((p) => times(3, (k) => [...p, z][(k + axis) % 3])));
    const ring = times(count, (i) => ((i + shift) % count) + 1);
    const walls = ring.map((i) => [i, (i % count) + 1, (i % count) + 1 + count, i + count]);
    const faces = [ring.toReversed(), ring.map((i) => i + count), ...walls];
    const prism = await only(
      [...points.map((p) => `v ${p.join(' ')}`), ...faces.map((f) => `f ${f.join(' ')}`)].join('\n'),
    );
    const area = heights.reduce((sum, height) => sum + height);
    const steps = [0, ...heights].reduce((sum, height, x) => sum + Math.abs((heights[x] ?? 0) - height), 0);
    expect(prism.shape.volume).toBeCloseTo(area, 9);
    expect(areaOf(prism)).toBeCloseTo(2 * area + 2 * heights.length + steps, 9);
  }
});

test('a large face covers its area once, whether it bridges holes or not', async () => {
  // Each hole is reached from the bottom edge, and left the same way.
  const hole = (x) => [[x, 0], [x, 1], [x, 2], [x + 1, 2], [x + 1, 1], [x, 1], [x, 0]]; // prettier-ignore
  for (const count of [3, 60]) {
    const ring = [[0, 0], ...times(count, (i) => hole(2 * i + 1)).flat(), [2 * count + 1, 0], [2 * count + 1, 3], [0, 3]]; // prettier-ignore
    expect(areaOf(await only(face(ring.map(([x, z]) => [x, 0, z]))))).toBe(3 * (2 * count + 1) - count);
  }
});

test('what is left out is reported', async () => {
  const { defects } = await read('a.obj', `${POINTS}f 1 2\nf 1 2 3\nsurf 0 1 0 1 1 2 3`);
  expect(defects.map(({ code }) => code)).toEqual(['short-face', 'free-form-surface']);
});

test.each([
  [`${POINTS}f 1 2 4`, /invalid-file: a.obj: line 4: a face uses vertex 4, but the file has 3/],
  [`${POINTS}f 0 1 2`, /line 4: expected the number of a vertex, counted from 1/],
  [`${POINTS}f -4 1 2`, /line 4: vertex -4 counts back/],
  ['v 0 0\n', /line 1: expected a finite number/],
  ['v 0 nan 0\n', /line 1: .* found "nan"/],
  ['v 0 0x10 0\n', /found "0x10"/],
  ['v 0,5 0 0\n', /"0,5" has a comma/],
  [`v 1e16 0 0\n${POINTS}f 1 2 3`, /limit-exceeded: a.obj/],
  [POINTS, /nothing-solid: .* no faces/],
  [`${POINTS}surf 0 1 0 1 1 2 3`, /unsupported: .* free-form/],
  [Buffer.from(`\uFEFF${POINTS}f 1 2 3`, 'utf16le'), /UTF-8/],
  [`${POINTS}f${' 1'.repeat(100_001)}`, /limit-exceeded: .* 100,000 corners/],
])('fault %# is refused with its place', async (text, message) => {
  expect(await refusal('a.obj', text)).toMatch(message);
});
