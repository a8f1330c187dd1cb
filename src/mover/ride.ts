// What a mover remembers between moves, so that platforms can carry it.
import type { Solid } from './space.js';
import type { Stride } from './stride.js';
import { Vec } from './vec.js';

/** Where `points` has the body's position, and the point under its feet: in its ground's frame, and in the world. */
const POSITION = 0;
const ANCHOR = 3;
const ANCHOR_WAS = 6;

const anchor = /* @__PURE__ */ new Vec();
const shift = /* @__PURE__ */ new Vec();

/** @internal */
export class Ride<C extends Solid> {
  ground: C | null = null;
  /** One array, since V8 keeps each number field of an object apart, and a crowd of movers would overflow the cache. */
  private readonly points = [NaN, NaN, NaN, NaN, NaN, NaN, NaN, NaN, NaN];
  /** The one-way platforms that were near, and where. One that rises past the feet would otherwise not be noticed. */
  private platforms: [collider: C, position: Vec][] | null = null;

  /** Whether the last move left the body here. If not, the caller has placed it. */
  isAt(position: Vec): boolean {
    return shift.load(this.points, POSITION).equals(position);
  }

  /** Applies what the ground, and any one-way platform that has come up under the body, did since the last move. */
  carry(stride: Stride<C>, up: Vec): void {
    const { space, probe, footing } = stride;
    const { ground } = this;
    if (ground !== null) {
      space.toWorld(ground, shift.load(this.points, ANCHOR));
      footing.wasGrounded = true;
      footing.height = shift.dot(up);
      if (!shift.equals(anchor.load(this.points, ANCHOR_WAS))) {
        const motion = new Vec().set(shift).add(anchor, -1);
        if (stride.allows(ground) && !ground.isSensor) shove(stride, ground, motion);
      }
    }
    if (this.platforms === null) return;
    for (const [platform, was] of this.platforms) {
      space.readPosition(platform, shift);
      if (platform === ground || shift.equals(was)) continue;
      // As the platform sees it, the body came the opposite way.
      const approach = new Vec().set(was).add(shift, -1);
      const start = new Vec().set(probe.position);
      probe.position.add(approach, -1);
      probe.passes = (collider) => collider !== platform;
      const isLifted = probe.cast(approach);
      const { normal } = probe.hit;
      probe.position.set(start);
      if (isLifted) shove(stride, platform, approach.set(normal, (probe.time - 1) * approach.dot(normal)));
      probe.passes = null;
    }
  }

  /** Notes how a move ended. */
  remember({ space, body, probe, footing, up, result }: Stride<C>): void {
    const { points } = this;
    const ground = (this.ground = result.ground);
    probe.position.store(points, POSITION);
    if (ground !== null && up !== null) {
      space.locate(body, footing.ground, anchor);
      const height = up.span(probe.position, anchor);
      anchor.set(probe.position).add(up, height);
      space.toLocal(ground, anchor);
      anchor.store(points, ANCHOR);
      space.toWorld(ground, anchor);
      anchor.store(points, ANCHOR_WAS);
    }
    this.platforms = null;
    for (let i = 0; i < probe.colliderCount; i++) {
      const collider = probe.colliders[i];
      if (collider.facing === null) continue;
      const position = new Vec();
      space.readPosition(collider, position);
      (this.platforms ??= []).push([collider, position]);
    }
  }
}

/** Moves the body with a platform. That has moved already, and so is not in the way, nor is what it has brought along. */
function shove<C extends Solid>(stride: Stride<C>, platform: C, motion: Vec): void {
  const { probe } = stride;
  probe.survey();
  probe.passes = (collider) => collider === platform;
  stride.glide(motion, true);
  probe.passes = null;
}
