// In metres, with y up and the floor at 0.
import { box, capsule, Collider, cone, cylinder, heightfield, type Point, type Shape, sphere } from 'oneshadow/3d';
import { BallJoint, Body, type BodyOptions, type Simulation } from 'oneshadow/physics3d';
import { Vector3 } from 'three';

export const HOME = { min: { x: -4.5, y: -1, z: -4.5 }, max: { x: 4.5, y: 3.5, z: 4.5 } };

/** A collider's data says which of the two colours it takes. */
export type Tint = 'a' | 'b';

const TOYS = [
  sphere(0.4),
  box(0.7, 0.5, 0.9),
  cylinder(0.35, 0.7),
  capsule([-0.3, 0, 0], [0.3, 0, 0], 0.25),
  cone(0.45, 0.9),
];

const fix = (simulation: Simulation, shape: Shape, position: Point): Body =>
  simulation.add(new Collider(shape, { position }));

function put(simulation: Simulation, shape: Shape, position: Point, data: Tint, options?: BodyOptions): Body {
  return simulation.add(new Body(new Collider(shape, { position, data }), options));
}

export function addToy(simulation: Simulation, position: Point): void {
  const shape = TOYS[simulation.bodies.length % TOYS.length];
  put(simulation, shape, position, 'b', { restitution: 0.2, rollingResistance: 0.1, angularVelocity: [1, 0, 2] });
}

export function addShower(simulation: Simulation, height: number): void {
  for (let i = 0; i < 36; i++)
    addToy(simulation, [1.7 * (i % 6) - 4.2, height + (i % 5) / 2, 1.7 * Math.floor(i / 6) - 4.2]);
}

export function addFloor(simulation: Simulation): void {
  fix(simulation, box(18, 0.5, 18), [0, -0.25, 0]);
}

function stacks(simulation: Simulation): void {
  addFloor(simulation);
  const crate = box(0.7, 0.7, 0.7);
  for (let row = 0; row < 7; row++) {
    for (let i = 0; i < 7 - row; i++) put(simulation, crate, [0.75 * (i + row / 2) - 4.5, 0.7 * (row + 0.5), -1], 'a');
  }
  const [along, across] = [box(1.8, 0.3, 0.4), box(0.4, 0.3, 1.8)];
  for (let level = 0; level < 12; level++) {
    for (const side of [-0.6, 0.6]) {
      const [x, z] = level % 2 ? [side, 0] : [0, side];
      put(simulation, level % 2 ? across : along, [3.5 + x, 0.3 * (level + 0.5), z - 2], 'b');
    }
  }
  const domino = box(0.15, 1.2, 0.6);
  for (let i = 0; i < 12; i++) put(simulation, domino, [0.7 * i - 3, 0.6, 3.5], 'b');
}

/** Each bone hangs by its start from an earlier one, within a cone. */
const BONES = [
  { parent: -1, from: [0, 1, 0], to: [0, 1.2, 0], radius: 0.15, swing: 0 },
  { parent: 0, from: [0, 1.25, 0], to: [0, 1.45, 0], radius: 0.17, swing: 0.4 },
  { parent: 1, from: [0, 1.7, 0], to: [0, 1.78, 0], radius: 0.12, swing: 0.6 },
  ...[-1, 1].flatMap((side, i) => [
    { parent: 0, from: [0.1 * side, 0.92, 0], to: [0.13 * side, 0.52, 0], radius: 0.085, swing: 1.1 },
    { parent: 3 + 4 * i, from: [0.13 * side, 0.5, 0], to: [0.14 * side, 0.08, 0], radius: 0.07, swing: 0.8 },
    { parent: 1, from: [0.22 * side, 1.5, 0], to: [0.52 * side, 1.45, 0], radius: 0.06, swing: 1.4 },
    { parent: 5 + 4 * i, from: [0.54 * side, 1.45, 0], to: [0.84 * side, 1.45, 0], radius: 0.05, swing: 1.1 },
  ]),
];
/** Larger than life, to be easy to take hold of. */
const RAGDOLL_SCALE = 1.6;

function addRagdoll(simulation: Simulation, feet: Vector3, group: number): void {
  const bodies: Body[] = [];
  for (const { parent, from, to, radius, swing } of BONES) {
    const [start, end] = [from, to].map((point) => new Vector3(...point).multiplyScalar(RAGDOLL_SCALE).add(feet));
    const shape = capsule([0, 0, 0], end.sub(start), radius * RAGDOLL_SCALE);
    const velocity: Point = [0, 0, 2 * from[1]];
    const body = put(simulation, shape, start, group % 2 ? 'a' : 'b', { group, velocity, angularDamping: 0.5 });
    if (parent >= 0) simulation.add(new BallJoint(bodies[parent], body, { anchor: start, swing, twist: [-0.4, 0.4] }));
    bodies.push(body);
  }
}

function ragdolls(simulation: Simulation): void {
  addFloor(simulation);
  for (let step = 1; step <= 6; step++) fix(simulation, box(10, step / 2, 0.8), [0, step / 4, 1 - 0.8 * step]);
  for (let i = 0; i < 3; i++) addRagdoll(simulation, new Vector3(3 * i - 3, 3.2 + i / 2, -3.6), 1 + i);
}

function terrain(simulation: Simulation): void {
  const columns = 37;
  const heights = Array.from({ length: columns * columns }, (_, i) => {
    const [x, z] = [i % columns, Math.floor(i / columns)].map((cell) => cell / 2 - 9);
    return (x * x + z * z) / 70 + 0.6 * Math.sin(0.9 * x) * Math.cos(0.7 * z);
  });
  fix(simulation, heightfield(heights, { columns, cellSize: 0.5 }), [0, 0, 0]);
  addShower(simulation, 3);
}

export const SCENES = { stacks, ragdolls, terrain };
