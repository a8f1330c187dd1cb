// What a mover remembers between moves, so that platforms can carry it.
import type { MoverCollider } from './binding.js';
import type { MoveContext } from './move-context.js';
import { Vec } from './vec.js';

/** Where `points` has the character's position, and the point under its feet: in its ground's frame, and in the world. */
const POSITION = 0;
const ANCHOR = 3;
const ANCHOR_WAS = 6;

const anchor = /* @__PURE__ */ new Vec();
const shift = /* @__PURE__ */ new Vec();

/** @internal */
export class Rider<C extends MoverCollider> {
  ground: C | null = null;
  /** One array, since V8 keeps each number field of an object apart, and a crowd of movers would overflow the cache. */
  private readonly points = [NaN, NaN, NaN, NaN, NaN, NaN, NaN, NaN, NaN];
  /** The one-way platforms that were near, and where. One that rises past the feet would otherwise not be noticed. */
  private platforms: [collider: C, position: Vec][] | null = null;

  /** Whether the last move left the character here. If not, the caller has placed it. */
  isAt(position: Vec): boolean {
    return shift.load(this.points, POSITION).equals(position);
  }

  /** Applies what the ground, and any one-way platform that has come up under the character, did since the last move. */
  carry(context: MoveContext<C>, up: Vec): void {
    const { binding, caster, grounding } = context;
    const { ground } = this;
    if (ground !== null) {
      binding.toWorld(ground, shift.load(this.points, ANCHOR));
      grounding.wasGrounded = true;
      grounding.height = shift.dot(up);
      if (!shift.equals(anchor.load(this.points, ANCHOR_WAS))) {
        const motion = new Vec().set(shift).add(anchor, -1);
        if (context.allows(ground) && !ground.isSensor) pushAlong(context, ground, motion);
      }
    }
    if (this.platforms === null) return;
    for (const [platform, was] of this.platforms) {
      binding.readPosition(platform, shift);
      if (platform === ground || shift.equals(was)) continue;
      // As the platform sees it, the character came the opposite way.
      const approach = new Vec().set(was).add(shift, -1);
      const start = new Vec().set(caster.position);
      caster.position.add(approach, -1);
      caster.passes = (collider) => collider !== platform;
      const isLifted = caster.cast(approach);
      const { normal } = caster.hit;
      caster.position.set(start);
      if (isLifted) pushAlong(context, platform, approach.set(normal, (caster.time - 1) * approach.dot(normal)));
      caster.passes = null;
    }
  }

  /** Notes how a move ended. */
  remember({ binding, character, caster, grounding, up, result }: MoveContext<C>): void {
    const { points } = this;
    const ground = (this.ground = result.ground);
    caster.position.store(points, POSITION);
    if (ground !== null && up !== null) {
      binding.locate(character, grounding.ground, anchor);
      const height = up.span(caster.position, anchor);
      anchor.set(caster.position).add(up, height);
      binding.toLocal(ground, anchor);
      anchor.store(points, ANCHOR);
      binding.toWorld(ground, anchor);
      anchor.store(points, ANCHOR_WAS);
    }
    this.platforms = null;
    for (let i = 0; i < caster.colliderCount; i++) {
      const collider = caster.colliders[i];
      if (collider.facing === null) continue;
      const position = new Vec();
      binding.readPosition(collider, position);
      (this.platforms ??= []).push([collider, position]);
    }
  }
}

/** Moves the character with a platform. That has moved already, and so is not in the way, nor is what it has brought along. */
function pushAlong<C extends MoverCollider>(context: MoveContext<C>, platform: C, motion: Vec): void {
  const { caster } = context;
  caster.findNearest();
  caster.passes = (collider) => collider === platform;
  context.slide(motion, true);
  caster.passes = null;
}
