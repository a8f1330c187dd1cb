import type { Collider } from '../2d/collider.js';
import type { Point, Vector } from '../2d/math/vector.js';
import type { World } from '../2d/world/index.js';
import { checkNumber } from '../core/checks.js';
import { BaseBody, type BodyOptionsOf } from '../dynamics/body.js';
import { Vec } from '../world/vec.js';
import { BINDING } from './binding.js';

/** The types of the plane. */
export interface Types2d<Data = unknown> {
  collider: Collider<Data>;
  body: Body<Data>;
  world: World<Data>;
  vector: Vector;
  point: Point;
  spin: number;
  spinInput: number;
  inertia: number;
  pose: { position: Vector; angle: number };
}

export type BodyOptions = BodyOptionsOf<Point, number>;

const velocity = /* @__PURE__ */ new Vec();

/** A collider with mass and motion. Every option is also a property. To teleport it, move its collider. */
export class Body<Data = unknown> extends BaseBody<Types2d<Data>> {
  constructor(collider: Collider<Data>, options?: BodyOptions) {
    super(BINDING, collider, options);
  }

  setVelocity(x: number, y: number): this {
    velocity.x = checkNumber('setVelocity', 'velocity.x', x);
    velocity.y = checkNumber('setVelocity', 'velocity.y', y);
    return this.setLinear('setVelocity', velocity);
  }
}
