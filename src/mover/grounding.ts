// What counts as ground, and the two ways onto it besides sliding: up a step, and down to keep contact.
import { ContactPlanes } from './contact-planes.js';
import { Piece } from './binding.js';
import type { AnyCollider } from '../world/binding.js';
import type { MoveContext } from './move-context.js';
import { Vec } from '../world/vec.js';

/** A contact whose normal has less than this along `up` is beside the character, and cannot carry it. */
const LEAST_LIFT = 0.01;
/** Enough for a pit between three steep faces. */
const MOST_SETTLING_SLIDES = 4;

/** @internal */
export class Grounding<C extends AnyCollider> {
  /** Whether the character has had ground under it at some time since this move began. */
  wasGrounded = false;
  /** Whether it has touched `ground` in this move. */
  hasTouched = false;
  /** The height along `up` of the last ground that it touched. */
  height = NaN;
  /** What it stood on last, and where it touches. */
  readonly ground = new Piece<C>();
  readonly point = new Vec();
  private readonly context: MoveContext<C>;
  private readonly planes = new ContactPlanes();
  private readonly start = new Vec();
  private readonly leg = new Vec();
  private readonly down = new Vec();
  private readonly inward = new Vec();

  constructor(context: MoveContext<C>) {
    this.context = context;
  }

  /**
   * Whether the caster's hit can be stood on, which also sets `point`. Besides gentle slopes, that is the edge of a step:
   * a round foot meets it at a steep angle, though its top is flat.
   */
  isGround(up: Vec): boolean {
    const { binding, character, caster, groundCosine, stepHeight, slack } = this.context;
    const { point, inward } = this;
    const { normal } = caster.hit;
    binding.locate(character, caster.hit, point);
    const lift = normal.dot(up);
    if (lift >= groundCosine) return true;
    if (!this.wasGrounded || stepHeight === 0 || lift < LEAST_LIFT) return false;
    const room = this.soleHeight(up) + stepHeight - point.dot(up);
    const across = inward.set(normal, -1).flatten(up).length();
    inward.set(inward, 1 / across);
    // The top is just behind the contact, or else behind a bevel that is no taller than a step.
    return room >= -2 * slack && (this.hasTop(up, room, 0) || this.hasTop(up, room, (room * lift) / across));
  }

  /** Notes that the contact at `point` carries the character. */
  touch(up: Vec): void {
    this.wasGrounded = this.hasTouched = true;
    this.ground.copy(this.context.caster.hit);
    this.height = this.point.dot(up);
  }

  /** Tries to get past the caster's hit by going up, then along a level motion, then down. */
  step(up: Vec, motion: Vec): boolean {
    const { context, start, leg, down } = this;
    const { caster, stepHeight, slack, skin } = context;
    const { position } = caster;
    const highest = Math.max(this.soleHeight(up), this.height) + stepHeight + 2 * slack;
    const outward = down.set(caster.hit.normal).flatten(up);
    const leastProgress = Math.min(-outward.dot(motion) / 2, 2 * slack);
    start.set(position);
    caster.cast(leg.set(up, stepHeight));
    position.add(leg, caster.time);
    context.slide(motion, false);
    if (outward.span(position, start) > leastProgress) {
      const rise = up.span(start, position);
      const isLanding = caster.cast(leg.set(up, -rise - skin));
      // With nothing beneath, it has stepped over something thin.
      if (!isLanding) position.add(up, -rise);
      else position.add(leg, caster.time);
      if (isLanding ? this.isGround(up) && this.point.dot(up) <= highest : rise <= stepHeight + slack) {
        if (isLanding) this.touch(up);
        context.senseFrom(start);
        return true;
      }
    }
    position.set(start);
    return false;
  }

  /** Lowers the character onto ground that is within a distance below it, and sets `ground`. False if there is none. */
  settle(up: Vec, distance: number): boolean {
    const { context, planes, start, leg, ground } = this;
    const { caster, skin } = context;
    // Mostly it is still on what it has just walked along.
    const isNear = this.hasTouched && caster.measure(ground, caster.position) <= skin + context.noise;
    if (isNear && ground.normal.dot(up) >= context.groundCosine) return true;
    const down = this.down.set(up, -1);
    start.set(caster.position);
    planes.count = 0;
    planes.up = up;
    planes.groundCosine = context.groundCosine;
    leg.set(down, distance + 2 * skin);
    for (let slides = 0; slides < MOST_SETTLING_SLIDES && caster.cast(leg); slides++) {
      caster.position.add(leg, caster.time);
      const isGround = this.isGround(up);
      if (!isGround && !planes.add(caster.hit.normal)) break;
      // Steep faces that stop the fall between them are ground too, or the character could never jump out.
      if (isGround || !planes.clip(down)) {
        this.touch(up);
        if (ground.normal.dot(up) < context.groundCosine) ground.normal.set(up);
        context.senseFrom(start);
        return true;
      }
      leg.set(planes.velocity, 2 * skin);
    }
    caster.position.set(start);
    return false;
  }

  /** The height of level ground that the character would rest on where it is. */
  private soleHeight(up: Vec): number {
    const { binding, character, caster, skin } = this.context;
    return caster.position.dot(up) - binding.depthBelow(character, up) - skin;
  }

  /** Whether a point that goes from the contact up by `room`, `inward` by a distance, and down, comes to ground. */
  private hasTop(up: Vec, room: number, distance: number): boolean {
    const { pointCaster, caster, skin, stepHeight, groundCosine } = this.context;
    const { leg } = this;
    const position = pointCaster.position.set(this.point).add(caster.hit.normal, 2 * skin);
    pointCaster.cast(leg.set(up, room + 2 * skin));
    position.add(leg, pointCaster.time);
    if (pointCaster.cast(leg.set(this.inward, distance + 4 * skin))) return false;
    position.add(leg);
    return (
      pointCaster.cast(leg.set(up, -room - stepHeight - 4 * skin)) && pointCaster.hit.normal.dot(up) >= groundCosine
    );
  }
}
