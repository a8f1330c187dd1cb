import type { FilterOptions } from '../../world/filter.js';
import type { Found } from '../../world/cast-query.js';
import type { Collider } from '../collider.js';
import type { Closest } from '../queries/closest.js';
import type { RayHit } from '../queries/raycast.js';
import type { SweepHit } from '../queries/sweep.js';

export { type BroadPhase, World, type WorldOptions } from './world.js';

/** Which colliders a world's query may find. */
export type QueryOptions<Data = unknown> = FilterOptions<Collider<Data>>;
export type WorldRayHit<Data = unknown> = Found<Collider<Data>, RayHit>;
export type WorldSweepHit<Data = unknown> = Found<Collider<Data>, SweepHit>;
export type WorldClosest<Data = unknown> = Found<Collider<Data>, Closest>;
