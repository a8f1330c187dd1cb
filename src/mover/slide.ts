// Collide and slide: a move as straight legs, each along the surfaces that ended the last.
import type { AnyCollider } from '../world/any-collider.js';
import { Vec } from '../world/vec.js';
import type { Piece } from './binding.js';
import type { ContactPlanes } from './contact-planes.js';
import { type MoveContext, SAME_COSINE } from './move-context.js';
import { lineUpWithGap, mouthLength } from './narrow-gap.js';

/** A hit is compared with only this many before it, or a move over thousands of faces would take quadratic time. */
const RECENT_HITS = 64;

/**
 * @internal Slides along everything alike, as with no `up`. Unless `isRecorded`, it leaves no trace in the result.
 * Returns the share of the motion that was left when it could go no farther.
 */
export function slide<C extends AnyCollider>(context: MoveContext<C>, motion: Vec, isRecorded: boolean): number {
  const { caster, planes, headway, leg } = context;
  planes.reset(null, NaN);
  headway.start();
  let left = 1;
  while (left > 0 && planes.clip(motion) && headway.allowsLeg(caster.position, motion, context)) {
    const isHit = caster.cast(leg.set(planes.velocity, left));
    left *= 1 - caster.time;
    advance(context, planes, isRecorded);
    if (!isHit) break;
    const entered = motion === context.requested ? enterGap(context, planes, left) : -1;
    if (entered >= 0) {
      left -= entered;
      continue;
    }
    if (isRecorded) {
      context.binding.locate(context.character, caster.hit, context.contact);
      recordHit(context, caster.hit, context.contact, false);
    }
    if (!planes.add(caster.hit.normal)) break;
  }
  return left;
}

/** @internal Takes the part of `leg` that the last cast found free. Once it has really moved, it has left the planes. */
export function advance<C extends AnyCollider>(
  context: MoveContext<C>,
  planes: ContactPlanes,
  isRecorded: boolean,
): void {
  const { caster, leg } = context;
  if (leg.set(leg, caster.time).length() > context.slack) planes.count = 0;
  if (isRecorded && caster.hasSeenSensor) caster.sense(leg, context.result.sensors);
  caster.position.add(leg);
}

/**
 * @internal If the last hit is the corner of a gap that the character just fits, takes it into the mouth.
 * Returns the share of the motion that this used, of the share that is `left`, or -1.
 */
export function enterGap<C extends AnyCollider>(context: MoveContext<C>, planes: ContactPlanes, left: number): number {
  const { caster, inward, leg } = context;
  const { velocity } = planes;
  // The gap leads into the wall that was hit, between two corners that wedge the character, or straight on.
  const wedge = planes.findFacing(caster.hit.normal);
  inward.set(caster.hit.normal, -1);
  if (wedge !== null) inward.add(wedge, -1).normalize();
  if (!(velocity.dot(inward) > 0 && lineUpWithGap(context, inward))) {
    if (velocity.dot(inward) > SAME_COSINE * velocity.length()) return -1;
    if (!lineUpWithGap(context, inward.set(velocity).normalize())) return -1;
  }
  const share = Math.min(mouthLength(context) / velocity.dot(inward), left);
  caster.cast(leg.set(inward, share * velocity.dot(inward)));
  const used = share * caster.time;
  advance(context, planes, true);
  planes.count = 0;
  return used;
}

/** @internal Notes the sensors on the straight way from a place to where the character now is. */
export function senseFrom<C extends AnyCollider>({ caster, leg, point: end, result }: MoveContext<C>, from: Vec): void {
  if (!caster.hasSeenSensor) return;
  leg.set(end.set(caster.position)).add(from, -1);
  caster.position.set(from);
  caster.sense(leg, result.sensors);
  caster.position.set(end);
}

/** @internal Adds a hit to the result, unless that surface is in it already. */
export function recordHit<C extends AnyCollider>(
  context: MoveContext<C>,
  piece: Piece<C>,
  point: Vec,
  isGround: boolean,
): void {
  const { result, hitNormals, binding, up, groundCosine } = context;
  const { collider, normal } = piece;
  const { hits } = result;
  for (let i = Math.max(hits.length - RECENT_HITS, 0); i < hits.length; i++) {
    if (hits[i].collider === collider && hitNormals[i].dot(normal) > SAME_COSINE) return;
  }
  (hitNormals[hits.length] ??= new Vec()).set(normal);
  const hit = { collider, point: binding.vector(point), normal: binding.vector(normal), part: binding.partOf(piece) };
  // Most moves have one hit, and a first push would make room for seventeen.
  if (hits.length === 0) result.hits = [hit];
  else hits.push(hit);
  const lift = up === null ? 0 : normal.dot(up);
  if (lift <= -groundCosine) result.onCeiling = true;
  else if (lift < groundCosine && !isGround) result.onWall = true;
}
