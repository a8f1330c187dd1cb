// Gets the character out of whatever it starts inside, and gives it back its skin.
import { isSolid } from './shape-caster.js';
import type { Piece } from './binding.js';
import type { AnyCollider } from '../world/any-collider.js';
import type { MoveContext } from './move-context.js';
import { snapToRoundNumbers } from './narrow-gap.js';
import { Vec } from '../world/vec.js';
import { slide } from './slide.js';

/** The gaps to try for, in skins, where there may not be room for a whole one. */
const GAPS = [1, 1 / 4, 1 / 32, 1 / 256];
const MOST_PUSHES = 12;
/** Regaining the skin never moves the character by more skins than this, as it would from the point of a wedge. */
const LONGEST_NUDGE = 4;
/** A squeezed character looks this many of its sizes for a way round other solids, before it goes through one. */
const LONGEST_DETOUR = 16;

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
    const isOut = pushOut(context, deepest, !wasPlaced) || (!wasPlaced && searchForExit(context, deepest, true));
    if (!isOut && !pushOut(context, deepest, false)) searchForExit(context, deepest, false);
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
      size * (history.hasMovedSince(collider, 0) ? MOVING_GIVE : collider.isStatic ? 0 : RESTING_GIVE),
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

/** A place within a distance where every gap is a share of the skin, found by repeated pushes; or null. */
function findClearance<C extends AnyCollider>(context: MoveContext<C>, share: number, longest: number): Vec | null {
  const { caster, noise, skin, slack } = context;
  const { position } = caster;
  const near = caster.solidsWithin(longest);
  const lack = (piece: Piece<C>, at: Vec): number => Math.max(share * skin - caster.measure(piece, at), 0);
  let at = position;
  let normal = new Vec();
  for (let pushes = 0; pushes < MOST_PUSHES; pushes++) {
    const from = at;
    const tight = near.filter((piece) => lack(piece, from) > (share * slack || noise));
    if (tight.length === 0) return at;
    // The corner of a tile would push sideways. The push that helps most with them all is the true surface's.
    const last = normal;
    let least = Infinity;
    for (const piece of tight) {
      const length = lack(piece, from);
      const own = new Vec().set(piece.normal);
      // Where it would undo the last push, it goes along that surface instead.
      const way = new Vec().set(own).add(last, Math.max(-own.dot(last), 0));
      const trial = new Vec().set(from).add(way, length / way.dot(own));
      if (!(new Vec().set(trial).add(position, -1).length() <= longest)) continue;
      const total = tight.reduce((sum, other) => sum + lack(other, trial), 0);
      if (total < least) [least, at, normal] = [total, trial, own];
    }
    if (least === Infinity) break;
  }
  return null;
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

/** The share of a way that the character can go before it touches a solid that it is not in already. */
function freeShare<C extends AnyCollider>({ caster, skin }: MoveContext<C>, way: Vec): number {
  caster.findNearest();
  caster.passes = (collider) => !isSolid(collider);
  const share = caster.cast(way) ? Math.min(caster.time + skin / way.length(), 1) : 1;
  caster.passes = null;
  return share;
}

/**
 * Searches for the nearest free place. One solid's push may lead into its neighbour, so this marches along rays through
 * all of them, and from each exit slides back toward the start. If `isConfined`, it crosses no solid that it is not in.
 */
function searchForExit<C extends AnyCollider>(context: MoveContext<C>, deepest: Vec, isConfined: boolean): boolean {
  const { caster, size, skin, up } = context;
  const { position } = caster;
  const start = new Vec().set(position);
  const [way, best] = [new Vec(), new Vec()];
  const rays = [deepest, up].filter((ray) => ray !== null).concat(latticeDirections(context.binding.dimension));
  const depth = deepest.length();
  // A solid mesh that holds the character's middle may be a room, so its inside is free. One on a floor is above it.
  position.add(up ?? way, skin);
  const rooms = caster.enclosingColliders();
  // There, a way down counts double: neither a room's floor nor the top of a rock is to be sunk through.
  const costOf = (exit: Vec): number =>
    way.set(exit).add(start, -1).length() + (rooms.some(isSolid) && up !== null ? Math.max(-way.dot(up), 0) : 0);
  let shortest = Infinity;
  for (let limit = Math.max(4 * depth, size / 4) + skin; ; limit *= 4) {
    for (const ray of rays) {
      position.set(start);
      way.set(ray, Math.min(limit, 2 * shortest) / ray.length());
      if (isConfined) way.set(way, freeShare(context, way));
      if (!marchOut(context, way, rooms)) continue;
      // No way out is shorter than the deepest piece's own.
      if (ray === deepest && costOf(position) < depth + context.slack) return true;
      for (let slides = 0; slides < 3; slides++) {
        caster.findNearest();
        caster.passes = (collider) => !isSolid(collider);
        slide(context, way.set(start).add(position, -1), false);
        caster.passes = null;
      }
      const distance = costOf(position);
      if (distance > shortest - 2 * skin) continue;
      shortest = distance;
      best.set(position);
    }
    const isFound = shortest < Infinity;
    if (2 * shortest > limit && !(isConfined && limit > LONGEST_DETOUR * size)) continue;
    position.set(isFound ? best : start);
    return isFound;
  }
}

/** Moves the character along a way to the first place where it is in no solid but `rooms`. False if the way ends first. */
function marchOut<C extends AnyCollider>(context: MoveContext<C>, way: Vec, rooms: C[]): boolean {
  const { caster, noise, skin, size } = context;
  const { position } = caster;
  const direction = new Vec().set(way, 1 / way.length());
  const end = new Vec().set(position).add(way);
  const back = new Vec();
  for (let left; (left = direction.span(position, end)) >= 0;) {
    const piece = caster.findNearest();
    if (piece === null || piece.gap >= -4 * noise) {
      if (caster.enclosingColliders().every((other) => !isSolid(other) || rooms.includes(other))) return true;
      if (!caster.cast(back.set(direction, left))) break;
      position.add(back, caster.time).add(direction, skin + size / 64);
      continue;
    }
    // Go well past the piece, and come back to where it is touched.
    let length = -piece.gap;
    while (caster.measure(piece, back.set(position).add(direction, length)) < -noise) length *= 2;
    position.set(back);
    if (caster.meets(piece, back.set(direction, -length), 0, 1)) position.add(back, caster.time);
    // On a huge piece, rounding may have brought it back too far.
    if (caster.measure(piece, position) < -4 * noise) position.add(direction, context.slack);
  }
  return false;
}

/** Directions all round: to the nearby points of a lattice. */
function latticeDirections(dimension: number): Vec[] {
  const steps = dimension === 2 ? [0, 1, -1, 2, -2] : [0, 1, -1];
  const layers = dimension === 2 ? [0] : steps;
  return layers.flatMap((z) => steps.flatMap((y) => steps.map((x) => Object.assign(new Vec(), { x, y, z })))).slice(1);
}
