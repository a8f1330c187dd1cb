import type { Collider } from '../3d/collider.js';
import type { Point, Quaternion, Vector } from '../3d/math/vector.js';
import type { World } from '../3d/world/index.js';
import { checkNumber } from '../core/checks.js';
import { BaseBody, type BodyOptionsOf } from '../dynamics/body.js';
import { Vec } from '../world/vec.js';
import { BINDING } from './binding.js';

/** The types of space. */
export interface Types3d<Data = unknown> {
  collider: Collider<Data>;
  body: Body<Data>;
  world: World<Data>;
  vector: Vector;
  point: Point;
  spin: Vector;
  spinInput: Point;
  inertia: number[];
  pose: { position: Vector; rotation: Quaternion };
}

export type BodyOptions = BodyOptionsOf<Point, Point>;

const velocity = /* @__PURE__ */ new Vec();

/** A collider with mass and motion. Every option is also a property. To teleport it, move its collider. */
export class Body<Data = unknown> extends BaseBody<Types3d<Data>> {
  constructor(collider: Collider<Data>, options?: BodyOptions) {
    super(BINDING, collider, options);
  }

  setVelocity(x: number, y: number, z: number): this {
    velocity.x = checkNumber('setVelocity', 'velocity.x', x);
    velocity.y = checkNumber('setVelocity', 'velocity.y', y);
    velocity.z = checkNumber('setVelocity', 'velocity.z', z);
    return this.setLinear('setVelocity', velocity);
  }
}
