// In metres, with y down and the floor at 0.
import { box, capsule, circle, Collider, hull, type Point, polygon, type Shape } from 'oneshadow';
import { Body, DistanceJoint, HingeJoint, Simulation } from 'oneshadow/physics2d';

export const PLAYGROUND = { min: { x: -16.6, y: -16.6 }, max: { x: 16.6, y: 0.6 } };

const TOYS = [
  circle(0.55),
  hull([
    [-0.7, 0.5],
    [0.7, 0.5],
    [0, -0.7],
  ]),
  capsule([-0.5, 0], [0.5, 0], 0.35),
  polygon([
    [-0.8, -0.6],
    [-0.45, -0.6],
    [-0.45, 0.25],
    [0.45, 0.25],
    [0.45, -0.6],
    [0.8, -0.6],
    [0.8, 0.6],
    [-0.8, 0.6],
  ]),
];

/** A collider's data says which of the two colours it takes. */
export type Tint = 'a' | 'b';

export function addToy(simulation: Simulation, position: Point): void {
  const shape = TOYS[simulation.bodies.length % TOYS.length];
  simulation.add(new Body(new Collider(shape, { position, angle: 0.3, data: 'b' }), { restitution: 0.2 }));
}

export function buildPlayground(rows: number): Simulation {
  const simulation = new Simulation({ gravity: { x: 0, y: 10 } });
  const fix = (shape: Shape, position: Point, angle = 0): Body =>
    simulation.add(new Body(new Collider(shape, { position, angle, static: true })));
  const put = (shape: Shape, position: Point, data: Tint, density = 1): Body =>
    simulation.add(new Body(new Collider(shape, { position, data }), { density }));

  for (const y of [0.25, -16.25]) fix(box(33, 0.5), [0, y]);
  for (const x of [-16.25, 16.25]) fix(box(0.5, 16), [x, -8]);
  fix(box(8, 0.3), [-12, -12], 0.22);
  fix(box(7, 0.3), [-9.5, -7.6], -0.25);
  fix(
    hull([
      [-16, -3.5],
      [-16, 0],
      [-11, 0],
    ]),
    [0, 0],
  );
  for (const x of [-15, -13.6, -12.2]) put(circle(0.45), [x, -14], 'b');

  const size = Math.min(1, 10 / rows);
  const brick = box(size, size);
  for (let row = 0; row < rows; row++) {
    for (let i = 0; i < rows - row; i++) put(brick, [1 + (i - (rows - row - 1) / 2) * size, -(row + 0.5) * size], 'a');
  }

  const link = capsule([0, -0.3], [0, 0.3], 0.12);
  let above: Body | null = null;
  for (let i = 0; i <= 12; i++) {
    const y = -15.8 + 0.8 * i;
    const body = i < 12 ? put(link, [9, y + 0.4], 'b', 8) : put(circle(1), [9, y + 1], 'b', 2);
    simulation.add(new HingeJoint(above, body, { anchor: [9, y] }));
    above = body;
  }

  const paddle = put(box(3.4, 0.3), [-4.5, -12], 'b');
  simulation.add(new HingeJoint(null, paddle, { anchor: [-4.5, -12], motorSpeed: 1.2, maxMotorTorque: 200 }));
  const weight = put(box(1.2, 1.2), [13.5, -11.5], 'b');
  simulation.add(
    new DistanceJoint(null, weight, { anchorA: [13.5, -16], anchorB: [13.5, -12.1], hertz: 0.7, dampingRatio: 0.05 }),
  );
  for (const x of [8.5, 10.5, 12.5, 14.5]) addToy(simulation, [x, -1.2]);
  return simulation;
}
