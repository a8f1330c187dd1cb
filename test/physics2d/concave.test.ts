import { expect, test } from 'vitest';
import { box, Collider, penetration, polygon } from '../../src/2d/index.js';
import { Body, Simulation } from '../../src/physics2d/index.js';

const HALF = [
  [0.5, -0.4],
  [0.5, 0.4],
  [0.4, 0.4],
  [0.4, -0.3],
];
const CUP = polygon([...HALF, ...HALF.map(([x, y]) => [-x, y]).reverse()]);

const throwCups = (simulation, places) =>
  places.map(([x, angle], i) => {
    const collider = new Collider(CUP, { position: [x, 0.7 + 1.5 * i], angle });
    return simulation.add(new Body(collider, { velocity: [0, i === 2 ? -15 : 0] })).collider;
  });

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
  const [, lower, upper] = throwCups(simulation, places);
  for (let frame = 0; frame < 10; frame++) {
    simulation.step(1 / 60);
    expect(penetration(lower, upper)?.depth ?? 0).toBeLessThan(0.02);
  }
});

test.each([
  [
    [0.11247967446903162, 1.0787811120526212],
    [0.001410001951749507, 3.7414139030307063],
    [0.15960252593278976, 2.732557890983732],
  ],
  [
    [0.14113361653539427, 1.495748000976879],
    [0.07404832328980557, 2.894630456736004],
    [0.11516478837156395, 4.65867922663256],
  ],
  [
    [0.23797839894897269, 1.021713956563246],
    [0.3515867316335751, 3.3422956943231905],
    [0.18523886714133833, 5.645905303733985],
  ],
])('a cup that is driven into another of just its width does not stay wedged', (...places) => {
  const simulation = new Simulation({ gravity: [0, -10] });
  simulation.add(new Collider(box(400, 2), { position: [0, -1] }));
  const cups = throwCups(simulation, places);
  for (let frame = 0; frame < 150; frame++) simulation.step(1 / 60);
  for (const [i, cup] of cups.entries()) expect(penetration(cup, cups[(i + 1) % 3])?.depth ?? 0).toBeLessThan(0.02);
});
