// Lets a character into a gap that is wide enough for it, but not for its skin too.
import type { Piece } from './binding.js';
import type { AnyCollider } from '../world/any-collider.js';
import { type MoveContext, SAME_COSINE } from './move-context.js';
import { Vec } from '../world/vec.js';

/** The character is lined up with a gap if it is off by no more skins than this. */
const LONGEST_SHIFT = 2;
/** Surfaces whose normals make a cosine below this are the two sides of a gap. */
const FACING_COSINE = -0.9999;
const MOST_PUSHES = 6;

/** @internal How far to look for the sides of a gap. A round character meets its corners well before the mouth. */
export function mouthLength({ size, skin }: { size: number; skin: number }): number {
  return 2 * Math.sqrt(size * skin) + 4 * skin;
}

/**
 * @internal If the caster's hit is the corner of a gap that leads along a unit vector, lines the character up with it
 * and gives up the skin for the rest of the move.
 */
export function lineUpWithGap<C extends AnyCollider>(context: MoveContext<C>, direction: Vec): boolean {
  const { binding, character, caster, skin, noise, point, trialPiece } = context;
  const { position, hit } = caster;
  const length = mouthLength(context);
  // Just past a corner the overlap is no deeper than the misalignment. Past a face it is as deep as the look.
  trialPiece.copy(hit);
  if (caster.measure(trialPiece, point.set(position).add(direction, length)) < -LONGEST_SHIFT * skin) return false;
  if (trialPiece.normal.dot(hit.normal) > SAME_COSINE || hit.isOneWay) return false;

  const ahead = new Vec().set(point);
  const near = caster.solidsWithin(length + 2 * LONGEST_SHIFT * skin);
  const shift = new Vec();
  for (let pushes = 0; ; pushes++) {
    point.set(ahead).add(shift);
    const [deepest] = near.filter((piece) => caster.measure(piece, point) < -noise).sort((a, b) => a.gap - b.gap);
    if (deepest === undefined) break;
    const sideways = new Vec().set(deepest.normal).flatten(direction);
    shift.add(sideways, -deepest.gap / sideways.dot(sideways));
    if (pushes === MOST_PUSHES || !(shift.length() <= LONGEST_SHIFT * skin)) return false;
  }

  const sides = near.filter(({ gap }) => gap < 2 * skin).sort((a, b) => a.gap - b.gap);
  const opposite = (side: Piece<C>): Piece<C> | undefined =>
    sides.find(({ normal }) => normal.dot(side.normal) < FACING_COSINE);
  const side = sides.find(opposite);
  const other = side && opposite(side);
  if (side === undefined || other === undefined) return false;
  // A character of no width would fit the seam between flush tiles.
  if (binding.depthBelow(character, side.normal) + binding.depthBelow(character, other.normal) < 4 * skin) return false;
  shift.add(side.normal, (other.gap - side.gap) / 2);

  const gapAt = (place: Vec): number =>
    near.reduce((least, piece) => Math.min(least, caster.measure(piece, place)), skin);
  const gap = Math.min(gapAt(point.set(ahead).add(shift)), gapAt(point.set(position).add(shift)));
  if (gap < -2 * noise) return false;
  snapToRoundNumbers(position.add(shift), noise);
  caster.leastGap = Math.min(caster.leastGap, Math.max(gap, 0) - 3 * noise);
  context.isTight = true;
  context.passage.set(direction);
  return true;
}

/** @internal An exact fit is almost always between round numbers, and rounding must not leave it a hair inside. */
export function snapToRoundNumbers(position: Vec, noise: number): void {
  for (const axis of ['x', 'y', 'z'] as const) {
    const round = Math.abs(position[axis]) < 4 * noise ? 0 : Math.fround(position[axis]);
    if (Math.abs(round - position[axis]) < 4 * noise) position[axis] = round;
  }
}
