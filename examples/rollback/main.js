// The page: what each of the three sees, and at the end their hashes.
import { COLUMNS, hashOf, ROWS } from './game.js';
import { botInput, Match } from './netcode.js';

const LENGTH = 480;
const ZOOM = 32;
const match = new Match();
const peers = [match.clients[0], match.server, match.clients[1]];
const figures = document.querySelectorAll('figure');
const output = document.querySelector('output');
const held = new Set();
let isHuman = false;
let clock = 0;

addEventListener('keydown', ({ code }) => (isHuman = held.add(code) && (isHuman || code.startsWith('Arrow'))));
addEventListener('keyup', ({ code }) => held.delete(code));

function draw(canvas, simulation) {
  const context = Object.assign(canvas, { width: ZOOM * COLUMNS, height: ZOOM * ROWS }).getContext('2d');
  const ground = simulation.get('ground').collider;
  const players = simulation.characters.map(({ collider }) => collider);
  context.setTransform(ZOOM, 0, 0, -ZOOM, 0, canvas.height);
  context.lineJoin = context.lineCap = 'round';
  context.fillStyle = '#46526b';
  for (let row = 0; row < ROWS; row++) {
    for (let column = 0; column < COLUMNS; column++) if (ground.get(column, row)) context.fillRect(column, row, 1, 1);
  }
  for (const { collider } of simulation.bodies.slice(1)) {
    const corners = collider.vertices();
    context.fillStyle = context.strokeStyle = ['#6fc2b0', '#e5646e'][players.indexOf(collider)] ?? '#b98a56';
    context.lineWidth = 2 * collider.radius || 0.01;
    context.beginPath();
    for (const { x, y } of corners) context.lineTo(x, y);
    if (corners.length === 1) context.arc(corners[0].x, corners[0].y, collider.radius, 0, 2 * Math.PI);
    context.fill();
    if (corners.length > 1) context.stroke();
  }
}

function animate(now) {
  const run = held.has('ArrowRight') - held.has('ArrowLeft');
  const keys = { run, fly: held.has('ArrowUp'), dig: held.has('ArrowDown') };
  for (clock = Math.max(clock, now - 250); clock < now; clock += 1000 / 60) {
    const { frame } = match;
    match.advance(frame < LENGTH ? [isHuman ? keys : botInput(0, frame), botInput(1, frame)] : []);
  }
  const hashes = peers.map(({ simulation }) => hashOf(simulation));
  peers.forEach(({ simulation, rollbacks }, i) => {
    draw(figures[i].querySelector('canvas'), simulation);
    figures[i].querySelector('code').textContent = hashes[i] + (i === 1 ? '' : ` · ${rollbacks} rollbacks`);
  });
  if (match.frame < LENGTH || match.inFlight.length > 0) {
    output.textContent = `Tick ${Math.min(match.frame, LENGTH)} of ${LENGTH}`;
    requestAnimationFrame(animate);
  } else output.textContent = new Set(hashes).size === 1 ? `All three end with the hash ${hashes[0]}` : 'They differ';
}
requestAnimationFrame(animate);
