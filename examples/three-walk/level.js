// A level made of ordinary three.js meshes. One from GLTFLoader would serve as well.
import * as THREE from 'three';
import { createBlock, createMesh } from '../three-view.js';

function createGround() {
  const geometry = new THREE.PlaneGeometry(24, 24, 48, 48).rotateX(-Math.PI / 2);
  const { position } = geometry.attributes;
  for (let i = 0; i < position.count; i++) {
    const fromHill = Math.hypot(position.getX(i) + 6, position.getZ(i) - 2);
    position.setY(i, fromHill < 4 ? 0.7 * (1 + Math.cos((Math.PI * fromHill) / 4)) : 0);
  }
  geometry.computeVertexNormals();
  return createMesh(geometry, '#9dbb84');
}

function createPillars() {
  const material = new THREE.MeshLambertMaterial({ color: '#e4dccb' });
  const pillars = new THREE.InstancedMesh(new THREE.CylinderGeometry(0.35, 0.45, 3, 16), material, 4);
  for (let i = 0; i < pillars.count; i++)
    pillars.setMatrixAt(i, new THREE.Matrix4().setPosition(4.5, 1.5, 4 - 1.8 * i));
  pillars.castShadow = true;
  return pillars;
}

export function createLevel() {
  const steps = [1, 2, 3, 4, 5, 6].map((i) =>
    createBlock([3, 0.25 * i, 0.5], '#c9bfa9', [0, 0.125 * i, -0.75 - 0.5 * i]),
  );
  const terrace = createBlock([6, 1.5, 4], '#c9bfa9', [0, 0.75, -6]);
  const wall = createBlock([6, 2, 0.3], '#b3a78d', [0, 2.5, -7.85]);
  const ramp = createBlock([5, 0.2, 3], '#b3a78d', [-5.35, 0.65, -6]).rotateZ(Math.asin(1.5 / 5));
  const ferry = createBlock([2.5, 0.3, 2.5], '#2459c4', [6, 1.35, -6]);
  const still = new THREE.Group().add(createGround(), createPillars(), terrace, wall, ramp, ...steps);
  return { still, ferry };
}
