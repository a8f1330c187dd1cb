// The rules, with no page in them. Units are pixels and frames, at 60 frames a second, and y points down.
import { capsule, Collider } from 'oneshadow';
import { Body, Character, Simulation } from 'oneshadow/physics2d';
import { buildLevel, TILE, UP } from './level.js';

const [RUN, GRIP, JUMP, GRAVITY, FASTEST_FALL] = [2, 0.25, 5, 0.27, 6];
/** A jump still counts for this many frames after running off an edge. */
const GRACE = 5;
/** The frames that a platform takes to go and come back. */
const ROUND_TRIP = 420;

export class Game {
  simulation = new Simulation({ gravity: [0, GRAVITY * 60 * 60] });
  hero = new Collider(capsule([0, -3], [0, 3], 5), { data: { kind: 'hero' } });
  character = new Character(this.hero, { up: UP, stepHeight: 4, mass: 60 });
  velocity = { x: 0, y: 0 };
  frame = 0;
  framesAloft = 0;
  falls = 0;
  isWon = false;

  constructor() {
    const { simulation } = this;
    const { colliders, soil, start } = buildLevel();
    for (const collider of [soil, ...colliders]) {
      if (collider.data.kind === 'crate') simulation.add(new Body(collider, { mass: 30 }));
      else simulation.add(collider.data.travel ? new Body(collider, { type: 'kinematic' }) : collider);
    }
    this.soil = soil;
    this.platforms = colliders.filter(({ data }) => data.travel);
    this.coinsLeft = colliders.filter(({ data }) => data.kind === 'coin').length;
    this.hero.position = this.start = start;
    simulation.add(this.character);
  }

  /** Plays the frames that have fallen due in some seconds, given which keys are held. */
  advance(seconds, keys) {
    this.simulation.advance(seconds, { before: () => this.control(keys) });
  }

  control({ left = false, right = false, jump = false, drop = false, dig = false }) {
    const { simulation, velocity } = this;
    const phase = (1 - Math.cos((2 * Math.PI * ++this.frame) / ROUND_TRIP)) / 2;
    for (const platform of this.platforms) {
      const { home, travel } = platform.data;
      const { x, y } = platform.position;
      const way = [home[0] + phase * travel[0] - x, home[1] + phase * travel[1] - y];
      simulation.bodyOf(platform).setVelocity(60 * way[0], 60 * way[1]);
    }

    // Ahead if it is running, and else under its feet.
    const { x, y } = this.hero.position;
    const cell = this.soil.cellAt(left || right ? [x + 0.6 * TILE * (right - left), y] : [x, y + 0.6 * TILE]);
    if (dig && cell) this.soil.set(cell.column, cell.row, false);

    velocity.x += GRIP * (RUN * (right - left) - velocity.x);
    // Letting go of the key cuts a jump short.
    velocity.y = Math.min(velocity.y + (velocity.y < 0 && !jump ? 3 : 1) * GRAVITY, FASTEST_FALL);
    if (jump && this.framesAloft < GRACE) [velocity.y, this.framesAloft] = [-JUMP, GRACE];

    const { grounded, onCeiling, sensors } = this.character.move(velocity, { dropThrough: drop });
    this.framesAloft = grounded ? 0 : this.framesAloft + 1;
    if (grounded || onCeiling) velocity.y = 0;

    const touched = (kind) => sensors.filter(({ data }) => data.kind === kind);
    for (const coin of touched('coin')) {
      simulation.remove(coin);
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
