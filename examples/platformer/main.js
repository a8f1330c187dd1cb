// The page: keys in, a picture out.
import { Game } from './game.js';
import { HEIGHT, TILE, WIDTH } from './level.js';

const ZOOM = 3;
const COLOURS = {
  rock: '#46526b',
  soil: '#6b4f3a',
  crate: '#d9a066',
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
  dig: ['KeyX'],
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
  context.fillStyle = COLOURS.soil;
  for (let row = 0; row < game.soil.rows; row++) {
    for (let column = 0; column < game.soil.columns; column++) {
      if (game.soil.get(column, row)) context.fillRect(TILE * column, TILE * row, TILE, TILE);
    }
  }
  // Any of these shapes is its vertices, filled, and outlined with a pen as wide as twice its radius.
  for (const { collider, interpolated } of game.simulation.bodies) {
    if (collider === game.soil) continue;
    // Moved back to between the last two steps, so that it is smooth on any screen.
    context.setTransform(ZOOM, 0, 0, ZOOM, ZOOM * interpolated.position.x, ZOOM * interpolated.position.y);
    context.rotate(interpolated.angle - collider.angle);
    context.translate(-collider.position.x, -collider.position.y);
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

function animate(now) {
  const input = Object.fromEntries(
    Object.entries(KEYS).map(([name, codes]) => [name, codes.some((code) => held.has(code))]),
  );
  if (!game.isWon) game.advance((now - clock) / 1000, input);
  clock = now;
  draw();
  requestAnimationFrame(animate);
}
requestAnimationFrame(animate);
