import { describe, expect, test } from 'vitest';
import { binaryStl, CORNERS, extent, GltfFile, ids, isSolid, objCube, QUADS, read, refusal } from './support.js';

/** A cube whose coordinates have every digit, each written by `format`. */
function obj(format, offset = 0, size = Math.PI) {
  const points = CORNERS.map((p, i) =>
    p.map((value, k) => format(offset + size * (value + Math.sqrt(i + k + 2) / 97))),
  );
  return [...points.map((p) => `v ${p.join(' ')}`), ...QUADS.map((q) => `f ${q.map((i) => i - 8).join(' ')}`), ''].join(
    '\n',
  );
}

/** The rounding of one coordinate, which is the same on all three axes here. */
async function rounding(name, content, part = 0) {
  return ((await read(name, content)).colliders[part].data.precision ?? 0) / Math.sqrt(3);
}

describe('the precision of a part', () => {
  test.each([
    ['three decimals', obj((x) => x.toFixed(3)), 5e-4],
    ['four decimals with the zeros trimmed', obj((x) => +x.toFixed(4)), 5e-5],
    ['six significant digits', obj((x) => +x.toPrecision(6), 200), 5e-4],
    ['exponents', obj((x) => x.toExponential(5), 2000), 5e-3],
    ['millimetres at map coordinates', obj((x) => x.toFixed(3), 5412345), 5e-4],
    ['float32 printed in full', obj(Math.fround, 70_000), 2 ** -7],
    ['float32 printed to six decimals', obj((x) => Math.fround(x).toFixed(6), 70_000), 2 ** -7],
  ])('follows %s', async (_, text, wanted) => {
    expect((await rounding('a.obj', text)) / wanted).toBeCloseTo(1, 2);
  });

  test('is next to none for doubles, and none for numbers typed by hand', async () => {
    expect(await rounding('a.obj', obj(String, 5412345))).toBeLessThan(1e-8);
    expect(await rounding('a.obj', objCube([0.5, 0.25, 10], 2))).toBe(0);
    expect(await rounding('a.obj', objCube([512345, 0, 5412345], 30))).toBe(0);
  });

  test('does not grow with a large part beside it', async () => {
    const six = (x) => +x.toPrecision(6);
    const text = `o pin\n${obj(six, 0, 0.1)}o floor\n${obj(six, 0, 500)}`;
    expect(await rounding('a.obj', text, 0)).toBeCloseTo(5e-7, 9);
    expect(await rounding('a.obj', text, 1)).toBeCloseTo(5e-4, 9);
  });

  test('is that of float32 in binary files, scaled as the part is', async () => {
    expect(await rounding('a.stl', binaryStl())).toBeCloseTo(2 ** -23, 12);
    expect(await rounding('a.gltf', new GltfFile([{ mesh: 0, scale: [64, 64, 64] }]).gltf())).toBeCloseTo(2 ** -17, 12);
  });

  test('includes the rounding of a translation', async () => {
    const file = new GltfFile([{ mesh: 0, translation: [100.123, 200.457, 300.789] }]);
    expect(await rounding('a.gltf', file.gltf())).toBeCloseTo(5e-4, 6);
  });

  test('is half a step of quantized positions', async () => {
    const file = new GltfFile([{ mesh: 0, scale: [0.01, 0.01, 0.01] }]);
    file.primitive.attributes.POSITION = file.accessor(
      Uint16Array.from(CORNERS.flat(), (x) => 16383 * x),
      'VEC3',
    );
    expect(await rounding('a.gltf', file.gltf())).toBeCloseTo(0.005, 9);
  });
});

describe('the options for models', () => {
  const marked = `o block\n${objCube()}o B2-COL\n${objCube([3, 0, 0])}o rock-convcol\n${objCube([6, 0, 0])}`;

  test('allParts reads every part as a mesh, whatever its name', async () => {
    const scene = await read('a.obj', marked, { allParts: true });
    expect(ids(scene)).toEqual(['block', 'B2-COL', 'rock-convcol']);
    expect(scene.colliders.map(isSolid)).toEqual([true, true, true]);
  });

  test('solid: false makes a closed part a surface', async () => {
    expect(isSolid((await read('a.obj', objCube(), { solid: false })).colliders[0])).toBe(false);
  });

  test('unit converts a file that states its own, and leaves any other', async () => {
    const file = new GltfFile([{ mesh: 0, translation: [2, 0, 0] }]).gltf();
    const [metres, millimetres] = [await read('a.gltf', file), await read('a.gltf', file, { unit: 'mm' })];
    expect([metres.unit, millimetres.unit]).toEqual(['m', 'mm']);
    expect(extent(millimetres.colliders[0]).flat()).toEqual([2000, 0, 0, 3000, 1000, 1000]);
    expect(millimetres.colliders[0].data.precision).toBe(1000 * metres.colliders[0].data.precision);
    const bare = await read('a.obj', objCube(), { unit: 'mm' });
    expect([bare.unit, extent(bare.colliders[0])[1]]).toEqual([null, [1, 1, 1]]);
    expect(await refusal('a.gltf', file, { unit: 'yard' })).toMatch(/unit.*mm/);
  });
});
