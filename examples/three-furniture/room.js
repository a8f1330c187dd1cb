// The rules of the room: no piece ever ends up inside another, or inside a wall.
import { penetration, World } from 'oneshadow/3d';
import { ObjectColliders } from 'oneshadow/three';
import { Vector3 } from 'three';

/** Pieces stop this short of each other, and overlaps under it are rounding. */
const SKIN = 1e-4;
const MOST_SLIDES = 4;

export class Room {
  world = new World();
  #colliders = new Map();

  constructor(walls) {
    new ObjectColliders(walls, { world: this.world, shape: 'box', static: true });
  }

  get pieces() {
    return [...this.#colliders.keys()];
  }

  /** Puts a piece at the first of some places where it fits. Returns whether there was one. */
  add(piece, places) {
    this.#colliders.set(piece, new ObjectColliders(piece, { world: this.world, shape: 'box' }));
    for (const [x, z] of places) {
      piece.position.set(x, 0, z);
      if (!this.obstacleOf(piece)) return true;
    }
    this.#colliders.get(piece).dispose();
    this.#colliders.delete(piece);
    return false;
  }

  /** The group that a piece cuts into, if any. */
  obstacleOf(piece) {
    const ignore = this.#colliders.get(piece).sync().colliders;
    for (const part of ignore) {
      const other = this.world.query(part, { ignore }).find((near) => penetration(part, near)?.depth > SKIN);
      if (other) return other.data.object.parent;
    }
    return null;
  }

  /** Turns a piece if there is room. Otherwise returns what is in the way. */
  turn(piece, angle) {
    piece.rotation.y += angle;
    const obstacle = this.obstacleOf(piece);
    if (obstacle) piece.rotation.y -= angle;
    this.#colliders.get(piece).sync();
    return obstacle;
  }

  /** Slides a piece toward a point on the floor. Returns what it ran into, if anything. */
  slide(piece, target) {
    const own = this.#colliders.get(piece);
    const ignore = own.colliders;
    const motion = new Vector3().subVectors(target, piece.position).setY(0);
    let obstacle = null;
    for (let slides = 0; slides < MOST_SLIDES && motion.length() > SKIN; slides++) {
      // A sweep tests the whole way, so that however fast the pointer is, no leg jumps through another.
      const hits = ignore.flatMap((part) => this.world.sweep(part, motion, { ignore }) ?? []);
      const [hit] = hits.sort((a, b) => a.time - b.time);
      const fraction = hit ? Math.max(0, hit.time - SKIN / motion.length()) : 1;
      piece.position.addScaledVector(motion, fraction);
      own.sync();
      if (!hit) break;
      obstacle = hit.collider.data.object.parent;
      motion
        .multiplyScalar(1 - fraction)
        .projectOnPlane(new Vector3().copy(hit.normal))
        .setY(0);
    }
    return obstacle;
  }
}
