import * as THREE from 'three';
import { LineSegments2 } from 'three/addons/lines/LineSegments2.js';
import { Wireframe } from 'three/addons/lines/Wireframe.js';
import { describe, expect, test } from 'vitest';
import {
  box,
  capsule,
  Collider,
  compound,
  contacts,
  contains,
  cylinder,
  heightfield,
  mesh,
  raycast,
  sphere,
  World,
} from '../../src/3d/index.js';
import { DebugLines, ObjectColliders } from '../../src/adapters/three/index.js';
import { seeded, times } from '../support/random.js';

const cube = (name = '') => Object.assign(new THREE.Mesh(new THREE.BoxGeometry()), { name });
const only = (object, options) => new ObjectColliders(object, options).colliders[0];

function scramble(random, object) {
  object.position.fromArray(times(3, () => random.range(-3, 3)));
  object.quaternion.fromArray(times(4, () => random.range(-1, 1))).normalize();
  const even = random.chance(0.6) && random.range(0.5, 2);
  object.scale.fromArray(times(3, () => (even || random.range(0.5, 2)) * random.pick([1, 1, -1])));
  object.updateMatrix();
  return object;
}

describe('ObjectColliders', () => {
  test.each(['mesh', 'hull', 'box'])(
    'a %s follows parents that turn, mirror and shear, as the same collider',
    (shape) => {
      const random = seeded(1);
      const [object, parent, above] = [cube(), new THREE.Group(), new THREE.Group()];
      object.geometry.translate(0.2, 0, 0);
      above.add(parent.add(object));
      const linked = new ObjectColliders(parent, { shape });
      const [collider] = linked;
      for (let round = 0; round < 60; round++) {
        for (const each of [object, parent, above]) scramble(random, each);
        expect(linked.sync().get(object)).toBe(collider);
        const exact = new THREE.Box3().setFromObject(object, true);
        expect(exact.min.distanceTo(collider.bounds.min) + exact.max.distanceTo(collider.bounds.max)).toBeLessThan(
          1e-12,
        );
        const inside = object.localToWorld(new THREE.Vector3(0.3, 0.1, 0.2));
        expect(contains(collider, inside)).toBe(true);
        const [origin, direction] = [inside.clone().setX(100), new THREE.Vector3(-1, 0, 0)];
        const [seen] = new THREE.Raycaster(origin, direction).intersectObject(object);
        const hit = raycast(collider, origin, direction);
        expect(hit.distance).toBeCloseTo(seen.distance, 9);
        expect(hit.part).toBe(shape === 'mesh' ? seen.faceIndex : 0);
      }
    },
  );

  test('instances share a shape, and come and go with the count and with a scale of zero', () => {
    const [random, world] = [seeded(2), new World()];
    const row = new THREE.InstancedMesh(new THREE.BoxGeometry(), undefined, 20);
    const poses = times(20, () => scramble(random, new THREE.Object3D()));
    poses.forEach(({ matrix }, i) => row.setMatrixAt(i, matrix));
    row.position.x = 10;
    const linked = new ObjectColliders(row, { world });
    expect(new Set(linked.colliders.map(({ shape }) => shape)).size).toBe(1);
    expect(linked.get(row, 7).data).toEqual({ object: row, instance: 7 });
    expect(linked.get(row, 7).position.x).toBeCloseTo(10 + poses[7].position.x, 6);
    row.count = 5;
    row.setMatrixAt(1, new THREE.Matrix4().makeScale(0, 0, 0));
    linked.sync();
    expect([...world].map(({ data }) => data.instance)).toEqual([0, 2, 3, 4]);
  });

  test('the world gains and loses colliders with the tree', () => {
    const [world, group] = [new World(), new THREE.Group().add(cube('a'), new THREE.PointLight(), new THREE.Mesh())];
    const linked = new ObjectColliders(group, {
      world,
      static: true,
      category: 4,
      filter: ({ name }) => name !== 'decor',
    });
    group.remove(group.children[0]).add(Object.assign(cube('b'), { visible: false }), cube('decor').add(cube('c')));
    linked.sync();
    expect([...world].map((each) => [each.data.object.name, each.static, each.category])).toEqual([['b', true, 4]]);
    linked.dispose();
    expect(world.size).toBe(0);
  });

  test('closed geometry is solid across its seams, and is built once', () => {
    const geometry = new THREE.SphereGeometry();
    const [first, second] = times(2, () => only(new THREE.Mesh(geometry)));
    expect(contains(first, [0, 0, 0])).toBe(true);
    expect(second.shape).toBe(first.shape);
    expect(contains(only(new THREE.Mesh(geometry), { solid: false }), [0, 0, 0])).toBe(false);
    expect(only(new THREE.Mesh(new THREE.PlaneGeometry())).shape.definition.solid).toBe(false);
    expect(only(cube(), { shape: 'box' }).shape.type).toBe('box');
  });

  test('edited geometry, the draw range, and interleaved integers are read as drawn', () => {
    const data = new THREE.InterleavedBuffer(Int8Array.from([0, 0, 0, 9, 127, 0, 0, 9, 0, 127, 0, 9, 0, 0, 127, 9]), 4);
    const geometry = new THREE.BufferGeometry().setAttribute(
      'position',
      new THREE.InterleavedBufferAttribute(data, 3, 0, true),
    );
    const linked = new ObjectColliders(new THREE.Mesh(geometry));
    const [collider] = linked;
    expect(collider.bounds.max).toEqual({ x: 1, y: 1, z: 0 });
    geometry.setDrawRange(1, 3);
    linked.sync();
    expect(collider.bounds.max).toEqual({ x: 1, y: 1, z: 1 });
    geometry.scale(1, 1, -1);
    linked.sync();
    expect(collider.bounds.min.z).toBe(-1);
  });

  test('a skinned mesh takes a new pose only when asked', () => {
    const geometry = new THREE.BoxGeometry();
    geometry.setAttribute('skinIndex', new THREE.Uint8BufferAttribute(96, 4));
    geometry.setAttribute(
      'skinWeight',
      new THREE.Float32BufferAttribute(
        times(96, (i) => Number(i % 4 === 0)),
        4,
      ),
    );
    const [object, bone] = [new THREE.SkinnedMesh(geometry), new THREE.Bone()];
    object.add(bone).bind(new THREE.Skeleton([bone]));
    const linked = new ObjectColliders(object);
    [bone.position.y, object.position.x] = [2, 5];
    expect(linked.sync().get(object).bounds.max).toEqual({ x: 5.5, y: 0.5, z: 0.5 });
    expect(linked.sync({ deform: true }).get(object).bounds.max).toEqual({ x: 5.5, y: 2.5, z: 0.5 });
    const rig = new THREE.Group().add(object, bone);
    rig.position.z = 10;
    expect(only(object).bounds.max).toEqual({ x: 0.5, y: 2.5, z: 10.5 });
  });

  test('new colliders see a morph, or an edit that was never uploaded', () => {
    const geometry = new THREE.BoxGeometry();
    const right = (object, instance = 0) => new ObjectColliders(object).get(object, instance).bounds.max.x;
    const plain = new THREE.Mesh(geometry);
    expect(right(plain)).toBe(0.5);
    geometry.attributes.position.setX(0, 1);
    expect(right(plain)).toBe(1);
    geometry.morphAttributes.position = [new THREE.BoxGeometry(4, 4, 4).attributes.position];
    const [blob, crowd] = [new THREE.Mesh(geometry), new THREE.InstancedMesh(geometry, undefined, 2)];
    expect(right(blob)).toBe(1);
    crowd.setMorphAt(0, blob);
    blob.morphTargetInfluences[0] = 1;
    crowd.setMorphAt(1, blob);
    expect([right(blob), right(crowd, 0), right(crowd, 1)]).toEqual([2, 1, 2]);
  });

  test('a mesh that deforms answers as a new one does, and is a surface once it tears', () => {
    const [random, blob] = [seeded(3), new THREE.Mesh(new THREE.SphereGeometry(1, 12, 8))];
    const { position } = blob.geometry.attributes;
    const linked = new ObjectColliders(blob);
    for (let round = 0; round < 5; round++) {
      blob.geometry.applyMatrix4(new THREE.Matrix4().makeShear(0.2, 0, 0, -0.3, 0.1, 0));
      const [moved, fresh] = [
        linked.sync().get(blob),
        new Collider(mesh(position.array, blob.geometry.index.array, { solid: true })),
      ];
      for (const point of times(20, () => times(3, () => random.range(-2, 2)))) {
        const facts = (collider) => [
          contains(collider, point),
          raycast(
            collider,
            point,
            point.map((x) => -x),
          )?.distance,
        ];
        expect(facts(moved)).toEqual(facts(fresh));
      }
    }
    position.setX(3, 9).needsUpdate = true;
    expect(linked.sync().get(blob).shape.definition.solid).toBe(false);
  });

  test('a BatchedMesh gives a collider for each instance that it still has', () => {
    const [batch, world] = [new THREE.BatchedMesh(9, 99, 99), new World()];
    const geometries = [1, 3].map((size) => batch.addGeometry(new THREE.BoxGeometry(size, size, size)));
    for (const i of [0, 1, 2, 3])
      batch.setMatrixAt(batch.addInstance(geometries[i % 2]), new THREE.Matrix4().setPosition(10 * i, 0, 0));
    const linked = new ObjectColliders(batch, { world });
    expect(linked.get(batch, 1).shape).toBe(linked.get(batch, 3).shape);
    batch.deleteInstance(1).setGeometryIdAt(2, geometries[1]);
    linked.sync();
    expect([...world].map(({ data, bounds }) => [data.instance, bounds.max.x]).sort()).toEqual([
      [0, 0.5],
      [2, 21.5],
      [3, 31.5],
    ]);
  });

  test('what is drawn from within is a surface, and fat lines are nothing', () => {
    const isSolid = (side, options = {}) =>
      only(new THREE.Mesh(new THREE.BoxGeometry(), [new THREE.MeshBasicMaterial({ side })]), options).shape.definition
        .solid;
    expect([THREE.FrontSide, THREE.BackSide, THREE.DoubleSide].map((side) => isSolid(side))).toEqual([
      true,
      false,
      false,
    ]);
    expect(isSolid(THREE.DoubleSide, { solid: true })).toBe(true);
    expect(new ObjectColliders(new THREE.Group().add(new Wireframe(), new LineSegments2())).colliders).toEqual([]);
  });

  test('only the finest level of detail collides', () => {
    const lod = new THREE.LOD().addLevel(cube('coarse'), 50).addLevel(cube('fine'), 0);
    expect(new ObjectColliders(lod).colliders.map(({ data }) => data.object.name)).toEqual(['fine']);
  });

  test('a refusal names the mesh, and changes no collider', () => {
    const [good, bad] = [cube('good'), cube('bad')];
    const linked = new ObjectColliders(new THREE.Group().add(good, bad));
    [good.position.x, bad.position.y] = [3, NaN];
    expect(() => linked.sync()).toThrow(/the mesh "bad": its world matrix: element \d+ is NaN/);
    expect(linked.get(good).position.x).toBe(0);
    bad.position.y = 0;
    expect(linked.sync().get(good).position.x).toBe(3);
    expect(() => only(new THREE.BoxGeometry())).toThrow(/root is an object. Pass a three.js object/);
    expect(() => only(good, { shape: 'ball' })).toThrow(/shape is "ball"/);
    expect(() => only(new THREE.Mesh(new THREE.InstancedBufferGeometry()))).toThrow(/InstancedBufferGeometry/);
    expect(() => only(good, { isStatic: true })).toThrow('Did you mean "static"?');
    expect(() => only(new THREE.Mesh(new THREE.PlaneGeometry()), { solid: true })).toThrow(
      expect.objectContaining({ code: 'not-closed' }),
    );
  });
});

