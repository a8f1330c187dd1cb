// Ordinary three.js meshes become bodies. Each carries its Body options in `userData`.
import { BallJoint, HingeJoint } from 'oneshadow/physics3d';
import { ObjectBodies } from 'oneshadow/three';
import * as THREE from 'three';
import { createBlock } from '../three-view.js';

const STATIC = { type: 'static' };

/** Each limb is its size, its place, the limb that it hangs from, and where it is joined to that. */
const LIMBS = [
  [[0.42, 0.6, 0.22], [0, 1.2]],
  [[0.24, 0.26, 0.24], [0, 1.68], 0, [0, 1.52]],
  ...[-1, 1].flatMap((side, i) => [
    [[0.32, 0.11, 0.11], [0.39 * side, 1.42], 0, [0.22 * side, 1.42]],
    [[0.32, 0.1, 0.1], [0.73 * side, 1.42], 2 + 4 * i, [0.56 * side, 1.42]],
    [[0.16, 0.42, 0.16], [0.12 * side, 0.67], 0, [0.12 * side, 0.89]],
    [[0.14, 0.42, 0.14], [0.12 * side, 0.23], 4 + 4 * i, [0.12 * side, 0.45]],
  ]),
]; // prettier-ignore

export function createLevel(simulation) {
  const root = new THREE.Group();
  const add = (mesh, userData) => (root.add(mesh), Object.assign(mesh, { userData }));

  add(createBlock([20, 1, 20], '#9dbb84', [0, -0.5, -2]), STATIC);
  for (const x of [-3.8, 3.8]) add(createBlock([6, 2.2, 0.3], '#c9bfa9', [x, 1.1, 0]), STATIC);
  const door = add(createBlock([1.4, 2, 0.08], '#2459c4', [0, 1.08, 0]), { mass: 15 });

  const wood = new THREE.MeshLambertMaterial({ color: '#c58f4a' });
  const crates = add(new THREE.InstancedMesh(new THREE.BoxGeometry(0.7, 0.7, 0.7), wood, 10), { mass: 6 });
  crates.castShadow = crates.receiveShadow = true;
  for (let row = 0, i = 0; row < 4; row++) {
    for (let column = row; column < 4; column++)
      crates.setMatrixAt(i++, new THREE.Matrix4().setPosition(0.8 * (column - row / 2 - 1.5), 0.35 + 0.7 * row, -4.5));
  }

  // The limbs are of one group, so they do not collide with each other.
  const at = ([x, y]) => [x + 2.5, y + 0.5, 2.5];
  const flesh = { density: 300, group: 1, velocity: [0, 0, 1], angularDamping: 1 };
  const limbs = LIMBS.map(([size, place]) => add(createBlock(size, '#7a4fa3', at(place)), flesh));

  const linked = new ObjectBodies(root, { simulation, shape: 'box', body: (mesh) => mesh.userData });
  LIMBS.forEach(([, , parent, anchor], i) => {
    const options = anchor && { anchor: at(anchor), swing: 1.1, twist: [-0.4, 0.4] };
    if (options) simulation.add(new BallJoint(linked.get(limbs[parent]), linked.get(limbs[i]), options));
  });
  // A soft spring closes the door.
  const hinge = { anchor: [-0.7, 1, 0], axis: [0, 1, 0], limits: [-1.7, 1.7], hertz: 0.3, dampingRatio: 0.8 };
  return { linked, hinge: simulation.add(new HingeJoint(null, linked.get(door), hinge)) };
}
