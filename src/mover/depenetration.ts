// Gets the character out of whatever it starts inside, and gives it back its skin.
import { isSolid } from './shape-caster.js';
import type { Piece } from './binding.js';
import type { AnyCollider } from '../world/any-collider.js';
import type { MoveContext } from './move-context.js';
import { snapToRoundNumbers } from './narrow-gap.js';
import { Vec } from '../world/vec.js';
import { findClearance, freeShare } from './clearance.js';
import { ExitSearch } from './exit-search.js';

/** The gaps to try for, in skins, where there may not be room for a whole one. */
const GAPS = [1, 1 / 4, 1 / 32, 1 / 256];
/** Regaining the skin never moves the character by more skins than this, as it would from the point of a wedge. */
const LONGEST_NUDGE = 4;

/** A solid that has moved may squeeze the character by this fraction of its size, as a crate on its head does... */
const MOVING_GIVE = 1 / 16;
/** ...and one that is not static, and so may have come to rest there earlier, by this. */
const RESTING_GIVE = 1 / 256;

/** @internal A height field is the ground, so nothing stays beneath it. */
export function liftOntoTerrain<C extends AnyCollider>(context: MoveContext<C>): void {
  const { binding, character, caster, world, leg: lift } = context;
  const { terrains } = context.history;
  for (let i = 0; i < terrains.length; i++) {
    const terrain = terrains[i];
    if (!world.has(terrain)) terrains.splice(i--, 1);
    else if (
      binding.findLift?.(terrain, character, caster.position, lift) &&
      isSolid(terrain) &&
      context.allows(terrain)
    ) {
      caster.position.add(lift);
    }
  }
}

/**
 * @internal `wasPlaced` says that the caller put the character here; otherwise something has moved into it.
 * Returns the nearest piece within the skin afterwards.
 */
export function depenetrate<C extends AnyCollider>(context: MoveContext<C>, wasPlaced: boolean): Piece<C> | null {
  const { caster, noise } = context;
  const nearest = caster.findNearest();
  if (nearest === null || nearest.gap >= -4 * noise) return nearest;
  const deepest = new Vec().set(nearest.normal, -nearest.gap);
  if (!isSqueezed(context, deepest.length())) {
    const leave = (isConfined: boolean): boolean =>
      pushOut(context, deepest, isConfined) || new ExitSearch(context, deepest, isConfined).run();
    if (wasPlaced || !leave(true)) leave(false);
  }
  return caster.findNearest();
}

/** Whether the overlaps are all slight, and the way out of them is not. Then the character bears them where it is. */
function isSqueezed<C extends AnyCollider>(context: MoveContext<C>, depth: number): boolean {
  const { caster, history, noise, size, skin } = context;
  let give = Infinity;
  for (const piece of caster.solidsWithin(0)) {
    if (caster.measure(piece, caster.position) >= -4 * noise) continue;
    const { collider } = piece;
    give = Math.min(
      give,
      size * (history.hasMovedSince(collider, 0) ? MOVING_GIVE : collider.static ? 0 : RESTING_GIVE),
    );
  }
  if (depth > give || findClearance(context, 0, LONGEST_NUDGE * (depth + skin)) !== null) return false;
  caster.give = give / 2;
  return true;
}

/** @internal Moves the character a skin away from solids, or as much of that as there is room for. */
export function regainSkin<C extends AnyCollider>(context: MoveContext<C>, nearest: Piece<C> | null): void {
  const { caster, passage, noise, slack, skin } = context;
  const { position } = caster;
  if (nearest === null || nearest.gap > skin - 2 * slack || caster.give > 0) return;
  const { gap } = nearest;
  const wasTight = passage.dot(passage) > 0;
  for (const share of GAPS) {
    const place = gap >= share * (skin - 2 * slack) ? position : findClearance(context, share, LONGEST_NUDGE * skin);
    // At either end of a narrow gap, the nearest room is along the way, and taking it would change the speed.
    if (place === null || Math.abs(passage.span(position, place)) > share * slack) continue;
    position.set(place);
    context.isTight = wasTight && share < 1;
    caster.findNearest();
    return;
  }
  context.isTight = true;
  snapToRoundNumbers(position, noise);
  caster.findNearest();
}

/** Takes the exact shortest way out, if the dimension has one and, when `isConfined`, no other solid lies across it. */
function pushOut<C extends AnyCollider>(context: MoveContext<C>, deepest: Vec, isConfined: boolean): boolean {
  const { binding, character, caster, slack } = context;
  if (binding.findPush === undefined) return false;
  const way = new Vec().set(deepest);
  for (let reach = 0; way.length() > reach;) {
    reach = 1.5 * way.length();
    binding.findPush(character, caster.position, caster.solidsWithin(reach), way);
  }
  if (isConfined && freeShare(context, way) * way.length() < way.length() - slack) return false;
  caster.position.add(way);
  return true;
}
