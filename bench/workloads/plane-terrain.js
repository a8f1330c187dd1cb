// Deep pushes out of concave shapes at two sizes, tile grids, and tracing.
import { box, circle, Collider, ellipse, penetration, polygon, raycast, TileGrid, trace } from '../../dist/2d/index.js';
import { report, retained, sample, seeded, times } from '../kit.js';

const random = seeded(3);
const warm = (run) => (sample({ run }, 150), sample({ run }, 150));
const ring = (count, reach) =>
  times(count, (i) => {
    const angle = (2 * Math.PI * i) / count;
    const radius = reach(angle);
    return [radius * Math.cos(angle), radius * Math.sin(angle)];
  });
const star = (count) => polygon(ring(count, () => random.range(0.5, 1)));
const blob = (count) => polygon(ring(count, (angle) => 1 + 0.2 * Math.sin(3 * angle) + 0.15 * Math.sin(7 * angle)));

console.log('The shortest push, with one shape near the middle of the other');
for (const [label, first, second, target] of [
  ['an ellipse in a star of 10 corners', star(10), ellipse(0.5, 0.3), { atMost: 1 }],
  ['an ellipse in a star of 100', star(100), ellipse(0.5, 0.3)],
  ['two blobs of 100 corners', blob(100), blob(100), { atMost: 1 }],
  ['two blobs of 1,000', blob(1000), blob(1000)],
  ['two spiky stars of 100', star(100), star(100)],
  ['two spiky stars of 1,000', star(1000), star(1000)],
]) {
  const [a, b] = [new Collider(first), new Collider(second)];
  const run = () =>
    penetration(a, b.setPosition(random.range(-0.3, 0.3), random.range(-0.3, 0.3)).setAngle(random.range(0, 7)));
  report(label, warm(run), 'ms', target);
}

for (const side of [64, 4096]) {
  console.log(`A tile grid of ${side} by ${side}, half full under hilly ground`);
  const ground = (column) => Math.floor(side / 2 + 8 * Math.sin(column / 9));
  const { bytes, value: grid } = retained(() => new TileGrid({ columns: side, rows: side, cellSize: 1 }));
  for (let column = 0; column < side; column++)
    for (let row = ground(column); row >= 0; row--) grid.set(column, row, true);
  if (side > 64) report('memory', bytes / side / side, 'bytes a cell', { atMost: 2 });
  const [crate, ball] = [new Collider(box(1, 2)), new Collider(circle(1))];
  const each = (action) => warm(() => times(1000, () => action(random.int(0, side - 1))));
  report(
    'digging a cell and filling it',
    each((column) => grid.set(column, 9, false).set(column, 9, true)),
    'µs',
  );
  report(
    'a crate on the ground',
    each((column) => penetration(grid, crate.setPosition(column, ground(column) + 1.9))),
    'µs',
  );
  report(
    'a ray from the sky',
    each((column) => raycast(grid, [column, side], [0.1, -1])),
    'µs',
  );
  report(
    'a ball a quarter of the way down',
    warm(() => penetration(grid, ball.setPosition(random.range(0, side), side / 4))),
    'ms',
  );
}

console.log('Tracing a ring with a wavy rim');
for (const side of [64, 1024]) {
  const data = new Uint8ClampedArray(4 * side * side).map((_, i) => {
    const [x, y] = [((i >> 2) % side) / side - 0.5, Math.floor((i >> 2) / side) / side - 0.5];
    return 255 * (Math.abs(Math.hypot(x, y) - 0.3) < 0.1 + 0.04 * Math.sin(7 * Math.atan2(y, x)));
  });
  const run = () => trace({ width: side, height: side, data });
  report(`${side} by ${side} pixels, to ${new Collider(run()).vertices().length} corners`, warm(run), 'ms');
}
