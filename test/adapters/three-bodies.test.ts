import * as THREE from 'three';
import { expect, test } from 'vitest';
import { ObjectBodies, ObjectColliders } from '../../src/adapters/three/index.js';
import { Simulation as FlatSimulation } from '../../src/physics2d/index.js';
import { Simulation } from '../../src/physics3d/index.js';
import { seeded, times } from '../support/random.js';

const cube = (name = '') => Object.assign(new THREE.Mesh(new THREE.BoxGeometry()), { name });
const falling = () => new Simulation({ gravity: [0, -10, 0] });
const boundsOf = ({ bounds: { min, max } }) => [min, max].flatMap(Object.values);

function play(simulation, linked, frames, elapsed = 1 / 60) {
  for (let frame = 0; frame < frames; frame++) {
    simulation.advance(elapsed);
    linked.sync();
  }
}

test('objects and instances stay on their bodies under any parents, and syncing does not disturb the bodies', () => {
  for (let seed = 0; seed < 30; seed++) {
    const [synced, alone] = times(2, () => {
      const random = seeded(seed);
      const vector = (low, high) => times(3, () => random.range(low, high));
      const scramble = (object) => {
        object.position.fromArray(vector(-3, 3));
        object.quaternion.fromArray([...vector(-1, 1), 0.5]).normalize();
        object.scale.fromArray(random.pick([[1, 1, 1], [2, -2, 2], vector(0.5, 2)]));
        object.updateMatrix();
        return object;
      };
      const geometry = new THREE.BoxGeometry(1, 2, 3).translate(1, 0, 0);
      const [instanced, batch] = [new THREE.InstancedMesh(geometry, undefined, 2), new THREE.BatchedMesh(1, 24, 36)];
      times(2, (i) => instanced.setMatrixAt(i, scramble(new THREE.Object3D()).matrix));
      batch.addInstance(batch.addGeometry(geometry));
      const parent = scramble(new THREE.Mesh(geometry)).add(scramble(new THREE.Group()).add(scramble(cube())));
      const root = scramble(new THREE.Group()).add(parent, scramble(instanced), scramble(batch));
      const simulation = falling();
      const body = () => ({ group: 1, velocity: vector(-2, 2), angularVelocity: vector(-3, 3) });
      return { root, simulation, linked: new ObjectBodies(root, { simulation, shape: 'hull', body }) };
    });
    for (let frame = 0; frame < 20; frame++) {
      for (const { simulation } of [synced, alone]) simulation.step(1 / 60);
      synced.linked.sync();
    }
    const found = synced.linked.bodies.map(({ collider }) => boundsOf(collider));
    expect(found).toEqual(alone.linked.bodies.map(({ collider }) => boundsOf(collider)));
    const drawn = new ObjectColliders(synced.root, { shape: 'hull' }).colliders.flatMap(boundsOf);
    expect(drawn).toHaveLength(30);
    expect(drawn).toEqual(found.flat().map((value) => expect.closeTo(value, 3)));
  }
});

test('instances land on a static floor and sleep, and three is told that they have moved', () => {
  const simulation = falling();
  const floor = new THREE.Mesh(new THREE.PlaneGeometry(20, 20).rotateX(-Math.PI / 2));
  const crates = new THREE.InstancedMesh(new THREE.BoxGeometry(), undefined, 3);
  times(3, (i) => crates.setMatrixAt(i, new THREE.Matrix4().setPosition(2 * i, 4, 0)));
  crates.computeBoundingSphere();
  const body = (mesh, instance) => (mesh === floor ? { type: 'static' } : { mass: 1 + instance });
  const linked = new ObjectBodies(new THREE.Group().add(floor, crates), { simulation, body });
  play(simulation, linked, 300, 1 / 144);
  expect(times(3, (i) => linked.get(crates, i)).map(({ mass, awake }) => [mass, awake])).toEqual(
    times(3, (i) => [1 + i, false]),
  );
  expect(crates.instanceMatrix.version).toBeGreaterThan(0);
  const [hit] = new THREE.Raycaster(new THREE.Vector3(4.1, 0.6, 9), new THREE.Vector3(0, 0, -1)).intersectObject(
    crates,
  );
  expect(hit.instanceId).toBe(2);
});

test('an object moves evenly between steps, and keeps its scale', () => {
  const [simulation, mesh] = [new Simulation(), cube()];
  mesh.scale.set(1, -2, 3);
  const linked = new ObjectBodies(mesh, {
    simulation,
    shape: 'box',
    body: { type: 'kinematic', velocity: [144, 0, 0] },
  });
  play(simulation, linked, 5, 1 / 144);
  const places = times(10, () => (play(simulation, linked, 1, 1 / 144), mesh.position.x));
  expect(places).toEqual(times(10, (i) => expect.closeTo(places[0] + i, 6)));
  expect([...mesh.scale, mesh.matrixAutoUpdate]).toEqual([1, -2, 3, true]);
});

test('bodies follow what is moved, scaled, added and removed', () => {
  const [simulation, first, second] = [falling(), cube(), cube()];
  const root = new THREE.Group().add(first);
  const linked = new ObjectBodies(root, { simulation, shape: 'box' });
  const body = linked.get(first);
  play(simulation, linked, 30);
  first.position.set(5, 6, 7);
  first.scale.setScalar(2);
  root.add(second);
  linked.sync();
  expect([body.collider.position, body.mass, first.position.y]).toEqual([{ x: 5, y: 6, z: 7 }, 8, 6]);
  expect(simulation.bodies.map(({ collider }) => collider.data.object.id)).toEqual([first.id, second.id]);
  root.remove(first);
  expect([...linked.sync()].length).toBe(1);
  expect(simulation.has(body)).toBe(false);
  linked.dispose();
  expect(simulation.bodies).toEqual([]);
});

test('bad input is named, and adds no body', () => {
  const simulation = falling();
  const sail = Object.assign(new THREE.Mesh(new THREE.PlaneGeometry()), { name: 'sail' });
  const root = new THREE.Group().add(cube('hull'), sail);
  for (const [options, message] of [
    [{ simulation }, /^ObjectBodies: the mesh "sail": .*no inside/],
    [{ simulation, body: { mass: -1 } }, /^ObjectBodies: the mesh "hull": .*mass/],
    [{ simulation, body: 'static' }, /^ObjectBodies: body/],
    [{ simulation, shape: 'ball' }, /^ObjectBodies: shape/],
    [{ simulation, world: simulation.world }, /^ObjectBodies: .*world/],
    [{ simulation: new FlatSimulation() }, /a 3D Simulation/],
    [undefined, /^ObjectBodies: /],
  ]) {
    expect(() => new ObjectBodies(root, options)).toThrow(message);
  }
  expect(simulation.bodies).toEqual([]);
});
