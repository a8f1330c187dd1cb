import { capsule, Collider } from 'oneshadow/3d';
import { Character, Simulation } from 'oneshadow/physics3d';
import * as THREE from 'three';
import { held } from '../keys.js';
import { createMesh, createView } from '../three-view.js';
import { createLevel } from './level.js';

const [WALK_SPEED, JUMP_SPEED, GRAVITY] = [4, 5.5, 12];
const START = [0, 0.9, 4];

const simulation = new Simulation({ gravity: [0, -GRAVITY, 0] });
const { linked, hinge } = createLevel(simulation);
const collider = new Collider(capsule([0, -0.5, 0], [0, 0.5, 0], 0.35), { position: START });
const hero = simulation.add(new Character(collider, { mass: 80, up: [0, 1, 0], stepHeight: 0.3 }));

const { renderer, scene, camera } = createView();
const figure = createMesh(new THREE.CapsuleGeometry(0.35, 1, 8, 16), '#bd4d12');
scene.add(linked.root, figure);

let [rise, isGrounded, hardestKnock] = [0, false, 0];
simulation.on('impact', (a, b, { impulse }) => {
  const isCrate = ({ collider }) => collider.data?.instance !== undefined;
  if (isCrate(a) || isCrate(b)) hardestKnock = Math.max(hardestKnock, impulse);
});

function walk(seconds) {
  const across = held('KeyD', 'ArrowRight') - held('KeyA', 'ArrowLeft');
  const along = held('KeyS', 'ArrowDown') - held('KeyW', 'ArrowUp');
  rise = isGrounded && held('Space') ? JUMP_SPEED : rise - GRAVITY * seconds;
  const velocity = new THREE.Vector3(across, 0, along).setLength(WALK_SPEED).setY(rise);
  const { grounded, onCeiling } = hero.move(velocity.multiplyScalar(seconds));
  isGrounded = grounded;
  if ((grounded && rise < 0) || (onCeiling && rise > 0)) rise = 0;
  if (collider.position.y < -15) [collider.position, rise] = [START, 0];
}

let last;
renderer.setAnimationLoop((now) => {
  simulation.advance((now - (last ?? now)) / 1000, { before: walk });
  last = now;
  linked.sync();
  figure.position.copy(hero.body.interpolated.position);
  camera.position.set(0, 7, 8).add(figure.position);
  camera.lookAt(figure.position.x, figure.position.y, figure.position.z - 2);
  const door = Math.abs(hinge.angle) > 0.1 ? 'open' : 'shut';
  document.querySelector('output').value = `The door is ${door}. Hardest knock: ${hardestKnock.toFixed(0)} N·s.`;
  renderer.render(scene, camera);
});
