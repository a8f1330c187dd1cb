import { Object3D, Vector3 } from 'three';
import { describe, expect, test } from 'vitest';
import { contains } from '../../../src/3d/index.js';
import { seeded, times } from '../../support/random.js';
import {
  compressedCube,
  CORNERS,
  extent,
  GltfFile,
  ids,
  isSolid,
  read,
  refusal,
  TRIANGLES,
  trianglesOf,
} from './support.js';

const UNIT = [[0, 0, 0], [1, 1, 1]]; // prettier-ignore
const partsOf = async (file) => (await read('a.glb', file.glb())).colliders;
const extents = async (file) => (await partsOf(file)).map(extent);

describe('buffers', () => {
  test('a chunk, a data URI and a file beside it hold the same cube', async () => {
    const file = new GltfFile();
    const files = { 'my models/é 1.bin': file.bytes, 'my models/data/100%.bin': file.bytes };
    const forms = [
      file.glb(),
      file.gltf(),
      file.gltf('%C3%A9%201.bin'),
      file.gltf('data\\100%.bin'),
      `\uFEFF${JSON.stringify(file.gltf())}`,
    ];
    for (const content of forms) {
      const { colliders } = await read('my models/a.GLTF', content, { files });
      expect(colliders.map(extent)).toEqual([UNIT]);
    }
  });

  test('textures, and buffers that hold no geometry, are never opened', async () => {
    const json = {
      ...new GltfFile().gltf(),
      images: [{ uri: 'gone.png' }],
      extensionsRequired: ['KHR_lights_punctual', 'KHR_texture_basisu'],
    };
    json.buffers.push({ uri: 'animation.bin', byteLength: 8 });
    expect(ids(await read('a.gltf', json))).toEqual(['cube']);
  });

  test('a missing buffer is named, once', async () => {
    expect(await refusal('a.gltf', new GltfFile().gltf('b.bin'))).toMatch(
      /^unreadable-file: a.gltf: nodes.0 \(cube\): buffers.0: b.bin: /,
    );
  });

  test.each(['KHR_draco_mesh_compression', 'EXT_meshopt_compression', 'KHR_meshopt_compression'])(
    '%s is decoded, and refused when damaged or larger than declared',
    async (extension) => {
      const file = await compressedCube(extension);
      const [cube] = await partsOf(file);
      expect([extent(cube), isSolid(cube), trianglesOf(cube).length]).toEqual([UNIT, true, 12]);
      const first = file.bytes[0];
      file.bytes[0] = 0;
      expect(await refusal('a.glb', file.glb())).toMatch(/^damaged-data: a.glb: nodes.0 \(cube\): its (Draco|meshopt)/);
      file.bytes[0] = first;
      file.json.accessors[1].count = 3;
      if (extension.includes('meshopt')) file.json.bufferViews[0].byteLength = 12;
      expect(await refusal('a.glb', file.glb())).toMatch(/inflates past/);
    },
  );
});