describe('DebugLines', () => {
  const drawn = ({ geometry }) =>
    times(geometry.drawRange.count, (i) => new THREE.Vector3().fromBufferAttribute(geometry.attributes.position, i));

  test.each([
    ['box', box(1, 2, 3)],
    ['sphere', sphere(1)],
    ['capsule', capsule([0, -1, 0], [0, 1, 0], 0.5)],
    ['cylinder', cylinder(1, 2)],
    ['height field', heightfield([0, 1, 0, 2, 0, 3], { columns: 3, cellSize: 1 })],
    [
      'compound',
      compound([
        { shape: box(1, 2, 3), position: [2, 0, 0], rotation: [0, 1, 0, 1] },
        { shape: mesh([0, 0, 0, 1, 0, 0, 0, 5, 0]) },
      ]),
    ],
  ])('the lines of a %s span its bounds', (_, shape) => {
    const collider = new Collider(shape, { position: [5, 6, 7], rotation: [1, 0, 0, 1], scale: -2 });
    const { min, max } = new THREE.Box3().setFromPoints(drawn(new DebugLines().collider(collider)));
    expect(min.distanceTo(collider.bounds.min) + max.distanceTo(collider.bounds.max)).toBeLessThan(0.03);
  });

  test.each([false, true])('the box of a scene holds only the lines that are drawn (precise: %s)', (precise) => {
    const lines = new DebugLines();
    const boxOf = () => new THREE.Box3().setFromObject(lines, precise);
    expect(boxOf().isEmpty()).toBe(true);
    lines.line([90, 90, 90], [99, 99, 99]).line([1, 1, 1], [2, 2, 2]);
    expect(boxOf().max.x).toBe(99);
    lines.reset().line([5, 5, 5], [6, 6, 6]);
    expect([boxOf().min.x, boxOf().max.x]).toEqual([5, 6]);
  });

  test('lines outlast the growth of the buffer, until a reset', () => {
    const [a, b] = [0, 0.9].map((y) => new Collider(box(1, 1, 1), { position: [0, y, 0] }));
    const lines = new DebugLines().line([1, 2, 3], [4, 5, 6]).colliders([a, b]).contacts(contacts(a, b));
    expect(drawn(lines).length).toBe(2 * (1 + 24 + 4 * (3 + 5)));
    expect(drawn(lines)[1].toArray()).toEqual([4, 5, 6]);
    expect(drawn(lines.reset())).toEqual([]);
  });
});

test('a missing list, or null for options, is refused by name', () => {
  expect(() => new DebugLines().colliders(undefined as never)).toThrow('colliders is undefined');
  expect(() => new DebugLines().contacts(null as never)).toThrow('manifolds is null');
  expect(() => new ObjectColliders(new THREE.Group()).sync(null as never)).toThrow('options is null');
});
