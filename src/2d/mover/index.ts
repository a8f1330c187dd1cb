import { BaseMover } from '../../mover/base-mover.js';
import type { MoveOptionsOf, MoveResultOf, MoverHitOf, MoverOptionsOf } from '../../mover/results.js';
import type { Collider } from '../collider.js';
import type { Point, Vector } from '../math/vector.js';
import type { World } from '../world/index.js';
import { MoverBinding2D } from './binding.js';

export type { MoverSnapshot } from '../../mover/results.js';
export type MoverOptions<Data = unknown> = MoverOptionsOf<Collider<Data>, Point>;
export type MoveOptions<Data = unknown> = MoveOptionsOf<Collider<Data>>;
export type MoveResult<Data = unknown> = MoveResultOf<Collider<Data>, Vector>;
export type MoverHit<Data = unknown> = MoverHitOf<Collider<Data>, Vector>;

/** Moves a convex collider through a world, sliding along what it meets. */
export class Mover<Data = unknown, Own = unknown> extends BaseMover<
  World<Data>,
  Collider<Own>,
  Collider<Data>,
  Vector,
  Point
> {
  constructor(world: World<Data>, collider: Collider<Own>, options?: MoverOptions<Data>) {
    super(MoverBinding2D, world, collider, options);
  }
}
