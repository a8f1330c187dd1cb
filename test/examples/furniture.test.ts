import { expect, test } from 'vitest';
import { createChair, createSofa, createTable, createWalls } from '../../examples/three-furniture/furniture.js';
import { Room } from '../../examples/three-furniture/room.js';
import { seeded } from '../support/random.js';

function furnish() {
  const [room, table, chair] = [new Room(createWalls()), createTable(), createChair()];
  room.add(table, [[0, 0]]);
  room.add(chair, [
    [0.77, 0.4],
    [0, 1.2],
  ]);
  room.add(createSofa(), [[-1.7, -1.7]]);
  return { room, table, chair };
}

test('a chair slides under the table as far as its back', () => {
  const { room, table, chair } = furnish();
  expect(room.slide(chair, { x: 0, y: 0, z: -2 })).toBe(table);
  expect(chair.position.z).toBeCloseTo(0.475 - 0.175, 3);
});

test('no drag or turn leaves a piece inside another, or outside the room', () => {
  const [{ room }, random] = [furnish(), seeded(1)];
  for (let round = 0; round < 400; round++) {
    const piece = random.pick(room.pieces);
    if (random.chance(0.3)) room.turn(piece, Math.PI / 12);
    else room.slide(piece, { x: random.range(-6, 6), y: 0, z: random.range(-6, 6) });
    expect(room.obstacleOf(piece)).toBe(null);
    expect(Math.abs(piece.position.x) < 3 && Math.abs(piece.position.z) < 2.25).toBe(true);
  }
});
