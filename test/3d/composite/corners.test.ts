import { describe, expect, test } from 'vitest';
import {
  box,
  closest,
  compound,
  contacts,
  contains,
  intersects,
  mesh,
  penetration,
  segment,
  sphere,
  sweep,
} from '../../../src/3d/index.js';
import { cube, solid } from '../../support/meshes.js';
import { at, triple } from '../../support/solids.js';

// A floor and a wall, which make a corner along the z axis. The room is where x and y are positive.
const bricks = compound(
  [
    [-1, -1, 0],
    [1, -1, 0],
    [-1, 1, 0],
  ].map((position) => ({ shape: box(2, 2, 2), position })),
);
const outline = [
  [0, 0],
  [0, 2],
  [-2, 2],
  [-2, -2],
  [2, -2],
  [2, 0],
];
const positions = [-1, 1].flatMap((z) => outline.map((point) => [...point, z]));
const sides = outline.flatMap((_, i) => [i, (i + 1) % 6, i + 6, (i + 1) % 6, ((i + 1) % 6) + 6, i + 6]);
const ends = [1, 2, 3, 4].flatMap((i) => [0, i + 1, i, 6, i + 6, i + 7]);
const rooms = {
  compound: bricks,
  solid: mesh(positions, [...sides, ...ends], { solid: true }),
  surface: mesh(positions, sides),
};
const thin = [sphere(0), segment([0, 0, 0], [0.2, 0.2, 0])];

describe.each(Object.entries(rooms))('in the corner of a %s', (_, shape) => {
  const room = at(shape);

  test('something thin is free to leave', () => {
    for (const part of thin) expect(sweep(at(part), [1, 1, 0], room)).toBeNull();
  });

  test('something thin is stopped on its way in', () => {
    expect(sweep(at(thin[0], [1, 1, 0]), [-2, -2, 0], room)?.time).toBeCloseTo(0.5, 8);
    expect(sweep(at(thin[1]), [-1, -1, 0], room)?.time).toBeCloseTo(0, 8);
  });

  test('something thin that is barely sunk gets a short push, and a contact', () => {
    for (const depth of [1e-12, 1e-6, 0.01]) {
      for (const part of shape === rooms.surface ? thin.slice(1) : thin) {
        const sunk = at(part, [-depth, -depth, 0]);
        expect(penetration(room, sunk)?.depth).toBeLessThan(3 * depth + 1e-8);
        expect(contacts(room, sunk).length).toBeGreaterThan(0);
      }
    }
  });
});

test('a ball that meets a heap of bricks has a contact, however it is buried', () => {
  const cells = [
    [0, 0, 0],
    [1, 0, 0],
    [0, 1, 0],
    [1, 1, 1],
    [0, 0, 1],
    [1, 0, 1],
    [-1, 1, 1],
  ];
  const heap = at(compound(cells.map((position) => ({ shape: box(1, 1, 1), position }))));
  for (let i = 0; i < 512; i++) {
    const ball = at(sphere(0.25), [(i & 7) / 7, ((i >> 3) & 7) / 7.5, (i >> 6) / 8.5]);
    expect(contacts(heap, ball).length > 0).toBe(intersects(heap, ball));
  }
});

test('a sweep that starts wholly inside a solid reports a point of both', () => {
  const [rock, speck] = [solid(cube()), at(sphere(0.01), [0.1, 0, 0])];
  for (const hit of [sweep(speck, [1, 0, 0], rock), sweep(rock, [1, 0, 0], speck)]) {
    expect(hit?.time).toBe(0);
    expect(hit && contains(speck, hit.point)).toBe(true);
  }
});

test('so does one that starts with a mesh part across another mesh', () => {
  const rock = solid(cube());
  const other = at(compound([{ shape: rock.shape }]), [0.7, 0.6, 0.3], [0.1, 0.2, 0.3, 1]);
  const hit = sweep(other, [1, 0, 0], rock);
  for (const collider of [rock, other]) {
    expect(hit && closest(collider, at(sphere(0), triple(hit.point))).distance).toBeCloseTo(0, 9);
  }
});

test('a mesh that turns as it slides over the rim of a flat floor is not stopped', () => {
  const floor = at(box(4, 0, 4), [0, -0.5, 0]);
  for (let i = 0; i < 20; i++) {
    const crate = solid(cube(), { position: [3, 0, i / 4 - 2.5] });
    expect(sweep(crate, { x: -3, y: 0, z: 0.5, turn: [0, 1 + i / 10, 0] }, floor)).toBeNull();
  }
});
