import { DebugLines } from 'oneshadow/three';
import * as THREE from 'three';
import { createView } from '../three-view.js';
import { createChair, createCupboard, createFloor, createSofa, createTable, createWalls } from './furniture.js';
import { Room } from './room.js';

const { renderer, scene, camera } = createView();
const canvas = renderer.domElement;
const walls = createWalls();
const outline = new DebugLines();
const room = new Room(walls);
scene.add(createFloor(), walls, outline);
camera.position.set(2.2, 5.4, 5.8);
camera.lookAt(0, 0, 0);

/** Places all over the floor, from the middle outward. */
const GRID = Array.from({ length: 21 * 15 }, (_, i) => [((i % 21) - 10) / 4, (Math.floor(i / 21) - 7) / 4]);
GRID.sort((a, b) => Math.hypot(...a) - Math.hypot(...b));

let chosen;

function show(words) {
  document.querySelector('output').value = words;
  const parts = [...room.world].filter(({ data }) => data.object.parent === chosen);
  outline.reset().colliders(parts, 'black');
  renderer.render(scene, camera);
}

function add(piece, places) {
  if (!room.add(piece, places)) return show(`There is no room for a ${piece.name}.`);
  scene.add((chosen = piece));
  show(`The room has ${room.pieces.length} pieces.`);
}

add(createSofa(), [[-1.7, -1.7]]);
add(createCupboard(), [[1.9, -2]]);
add(createTable(), [[0, 0]]);
add(createChair(), [[0.2, 1.2]]);

function rayAt({ clientX, clientY }) {
  const caster = new THREE.Raycaster();
  caster.setFromCamera({ x: (2 * clientX) / innerWidth - 1, y: 1 - (2 * clientY) / innerHeight }, camera);
  return caster.ray;
}

canvas.onpointerdown = (down) => {
  const { origin, direction } = rayAt(down);
  const hit = room.world.raycast(origin, direction, { filter: (collider) => !collider.static });
  if (!hit) return;
  chosen = hit.collider.data.object.parent;
  const fromHand = chosen.position.clone().sub(hit.point);
  const level = new THREE.Plane(new THREE.Vector3(0, 1, 0), -hit.point.y);
  canvas.setPointerCapture(down.pointerId);
  canvas.onpointermove = (move) => {
    const hand = rayAt(move).intersectPlane(level, new THREE.Vector3());
    const obstacle = hand && room.slide(chosen, hand.add(fromHand));
    show(obstacle ? `The ${chosen.name} is against a ${obstacle.name}.` : `Moving the ${chosen.name}.`);
  };
  canvas.onpointermove(down);
};
canvas.onlostpointercapture = () => (canvas.onpointermove = null);

document.querySelector('#add').onclick = () => add(createChair(), GRID);
document.querySelector('#turn').onclick = () => {
  const obstacle = room.turn(chosen, Math.PI / 12);
  show(obstacle ? `The ${chosen.name} cannot turn: a ${obstacle.name} is in the way.` : `Turned the ${chosen.name}.`);
};
addEventListener('resize', () => renderer.render(scene, camera));
