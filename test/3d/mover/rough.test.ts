import { expect, test } from 'vitest';
import {
  box,
  capsule,
  Collider,
  heightfield,
  intersects,
  Mover,
  relate,
  sphere,
  World,
} from '../../../src/3d/index.js';
import { seeded, times } from '../../support/random.js';

const distance = (a, b) => Math.hypot(a.x - b.x, a.y - b.y, a.z - b.z);
const worldOf = (solids) => solids.reduce((world, solid) => world.add(solid), new World());

test.each([
  ['box', box(0.6, 1.8, 0.6)],
  ['capsule', capsule([0, -0.5, 0], [0, 0.5, 0], 0.35)],
])('a %s that keeps walking over rough ground gets on or comes to rest, and never goes round and round', (_, shape) => {
  const random = seeded(4);
  let resting = 0;
  for (let walk = 0; walk < 120; walk++) {
    const heights = times(225, () => random.range(0, 2.8));
    const world = worldOf([new Collider(heightfield(heights, { columns: 15, cellSize: 1.5 }))]);
    const hero = new Collider(shape, { position: [0, 4, 0] });
    const mover = new Mover(world, hero, { up: [0, 1, 0], stepHeight: walk % 2 ? 0.3 : 0 });
    const angle = random.range(0, 7);
    const velocity = { x: 0.08 * Math.cos(angle), y: -5, z: 0.08 * Math.sin(angle) };
    const places = [];
    while (places.length < 240 && Math.hypot(hero.position.x, hero.position.z) < 9) {
      velocity.y = (mover.move(velocity).grounded ? 0 : Math.max(velocity.y, -0.5)) - 0.006;
      places.push(hero.position);
    }
    if (places.length < 240) continue;
    const last = places.slice(-60);
    const path = last.slice(1).reduce((sum, place, i) => sum + distance(place, last[i]), 0);
    expect(path).toBeLessThan(0.01 + 4 * distance(last[0], last[59]));
    resting += +(path === 0);
  }
  expect(resting).toBeGreaterThan(10);
});

test.each([1, 1.02, 1.3])('a box that is buried among blocks finds the one hole, %f of its size', (size) => {
  // A block of rock, with the hole off every simple direction from the middle.
  const hole = [1.9, 0.7, -1.2];
  const solids = times(6, (side) => {
    const position = hole.map((value, axis) => (axis === side >> 1 ? value + (side & 1 ? 1 : -1) * (5 + size / 2) : 0));
    return new Collider(box(...times(3, (axis) => (axis === side >> 1 ? 10 : 20))), { position });
  });
  const hero = new Collider(box(1, 1, 1));
  new Mover(worldOf(solids), hero).move([0, 0, 0]);
  Object.values(hero.position).forEach((value, axis) =>
    expect(value).toBeCloseTo(hole[axis] - (Math.sign(hole[axis]) * (size - 1)) / 2, 2),
  );
});

test.each([
  ['box', box(0.6, 0.9, 0.5)],
  ['ball', sphere(0.4)],
])('a %s leaves a heap of rubble by a way that no sampled free place beats', (_, shape) => {
  const random = seeded(8);
  const point = (reach) => times(3, () => random.range(-reach, reach));
  for (let heap = 0; heap < 12; heap++) {
    const solids = times(
      90,
      () => new Collider(box(1.2, 0.7, 1), { position: point(2.2), rotation: [...point(1), 1] }),
    );
    const hero = new Collider(shape);
    const { pushedOut } = new Mover(worldOf(solids), hero).move([0, 0, 0]);
    expect(solids.map((solid) => relate(hero, solid))).not.toContain('overlapping');
    for (const place of times(4000, () => point(pushedOut)).filter((at) => Math.hypot(...at) < 0.96 * pushedOut)) {
      hero.position = place;
      expect(solids.some((solid) => intersects(hero, solid))).toBe(true);
    }
  }
});
