import { Quadtree } from '../../broad/quadtree.js';
import { BaseWorld } from '../../world/base-world.js';
import type { WorldBinding } from '../../world/binding.js';
import { checkCollider, Collider } from '../collider.js';
import { writeAabb } from '../placement.js';
import { closest } from '../queries/closest.js';
import { penetration } from '../queries/penetration.js';
import { circle } from '../shapes/primitives.js';
import { toSupportPoint } from '../shapes/support.js';
import { contains } from '../queries/contains.js';
import { Ray } from '../composite/ray.js';
import { intersects } from '../queries/relate.js';
import { type Motion, Sweep } from '../composite/sweep.js';
import { readDirection, readPoint, Scratch, type Vector } from '../math/vector.js';
import { NarrowPhase2D } from './narrow-phase.js';
import { meetsAabb } from './region.js';

export type BroadPhase = 'auto' | 'grid' | 'sweep' | 'bvh' | 'quadtree';

export interface WorldOptions {
  /** How `collide` finds the pairs worth testing. Default `'auto'`. */
  broadPhase?: BroadPhase;
}

const POINT = /* @__PURE__ */ circle(0);

const binding: WorldBinding<Collider, Vector> = {
  dimension: 2,
  methods: { quadtree: () => [new Quadtree()] },
  NarrowPhase: NarrowPhase2D,
  Vector: Scratch,
  Ray,
  Sweep,
  checkCollider,
  readPoint,
  readDirection,
  intersects,
  penetration,
  closest,
  contains,
  meetsAabb,
  writeAabb,
  createStandIn: () => new Collider(POINT),
  supportPoint({ convex, pose }, direction, sign, out) {
    out.x = sign * (pose.cos * direction.x + pose.sin * direction.y);
    out.y = sign * (pose.cos * direction.y - pose.sin * direction.x);
    if (convex !== null) toSupportPoint(convex, out);
    const { x, y } = out;
    out.x = pose.cos * x - pose.sin * y;
    out.y = pose.sin * x + pose.cos * y;
  },
};

/** Many colliders, and which of them meet. It has no bounds, no cell size and no update call. */
export class World<Data = unknown> extends BaseWorld<Collider<Data>, Vector, Motion, BroadPhase, Collider> {
  constructor(options: WorldOptions = {}) {
    super(binding as WorldBinding<Collider<Data>, Vector>, options);
  }
}
