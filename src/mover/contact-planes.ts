import { Vec } from '../world/vec.js';

/** A motion that enters a plane by less than this share of its length slides along it. */
const PARALLEL = 1e-12;
/** A crease with no more of a gradient than this was meant to be level. */
const LEVEL = 1e-4;

/**
 * @internal The planes that the character touches, and its motion clipped against them. Clipping always starts from the
 * requested motion, never from the last slide, so the character cannot bounce between the sides of a corner.
 */
export class ContactPlanes {
  count = 0;
  /** What `clip` left. */
  readonly velocity = new Vec();
  /** With an `up`, a surface whose normal makes at least this cosine with it is ground. */
  private up: Vec | null = null;
  private groundCosine = NaN;
  private readonly normals: Vec[] = [];
  private readonly axis = new Vec();

  reset(up: Vec | null, groundCosine: number): void {
    this.count = 0;
    this.up = up;
    this.groundCosine = groundCosine;
  }

  /** False if it is there already, when trying again would get no further. */
  add(normal: Vec): boolean {
    const { normals, up } = this;
    for (let i = 0; i < this.count; i++) if (normals[i].equals(normal)) return false;
    const added = (normals[this.count] ??= new Vec()).set(normal);
    // The flattest comes first, so that standing wins over sliding.
    let at = this.count++;
    for (; up !== null && at > 0 && normals[at - 1].dot(up) < added.dot(up); at--) normals[at] = normals[at - 1];
    normals[at] = added;
    return true;
  }

  /** The normal of a plane that nearly faces one with this normal, or null. */
  findFacing(normal: Vec): Vec | null {
    for (let i = 0; i < this.count; i++) if (this.normals[i].dot(normal) < -0.9) return this.normals[i];
    return null;
  }

  /** Sets `velocity`. False if nothing is left. */
  clip(requested: Vec): boolean {
    const { normals, count, velocity } = this;
    velocity.set(requested);
    let isFree = this.isFree(requested);
    for (let i = 0; i < count && !isFree; i++) {
      this.slideOn(normals[i], requested);
      isFree = this.isFree(requested);
    }
    for (let i = 1; i < count && !isFree; i++) {
      for (let k = 0; k < i && !isFree; k++) isFree = this.slideBetween(normals[i], normals[k], requested);
    }
    return isFree && velocity.length() > PARALLEL * requested.length();
  }

  private isFree(requested: Vec): boolean {
    for (let i = 0; i < this.count; i++) {
      if (this.velocity.dot(this.normals[i]) < -PARALLEL * requested.length()) return false;
    }
    return true;
  }

  private slideOn(normal: Vec, requested: Vec): void {
    const { up, axis } = this;
    const velocity = this.velocity.set(requested);
    const entry = -requested.dot(normal);
    if (entry <= 0) return;
    const lift = up === null ? 0 : normal.dot(up);
    if (up !== null && lift >= this.groundCosine) {
      // Ground changes only the height, so gravity never drags the character down a slope.
      velocity.flatten(up);
      velocity.add(up, -velocity.dot(normal) / lift);
      return;
    }
    if (up !== null && lift > 0) {
      // A steep slope stops the walk as a wall would. Only what is left, the fall, slides along it.
      axis.set(normal).flatten(up);
      velocity.add(axis, Math.max(Math.min(entry, -requested.dot(axis)), 0) / axis.dot(axis));
    }
    velocity.flatten(normal);
  }

  /** Follows the crease of two planes. In 2D that points out of the plane, and leaves nothing. */
  private slideBetween(first: Vec, second: Vec, requested: Vec): boolean {
    const { up, groundCosine } = this;
    const crease = this.axis.cross(first, second);
    const length = crease.length();
    if (length < PARALLEL) return false;
    let along = crease.set(crease, 1 / length).dot(requested);
    if (up !== null) {
      const rise = requested.dot(up);
      const lift = crease.dot(up);
      const level = 1 - lift * lift;
      const [liftA, liftB, cosine] = [first.dot(up), second.dot(up), first.dot(second)];
      // A gutter between steep faces is walked like ground, if the character's weight bears on both.
      const isGutter = liftA >= cosine * liftB && liftB >= cosine * liftA && level >= groundCosine * groundCosine;
      if (isGutter || Math.max(liftA, liftB) >= groundCosine) along = (along - rise * lift) / level;
      else if (Math.abs(lift) > LEVEL && along * lift > Math.max(rise, 0)) along = rise * lift;
    }
    this.velocity.set(crease, along);
    return this.isFree(requested);
  }
}
