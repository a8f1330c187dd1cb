// The mass, centre and inertia of a body of one or more colliders.
import { Vec } from '../world/vec.js';
import type { Binding, MassProperties, Transform } from './binding.js';
import { numbersOf, rotateTensor } from './transforms.js';

/** In the frame of the body's own collider. */
export interface BodyMass {
  mass: number;
  center: Vec;
  /** Nine numbers, or null if nothing can turn it. */
  inertia: readonly number[] | null;
  inverseInertia: readonly number[];
}

export interface MassPart {
  properties: MassProperties;
  density: number;
  /** Null for the body's own collider. */
  local: Transform | null;
}

const NO_TENSOR = [0, 0, 0, 0, 0, 0, 0, 0, 0];
/** A rod has no inertia about its own axis. It gets this share of that about the others, so that it can be inverted. */
const LEAST_INERTIA = 1e-3;

export function immovable(): BodyMass {
  return { mass: Infinity, center: new Vec(), inertia: null, inverseInertia: NO_TENSOR };
}

/** `total` is a mass to share among the parts by their densities, or null to take the densities as they are. */
export function combineMass(binding: Binding, parts: MassPart[], total: number | null, mayTurn: boolean): BodyMass {
  const placed = parts.map(({ properties: { measure, center, inertia }, density, local }) => ({
    weight: density * measure,
    center: local ? binding.rotate(local.rotation, new Vec().set(center)).add(local.position) : center,
    inertia: local ? rotateTensor(binding, local.rotation, inertia) : inertia,
  }));
  const weight = placed.reduce((sum, part) => sum + part.weight, 0);
  const mass = total ?? weight;
  const center = placed.reduce((sum, part) => sum.add(part.center, part.weight / weight), new Vec());
  const inertia = [...NO_TENSOR];
  for (const part of placed) {
    // The parallel axis theorem.
    const offset = new Vec().set(part.center).add(center, -1);
    const [arm, square] = [numbersOf(offset), offset.dot(offset)];
    for (let i = 0; i < 9; i++) {
      const shift = (i % 4 === 0 ? square : 0) - arm[i % 3] * arm[Math.floor(i / 3)];
      inertia[i] += mass * (part.weight / weight) * (part.inertia[i] + shift);
    }
  }
  // A point has no inertia, and nothing to turn.
  if (!mayTurn || !(inertia[0] + inertia[4] + inertia[8] > 0)) return { ...immovable(), mass, center };
  return {
    mass,
    center,
    inertia,
    inverseInertia: binding.dimension === 2 ? NO_TENSOR.with(8, 1 / inertia[8]) : invert(inertia),
  };
}

function invert(tensor: readonly number[]): number[] {
  const trace = tensor[0] + tensor[4] + tensor[8];
  const scaled = tensor.map((value) => value / trace);
  const cofactor = (_: number, i: number): number => {
    const entry = (row: number, column: number): number =>
      scaled[3 * ((Math.floor(i / 3) + row) % 3) + ((i + column) % 3)];
    return entry(1, 1) * entry(2, 2) - entry(1, 2) * entry(2, 1);
  };
  const cofactors = scaled.map(cofactor);
  const determinant = scaled[0] * cofactors[0] + scaled[1] * cofactors[1] + scaled[2] * cofactors[2];
  // The two greater moments of a rod are each half of the trace.
  if (determinant >= LEAST_INERTIA / 16) return cofactors.map((value) => value / (determinant * trace));
  return invert(tensor.map((value, i) => (i % 4 === 0 ? value + (LEAST_INERTIA * trace) / 2 : value)));
}
