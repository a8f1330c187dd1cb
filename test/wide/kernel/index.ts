// A small kernel that uses most of the dialect: springs between particles, solved two at a time.
import {
  anyLane,
  assign,
  at,
  type i32,
  inLanes,
  laneAt,
  local,
  max,
  type Ref,
  type Run,
  sizeOf,
  type Struct,
  type WideStruct,
} from '../../../src/wide/kernel/dialect.js';
import { type List, push } from '../../../src/wide/kernel/list.js';
import { allocateCleared } from '../../../src/wide/kernel/memory.js';

declare function report(value: number): void;

interface Point extends Struct {
  x: number;
  y: number;
}

export interface Particle extends Struct {
  isSeen: boolean;
  place: Point;
}

interface Spring extends WideStruct {
  a: Ref<Particle>;
  b: Ref<Particle>;
  length: number;
}

const particles = local<List<Particle>>();

export function addParticle(x: number, y: number): Particle {
  const particle = at<Particle>(allocateCleared(sizeOf<Particle>()));
  const place = local<Point>();
  place.x = x;
  place.y = y;
  assign(particle.place, place);
  push(particles, particle);
  return particle;
}

function excess(x: number, y: number, length: number): number {
  return max(1 - length / Math.sqrt(x * x + y * y), 0);
}

function pull(spring: Spring, share: number): void {
  const { a, b, length } = spring;
  const x = b.place.x - a.place.x;
  const y = b.place.y - a.place.y;
  const amount = share * excess(x, y, length);
  if (anyLane(amount > 0)) {
    a.place.x += amount * x;
    a.place.y += amount * y;
  }
}

/** Draws each even particle toward the next, until they are `length` apart, and reports where all are. */
export function pullPairs(length: number): void {
  const count: i32 = particles.length >> 1;
  const springs = at<Run<Spring>>(allocateCleared(count * sizeOf<Spring>()));
  for (let i = 0; i < count; i++) {
    const spring = laneAt(springs, i);
    spring.a = particles.items[2 * i];
    spring.b = particles.items[2 * i + 1];
    spring.length = length;
  }
  for (let i = 0; i < count; i += 2) inLanes(pull, laneAt(springs, i), 1 / 2);
  for (const particle of particles) {
    particle.isSeen = true;
    report(particle.place.x);
    report(particle.place.y);
  }
}
