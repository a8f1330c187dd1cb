import { box, Collider, Mover, penetration, type Vector, World } from 'oneshadow';

export const YARD = { min: { x: 0, y: 40 }, max: { x: 400, y: 240 } };
const TILE = 40;
export const FLOOR = 200;
const [LEFT_END, RIGHT_END] = [56, 344];
/** In pixels and frames. A grounded character is kept pressed to the floor, as in most platformers. */
const [GRAVITY, PRESS, JUMP, ACCELERATION] = [0.5, 3, 6, 0.4];
/** Frames that a stuck player waits before jumping free. */
const PATIENCE = 50;

/** Moves the hero, and gives the outward normals of what it met. */
export type Method = (world: World, hero: Collider) => (motion: Vector) => Vector[];

export const pushOutOfEachTile: Method = (world, hero) => (motion) => {
  hero.setPosition(hero.position.x + motion.x, hero.position.y + motion.y);
  return world.query(hero).flatMap((tile) => {
    const push = penetration(tile, hero);
    if (!push || push.depth === 0) return [];
    hero.setPosition(hero.position.x + push.depth * push.normal.x, hero.position.y + push.depth * push.normal.y);
    return push.normal;
  });
};

export const slideWithMover: Method = (world, hero) => {
  const mover = new Mover(world, hero, { up: { x: 0, y: -1 } });
  return (motion) => mover.move(motion).hits.map(({ normal }) => normal);
};

/** A player who runs from end to end of a flat floor of separate tiles. */
export class Runner {
  readonly world = new World();
  readonly hero = new Collider(box(26, 44), { position: [RIGHT_END, FLOOR - 22] });
  /** The seams that have caught it, by x. */
  readonly seams = new Set<number>();
  snags = 0;
  distance = 0;
  /** For how many frames it has been caught. */
  stuckFor = 0;
  heading = -1;
  private readonly velocity = { x: 0, y: 0 };
  private readonly move: ReturnType<Method>;

  constructor(method: Method) {
    const tile = box(TILE, TILE);
    for (let x = TILE / 2; x < YARD.max.x; x += TILE) {
      this.world.add(new Collider(tile, { position: [x, FLOOR + TILE / 2], static: true }));
    }
    this.move = method(this.world, this.hero);
  }

  step(speed: number): void {
    const { hero, velocity } = this;
    const from = hero.position.x;
    if (from < LEFT_END || from > RIGHT_END) {
      this.heading = from < LEFT_END ? 1 : -1;
      if (velocity.x * this.heading < 0) velocity.x = 0;
    }
    velocity.x = this.heading * Math.min(speed, Math.abs(velocity.x) + ACCELERATION);
    velocity.y += GRAVITY;
    const normals = this.move(velocity);
    this.distance += Math.abs(hero.position.x - from);
    if (normals.some(({ y }) => y < -0.5)) velocity.y = this.stuckFor > PATIENCE ? -JUMP : PRESS;
    // The yard has no walls, so whatever pushes sideways is a seam.
    if (!normals.some(({ x }) => Math.abs(x) > 0.5)) this.stuckFor = 0;
    else {
      velocity.x = 0;
      if (this.stuckFor++ === 0) this.snags++;
      this.seams.add(TILE * Math.round((hero.position.x + 13 * this.heading) / TILE));
    }
  }
}
