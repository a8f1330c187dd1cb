import { describe, expect, test } from 'vitest';
import {
  binaryStl,
  CORNERS,
  ids,
  isSolid,
  plyCube,
  read,
  refusal,
  textStl,
  TRIANGLES,
  trianglesOf,
} from './support.js';

async function expectCube(name, content) {
  const { colliders } = await read(name, content);
  expect(colliders.map(trianglesOf)).toEqual([TRIANGLES.map((corners) => corners.map((i) => CORNERS[i]))]);
  expect(isSolid(colliders[0])).toBe(true);
}

function edited(bytes, edit) {
  edit(bytes);
  return bytes;
}

describe('STL', () => {
  test.each([
    ['binary', binaryStl()],
    ['binary whose header starts with "solid"', binaryStl('solid cube')],
    ['padded binary', Buffer.concat([binaryStl('solid cube'), Buffer.alloc(340)])],
    ['binary at an odd offset', Buffer.concat([Buffer.alloc(1), binaryStl()]).subarray(1)],
    ['text', textStl()],
    ['text in capitals, with a mark and CRLF', `\uFEFF${textStl().toUpperCase().replaceAll('\n', '\r\n')}`],
    ['text with normals of NaN', textStl().replaceAll('normal 0 0 0', 'normal -nan(ind) NaN 1.#QNAN')],
    ['text with a facet on each line', textStl().replace(/\n(?= |endfacet)/g, ' ')],
  ])('%s is the cube', (_, content) => expectCube('a.STL', content));

  test('each solid of a text file is a part', async () => {
    expect(ids(await read('a.stl', textStl('left arm') + textStl('') + textStl('left arm')))).toEqual([
      'left arm',
      'a',
      'left arm~2',
    ]);
  });

  test.each([
    [binaryStl('solid').subarray(0, 500), /declares 12 triangles but holds 8/],
    [edited(binaryStl(), (bytes) => bytes.writeUInt32LE(0, 80)), /declares 0 triangles but holds 12/],
    [edited(binaryStl(), (bytes) => bytes.writeUInt32LE(4e9, 80)), /limit-exceeded.*20 million/],
    [edited(binaryStl(), (bytes) => bytes.writeFloatLE(NaN, 150)), /not-finite: a.stl: .*triangle 1/],
    [textStl().slice(0, 400), /line \d+: expected .* the end of the/],
    [textStl().replace('endsolid cube', ''), /expected "facet" or "endsolid"/],
    [textStl().replace('endloop', 'vertex 1 1 1'), /line 7: expected "endloop"/],
    ['solid a\nendsolid a\n', /nothing-solid/],
  ])('fault %# is refused', async (content, message) => expect(await refusal('a.stl', content)).toMatch(message));
});

describe('PLY', () => {
  for (const format of ['ascii', 'binary_little_endian', 'binary_big_endian']) {
    test.each(['\n', '\r\n', '\r'])(`${format} with lines ending in %j is the cube`, (newline) =>
      expectCube('a.ply', plyCube(format, newline)),
    );
  }

  test('it is known by its content under another name', () => expectCube('scan.dat', plyCube('ascii')));

  test('strips alternate their winding, and -1 starts another', async () => {
    const header = 'ply\nformat ascii 1.0\nelement vertex 4\nproperty int x\nproperty int y\nproperty int z\n';
    const strips = 'element tristrips 1\nproperty list int int vertex_indices\nend_header\n';
    const { colliders } = await read('a.ply', `${header}${strips}0 0 0\n1 0 0\n0 1 0\n1 1 0\n8 0 1 2 3 -1 3 1 0\n`);
    expect([...colliders[0].shape.definition.indices]).toEqual([0, 1, 2, 2, 1, 3, 3, 1, 0]);
  });

  const text = plyCube('ascii');
  test.each([
    [text.replace('face 6', 'face 0'), /nothing-solid: .* point cloud/],
    [text.replace('7 4 0 2', '7 4 8 2'), /face 0 uses vertex 8, but the file has 8/],
    [text.replace('face 6', 'face 5'), /line 33: expected no more than the header declares/],
    [text.replace('vertex 8', 'vertex 9'), /line \d+: expected the end of the line/],
    [text.replace('vertex 8', 'vertex 4000000000'), /ends before/],
    [text.replace('face 6', 'face 20000001'), /limit-exceeded/],
    [text.replace('short y', 'short v'), /no property y/],
    [text.replace('short y', 'long y'), /line 10: expected a type/],
    [text.replace('ascii', 'binary'), /line 2: expected ascii or/],
    [text.replace('\nend_header', ''), /"end_header"/],
    [plyCube('binary_big_endian').subarray(0, -1), /ends before/],
  ])('fault %# is refused', async (content, message) => expect(await refusal('a.ply', content)).toMatch(message));
});
