// What a model says about which of its parts are solid.
import { describe, expect, test } from 'vitest';
import { contains } from '../../../src/3d/index.js';
import { extent, GltfFile, ids, objCube, read, refusal } from './support.js';

function gltf(nodes, extensions = {}, roots = [...nodes.keys()]) {
  return { ...new GltfFile(nodes, roots).gltf(), extensions };
}

const khr = (body) => ({ extensions: { KHR_physics_rigid_bodies: body } });
const omi = (body) => ({ extensions: { OMI_physics_body: body } });
const solid = (geometry = { shape: 0 }, more = {}) => khr({ collider: { geometry, ...more } });
const khrShapes = (...shapes) => ({ KHR_implicit_shapes: { shapes } });
const sizeOf = (collider) => extent(collider)[1].map((max) => 2 * max);

describe('authored colliders', () => {
  test.each([
    [{ type: 'box' }, [1, 1, 1], 'box', [1, 1, 1]],
    [{ type: 'box', box: { size: [1, 2, 3] } }, [2, -1, 1], 'box', [2, 2, 3]],
    [{ type: 'sphere', sphere: { radius: 2 } }, [2, 2, 2], 'sphere', [8, 8, 8]],
    [{ type: 'sphere' }, [1, 2, 3], 'ellipsoid', [1, 2, 3]],
    [{ type: 'capsule', capsule: { height: 2 } }, [1, 1, 1], 'capsule', [0.5, 2.5, 0.5]],
    [{ type: 'capsule', capsule: { height: 2 } }, [2, 1, 1], 'hull', [1, 2.5, 0.5]],
    [{ type: 'cylinder' }, [1, 1, 1], 'cylinder', [0.5, 0.5, 0.5]],
    [{ type: 'cylinder', cylinder: { radiusTop: 0, radiusBottom: 1 } }, [1, 1, 1], 'cone', [2, 0.5, 2]],
    [{ type: 'cylinder', cylinder: { radiusTop: 2, radiusBottom: 1 } }, [1, 1, 1], 'hull', [4, 0.5, 4]],
    [{ type: 'plane', plane: { sizeX: 4, sizeZ: 6 } }, [1, 1, 1], 'box', [4, 0, 6]],
  ])('KHR: %j at scale %j is a %s', async (shape, scale, type, size) => {
    const { colliders } = await read('a.gltf', gltf([{ scale, ...solid() }], khrShapes(shape)));
    expect(colliders.map((one) => [one.shape.type, sizeOf(one)])).toEqual([[type, size]]);
  });

  test.each([
    [{ type: 'capsule', capsule: { radius: 0.5, height: 3 } }, [1, 3, 1]],
    [{ type: 'capsule', capsule: { radiusTop: 0.5, radiusBottom: 0.5, height: 3 } }, [1, 4, 1]],
    [{ type: 'cylinder' }, [1, 2, 1]],
    [{ type: 'box', size: [1, 2, 3] }, [1, 2, 3]],
    [{ type: 'trimesh', trimesh: { mesh: 0 } }, [2, 2, 2]],
  ])('OMI: %j has its size', async (shape, size) => {
    const file = gltf([omi({ collider: { shape: 0 } })], { OMI_physics_shape: { shapes: [shape] } });
    expect((await read('a.gltf', file)).colliders.map(sizeOf)).toEqual([size]);
  });

  test("OMI's earlier drafts have the body on the parent", async () => {
    const nodes = [{ children: [1], ...omi({ type: 'trigger' }) }, { extensions: { OMI_collider: { collider: 0 } } }];
    const file = gltf(nodes, { OMI_collider: { colliders: [{ type: 'sphere', radius: 3 }] } }, [0]);
    expect((await read('a.gltf', file)).colliders.map((one) => [one.sensor, one.radius])).toEqual([[true, 3]]);
  });

  test('replace the drawn meshes, unless those are asked for', async () => {
    const file = gltf(
      [
        { name: 'decor', mesh: 0 },
        { name: 'post', mesh: 0, ...solid() },
      ],
      khrShapes({ type: 'box' }),
    );
    const kinds = async (options) =>
      (await read('a.gltf', file, options)).colliders.map((one) => `${one.id} ${one.shape.type}`);
    expect(await kinds({})).toEqual(['post box']);
    expect(await kinds({ layers: ['decor', 'post'] })).toEqual(['decor mesh', 'post box']);
    expect(await kinds({ allParts: true })).toEqual(['decor mesh', 'post mesh']);
  });

  test('a trigger is a sensor, and leaves the meshes solid', async () => {
    const file = gltf([{ mesh: 0 }, khr({ trigger: { geometry: { shape: 0 } } })], khrShapes({ type: 'box' }));
    expect((await read('a.gltf', file)).colliders.map(({ sensor }) => sensor)).toEqual([false, true]);
  });

  test("the meshes below another node are placed in the collider's own frame", async () => {
    const nodes = [
      { translation: [10, 0, 0], ...solid({ node: 1, convexHull: true } as never) },
      { mesh: 0, translation: [99, 0, 0], children: [2] },
      { mesh: 0, translation: [0, 3, 0] },
    ];
    const [collider] = (await read('a.gltf', gltf(nodes, {}, [0]))).colliders;
    expect([extent(collider).flat(), contains(collider, [10.5, 2, 0.5])]).toEqual([[10, 0, 0, 11, 4, 1], true]);
  });

  test('carry their motion, material, density and filter', async () => {
    const tables = {
      physicsMaterials: [{ dynamicFriction: 0.1, restitution: 0.9 }],
      collisionFilters: [{ collisionSystems: ['crates'], notCollideWithSystems: ['ghosts'] }],
    };
    const nodes = [
      { children: [1, 2], ...khr({ motion: { mass: 18 } }) },
      solid({ shape: 0 }, { physicsMaterial: 0, collisionFilter: 0 }),
      { scale: [2, 2, 2], ...solid() },
      solid(),
    ];
    const file = gltf(nodes, { ...khrShapes({ type: 'box' }), KHR_physics_rigid_bodies: tables }, [0, 3]);
    const [first, second, fixed] = (await read('a.gltf', file)).colliders;
    expect([first.data.material, second.data.material, fixed.data.material]).toEqual([
      { friction: 0.1, restitution: 0.9, density: 2 },
      { density: 2 },
      undefined,
    ]);
    expect([first.static, fixed.static, first.mask & first.category, first.mask & fixed.category]).toEqual([
      false,
      true,
      first.category,
      1,
    ]);
    expect(first.mask).not.toBe(0xffffffff);
  });

  test('one that is missing or unknown is refused with its node', async () => {
    expect(await refusal('a.gltf', gltf([solid()]))).toContain('nodes.0 (node0): it refers to shapes.0');
    expect(await refusal('a.gltf', gltf([solid()], khrShapes({ type: 'torus' })))).toMatch(/^unsupported.*"torus"/);
  });
});

