import * as flat from '../../src/2d/index.js';
import * as solid from '../../src/3d/index.js';
import { times } from '../support/random.js';
import { playground } from './playground.js';

function flatShapes() {
  const { box, capsule, circle, compound, ellipse, hull, polygon, polyline, segment } = flat;
  const square = (half: number) =>
    [
      [-half, -half],
      [-half, half],
      [half, half],
      [half, half],
      [half, 0],
      [half, -half],
    ] as const;
  const pair = compound([{ shape: circle(0.3) }, { shape: box(1, 0.2), position: [0.3, 0], angle: 0.7 }]);
  return {
    level: polyline(times(30, (i) => [2 * i - 30, 0.3 + 0.2 * Math.sin(i)])),
    loose: [
      segment([0, 0], [1, 0.2]),
      capsule([0, 0], [0.5, 0.1], 0.2),
      hull(
        [
          [0, 0],
          [0.2, 0.1],
          [0.7, 0],
          [0.1, 0.6],
        ],
        { radius: 0.05 },
      ),
      polygon(square(0.5), { holes: [square(0.2)] }),
      ellipse(0.5, 0.3),
      compound([
        { shape: pair, angle: 0.1 },
        { shape: pair, position: [0, 0.5] },
      ]),
    ],
  };
}

function solidShapes() {
  const { box, capsule, compound, cone, cylinder, ellipsoid, heightfield, hull, mesh, segment, sphere } = solid;
  const corners = [0, 0, 0, 0.9, 0, 0, 0, 0.8, 0, 0, 0, 0.7];
  const pair = compound([
    { shape: sphere(0.3) },
    { shape: box(1, 0.2, 0.3), position: [0.3, 0, 0], rotation: [1, 2, 3, 4] },
  ]);
  return {
    level: heightfield(
      times(16 * 4, (i) => 0.3 + 0.2 * Math.sin(i)),
      { columns: 16, cellSize: 4 },
    ),
    loose: [
      segment([0, 0, 0], [1, 0.2, 0]),
      capsule([0, 0, 0], [0.5, 0.1, 0], 0.2),
      hull(
        times(4, (i) => corners.slice(3 * i, 3 * i + 3)),
        { radius: 0.05 },
      ),
      mesh(corners, [0, 2, 1, 0, 1, 3, 0, 3, 2, 1, 2, 3], { solid: true }),
      cylinder(0.3, 0.5),
      cone(0.4, 0.6),
      ellipsoid(0.5, 0.3, 0.2),
      compound([{ shape: pair }, { shape: pair, position: [0, 0.5, 0] }]),
    ],
  };
}

/** Drops one body of each kind of shape on uneven ground. */
export function everyShape(dimension: number, scene = playground(dimension)) {
  const { at, add, block, turned } = scene;
  const { level, loose } = (dimension === 2 ? flatShapes() : solidShapes()) as ReturnType<typeof flatShapes>;
  const crate = block(0.5, 0.4);
  add(level, 0, 0, { type: 'static' });
  loose.forEach((shape, i) => add(shape, -14 - 1.5 * i, 2, {}, turned(0.4 * i)));
  add(crate, 14, 2, {}, { id: 'plain' });
  add(crate, 14.1, 3, {}, { id: 'scaled', scale: at(-2, 1, 3) });
  return scene;
}
