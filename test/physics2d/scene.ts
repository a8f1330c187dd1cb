import { box, Collider, type ColliderOptions, type Shape } from '../../src/2d/index.js';
import { Body, type BodyOptions, Simulation, type SimulationOptions } from '../../src/physics2d/index.js';
import { times } from '../support/random.js';

export const CRATE = box(1, 1);
export const STATIC = { type: 'static' } as const;
export const SPACE = { gravity: [0, 0] };

/** A simulation in metres with y up, and short ways to fill and run it. */
export function scene(options: SimulationOptions = {}) {
  const simulation = new Simulation({ gravity: [0, -10], sleep: false, ...options });
  const add = (shape: Shape, x: number, y: number, more: BodyOptions & ColliderOptions = {}) => {
    const { id, angle, sensor, oneWay, category, mask, ...options } = more;
    const collider = new Collider(shape, { position: [x, y], id, angle, sensor, oneWay, category, mask });
    return simulation.add(new Body(collider, options));
  };
  return {
    simulation,
    add,
    ground: (more: BodyOptions = {}) => add(box(400, 2), 0, -1, { ...STATIC, ...more }),
    run: <T>(seconds: number, each?: () => T) =>
      times(Math.round(60 * seconds), () => (simulation.step(1 / 60), each?.() as T)),
    pyramid: (rows: number, spacing = 1) =>
      times(rows, (row) => times(rows - row, (i) => add(CRATE, (i + row / 2) * spacing, row + 0.5))).flat(),
  };
}

export const speed = ({ velocity }: Body) => Math.hypot(velocity.x, velocity.y);
export const x = (body: Body) => body.collider.position.x;
export const y = (body: Body) => body.collider.position.y;
export const sum = (values: number[]) => values.reduce((total, value) => total + value, 0);

/** Positions lead velocities by half a substep, which is at most 1/960 s. This takes the lowest height within that. */
export function energy(bodies: Body[], gravity = 10) {
  const height = (body: Body) => body.center.y - Math.max(body.velocity.y, 0) / 960;
  const each = (body: Body) =>
    body.mass * (speed(body) ** 2 / 2 + gravity * height(body)) + (body.inertia * body.angularVelocity ** 2) / 2;
  return sum(bodies.map(each));
}

export const stateOf = (simulation: Simulation) =>
  simulation.bodies.map((body) => [
    x(body),
    y(body),
    body.collider.angle,
    body.velocity,
    body.angularVelocity,
    body.awake,
  ]);
