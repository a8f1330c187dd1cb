import { Quadtree } from '../../broad/quadtree.js';
import { BaseWorld } from '../../common/world/base-world.js';
import type { Space } from '../../common/world/space.js';
import { checkCollider, type Collider } from '../collider.js';
import * as pushes from '../narrow/push.js';
import { contains } from '../queries/contains.js';
import { penetrate, type Penetration } from '../queries/penetration.js';
import { Ray } from '../queries/raycast.js';
import { intersects } from '../queries/relate.js';
import { type Motion, Sweep } from '../queries/sweep.js';
import { readDirection, readPoint, Scratch, type Vector } from '../vector.js';
import { meetsBox } from './region.js';

// Bound locally, where V8 can fold it: it checks an import at every use.
const { push } = pushes;

export type BroadPhase = 'auto' | 'grid' | 'sweep' | 'bvh' | 'quadtree';

export interface WorldOptions {
  /** How `collide` finds the pairs worth testing. Default `'auto'`. */
  broadPhase?: BroadPhase;
}

function penetrateInto(a: Collider, b: Collider, hit: Penetration): boolean {
  if (!penetrate(a, b)) return false;
  hit.depth = push.depth;
  hit.normal.x = push.x + 0;
  hit.normal.y = push.y + 0;
  return true;
}

const plane: Space<Collider, Vector> = {
  dimension: 2,
  finders: { quadtree: Quadtree },
  Vector: Scratch,
  Ray,
  Sweep,
  checkCollider,
  readPoint,
  readDirection,
  penetrate: penetrateInto,
  intersects,
  contains,
  meetsBox,
};

/** Many colliders, and which of them meet. It has no bounds, no cell size and no update call. */
export class World<Data = unknown> extends BaseWorld<Collider<Data>, Vector, Motion, BroadPhase> {
  constructor(options: WorldOptions = {}) {
    super(plane, options);
  }
}
