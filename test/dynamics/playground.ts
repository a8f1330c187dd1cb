import * as flat from '../../src/2d/index.js';
import * as solid from '../../src/3d/index.js';
import * as physics2d from '../../src/physics2d/index.js';
import * as physics3d from '../../src/physics3d/index.js';
import { times } from '../support/random.js';

export const DIMENSIONS = [2, 3];

/** A simulation in metres with y up. `at` drops z in 2D. Both dimensions have the types of the plane here. */
export function playground(dimension: number, options: physics2d.SimulationOptions = {}) {
  const [lib, physics] = (dimension === 2 ? [flat, physics2d] : [solid, physics3d]) as [typeof flat, typeof physics2d];
  const at = (x: number, y: number, z = 0) => [x, y, z].slice(0, dimension) as [number, number];
  const simulation = new physics.Simulation({ gravity: at(0, -10), ...options });
  const block = (width: number, height: number, depth = width) => lib.box(...at(width, height, depth));
  const add = (
    shape: flat.Shape,
    x: number,
    y: number,
    body: physics2d.BodyOptions = {},
    more: flat.ColliderOptions = {},
  ) => simulation.add(new physics.Body(new lib.Collider(shape, { position: at(x, y), ...more }), body));
  const run = <T>(seconds: number, before?: (frame: number) => T) =>
    times(Math.round(60 * seconds), (frame) => [before?.(frame), simulation.step(1 / 60)][0] as T);
  return {
    lib,
    physics,
    simulation,
    at,
    block,
    add,
    run,
    ball: (lib.circle ?? Reflect.get(lib, 'sphere')) as typeof flat.circle,
    /** The options that only 3D has. */
    solid: (more: object) => (dimension === 3 ? more : {}),
    /** A turn about z. */
    turned: (angle: number) =>
      dimension === 3 ? { rotation: [0, 0, Math.sin(angle / 2), Math.cos(angle / 2)] } : { angle },
    floor: (body: physics2d.BodyOptions = {}) => add(block(400, 2), 0, -1, { type: 'static', ...body }),
    /** 80 kg and 2 high, with its feet at `y`. `walk` makes one move, under gravity. */
    hero(x: number, y = 0, more: physics2d.CharacterOptions = {}, shape = block(0.6, 2)) {
      const collider = new lib.Collider(shape, { position: at(x, y + 1.01) });
      const character = simulation.add(new physics.Character(collider, { mass: 80, up: at(0, 1), ...more }));
      let rise = 0;
      const walk = (speed = 0, jump = 0) => {
        rise = jump || rise - 10 / 60;
        const result = character.move(at(speed / 60, rise / 60));
        if (result.grounded) rise = 0;
        return result;
      };
      return { character, collider, walk };
    },
  };
}

export const stateOf = (simulation: physics2d.Simulation) =>
  JSON.stringify(
    simulation.bodies.map((body) => [
      body.colliders.map(({ position }) => position),
      body.interpolated,
      body.velocity,
      body.angularVelocity,
      body.awake,
    ]),
  );

export function codeOf(work: () => unknown) {
  try {
    work();
  } catch (error) {
    return (error as flat.OneshadowError).code ?? error;
  }
}
