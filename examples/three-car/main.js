import { Collider, heightfield } from 'oneshadow/3d';
import { Simulation } from 'oneshadow/physics3d';
import * as THREE from 'three';
import { held } from '../keys.js';
import { createBlock, createMesh, createView } from '../three-view.js';
import { addCar, CHASSIS, WHEEL_RADIUS } from './car.js';

// A flat PlaneGeometry has its vertices in the order of a height field's samples. The rim rises, to keep the car in.
const [CELLS, CELL_SIZE] = [96, 2];
const geometry = new THREE.PlaneGeometry(CELLS * CELL_SIZE, CELLS * CELL_SIZE, CELLS, CELLS).rotateX(-Math.PI / 2);
const { position } = geometry.attributes;
const heights = Array.from({ length: position.count }, (_, i) => {
  const [x, z] = [position.getX(i), position.getZ(i)];
  return 1.6 * Math.sin(x / 9) * Math.sin(z / 11) + 0.8 * (1 - Math.cos(z / 7)) + (Math.hypot(x, z) / 65) ** 8;
});
heights.forEach((height, i) => position.setY(i, height));
geometry.computeVertexNormals();

const simulation = new Simulation({ gravity: [0, -10, 0] });
simulation.add(new Collider(heightfield(heights, { columns: CELLS + 1, cellSize: CELL_SIZE })));
const { chassis, wheels, drive } = addCar(simulation, 1);
const start = simulation.snapshot();

const { renderer, scene, camera } = createView();
const ground = createMesh(geometry, '#9dbb84');
ground.add(
  new THREE.Mesh(geometry, new THREE.MeshBasicMaterial({ color: '#7f9d68', wireframe: true })).translateY(0.02),
);
const shell = createBlock(CHASSIS, '#bd4d12').add(createBlock([1.3, 0.5, 1.5], '#e4dccb', [0, 0.47, 0.3]));
const tyre = new THREE.CylinderGeometry(WHEEL_RADIUS, WHEEL_RADIUS, 0.35, 12).rotateZ(Math.PI / 2);
const drawn = new Map([[chassis, shell], ...wheels.map((wheel) => [wheel, createMesh(tyre, '#33363f')])]);
scene.add(ground, ...drawn.values());
scene.fog = new THREE.Fog(scene.background, 30, 100);
const sun = scene.getObjectByProperty('isDirectionalLight', true);
sun.target = shell;
camera.position.set(5, 5, 9);

function control(seconds) {
  const throttle = held('KeyW', 'ArrowUp') - held('KeyS', 'ArrowDown');
  const steering = held('KeyA', 'ArrowLeft') - held('KeyD', 'ArrowRight');
  drive({ throttle, steering, brake: held('Space') }, seconds);
}
addEventListener('keydown', ({ code }) => code === 'KeyR' && simulation.restore(start));

let last;
renderer.setAnimationLoop((now) => {
  simulation.advance((now - (last ?? now)) / 1000, { before: control });
  last = now;
  for (const [{ interpolated }, mesh] of drawn) {
    const { x, y, z, w } = interpolated.rotation;
    mesh.position.copy(interpolated.position);
    mesh.quaternion.set(x, y, z, w);
  }
  // The camera trails the car as if on a tow bar.
  camera.position.sub(shell.position).setY(0).setLength(11).setY(3.5).add(shell.position);
  camera.lookAt(shell.position);
  sun.position.set(6, 14, 9).add(shell.position);
  const speed = 3.6 * new THREE.Vector3().copy(chassis.velocity).length();
  document.querySelector('output').value =
    `${speed.toFixed(0)} km/h, ${shell.position.length().toFixed(0)} m from the start`;
  renderer.render(scene, camera);
});