describe('accessors and primitives', () => {
  test('interleaved, normalised integers are scaled and clamped at -1', async () => {
    const file = new GltfFile();
    const packed = Int8Array.from([9, 9, ...CORNERS.flatMap((p) => [...p.map((v) => (v ? 127 : -128)), 55])]);
    const bufferView = file.view(packed, { byteStride: 4 });
    file.json.accessors[0] = {
      bufferView,
      byteOffset: 2,
      componentType: 5120,
      normalized: true,
      type: 'VEC3',
      count: 8,
    };
    expect(await extents(file)).toEqual([[[-1, -1, -1], [1, 1, 1]]]); // prettier-ignore
  });

  test('sparse values replace their elements, over data at an offset or over zeros', async () => {
    const file = new GltfFile();
    const indices = { bufferView: file.view(Uint8Array.of(7)), componentType: 5121 };
    const sparse = { count: 1, indices, values: { bufferView: file.view(Float32Array.of(2, 3, 4)) } };
    const bufferView = file.view(Float32Array.of(9, ...CORNERS.flat()));
    Object.assign(file.json.accessors[0], { bufferView, byteOffset: 4, sparse });
    expect((await partsOf(file))[0].vertices().slice(6)).toEqual([
      { x: 0, y: 1, z: 1 },
      { x: 2, y: 3, z: 4 },
    ]);
    delete file.json.accessors[0].bufferView;
    expect((await partsOf(file))[0].vertices().slice(6)).toEqual([
      { x: 0, y: 0, z: 0 },
      { x: 2, y: 3, z: 4 },
    ]);
  });

  test.each([
    [4, [0, 1, 2]],
    [5, [0, 1, 2, 1, 3, 2, 2, 3, 4]],
    [6, [1, 2, 0, 2, 3, 0, 3, 4, 0]],
  ])('mode %i takes vertices in its own order', async (mode, expected) => {
    const file = new GltfFile();
    Object.assign(file.primitive, { mode, indices: undefined });
    file.json.accessors[0].count = 5;
    expect([...(await partsOf(file))[0].shape.definition.indices]).toEqual(expected);
  });

  test('the primitives of a mesh are one part, less its lines and those with no positions', async () => {
    const file = new GltfFile();
    const half = (from) => file.accessor(Uint8Array.from(TRIANGLES.slice(from, from + 6).flat()), 'SCALAR');
    const far = file.accessor(new Float32Array(9).fill(50), 'VEC3');
    file.json.meshes[0].primitives = [
      ...[0, 6].map((from) => ({ attributes: { POSITION: 0 }, indices: half(from) })),
      { attributes: { POSITION: far }, mode: 3 },
      { attributes: {} },
    ];
    expect((await partsOf(file)).map((part) => [extent(part), isSolid(part)])).toEqual([[UNIT, true]]);
  });

  test("morph weights are the node's, else the mesh's", async () => {
    const file = new GltfFile([{ mesh: 0 }, { mesh: 0, weights: [2] }, { mesh: 0, weights: [0] }], [0, 1, 2]);
    file.primitive.targets = [
      { POSITION: file.accessor(Float32Array.from(CORNERS.flatMap(([x]) => [x, 0, 0])), 'VEC3') },
    ];
    file.json.meshes[0].weights = [0.5];
    expect((await extents(file)).map(([, max]) => max[0])).toEqual([1.5, 3, 1]);
  });

  test('a skinned mesh follows its joints and not its node', async () => {
    const nodes = [
      { mesh: 0, skin: 0, translation: [99, 0, 0] },
      { translation: [0, 5, 0], children: [2] },
      { translation: [0, 0, 3] },
    ];
    const file = new GltfFile(nodes, [0, 1]);
    Object.assign(file.primitive.attributes, {
      JOINTS_0: file.accessor(Uint8Array.from(CORNERS.flatMap(([, , z]) => [z, 0, 0, 0])), 'VEC4'),
      WEIGHTS_0: file.accessor(Uint8Array.from(CORNERS.flatMap(() => [255, 0, 0, 0])), 'VEC4', { normalized: true }),
    });
    const lowered = (z) => [1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, z, 1];
    file.json.skins = [
      { joints: [1, 2], inverseBindMatrices: file.accessor(Float32Array.of(...lowered(0), ...lowered(-1)), 'MAT4') },
    ];
    expect(await extents(file)).toEqual([[[0, 5, 0], [1, 6, 3]]]); // prettier-ignore
  });
});

describe('nodes', () => {
  test('chains of turned, mirrored and sheared nodes put every vertex where three.js does', async () => {
    const random = seeded(3);
    for (let round = 0; round < 100; round++) {
      const objects = times(random.int(1, 4), () => new Object3D());
      const nodes = objects.map((object, i) => {
        object.position.fromArray(times(3, () => random.range(-5, 5)));
        object.quaternion.fromArray(times(4, () => random.range(-1, 1))).normalize();
        const even = random.chance(0.6) && random.range(0.5, 2);
        object.scale.fromArray(times(3, () => (even || random.range(0.5, 2)) * random.pick([1, 1, -1])));
        objects[i - 1]?.add(object);
        object.updateWorldMatrix(true, false);
        const parts = {
          translation: object.position.toArray(),
          rotation: object.quaternion.toArray(),
          scale: object.scale.toArray(),
        };
        const local = random.chance(0.5) ? parts : { matrix: object.matrix.toArray() };
        return { ...local, mesh: 0, children: i + 1 < objects.length ? [i + 1] : [] };
      });
      (await partsOf(new GltfFile(nodes))).forEach((part, i) => {
        const place = (point) => objects[i].localToWorld(new Vector3(...point));
        part.vertices().forEach((vertex, k) => expect(place(CORNERS[k]).distanceTo(vertex)).toBeLessThan(1e-12));
        expect(place([0, 0, 0]).distanceTo(part.position)).toBeLessThan(1e-12);
        expect([0.5, 1.5].map((x) => contains(part, place([x, 0.5, 0.5])))).toEqual([true, false]);
      });
    }
  });

  test('instances share a shape, also under a mirror or a matrix of six decimals', async () => {
    const matrix = [0.998189, 0, 0.060159, 0, 0.060158, 0, -0.998189, 0, 0, 1, 0, 0, 7, 0, 0, 1];
    const file = new GltfFile(
      [
        { mesh: 0, matrix },
        { mesh: 0, scale: [-1, 1, 1] },
        { name: 'row', mesh: 0, translation: [0, 10, 0] },
      ],
      [0, 1, 2],
    );
    const attributes = {
      TRANSLATION: file.accessor(Float32Array.of(2, 0, 0, 5, 0, 0), 'VEC3'),
      ROTATION: file.accessor(Int16Array.of(0, 0, 0, 32767, 0, 0, 32767, 0), 'VEC4', { normalized: true }),
      SCALE: file.accessor(Float32Array.of(1, 1, 1, 2, 2, 2), 'VEC3'),
    };
    file.json.nodes[2].extensions = { EXT_mesh_gpu_instancing: { attributes } };
    const parts = await partsOf(file);
    expect(new Set(parts.map(({ shape }) => shape)).size).toBe(1);
    expect(parts.map(({ id }) => id)).toEqual(['node0', 'node1', 'row/0', 'row/1']);
    expect(parts.slice(2).map(extent)).toEqual([[[2, 10, 0], [3, 11, 1]], [[3, 8, 0], [5, 10, 2]]]); // prettier-ignore
  });

  const assembly = [
    { name: 'Arm', children: [1, 2] },
    { name: 'bolt', mesh: 0, extras: { grade: 8 } },
    { name: 'bolt', mesh: 0 },
    { name: 'base', mesh: 0 },
  ];

  test('ids are node paths, and selectors choose by path or by extras', async () => {
    const glb = new GltfFile(assembly, [0, 3]).glb();
    const scene = await read('a.glb', glb);
    expect(ids(scene)).toEqual(['Arm/bolt', 'Arm/bolt~2', 'base']);
    expect(scene.colliders[0].data).toMatchObject({ name: 'bolt', layer: 'Arm', class: '', properties: { grade: 8 } });
    expect(ids(await read('a.glb', glb, { layers: ['arm'] }))).toEqual(['Arm/bolt', 'Arm/bolt~2']);
    expect(ids(await read('a.glb', glb, { properties: ['grade=8'] }))).toEqual(['Arm/bolt']);
    expect(await refusal('a.glb', glb, { layers: ['leg'] })).toMatch(/nothing-solid: .*Arm.*base/);
  });

  test('only the default scene is read, and a file with none gives all its nodes', async () => {
    const file = new GltfFile(assembly, [0]);
    file.json.scenes.push({ nodes: [3] });
    expect((await partsOf(file)).length).toBe(2);
    file.json.scene = 1;
    expect((await partsOf(file)).length).toBe(1);
    Object.assign(file.json, { scene: undefined, scenes: undefined });
    expect((await partsOf(file)).length).toBe(3);
  });

  test("Godot's suffixes choose what is solid, and say so", async () => {
    const names = ['fern', 'wall-col', 'rock-convcolonly.001', 'protocol'];
    const scene = await read(
      'a.glb',
      new GltfFile(
        names.map((name) => ({ name, mesh: 0 })),
        [0, 1, 2, 3],
      ).glb(),
    );
    expect(scene.colliders.map(({ data, shape }) => [data.class, shape.definition.type])).toEqual([['col', 'mesh'], ['convcolonly', 'hull']]); // prettier-ignore
    expect(scene.matched.join()).toMatch(/-col.*2 of 4/);
  });
});

