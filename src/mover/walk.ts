// A slide with an up: over ground and up steps, but not up what is steep.
import type { AnyCollider } from '../world/any-collider.js';
import type { Vec } from '../world/vec.js';
import { isGround, LEAST_LIFT, stepUp, touchGround } from './grounding.js';
import type { MoveContext } from './move-context.js';
import { advance, enterGap, recordHit } from './slide.js';

/**
 * A leg up a slope flies on past its crest. So it is only a quarter of the character's size, or on a long slope this
 * share of the way climbed so far.
 */
const CLIMB_GROWTH = 1 / 8;

/** @internal Whether a motion leads up by more than rounding. */
export function isRising(motion: Vec, up: Vec): boolean {
  return motion.dot(up) > 1e-12 * motion.length();
}

/** Whether a motion leads down more steeply than 45 degrees. */
function isFalling(motion: Vec, up: Vec): boolean {
  const fall = -motion.dot(up);
  return fall > 0 && 2 * fall * fall > motion.dot(motion);
}

/** @internal Moves the character by the requested motion. */
export function walk<C extends AnyCollider>(context: MoveContext<C>, up: Vec): void {
  const {
    caster,
    ground,
    walkPlanes: planes,
    walkHeadway: headway,
    requested,
    leg,
    level,
    obstacle,
    obstaclePoint,
  } = context;
  const rise = isRising(requested, up) ? requested.dot(up) : 0;
  const stride = context.size / 4 / level.set(requested).flatten(up).length();
  planes.reset(up, context.groundCosine);
  headway.start();
  context.climbed = 0;
  context.hasMetBank = false;
  // Shares of the motion: what is left, and what has gone into the present climb.
  let left = 1;
  let ascent = 0;
  while (left > 0 && planes.clip(requested) && headway.allowsLeg(caster.position, requested, context)) {
    const climb = planes.velocity.dot(up) - rise;
    const isClimbing = climb > context.noise;
    const share = isClimbing ? Math.min(left, Math.max(stride, CLIMB_GROWTH * ascent)) : left;
    const isHit = caster.cast(leg.set(planes.velocity, share));
    left -= share * caster.time;
    if (isClimbing) ascent += share * caster.time;
    else if (share * caster.time > stride) ascent = 0;
    context.climbed = Math.max(context.climbed, climb * share * caster.time);
    advance(context, planes, true);
    if (!isHit) {
      planes.count = 0;
      continue;
    }
    const isSteep = caster.hit.normal.dot(up) < context.groundCosine;
    // One who runs over a hole of its own width does not drop in.
    const entered = isSteep || isFalling(requested, up) ? enterGap(context, planes, left) : -1;
    if (entered >= 0) {
      left -= entered;
      continue;
    }
    const canStand = isGround(context, up);
    obstacle.copy(caster.hit);
    obstaclePoint.set(context.contact);
    // Sliding into it off a steep slope is not walking into it, and must not climb it.
    const isWalkingIn = isSteep && leadsIn(context, requested, up) && leadsIn(context, planes.velocity, up);
    if (canStand && !isSteep) touchGround(context, up);
    // The edge of a step carries the character as level ground would.
    else if (canStand && rise === 0) requested.flatten(up);
    if (isWalkingIn && ground.wasGrounded && rise === 0 && context.stepHeight > 0) {
      const tried = Math.min(left, stride);
      const taken = stepUp(context, up, level.set(level, tried));
      if (taken > 0) {
        left -= taken * tried;
        planes.count = 0;
        continue;
      }
    }
    context.hasMetBank ||= isSteep && obstacle.normal.dot(up) > LEAST_LIFT;
    recordHit(context, obstacle, obstaclePoint, canStand && !isWalkingIn);
    if (!planes.add(obstacle.normal)) return;
  }
}

/** Whether the level part of a motion, which is left in `level`, leads into `obstacle`. */
function leadsIn<C extends AnyCollider>({ level, obstacle, noise }: MoveContext<C>, motion: Vec, up: Vec): boolean {
  return level.set(motion).flatten(up).dot(obstacle.normal) < -noise;
}