describe('hidden nodes', () => {
  const invisible = { extensions: { KHR_node_visibility: { visible: false } } };

  test('are left out with all below them, unless they are chosen or marked', async () => {
    const nodes = (name) => [
      { name: 'wall', mesh: 0 },
      { name: 'off', children: [2], ...invisible },
      { name, mesh: 0 },
    ];
    const file = (name) => gltf(nodes(name), {}, [0, 1]);
    expect(ids(await read('a.gltf', file('door')))).toEqual(['wall']);
    expect(ids(await read('a.gltf', file('door'), { layers: ['door'] }))).toEqual(['off/door']);
    expect(ids(await read('a.gltf', file('door-colonly')))).toEqual(['off/door-colonly']);
  });

  test('a scale of zero hides a node and its children, but a flat one is a plate', async () => {
    const nodes = [
      { mesh: 0, scale: [0, 0, 0], children: [1] },
      { mesh: 0 },
      { name: 'plate', mesh: 0, scale: [1, 0, 1] },
    ];
    expect(ids(await read('a.gltf', gltf(nodes, {}, [0, 2])))).toEqual(['plate']);
  });

  test('a file that shows nothing says why', async () => {
    expect(await refusal('a.gltf', gltf([{ mesh: 0, ...invisible }]))).toContain('meshes are hidden');
    expect(await refusal('a.gltf', gltf([{ mesh: 0, scale: [0, 0, 0] }]))).toContain('scale of zero');
    const scenes = [{ name: 'Empty' }, { name: 'Level', nodes: [0] }];
    expect(await refusal('a.gltf', { ...gltf([{ mesh: 0 }]), scenes })).toMatch(/default scene, "Empty".*"Level"/);
  });
});