test.each([
  [(json) => (json.asset.version = '1.0'), /unsupported-version: .* "1.0"/],
  [(json) => (json.extensionsRequired = ['ACME_voxels']), /unsupported: .*"ACME_voxels"/],
  [(json) => delete json.accessors[0].bufferView, /accessors.0 has no data/],
  [(json) => (json.accessors[0].count = 9), /accessors.0 does not fit/],
  [(json) => (json.accessors[0].count = 7), /nodes.0 \(cube\): index 8 is 7, but there are 7 vertices/],
  [(json) => (json.accessors[0].count = 1e9), /limit-exceeded: .* 256 MB/],
  [(json) => (json.accessors[1].count = 6e7 + 3), /limit-exceeded: .* 20 million/],
  [(json) => (json.bufferViews[1].byteLength = 999), /bufferViews.1 ends at byte 1095/],
  [(json) => (json.nodes[0].mesh = 4), /meshes.4, but the file has 1/],
  [(json) => (json.nodes[0].translation = [0, null, 0]), /nodes.0.translation.1 is null/],
  [(json) => (json.nodes[0].rotation = [0, 0, 0, 0]), /nodes.0 has a rotation of zero/],
  [(json) => (json.nodes[0].scale = [1e16, 1e16, 1e16]), /limit-exceeded/],
  [(json) => (json.nodes[0].children = [0]), /nodes.0 is its own ancestor/],
  [(json) => json.nodes.push({ children: [0, 0] }), /nodes.0 is listed as a child twice/],
  [(json) => (json.nodes = times(66, (i) => ({ children: i < 65 ? [i + 1] : [] }))), /limit-exceeded: .* 64 deep/],
  [(json) => (json.nodes = new Array(500_001).fill(0)), /limit-exceeded: .* 500,000 entries/],
  [(json) => (json.meshes[0].primitives[0].mode = 0), /nothing-solid/],
  [
    (json) => {
      json.accessors.push({ componentType: 5126, type: 'VEC3', count: 1e6 });
      json.nodes[0].extensions = { EXT_mesh_gpu_instancing: { attributes: { TRANSLATION: 2 } } };
    },
    /limit-exceeded: .* 250,000 parts/,
  ],
])('fault %# is refused by name', async (edit, message) => {
  const file = new GltfFile();
  edit(file.json);
  expect(await refusal('a.glb', file.glb())).toMatch(message);
});

test('a GLB that is cut short, or is something else, is refused', async () => {
  expect(await refusal('a.glb', new GltfFile().glb().subarray(0, -9))).toMatch(/declares \d+ bytes but has/);
  expect(await refusal('a.glb', 'This is no model at all.')).toMatch(/GLB header/);
});
