import { box, circle, Collider, hull, type Shape, type Vector, World } from 'oneshadow';
import { STEP } from '../../stage/clock.js';
import { seededRandom } from '../../stage/random.js';

export const CROWDS = { even: 'Even', clustered: 'Clustered', mixed: 'Mixed sizes' };
export const METHODS = { auto: 'Auto', grid: 'Grid', sweep: 'Sweep', bvh: 'BVH', quadtree: 'Quadtree' };
export type Method = keyof typeof METHODS;
export type Crowd = keyof typeof CROWDS;

/** A body's own state, kept beside its collider so that moving and drawing 50,000 of them allocates nothing. */
export interface Drifter extends Vector {
  velocity: Vector;
  angle: number;
  spin: number;
  /** About half its width. */
  size: number;
  /** The patch that it bounces around in. */
  home: Vector & { halfWidth: number; halfHeight: number };
  /** The last step in which it hit something. */
  hitAt: number;
}

const AREA_PER_BODY = 1100;
const ASPECT = 1.68;
const CLUSTERS = 9;

const shapesOfSize = (size: number): Shape[] => [
  circle(size),
  box(2 * size, 1.3 * size),
  hull([
    [1.2 * size, 0],
    [-0.7 * size, size],
    [-0.7 * size, -size],
  ]),
];

/** Bodies that drift through each other in a world whose area grows with their number. Equal swarms move alike. */
export class Swarm {
  readonly world = new World<Drifter>();
  readonly colliders: Collider<Drifter>[] = [];
  readonly half: Vector;
  steps = 0;
  hits = 0;

  constructor(count: number, crowd: Crowd) {
    const between = seededRandom(1);
    const halfHeight = Math.sqrt((count * AREA_PER_BODY) / ASPECT) / 2;
    this.half = { x: ASPECT * halfHeight, y: halfHeight };
    const everywhere = { x: 0, y: 0, halfWidth: this.half.x, halfHeight };
    const clusters = Array.from({ length: CLUSTERS }, (_, i) => ({
      x: ((i % 3) - 1 + between(-0.25, 0.25)) * 0.62 * this.half.x,
      y: (Math.floor(i / 3) - 1 + between(-0.2, 0.2)) * 0.62 * halfHeight,
      halfWidth: between(0.14, 0.3) * halfHeight,
      halfHeight: between(0.14, 0.24) * halfHeight,
    }));
    const kinds = [5, 7, 20, 60].map((size) => ({ size, shapes: shapesOfSize(size) }));
    for (let i = 0; i < count; i++) {
      const large = i % 199 === 198 ? 3 : i % 29 === 0 ? 2 : 0;
      const { size, shapes } = kinds[(crowd === 'mixed' && large) || i % 2];
      const home = crowd === 'clustered' && i % 10 > 0 ? clusters[Math.floor(i / 10) % CLUSTERS] : everywhere;
      const [x, y] = [home.x + between(-1, 1) * home.halfWidth, home.y + between(-1, 1) * home.halfHeight];
      const velocity = { x: between(-30, 30), y: between(-30, 30) };
      const data = { x, y, velocity, angle: between(0, 7), spin: between(-1, 1), size, home, hitAt: -1 };
      this.colliders.push(new Collider(shapes[i % 3], { position: [x, y], angle: data.angle, data }));
      this.world.add(this.colliders[i]);
    }
  }

  move(): void {
    for (const collider of this.colliders) {
      const { data } = collider;
      const { home, velocity } = data;
      if (Math.abs(data.x - home.x) > home.halfWidth && (data.x - home.x) * velocity.x > 0) velocity.x *= -1;
      if (Math.abs(data.y - home.y) > home.halfHeight && (data.y - home.y) * velocity.y > 0) velocity.y *= -1;
      collider.setPosition((data.x += velocity.x * STEP), (data.y += velocity.y * STEP));
      collider.setAngle((data.angle += data.spin * STEP));
    }
  }

  collide(): void {
    const step = ++this.steps;
    this.hits = this.world.collide((a, b) => void (a.data.hitAt = b.data.hitAt = step));
  }
}
