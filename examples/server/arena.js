// A top-down arena. Players say only which way they want to go and shoot; where anything ends up is decided here.
import { box, circle, Collider, Mover, polyline, World } from 'oneshadow';

/** In metres a tick. A bullet goes far further in one than a wall is thick. */
const [RUN, BULLET] = [0.25, 15];
const RELOAD_TICKS = 10;
const SPAWNS = [
  [-8, 0],
  [8, 0],
  [0, -8],
  [0, 8],
];

/** A direction from a client, cut down to length 1. Whatever is not two finite numbers counts as none. */
function direction(value) {
  if (!Array.isArray(value) || value.length !== 2 || !value.every(Number.isFinite)) return [0, 0];
  const length = Math.max(Math.hypot(...value), 1);
  return value.map((part) => part / length);
}

export class Arena {
  world = new World();
  players = new Map();
  bullets = [];
  tick = 0;
  nextId = 1;

  constructor() {
    const fence = polyline([
      [-10, -10],
      [10, -10],
      [10, 10],
      [-10, 10],
      [-10, -10],
    ]);
    for (const shape of [fence, box(0.02, 4)]) this.world.add(new Collider(shape, { static: true }));
  }

  /** Returns the new player's id. One who spawns on another is pushed clear by the first move. */
  join() {
    const id = this.nextId++;
    const body = new Collider(circle(0.5), { id, position: SPAWNS[(id - 1) % SPAWNS.length] });
    this.world.add(body);
    this.players.set(id, { body, mover: new Mover(this.world, body), run: [0, 0], aim: [0, 0], loadedAt: 0, score: 0 });
    return id;
  }

  leave(id) {
    this.world.remove(this.players.get(id).body);
    this.players.delete(id);
  }

  /** Takes `{ run: [x, y], aim: [x, y] }`, which holds until the next. */
  steer(id, input) {
    Object.assign(this.players.get(id), { run: direction(input?.run), aim: direction(input?.aim) });
  }

  step() {
    this.tick++;
    for (const player of this.players.values()) {
      player.mover.move(player.run.map((part) => RUN * part));
      const length = Math.hypot(...player.aim);
      if (length === 0 || this.tick < player.loadedAt) continue;
      player.loadedAt = this.tick + RELOAD_TICKS;
      const body = new Collider(circle(0.05), { position: player.body.position });
      this.bullets.push({ body, shooter: player, motion: player.aim.map((part) => BULLET * (part / length)) });
    }
    this.bullets = this.bullets.filter(({ body, shooter, motion }) => {
      const hit = this.world.sweep(body, motion, { ignore: shooter.body });
      if (hit === null) body.setPosition(body.position.x + motion[0], body.position.y + motion[1]);
      else if (this.players.has(hit.collider.id)) shooter.score++;
      return hit === null;
    });
  }

  snapshot() {
    const players = [...this.players].map(([id, { body, score }]) => ({ id, ...body.position, score }));
    return { tick: this.tick, players, bullets: this.bullets.map(({ body }) => body.position) };
  }
}
