// The page: keys in, a picture out.
import { Game } from './game.js';
import { HEIGHT, WIDTH } from './level.js';

const FRAME = 1000 / 60;
const ZOOM = 3;
const COLOURS = {
  rock: '#46526b',
  plank: '#b98a56',
  platform: '#6fc2b0',
  spikes: '#e5646e',
  coin: '#f5cb5c',
  flag: '#8ad16f',
  hero: '#f3f5fa',
};
const KEYS = {
  left: ['ArrowLeft', 'KeyA'],
  right: ['ArrowRight', 'KeyD'],
  jump: ['ArrowUp', 'KeyW', 'Space'],
  drop: ['ArrowDown', 'KeyS'],
};

const canvas = Object.assign(document.querySelector('canvas'), { width: ZOOM * WIDTH, height: ZOOM * HEIGHT });
const context = canvas.getContext('2d');
const status = document.querySelector('#status');
const held = new Set();
let game = new Game();
let clock = 0;

addEventListener('keydown', (event) => {
  if (event.ctrlKey || event.metaKey) return;
  if (event.code === 'KeyR') game = new Game();
  if (Object.values(KEYS).flat().includes(event.code)) event.preventDefault();
  held.add(event.code);
});
addEventListener('keyup', (event) => held.delete(event.code));
addEventListener('blur', () => held.clear());

function draw() {
  context.setTransform(ZOOM, 0, 0, ZOOM, 0, 0);
  context.fillStyle = '#1e2433';
  context.fillRect(0, 0, WIDTH, HEIGHT);
  context.lineJoin = context.lineCap = 'round';
  // Any of these shapes is its vertices, filled, and outlined with a pen as wide as twice its radius.
  for (const collider of game.world) {
    const corners = collider.vertices();
    context.fillStyle = context.strokeStyle = COLOURS[collider.data.kind];
    context.lineWidth = 2 * collider.radius || 0.3;
    context.beginPath();
    for (const { x, y } of corners) context.lineTo(x, y);
    if (corners.length === 1) context.arc(corners[0].x, corners[0].y, collider.radius, 0, 2 * Math.PI);
    context.fill();
    if (corners.length > 1) context.stroke();
  }
  const task = game.coinsLeft > 0 ? `Coins left: ${game.coinsLeft}` : 'Now reach the flag';
  const text = `${game.isWon ? `You won in ${(game.frame / 60).toFixed(1)} s` : task} · Falls: ${game.falls}`;
  if (status.textContent !== text) status.textContent = text;
}

/** Fixed steps, so that the game is the same on any screen. Time spent in another tab is dropped. */
function animate(now) {
  const input = Object.fromEntries(
    Object.entries(KEYS).map(([name, codes]) => [name, codes.some((code) => held.has(code))]),
  );
  for (clock = Math.max(clock, now - 6 * FRAME); clock < now; clock += FRAME) if (!game.isWon) game.step(input);
  draw();
  requestAnimationFrame(animate);
}
requestAnimationFrame(animate);
