// What counts as ground, and the two ways onto it besides sliding: up a step, and down to keep contact.
import { Planes } from './planes.js';
import { Piece, type Solid } from './space.js';
import type { Stride } from './stride.js';
import { Vec } from './vec.js';

/** A contact whose normal has less than this along `up` is beside the body, and cannot carry it. */
const LEAST_LIFT = 0.01;
/** Enough for a pit between three steep faces. */
const MOST_SETTLING_SLIDES = 4;

/** @internal */
export class Footing<C extends Solid> {
  /** Whether the body has had ground under it at some time since this move began. */
  wasGrounded = false;
  /** Whether it has touched `ground` in this move. */
  hasTouched = false;
  /** The height along `up` of the last ground that it touched. */
  height = NaN;
  /** What it stood on last, and where it touches. */
  readonly ground = new Piece<C>();
  readonly point = new Vec();
  private readonly stride: Stride<C>;
  private readonly planes = new Planes();
  private readonly start = new Vec();
  private readonly leg = new Vec();
  private readonly down = new Vec();
  private readonly inward = new Vec();

  constructor(stride: Stride<C>) {
    this.stride = stride;
  }

  /**
   * Whether the probe's hit can be stood on, which also sets `point`. Besides gentle slopes, that is the edge of a step:
   * a round foot meets it at a steep angle, though its top is flat.
   */
  isGround(up: Vec): boolean {
    const { space, body, probe, groundCosine, stepHeight, slack } = this.stride;
    const { point, inward } = this;
    const { normal } = probe.hit;
    space.locate(body, probe.hit, point);
    const lift = normal.dot(up);
    if (lift >= groundCosine) return true;
    if (!this.wasGrounded || stepHeight === 0 || lift < LEAST_LIFT) return false;
    const room = this.soleHeight(up) + stepHeight - point.dot(up);
    const across = inward.set(normal, -1).flatten(up).length();
    inward.set(inward, 1 / across);
    // The top is just behind the contact, or else behind a bevel that is no taller than a step.
    return room >= -2 * slack && (this.hasTop(up, room, 0) || this.hasTop(up, room, (room * lift) / across));
  }

  /** Notes that the contact at `point` carries the body. */
  touch(up: Vec): void {
    this.wasGrounded = this.hasTouched = true;
    this.ground.copy(this.stride.probe.hit);
    this.height = this.point.dot(up);
  }

  /** Tries to get past the probe's hit by going up, then along a level motion, then down. */
  step(up: Vec, motion: Vec): boolean {
    const { stride, start, leg, down } = this;
    const { probe, stepHeight, slack, skin } = stride;
    const { position } = probe;
    const highest = Math.max(this.soleHeight(up), this.height) + stepHeight + 2 * slack;
    const outward = down.set(probe.hit.normal).flatten(up);
    const leastProgress = Math.min(-outward.dot(motion) / 2, 2 * slack);
    start.set(position);
    probe.cast(leg.set(up, stepHeight));
    position.add(leg, probe.time);
    stride.glide(motion, false);
    if (outward.span(position, start) > leastProgress) {
      const rise = up.span(start, position);
      const isLanding = probe.cast(leg.set(up, -rise - skin));
      // With nothing beneath, it has stepped over something thin.
      if (!isLanding) position.add(up, -rise);
      else position.add(leg, probe.time);
      if (isLanding ? this.isGround(up) && this.point.dot(up) <= highest : rise <= stepHeight + slack) {
        if (isLanding) this.touch(up);
        stride.retrace(start);
        return true;
      }
    }
    position.set(start);
    return false;
  }

  /** Lowers the body onto ground that is within a distance below it, and sets `ground`. False if there is none. */
  settle(up: Vec, distance: number): boolean {
    const { stride, planes, start, leg, ground } = this;
    const { probe, skin } = stride;
    // Mostly it is still on what it has just walked along.
    const isNear = this.hasTouched && probe.measure(ground, probe.position) <= skin + stride.noise;
    if (isNear && ground.normal.dot(up) >= stride.groundCosine) return true;
    const down = this.down.set(up, -1);
    start.set(probe.position);
    planes.count = 0;
    planes.up = up;
    planes.groundCosine = stride.groundCosine;
    leg.set(down, distance + 2 * skin);
    for (let slides = 0; slides < MOST_SETTLING_SLIDES && probe.cast(leg); slides++) {
      probe.position.add(leg, probe.time);
      const isGround = this.isGround(up);
      if (!isGround && !planes.add(probe.hit.normal)) break;
      // Steep faces that stop the fall between them are ground too, or the body could never jump out.
      if (isGround || !planes.clip(down)) {
        this.touch(up);
        if (ground.normal.dot(up) < stride.groundCosine) ground.normal.set(up);
        stride.retrace(start);
        return true;
      }
      leg.set(planes.velocity, 2 * skin);
    }
    probe.position.set(start);
    return false;
  }

  /** The height of level ground that the body would rest on where it is. */
  private soleHeight(up: Vec): number {
    const { space, body, probe, skin } = this.stride;
    return probe.position.dot(up) - space.depthBelow(body, up) - skin;
  }

  /** Whether a point that goes from the contact up by `room`, `inward` by a distance, and down, comes to ground. */
  private hasTop(up: Vec, room: number, distance: number): boolean {
    const { feeler, probe, skin, stepHeight, groundCosine } = this.stride;
    const { leg } = this;
    const position = feeler.position.set(this.point).add(probe.hit.normal, 2 * skin);
    feeler.cast(leg.set(up, room + 2 * skin));
    position.add(leg, feeler.time);
    if (feeler.cast(leg.set(this.inward, distance + 4 * skin))) return false;
    position.add(leg);
    return feeler.cast(leg.set(up, -room - stepHeight - 4 * skin)) && feeler.hit.normal.dot(up) >= groundCosine;
  }
}
