// How much room the character has where it is.
import type { AnyCollider } from '../world/any-collider.js';
import { Vec } from '../world/vec.js';
import type { Piece } from './binding.js';
import type { MoveContext } from './move-context.js';
import { isSolid } from './shape-caster.js';

const MOST_PUSHES = 12;

/** @internal A place within a distance where every gap is a share of the skin, found by repeated pushes; or null. */
export function findClearance<C extends AnyCollider>(
  context: MoveContext<C>,
  share: number,
  longest: number,
): Vec | null {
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

/** @internal The share of a way that the character can go before it touches a solid that it is not in already. */
export function freeShare<C extends AnyCollider>({ caster, skin }: MoveContext<C>, way: Vec): number {
  caster.findNearest();
  caster.passes = (collider) => !isSolid(collider);
  const share = caster.cast(way) ? Math.min(caster.time + skin / way.length(), 1) : 1;
  caster.passes = null;
  return share;
}
