// A shape of no width can slide along two flush colliders at once, and enter neither. Their union does block it.
import { TreeCast } from '../broad/tree-cast.js';
import type { SweepHitOf } from '../core/results.js';
import { DISTANCE_TOLERANCE, SIZE_TOLERANCE } from '../core/tolerances.js';
import { sinCos, TAU } from '../core/trig.js';
import { copyPlacement, type SweepOf, type WorldBinding } from './binding.js';
import type { AnyCollider, AnyVector } from './any-collider.js';
import type { Found } from './cast-query.js';
import type { Filter } from './filter.js';
import type { ProxyTable } from './proxy-table.js';
import { Vec } from './vec.js';

/** How many tolerances of a sweep the shape is moved aside. One that is narrower than this has no width. */
const SIDESTEP = 16;
/** Hits within this many sidesteps of each other are at one place, such as the two lips of a seam. */
const SAME_PLACE = 256;
/** A point in space is moved aside in this many directions, turned off the axes so that none lies in a seam. */
const DIRECTIONS = 8;
const FIRST_ANGLE = 0.3;

/** A hit of the shape when it was moved aside in one of the directions. */
interface SideHit<C> {
  side: Vec;
  collider: C;
  time: number;
}

/** @internal Sweeps the shape again, a little to each side. Where every side is blocked at once, so is the shape. */
export class SeamFinder<C extends AnyCollider, V extends AnyVector> extends TreeCast {
  /** Set by the sweep: the largest radius among the colliders that it came near and did not hit, or -1. */
  passedSize = NaN;
  private readonly standIn: C;
  private readonly motion = new Vec();
  private readonly sides = Array.from({ length: DIRECTIONS }, () => new Vec());
  private readonly axis = new Vec();
  private readonly across = new Vec();
  private readonly chord = new Vec();
  private readonly support: V;
  private readonly near: C[] = [];
  private nearCount = 0;
  private swept!: C;
  private sidestep = NaN;

  constructor(
    private readonly binding: WorldBinding<C, V>,
    private readonly proxies: ProxyTable<C>,
    private readonly filter: Filter<C>,
    private readonly sweep: SweepOf<C, V>,
  ) {
    super();
    this.standIn = binding.createStandIn();
    this.support = new binding.Vector();
  }

  /** The first seam that comes clearly before a sweep's hit, if it had one. */
  find(swept: C, velocity: Float64Array, hit: SweepHitOf<V> | null): Found<C, SweepHitOf<V>> | null {
    if (this.passedSize < 0) return null;
    const { binding, proxies, motion, aabb } = this;
    const { x, y, z = 0 } = swept.pose;
    const speed = Math.sqrt(velocity[0] * velocity[0] + velocity[1] * velocity[1] + velocity[2] * velocity[2]);
    const distance = Math.abs(x) + Math.abs(y) + Math.abs(z) + speed;
    const sidestep =
      SIDESTEP * (SIZE_TOLERANCE * (this.passedSize + swept.geometry.outerRadius) + DISTANCE_TOLERANCE * distance);
    this.swept = swept;
    this.sidestep = sidestep;
    const { convex } = swept;
    if (convex === null || convex.radius + (convex.innerRadius ?? 0) >= sidestep || speed <= sidestep) return null;
    motion.load(velocity, 0);
    const sideCount = this.findSides();
    if (sideCount === 0) return null;

    binding.writeAabb(swept, aabb, 0);
    for (let i = 0; i < 2 * binding.dimension; i++) aabb[i] += i < binding.dimension ? -2 * sidestep : 2 * sidestep;
    for (let i = 0; i < 3; i++) this.velocity[i] = velocity[i];
    const window = (SAME_PLACE * sidestep) / speed;
    this.until = hit === null ? 1 : hit.time - window;
    if (this.until < 0) return null;
    this.nearCount = 0;
    this.walk(proxies.broad.statics.tree());
    this.walk(proxies.broad.dynamics.tree());
    // One of the first two sides leads well into any collider of a seam.
    if (this.nearCount < 2 || !(this.isBlocked(this.sides[0]) || (sideCount > 2 && this.isBlocked(this.sides[1])))) {
      return null;
    }
    return this.firstSeam(this.sides.slice(0, sideCount), window);
  }

