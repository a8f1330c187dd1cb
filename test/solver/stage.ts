// One scene for both dimensions. It is written in metres near the origin, and played in any unit at any place.
import * as flat from '../../src/2d/index.js';
import * as solid from '../../src/3d/index.js';
import * as physics2d from '../../src/physics2d/index.js';
import * as physics3d from '../../src/physics3d/index.js';
import { times } from '../support/random.js';

const PHYSICS = { 2: physics2d, 3: physics3d };
export const DIMENSIONS = [2, 3];

export const SETTINGS = DIMENSIONS.flatMap((dimension) => [
  { name: `${dimension}D in metres`, dimension, unit: 1, origin: 0 },
  { name: `${dimension}D in pixels`, dimension, unit: 64, origin: 0 },
  { name: `${dimension}D in kilometres`, dimension, unit: 0.001, origin: 0 },
  { name: `${dimension}D, 100 km away`, dimension, unit: 1, origin: 1e5 },
]);

export const ELASTIC = { restitution: 1, friction: 0 };
export const STATIC = { type: 'static' };
export const WEIGHTLESS = { gravity: [0, 0] };

export function stage({ dimension, unit = 1, origin = 0 }, { gravity = [0, -10], ...options } = {}) {
  const [library, physics] = [dimension === 2 ? flat : solid, PHYSICS[dimension]];
  const vector = ([x, y, z = 0]) => [x * unit, y * unit, z * unit].slice(0, dimension);
  const point = (given) => vector(given).map((value) => value + origin);
  const metres = ({ x, y, z }, shift = 0) => ({
    x: (x - shift) / unit,
    y: (y - shift) / unit,
    z: ((z ?? shift) - shift) / unit,
  });
  const simulation = new physics.Simulation({ gravity: vector(gravity), ...options });
  const block = (width, height, depth = width) => library.box(...vector([width, height, depth]));
  const turn = (angle = 0) =>
    dimension === 2 ? { angle } : { rotation: [0, 0, Math.sin(angle / 2), Math.cos(angle / 2)] };

  /** `angle` and `spin` are about z. */
  const add = (shape, position, { id, angle, sensor, oneWay, velocity = [0, 0], spin = 0, ...more } = {}) => {
    const facing = oneWay && vector(oneWay);
    const collider = new library.Collider(shape, {
      position: point(position),
      id,
      sensor,
      oneWay: facing,
      ...turn(angle),
    });
    const angularVelocity = dimension === 2 ? spin : [0, 0, spin];
    return simulation.add(new physics.Body(collider, { velocity: vector(velocity), angularVelocity, ...more }));
  };

  return {
    library,
    physics,
    simulation,
    vector,
    point,
    add,
    block,
    ball: (radius) => (dimension === 2 ? flat.circle : solid.sphere)(radius * unit),
    rod: (length, radius) => library.capsule(vector([-length / 2, 0]), vector([length / 2, 0]), radius * unit),
    /** Blocks, each as [width, height, x, y], and all of one depth. */
    blocks: (parts, depth) =>
      library.compound(parts.map(([w, h, x, y]) => ({ shape: block(w, h, depth), position: vector([x, y]) }))),
    /** A line with no thickness. In 3D it is drawn out along z into a sheet of triangles. */
    sheet(corners) {
      if (dimension === 2) return flat.polyline(corners.map(vector));
      const positions = corners.flatMap(([x, y]) => [...vector([x, y, -200]), ...vector([x, y, 300])]);
      return solid.mesh(positions, times(corners.length - 1, (i) => [0, 1, 2, 2, 1, 3].map((k) => 2 * i + k)).flat());
    },
    floor: (more = {}) => add(block(200, 2), [0, -1], { ...STATIC, ...more }),
    hinge: (a, b, anchor, more = {}) =>
      simulation.add(
        new physics.HingeJoint(a, b, { anchor: point(anchor), ...(dimension === 3 && { axis: [0, 0, 1] }), ...more }),
      ),
    run: (seconds, each?) => times(Math.round(60 * seconds), (frame) => (simulation.step(1 / 60), each?.(frame))),
    at: (body) => metres(body.center, origin),
    velocityOf: (body) => metres(body.velocity),
    spinOf: ({ angularVelocity }) => angularVelocity.z ?? angularVelocity,
    deepestOverlap() {
      let deepest = 0;
      simulation.world.collide(
        (a, b, { depth }) => void (deepest = Math.max(deepest, a.sensor || b.sensor ? 0 : depth)),
      );
      return deepest / unit;
    },
  };
}

export const lengthOf = ({ x, y, z = 0 }) => Math.hypot(x, y, z);
