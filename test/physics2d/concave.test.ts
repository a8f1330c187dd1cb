import { expect, test } from 'vitest';
import { Collider, penetration, polygon } from '../../src/2d/index.js';
import { Body, Simulation } from '../../src/physics2d/index.js';

const HALF = [
  [0.5, -0.4],
  [0.5, 0.4],
  [0.4, 0.4],
  [0.4, -0.3],
];
const CUP = polygon([...HALF, ...HALF.map(([x, y]) => [-x, y]).reverse()]);

test.each([
  [
    [0.2776, 0.296],
    [0.1696, 0.2546],
    [0.0294, 0.05],
  ],
  [
    [0.336, 2.6],
    [0.2359, 0.2306],
    [0.0158, 0.1244],
  ],
])('a cup that is thrown onto the rim of another does not enter its wall', (...places) => {
  const simulation = new Simulation({ gravity: [0, -10] });
  const [, lower, upper] = places.map(([x, angle], i) => {
    const collider = new Collider(CUP, { position: [x, 0.7 + 1.5 * i], angle });
    return simulation.add(new Body(collider, { velocity: [0, i === 2 ? -15 : 0] })).collider;
  });
  for (let frame = 0; frame < 10; frame++) {
    simulation.step(1 / 60);
    expect(penetration(lower, upper)?.depth ?? 0).toBeLessThan(0.02);
  }
});
