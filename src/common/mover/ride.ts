// What a mover remembers between moves, so that platforms can carry it.
import type { Solid } from './space.js';
import type { Stride } from './stride.js';
import { Vec } from './vec.js';

const shift = /* @__PURE__ */ new Vec();

/** @internal */
export class Ride<C extends Solid> {
  ground: C | null = null;
  /** Where the last move left the body. If it is found elsewhere, the caller has placed it. */
  readonly position = new Vec();
  /** The point under the body's feet, in its ground's frame and as it was in the world. */
  private readonly anchor = new Vec();
  private readonly anchorWas = new Vec();
  /** The one-way platforms that were near, and where. One that rises past the feet would otherwise not be noticed. */
  private readonly platforms: [collider: C, position: Vec][] = [];

  constructor() {
    this.position.x = NaN;
  }

  /** Applies what the ground, and any one-way platform that has come up under the body, did since the last move. */
  carry(stride: Stride<C>, up: Vec): void {
    const { space, probe, footing } = stride;
    const { ground } = this;
    if (ground !== null) {
      space.toWorld(ground, shift.set(this.anchor));
      footing.wasGrounded = true;
      footing.height = shift.dot(up);
      if (!shift.equals(this.anchorWas) && stride.allows(ground) && !ground.isSensor) {
        space.toWorld(ground, shift.set(this.anchor));
        shove(stride, ground, new Vec().set(shift).add(this.anchorWas, -1));
      }
    }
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
  remember({ space, probe, footing, up, result }: Stride<C>): void {
    const { anchor, platforms } = this;
    const ground = (this.ground = result.ground);
    this.position.set(probe.position);
    if (ground !== null && up !== null) {
      anchor.set(probe.position).add(up, up.span(probe.position, footing.point));
      space.toLocal(ground, anchor);
      space.toWorld(ground, this.anchorWas.set(anchor));
    }
    while (platforms.length > 0) platforms.pop();
    for (let i = 0; i < probe.colliderCount; i++) {
      const collider = probe.colliders[i];
      if (collider.facing === null) continue;
      const position = new Vec();
      space.readPosition(collider, position);
      platforms.push([collider, position]);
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
