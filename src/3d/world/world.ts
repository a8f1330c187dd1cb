import { BaseWorld } from '../../world/base-world.js';
import type { WorldBinding } from '../../world/binding.js';
import { checkCollider, Collider } from '../collider.js';
import { writeAabb } from '../placement.js';
import { closest } from '../queries/closest.js';
import { penetration } from '../queries/penetration.js';
import { sphere } from '../shapes/primitives.js';
import { contains } from '../queries/contains.js';
import { ColliderRay } from '../queries/raycast.js';
import { intersects } from '../queries/relate.js';
import { ColliderSweep, type Motion } from '../queries/sweep.js';
import { readDirection, readPoint, Scratch, type Vector } from '../math/vector.js';
import { NarrowPhase3D } from './narrow-phase.js';
import { meetsAabb } from './region.js';

export type BroadPhase = 'auto' | 'grid' | 'sweep' | 'bvh';

export interface WorldOptions {
  /** How `collide` finds the pairs worth testing. Default `'auto'`. */
  broadPhase?: BroadPhase;
}

const POINT = /* @__PURE__ */ sphere(0);

const binding: WorldBinding<Collider, Vector> = {
  dimension: 3,
  methods: {},
  NarrowPhase: NarrowPhase3D,
  Vector: Scratch,
  Ray: ColliderRay,
  Sweep: ColliderSweep,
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
    out.x = sign * direction.x;
    out.y = sign * direction.y;
    out.z = sign * direction.z;
    convex?.farthest(pose.unrotate(out));
    pose.rotate(out);
  },
};

/** Many colliders, and which of them meet. It has no bounds, no cell size and no update call. */
export class World<Data = unknown> extends BaseWorld<Collider<Data>, Vector, Motion, BroadPhase, Collider> {
  constructor(options: WorldOptions = {}) {
    super(binding as WorldBinding<Collider<Data>, Vector>, options);
  }
}
