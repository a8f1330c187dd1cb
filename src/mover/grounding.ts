// What counts as ground, and the two ways onto it besides sliding: stepping up, and snapping down.
import type { AnyCollider } from '../world/any-collider.js';
import type { Vec } from '../world/vec.js';
import type { MoveContext } from './move-context.js';
import { advance, senseFrom, slide } from './slide.js';

/** A contact whose normal has less than this along `up` is beside the character, and cannot carry it. */
export const LEAST_LIFT = 0.01;
/** Enough for a pit between three steep faces. */
const MOST_SNAP_SLIDES = 4;
/** A slide down a bank is foreseen for this many legs. */
const MOST_BANK_LEGS = 16;

/**
 * @internal Whether the caster's hit can be stood on. Writes its point to `contact`. Besides gentle slopes, the edge of
 * a step can: a round foot meets it at a steep angle, though its top is flat.
 */
export function isGround<C extends AnyCollider>(context: MoveContext<C>, up: Vec): boolean {
  const { binding, character, caster, groundCosine, stepHeight, slack, contact, inward } = context;
  const { normal } = caster.hit;
  binding.locate(character, caster.hit, contact);
  const lift = normal.dot(up);
  if (lift >= groundCosine) return true;
  if (!context.ground.wasGrounded || stepHeight === 0 || lift < LEAST_LIFT) return false;
  const room = soleHeight(context, up) + stepHeight - contact.dot(up);
  const across = inward.set(normal, -1).flatten(up).length();
  inward.set(inward, 1 / across);
  // The top is just behind the contact, or else behind a bevel that is no taller than a step.
  return room >= -2 * slack && (hasTop(context, up, room, 0) || hasTop(context, up, room, (room * lift) / across));
}

/** @internal Notes that the caster's hit, at `contact`, carries the character. */
export function touchGround<C extends AnyCollider>({ caster, contact, ground }: MoveContext<C>, up: Vec): void {
  ground.wasGrounded = ground.hasTouched = true;
  ground.piece.copy(caster.hit);
  ground.height = contact.dot(up);
}

/** @internal Tries to get past the caster's hit by going up, then along a level motion, then down. Returns the share of it taken, or 0. */
export function stepUp<C extends AnyCollider>(context: MoveContext<C>, up: Vec, motion: Vec): number {
  const { caster, stepHeight, slack, skin, start, leg } = context;
  const { position } = caster;
  const highest = Math.max(soleHeight(context, up), context.ground.height) + stepHeight + 2 * slack;
  const outward = context.direction.set(caster.hit.normal).flatten(up);
  const leastProgress = Math.min(-outward.dot(motion) / 2, 2 * slack);
  start.set(position);
  caster.cast(leg.set(up, stepHeight));
  position.add(leg, caster.time);
  const taken = 1 - slide(context, motion, false);
  if (outward.span(position, start) > leastProgress) {
    const rise = up.span(start, position);
    const isLanding = caster.cast(leg.set(up, -rise - skin));
    // With nothing beneath, it has stepped over something thin.
    if (!isLanding) position.add(up, -rise);
    else position.add(leg, caster.time);
    if (isLanding ? isGround(context, up) && context.contact.dot(up) <= highest : rise <= stepHeight + slack) {
      if (isLanding) touchGround(context, up);
      senseFrom(context, start);
      return taken;
    }
  }
  position.set(start);
  return 0;
}

/** @internal Lowers the character onto ground that is within a distance below it. False if there is none. */
export function snapToGround<C extends AnyCollider>(context: MoveContext<C>, up: Vec, distance: number): boolean {
  const { caster, skin, groundCosine, planes, start, leg } = context;
  const { piece, hasTouched } = context.ground;
  // Mostly it is still on what it has just walked along.
  const isNear = hasTouched && caster.measure(piece, caster.position) <= skin + context.noise;
  if (isNear && piece.normal.dot(up) >= groundCosine) return true;
  const down = context.direction.set(up, -1);
  start.set(caster.position);
  planes.reset(up, groundCosine);
  leg.set(down, distance + 2 * skin);
  for (let slides = 0; slides < MOST_SNAP_SLIDES && caster.cast(leg); slides++) {
    caster.position.add(leg, caster.time);
    const canStand = isGround(context, up);
    if (!canStand && !planes.add(caster.hit.normal)) break;
    // Steep faces that stop the fall between them are ground too, or the character could never jump out.
    if (canStand || !planes.clip(down)) {
      touchGround(context, up);
      if (piece.normal.dot(up) < groundCosine) piece.normal.set(up);
      senseFrom(context, start);
      return true;
    }
    leg.set(planes.velocity, 2 * skin);
  }
  caster.position.set(start);
  return false;
}

/**
 * @internal For a walk that began on ground and met a bank. Ground is climbed for nothing and a bank is slid down, so
 * the two could pass the character round and round. One who would only slide back to behind its start stays there instead.
 * Returns whether it is grounded, given whether the walk left it so.
 */
export function keepFooting<C extends AnyCollider>(context: MoveContext<C>, up: Vec, isGrounded: boolean): boolean {
  const { caster, freed, level } = context;
  const { position } = caster;
  const end = context.obstaclePoint.set(position);
  level.set(context.requested).flatten(up);
  const lands = isGrounded || slideToGround(context, up);
  const isBehind = lands && level.span(freed, position) < 0;
  if (isBehind) {
    position.set(freed);
    if (snapToGround(context, up, 0)) return true;
  }
  position.set(end);
  return isGrounded && (!isBehind || snapToGround(context, up, 0));
}

/** Lets the character slide down steep faces, by at most its size. True if it comes to ground, or is wedged. */
function slideToGround<C extends AnyCollider>(context: MoveContext<C>, up: Vec): boolean {
  const { caster, planes, leg, direction } = context;
  const fall = direction.set(up, -context.size);
  planes.reset(up, context.groundCosine);
  for (let legs = 0, left = 1; legs < MOST_BANK_LEGS; legs++) {
    if (!planes.clip(fall)) return true;
    if (!caster.cast(leg.set(planes.velocity, left))) break;
    left *= 1 - caster.time;
    advance(context, planes, false);
    if (isGround(context, up) || !planes.add(caster.hit.normal)) return true;
  }
  return false;
}

/** The height of level ground that the character would rest on where it is. */
function soleHeight<C extends AnyCollider>({ binding, character, caster, skin }: MoveContext<C>, up: Vec): number {
  return caster.position.dot(up) - binding.depthBelow(character, up) - skin;
}

/** Whether a point that goes from the contact up by `room`, `inward` by a distance, and down, comes to ground. */
function hasTop<C extends AnyCollider>(context: MoveContext<C>, up: Vec, room: number, distance: number): boolean {
  const { pointCaster, skin, leg } = context;
  const position = pointCaster.position.set(context.contact).add(context.caster.hit.normal, 2 * skin);
  pointCaster.cast(leg.set(up, room + 2 * skin));
  position.add(leg, pointCaster.time);
  if (pointCaster.cast(leg.set(context.inward, distance + 4 * skin))) return false;
  position.add(leg);
  const isHit = pointCaster.cast(leg.set(up, -room - context.stepHeight - 4 * skin));
  return isHit && pointCaster.hit.normal.dot(up) >= context.groundCosine;
}
