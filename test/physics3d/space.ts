import { Quaternion, Vector3 } from 'three';
import { box, Collider, mesh } from '../../src/3d/index.js';
import { Body, Simulation } from '../../src/physics3d/index.js';
import { times } from '../support/random.js';

export const STATIC = { type: 'static' };

export const vector = (from) => (Array.isArray(from) ? new Vector3(...from) : new Vector3().copy(from));
export const rotationOf = ({ collider: { rotation } }) =>
  new Quaternion(rotation.x, rotation.y, rotation.z, rotation.w);
export const about = (axis, angle) => new Quaternion().setFromAxisAngle(vector(axis).normalize(), angle).toArray();

/** A simulation in metres with y up, and short ways to fill and run it. */
export function space(gravity = [0, -10, 0]) {
  const simulation = new Simulation({ gravity });
  const add = (shape, position, { rotation, scale, sensor, oneWay, ...options } = {}) =>
    simulation.add(new Body(new Collider(shape, { position, rotation, scale, sensor, oneWay }), options));
  return {
    simulation,
    add,
    floor: (more = {}) => add(box(300, 2, 300), [0, -1, 0], { ...STATIC, ...more }),
    run: (seconds, each?) => times(Math.round(60 * seconds), () => (simulation.step(1 / 60), each?.())),
  };
}

/** A level square of triangles about the origin, in cells of 1. */
export function sheet(cells) {
  const side = cells + 1;
  const positions = times(side * side, (i) => [(i % side) - cells / 2, 0, Math.floor(i / side) - cells / 2]);
  const cell = (i) => [0, side, 1, 1, side, side + 1].map((k) => i + Math.floor(i / cells) + k);
  return mesh(positions.flat(), times(cells * cells, cell).flat());
}