test("every spelling of Godot's suffixes marks a part, and no other word does", async () => {
  const marked = ['a-col', 'b_COL', 'c$col', 'd$colonly wall', 'e-col2', 'f_convcol.001', 'g-convcolonly_002'];
  const nodes = [...marked, 'column', 'red-color', 'a$color', 'protocol'].map((name) => ({ name, mesh: 0 }));
  expect(ids(await read('a.gltf', gltf(nodes)))).toEqual(marked);
});

test("Godot's suffix counts on a mesh's name too, and -noimp leaves out a node with all below it", async () => {
  const file = gltf([
    { name: 'wall-col', mesh: 0 },
    { name: 'rock', mesh: 1 },
    { name: 'fern', mesh: 0 },
  ]);
  file.meshes = [file.meshes[0], { ...file.meshes[0], name: 'rock-convcol' }];
  expect(ids(await read('a.gltf', file))).toEqual(['wall-col', 'rock']);
  const guides = gltf([
    { name: 'floor', mesh: 0 },
    { name: 'guides-noimp', children: [2] },
    { name: 'man', mesh: 0 },
  ]);
  expect(ids(await read('a.gltf', guides))).toEqual(['floor']);
  expect(ids(await read('a.gltf', guides, { allParts: true }))).toEqual(['floor', 'guides-noimp/man']);
});

test('a minVersion above 2.0 is refused, and a later version that does not ask for one is read', async () => {
  const withAsset = (asset) => ({ ...gltf([{ mesh: 0 }]), asset });
  expect(await refusal('a.gltf', withAsset({ version: '2.1', minVersion: '2.1' }))).toMatch(/^unsupported-version/);
  expect(ids(await read('a.gltf', withAsset({ version: '2.1', minVersion: '2.0' })))).toHaveLength(1);
});

describe('OBJ names', () => {
  test('a face in two groups is chosen by either, and by both as one name', async () => {
    const text = `g leg1 table\n${objCube()}g leg2 table\n${objCube([2, 0, 0])}`;
    const count = async (name) => (await read('a.obj', text, { layers: [name] })).colliders.length;
    expect([await count('table'), await count('leg1'), await count('leg2 table')]).toEqual([2, 1, 1]);
  });

  test('names in a code page stay apart, and are reported', async () => {
    const scene = await read(
      'a.obj',
      Buffer.from(`g \xe1\xee\n${objCube()}g \xe2\xe0\n${objCube([2, 0, 0])}`, 'latin1'),
    );
    expect([ids(scene), scene.defects]).toMatchObject([['%E1%EE', '%E2%E0'], [{ code: 'name-encoding' }]]);
  });
});

test('a scene says so if some of its parts were hidden, also when all parts are asked for', async () => {
  const file = gltf([{ mesh: 0 }, { mesh: 0, extensions: { KHR_node_visibility: { visible: false } } }]);
  for (const allParts of [false, true])
    expect((await read('a.gltf', file, { allParts })).matched).toEqual(['visible meshes (1 of 2 parts)']);
});
