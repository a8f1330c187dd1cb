// One stack of crates, kept apart in two ways.
import { box, Collider, contacts, penetration, type Vector } from 'oneshadow';
import { Body, Simulation } from 'oneshadow/physics2d';
import { STEP } from '../../stage/clock.js';

export const ROOM = { min: { x: -230, y: -220 }, max: { x: 230, y: 16 } };
const [WIDTH, HEIGHT, GRAVITY] = [56, 32, 500];
/** For a mass of 1. */
const INERTIA = (WIDTH * WIDTH + HEIGHT * HEIGHT) / 12;
/** How many steps of motion are kept for the plot. */
export const HISTORY = 480;

export abstract class Stack {
  readonly floor = new Collider(box(4000, 200), { position: [0, 100], static: true });
  readonly crates: Collider[];
  /** How far the fastest corner moved in each step, in pixels. */
  readonly motion: number[] = [];

  constructor(count: number) {
    const shape = box(WIDTH, HEIGHT);
    const place = (i: number): [number, number] => [i % 2 === 0 ? -2 : 2, -(i + 0.5) * (HEIGHT + 2) - 2];
    this.crates = Array.from({ length: count }, (_, i) => new Collider(shape, { position: place(i) }));
  }

  step(): void {
    const corners = (): Vector[] => this.crates.flatMap((crate) => crate.vertices());
    const before = corners();
    this.advance();
    this.motion.push(Math.max(...corners().map(({ x, y }, i) => Math.hypot(x - before[i].x, y - before[i].y))));
    if (this.motion.length > HISTORY) this.motion.shift();
  }

  /** The points that the last step acted on. */
  abstract get points(): Vector[];
  protected abstract advance(): void;
}

/** Its x and y are its velocity. */
interface Crate extends Vector {
  collider: Collider;
  spin: number;
  /** The inverse of its mass. */
  give: number;
}

/** Each overlap is pushed apart and stopped at its deepest point, once a step, and then forgotten. */
export class PushedStack extends Stack {
  points: Vector[] = [];
  private readonly states: Crate[] = [this.floor, ...this.crates].map((collider, i) => ({
    collider,
    x: 0,
    y: 0,
    spin: 0,
    give: Math.sign(i),
  }));

  protected advance(): void {
    this.points = [];
    for (const crate of this.states) {
      const { collider } = crate;
      crate.y += crate.give * GRAVITY * STEP;
      shift(collider, crate, STEP);
      collider.setAngle(collider.angle + crate.spin * STEP);
    }
    this.states.forEach((a, i) => this.states.slice(i + 1).forEach((b) => this.separate(a, b)));
  }

  private separate(a: Crate, b: Crate): void {
    const push = penetration(a.collider, b.collider);
    const deepest = contacts(a.collider, b.collider)[0]?.points.toSorted((p, q) => q.depth - p.depth)[0];
    if (!push || !deepest) return;
    const { normal, depth } = push;
    shift(a.collider, normal, (-depth * a.give) / (a.give + b.give));
    shift(b.collider, normal, (depth * b.give) / (a.give + b.give));
    const impulse = stop(a, b, deepest.point, normal, 0, Infinity);
    stop(a, b, deepest.point, { x: -normal.y, y: normal.x }, -impulse / 2, impulse / 2);
    this.points.push(deepest.point);
  }
}

function shift(collider: Collider, direction: Vector, length: number): void {
  const { x, y } = collider.position;
  collider.setPosition(x + length * direction.x, y + length * direction.y);
}

/** Applies the impulse, within limits, that ends the pair's relative motion along a direction at a point. */
function stop(a: Crate, b: Crate, point: Vector, { x, y }: Vector, least: number, most: number): number {
  const ends = [a, b].map((crate, i) => {
    const { position } = crate.collider;
    return { crate, sign: 2 * i - 1, lever: (point.x - position.x) * y - (point.y - position.y) * x };
  });
  const speed = ends.reduce(
    (sum, { crate, sign, lever }) => sum + sign * (crate.x * x + crate.y * y + crate.spin * lever),
    0,
  );
  const give = ends.reduce((sum, { crate, lever }) => sum + crate.give * (1 + (lever * lever) / INERTIA), 0);
  const impulse = Math.max(least, Math.min(most, -speed / give));
  for (const { crate, sign, lever } of ends) {
    crate.x += sign * crate.give * impulse * x;
    crate.y += sign * crate.give * impulse * y;
    crate.spin += (sign * crate.give * impulse * lever) / INERTIA;
  }
  return impulse;
}

/** Sleep is off, so that the stillness is the solver's own. */
export class SolvedStack extends Stack {
  readonly simulation = new Simulation({ gravity: { x: 0, y: GRAVITY }, unitsPerMeter: 50, sleep: false });

  constructor(count: number) {
    super(count);
    for (const collider of [this.floor, ...this.crates]) this.simulation.add(new Body(collider));
  }

  get points(): Vector[] {
    return this.simulation.contacts().flatMap(({ points }) => points.map(({ point }) => point));
  }

  protected advance(): void {
    this.simulation.step(STEP);
  }
}
