import { box, capsule, circle, Collider, ellipse, Mover, polygon, World } from '../../../src/2d/index.js';
import { times } from '../../support/random.js';

/** Each is 24 tall. The y axis points up. */
export const bodies = Object.entries({
  box: box(12, 24),
  circle: circle(12),
  capsule: capsule([0, -6], [0, 6], 6),
  ellipse: ellipse(7, 12),
});

export const SKIN = 0.01;
export const UP = [0, 1];

export const block = (left: number, low: number, right: number, high: number, options = {}) =>
  new Collider(box(right - left, high - low), { position: [(left + right) / 2, (low + high) / 2], ...options });

export const tile = (column: number, row: number, options = {}) =>
  block(16 * column, 16 * row, 16 * column + 16, 16 * row + 16, options);

export const outline = (...points: number[][]) => new Collider(polygon(points));

/** Separate tiles from x = -160 to 1120, with their tops at y = 0. */
export const floor = () => times(80, (i) => tile(i - 10, -1));

export const ramp = (degrees: number) => outline([100, 0], [500, 0], [500, 400 * Math.tan((degrees * Math.PI) / 180)]);

export function scene(shape, solids: Collider[], position: number[], options = {}) {
  const world = new World();
  const hero = new Collider(shape, { position });
  for (const collider of [...solids, hero]) world.add(collider);
  const mover = new Mover(world, hero, { up: UP, skin: SKIN, maxSlope: Math.PI / 4, ...options });
  const move = (x: number, y: number, more?) => mover.move([x, y], more);
  const repeat = (count: number, x: number, y: number) => times(count, () => move(x, y));
  return { world, hero, mover, move, repeat };
}
