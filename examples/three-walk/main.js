import { capsule, Collider, Mover, World } from 'oneshadow/3d';
import { DebugLines, ObjectColliders } from 'oneshadow/three';
import * as THREE from 'three';
import { held } from '../keys.js';
import { createMesh, createView } from '../three-view.js';
import { createLevel } from './level.js';

const [WALK_SPEED, JUMP_SPEED, GRAVITY] = [5, 8, 24];
const START = [0, 1, 3];

const { renderer, scene, camera } = createView();
const { still, ferry } = createLevel();
const figure = createMesh(new THREE.CapsuleGeometry(0.35, 1, 8, 16), '#bd4d12');
const lines = new DebugLines();
lines.visible = false;
scene.add(still, ferry, figure, lines);

const world = new World();
new ObjectColliders(still, { world, static: true });
const moving = new ObjectColliders(ferry, { world, shape: 'box' });
const hero = new Collider(capsule([0, -0.5, 0], [0, 0.5, 0], 0.35), { position: START });
const mover = new Mover(world, hero, { up: [0, 1, 0], stepHeight: 0.3 });

addEventListener('keydown', ({ code }) => code === 'KeyL' && (lines.visible = !lines.visible));

let [time, rise, isGrounded] = [0, 0, false];

function step(seconds) {
  time += seconds;
  ferry.position.x = 7 + 2.7 * Math.sin(0.7 * time);
  // After this the mover carries a hero who stands on the ferry.
  moving.sync();

  const across = held('KeyD', 'ArrowRight') - held('KeyA', 'ArrowLeft');
  const along = held('KeyS', 'ArrowDown') - held('KeyW', 'ArrowUp');
  rise = isGrounded && held('Space') ? JUMP_SPEED : rise - GRAVITY * seconds;
  const velocity = new THREE.Vector3(across, 0, along).setLength(WALK_SPEED).setY(rise);
  const { grounded, onCeiling } = mover.move(velocity.multiplyScalar(seconds));
  isGrounded = grounded;
  if ((grounded && rise < 0) || (onCeiling && rise > 0)) rise = 0;
  if (hero.position.y < -15) hero.position = START;
}

let before;
renderer.setAnimationLoop((now) => {
  step(Math.min(0.1, (now - (before ?? now)) / 1000));
  before = now;
  figure.position.copy(hero.position);
  camera.position.set(0, 6, 11).add(figure.position);
  camera.lookAt(figure.position);
  if (lines.visible) lines.reset().colliders(world, 'black').collider(hero);
  const place = figure.position.toArray().map((value) => value.toFixed(1));
  document.querySelector('output').value = `${isGrounded ? 'On the ground' : 'In the air'} at ${place.join(', ')}`;
  renderer.render(scene, camera);
});
