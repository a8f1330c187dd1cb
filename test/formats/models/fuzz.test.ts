import { expect, test } from 'vitest';
import { OneshadowError } from '../../../src/core/errors.js';
import { seeded } from '../../support/random.js';
import { binaryStl, compressedCube, CORNERS, GltfFile, objCube, plyCube, read, textStl } from './support.js';

const ROUNDS = Number(process.env.FUZZ_ROUNDS ?? 80);
const WORDS = ['0', '-1', '3', '1e308', '1e15', '4294967296', '0.5', 'nan', '', '\\', '#', '/', 'f', 'list', '\n'];
const VALUES = [
  0,
  1,
  2,
  3,
  -1,
  0.5,
  255,
  5121,
  1e9,
  1e15,
  1e308,
  null,
  undefined,
  '',
  'constructor',
  [],
  {},
  [0],
  true,
];

function mutateBytes(random, original) {
  const bytes = Buffer.from(original);
  const [at, to] = [random.int(0, bytes.length - 1), random.int(0, bytes.length - 1)];
  return random.pick([
    () => bytes.fill(random.pick([0, 255, 127, random.int(0, 255)]), at, Math.min(bytes.length, at + random.int(1, 4))),
    () => Buffer.concat([bytes.subarray(0, at + 1), bytes.subarray(to)]),
    () => bytes.subarray(0, at + 1),
    () => {
      const words = bytes.toString('latin1').split(/(\s)/);
      words[random.int(0, words.length - 1)] = random.pick(WORDS);
      return Buffer.from(`${words.join('')} `, 'latin1');
    },
  ])();
}

function mutateGltf(random, original) {
  const file = Object.assign(new GltfFile(), {
    json: JSON.parse(JSON.stringify(original.json)),
    bytes: Buffer.from(original.bytes),
  });
  if (random.chance(0.1)) return mutateBytes(random, file.glb());
  const places = (value) =>
    Object.entries(value).flatMap(([key, item]) => [
      [value, key],
      ...(item && typeof item === 'object' ? places(item) : []),
    ]);
  for (let edits = random.int(1, 2); edits > 0; edits--) {
    const [holder, key] = random.pick(places(file.json));
    if (random.chance(0.3)) file.bytes[random.int(0, file.bytes.length - 1)] = random.int(0, 255);
    else holder[key] = structuredClone(random.pick(VALUES));
  }
  return file.glb();
}

/** Instances, a skin, a sparse morph target and a sheared child. */
function richGltf() {
  const file = new GltfFile(
    [
      { children: [1], scale: [1, 2, 3], mesh: 0 },
      { mesh: 0, rotation: [0.6, 0, 0, 0.8], weights: [1] },
      { mesh: 0, skin: 0 },
    ],
    [0, 2],
  );
  const indices = { bufferView: file.view(Uint8Array.of(7)), componentType: 5121 };
  const sparse = { count: 1, indices, values: { bufferView: file.view(Float32Array.of(2, 3, 4)) } };
  file.primitive.targets = [
    { POSITION: file.json.accessors.push({ componentType: 5126, type: 'VEC3', count: 8, sparse }) - 1 },
  ];
  const influences = file.accessor(Uint8Array.from(CORNERS.flatMap(() => [1, 0, 0, 0])), 'VEC4');
  Object.assign(file.primitive.attributes, { JOINTS_0: influences, WEIGHTS_0: influences });
  file.json.skins = [{ joints: [0, 1] }];
  file.json.nodes[0].extensions = { EXT_mesh_gpu_instancing: { attributes: { TRANSLATION: 0 } } };
  return file;
}

test.each([
  ['OBJ', 'a.obj', () => `o a\n${objCube()}g b\n${objCube([2, 0, 0])}f 1 2 4 3 7 8 6\n`],
  ['text STL', 'a.stl', textStl],
  ['binary STL', 'a.stl', binaryStl],
  ['text PLY', 'a.ply', () => plyCube('ascii')],
  ['binary PLY', 'a.ply', () => plyCube('binary_big_endian')],
  ['glTF', 'a.glb', richGltf],
  ['Draco', 'a.glb', () => compressedCube('KHR_draco_mesh_compression')],
  ['meshopt', 'a.glb', () => compressedCube('EXT_meshopt_compression')],
])('mutated %s ends in a scene of finite numbers or in a refusal', async (_, name, make) => {
  const [original, random] = [await make(), seeded(Number(process.env.FUZZ_SEED ?? 1))];
  const outcomes = new Set();
  for (let round = 0; round < ROUNDS; round++) {
    const content = original instanceof GltfFile ? mutateGltf(random, original) : mutateBytes(random, original);
    const scene = await read(name, content).catch((error) => {
      if (!(error instanceof OneshadowError)) throw error;
      expect(error.message).toContain(name);
    });
    outcomes.add(scene ? 'scene' : 'refusal');
    if (!scene) continue;
    const points = scene.colliders.flatMap((part) => [...part.vertices(), part.bounds.min, part.bounds.max]);
    expect(points.length).toBeGreaterThan(0);
    expect(points.every(({ x, y, z }) => Number.isFinite(x + y + z))).toBe(true);
  }
  expect(outcomes.size).toBe(2);
});