  protected visit(slot: number): void {
    const collider = this.proxies.colliders[slot];
    if (collider !== null && this.filter.allows(collider)) this.near[this.nearCount++] = collider;
  }

  /** Writes the unit vectors across the motion along which the shape has no width to `sides`, and counts them. */
  private findSides(): number {
    const { motion, sides, axis, across, chord } = this;
    const isFlat = this.binding.dimension === 2;
    const isUpright = !isFlat && Math.abs(motion.z) > Math.abs(motion.x);
    axis.assign(+isUpright, 0, +!isUpright);
    const first = sides[0].cross(motion, axis).normalize();
    if (this.isThin(first)) {
      across.cross(motion, axis.set(first)).normalize();
      if (!isFlat && this.isThin(across)) {
        for (let i = 0; i < DIRECTIONS; i++) {
          const { cos, sin } = sinCos(FIRST_ANGLE + (TAU * i) / DIRECTIONS);
          sides[i].set(axis, cos).add(across, sin);
        }
        return DIRECTIONS;
      }
    } else if (isFlat || !this.isThin(first.cross(motion, chord).normalize())) return 0;
    sides[1].set(first, -1);
    return 2;
  }

  /** Whether the shape has no width along a unit vector. Leaves the way between its extreme points in `chord`. */
  private isThin(direction: Vec): boolean {
    const { binding, support, chord } = this;
    chord.assign(0, 0, 0);
    for (let sign = -1; sign <= 1; sign += 2) {
      binding.supportPoint(this.swept, direction, sign, support);
      chord.x += sign * support.x;
      chord.y += sign * support.y;
      if (binding.dimension === 3) chord.z += sign * (support.z as number);
    }
    return chord.dot(direction) < this.sidestep;
  }

  private isBlocked(side: Vec): boolean {
    for (let i = 0; i < this.nearCount; i++) if (this.cast(side, this.near[i])) return true;
    return false;
  }

  private firstSeam(sides: Vec[], window: number): Found<C, SweepHitOf<V>> | null {
    const { binding, sweep, proxies } = this;
    const near = this.near.slice(0, this.nearCount).filter(({ owner }) => owner === proxies);
    near.sort((a, b) => proxies.serials[a.slot] - proxies.serials[b.slot]);
    const hits: SideHit<C>[] = near.flatMap((collider) =>
      sides.flatMap((side) => (this.cast(side, collider) ? [{ side, collider, time: sweep.time }] : [])),
    );
    for (const time of hits.map((hit) => hit.time).sort((a, b) => a - b)) {
      const lips = hits.filter((hit) => Math.abs(hit.time - time) <= window);
      const isCovered = (side: Vec): boolean =>
        lips.some((hit) => hit.side === side) ||
        near.some((other) => other.facing === null && binding.intersects(this.place(side, time + window), other));
      if (!sides.every(isCovered)) continue;
      // On a slanted wall, one side is early and the other as late.
      const mean = lips.reduce((sum, hit) => sum + hit.time, 0) / lips.length;
      const { side, collider, time: own } = lips[0];
      this.cast(side, collider);
      const hit = sweep.report();
      const error = this.axis.set(side, -this.sidestep).add(this.motion, mean - own);
      translate(hit.point, error, binding.dimension);
      return { ...hit, time: mean, collider };
    }
    return null;
  }

  private cast(side: Vec, collider: C): boolean {
    const { sweep } = this;
    sweep.reset();
    sweep.time = this.until;
    return sweep.cast(this.place(side, 0), collider);
  }

  /** The shape, moved aside and along its motion. */
  private place(side: Vec, time: number): C {
    const { standIn, across } = this;
    copyPlacement(this.swept, standIn);
    translate(standIn.pose, across.set(side, this.sidestep).add(this.motion, time), this.binding.dimension);
    return standIn;
  }
}

function translate(point: AnyVector, by: Vec, dimension: number): void {
  point.x += by.x;
  point.y += by.y;
  if (dimension === 3) point.z = (point.z as number) + by.z;
}
