import { seeded, times } from '../support/random.js';
import { stage, STATIC } from './stage.js';

/** Shapes of every sort, falling into a trough. The stored snapshots are of this scene, so it must stay as it is. */
export function heap(dimension: number) {
  const made = stage({ dimension });
  const { library, add, block, blocks, ball, rod, sheet, hinge } = made;
  const random = seeded(9);
  add(
    sheet([
      [-9, 12],
      [-2, 0],
      [0, 0],
      [2, 0],
      [9, 12],
    ]),
    [0, 0],
    STATIC,
  );
  add(block(2, 2), [0, 1], { ...STATIC, sensor: true });
  const curved = dimension === 2 ? library.ellipse(0.4, 0.25) : library.cylinder(0.3, 0.5);
  const shapes = [
    block(0.7, 0.5),
    ball(0.3),
    rod(0.5, 0.15),
    curved,
    blocks(
      [
        [0.8, 0.2, 0, 0],
        [0.2, 0.4, 0.3, 0.3],
      ],
      0.4,
    ),
  ];
  const bodies = times(20, (id) =>
    add(shapes[id % 5], [(id % 3) - 1, 1 + id / 3, random.range(-0.3, 0.3)], {
      id,
      spin: random.range(-3, 3),
      restitution: 0.2,
    }),
  );
  hinge(bodies[0], bodies[1], [-0.5, 1.2], { limits: [-0.5, 0.5] });
  return { ...made, bodies };
}

export const stateOf = (simulation) =>
  simulation.bodies.map(({ collider, velocity, angularVelocity, awake }) => [
    collider.position,
    collider.rotation ?? collider.angle,
    velocity,
    angularVelocity,
    awake,
  ]);
