// The rules, with no page in them. Units are pixels and frames, at 60 frames a second, and y points down.
import { capsule, Collider, Mover, World } from 'oneshadow';
import { buildLevel, UP } from './level.js';

const [RUN, GRIP, JUMP, GRAVITY, FASTEST_FALL] = [2, 0.25, 5, 0.27, 6];
/** A jump still counts for this many frames after running off an edge. */
const GRACE = 5;
/** The frames that a platform takes to go and come back. */
const ROUND_TRIP = 420;

export class Game {
  world = new World();
  hero = new Collider(capsule([0, -3], [0, 3], 5), { data: { kind: 'hero' } });
  mover = new Mover(this.world, this.hero, { up: UP, stepHeight: 4 });
  velocity = { x: 0, y: 0 };
  frame = 0;
  framesAloft = 0;
  falls = 0;
  isWon = false;

  constructor() {
    const { colliders, start } = buildLevel();
    for (const collider of [...colliders, this.hero]) this.world.add(collider);
    this.platforms = colliders.filter(({ data }) => data.travel);
    this.coinsLeft = colliders.filter(({ data }) => data.kind === 'coin').length;
    this.hero.position = this.start = start;
  }

  /** Plays one frame, given which keys are held. */
  step({ left = false, right = false, jump = false, drop = false }) {
    const { velocity } = this;
    // Platforms go first. The mover then carries whoever stands on one.
    const phase = (1 - Math.cos((2 * Math.PI * ++this.frame) / ROUND_TRIP)) / 2;
    for (const platform of this.platforms) {
      const { home, travel } = platform.data;
      platform.setPosition(home[0] + phase * travel[0], home[1] + phase * travel[1]);
    }

    velocity.x += GRIP * (RUN * (right - left) - velocity.x);
    // Letting go of the key cuts a jump short.
    velocity.y = Math.min(velocity.y + (velocity.y < 0 && !jump ? 3 : 1) * GRAVITY, FASTEST_FALL);
    if (jump && this.framesAloft < GRACE) [velocity.y, this.framesAloft] = [-JUMP, GRACE];

    const { grounded, onCeiling, sensors } = this.mover.move(velocity, { dropThrough: drop });
    this.framesAloft = grounded ? 0 : this.framesAloft + 1;
    if (grounded || onCeiling) velocity.y = 0;

    const touched = (kind) => sensors.filter(({ data }) => data.kind === kind);
    for (const coin of touched('coin')) {
      this.world.remove(coin);
      this.coinsLeft--;
    }
    this.isWon ||= this.coinsLeft === 0 && touched('flag').length > 0;
    if (touched('spikes').length > 0) {
      this.falls++;
      this.hero.position = this.start;
      this.velocity = { x: 0, y: 0 };
    }
  }
}
