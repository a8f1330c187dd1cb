// How large a character suits a level, and where it should start.
import { capsule, Collider, type Shape, type Vector } from 'oneshadow';
import { centerOf, sizeOf } from '../../stage/camera.js';
import type { Level } from './survey.js';

/** The likeliest names of a start come first. */
const START_NAMES = [/player|hero/i, /start|entr(y|ance)/i, /spawn/i];
const SOMEONE_ELSE = /enem|monster|mob|npc|item|boss/i;
/** In pixels. */
const [SMALLEST_TILE, LARGEST_TILE] = [6, 256];
/** The search for a place to stand tries this many columns and rows. */
const SEARCH_STEPS = 48;
const SOLIDS = { sensors: false };

export const characterShape = (height: number): Shape => capsule([0, -0.2 * height], [0, 0.2 * height], 0.3 * height);

const medianOf = (values: number[]): number => values.sort((p, q) => p - q)[values.length >> 1];

/** The largest whole step that most of some coordinates are multiples of. */
function commonStep(coordinates: number[]): number | undefined {
  const lines = coordinates.filter((value) => value !== 0);
  for (let size = LARGEST_TILE; size >= SMALLEST_TILE && lines.length > 0; size--) {
    if (lines.filter((value) => value % size === 0).length >= 0.8 * lines.length) return size;
  }
  return undefined;
}

/** Fused tiles are the parts of compounds. Their sides lie on the grid, or if they have shapes of their own, their origins do. */
function tileSize({ colliders }: Level): number | undefined {
  const parts = colliders.flatMap(({ shape: { definition } }) =>
    definition.type === 'compound' ? definition.parts.slice(0, 500) : [],
  );
  const sides = parts.flatMap(({ shape, position }) => {
    const { min, max } = new Collider(shape, { position }).bounds;
    return [min.x, min.y, max.x, max.y];
  });
  return commonStep(sides) ?? commonStep(parts.flatMap(({ position }) => position));
}

/** A little less than a tile, so that it fits through a gap of one. Without tiles it goes by the objects. */
export function usualHeight(level: Level): number {
  const tile = tileSize(level);
  if (tile) return (15 / 16) * tile;
  const sides = level.colliders.map(({ bounds: { min, max } }) => Math.min(max.x - min.x, max.y - min.y));
  const size = sizeOf(level.bounds) || 1;
  return Number(Math.max(size / 400, Math.min(size / 15, medianOf(sides.filter(Boolean)) ?? size / 40)).toPrecision(2));
}

/** The free place nearest to a point, looking upward first: a marker often stands at a character's feet. */
function freePlaceNear({ world }: Level, { x, y }: Vector, height: number): Vector | undefined {
  const probe = new Collider(characterShape(height));
  for (let distance = 0; distance <= 4 * height; distance += height / 8) {
    for (const [right, down] of [
      [0, -1],
      [1, 0],
      [-1, 0],
      [0, 1],
    ]) {
      // prettier-ignore
      if (world.query(probe.setPosition(x + right * distance, y + down * distance), SOLIDS).length === 0) return probe.position;
    }
  }
  return undefined;
}

function namedStart(level: Level, height: number): Vector | undefined {
  const things = [
    ...level.markers,
    ...level.colliders.map(({ data, bounds }) => ({ data, position: centerOf(bounds) })),
  ];
  for (const pattern of START_NAMES) {
    const found = things.find(({ data }) =>
      [data.name, data.class].some((name) => pattern.test(name) && !SOMEONE_ELSE.test(name)),
    );
    const place = found && freePlaceNear(level, found.position, height);
    if (place) return place;
  }
  return undefined;
}

/** The place on a floor with the most room to walk and jump. Places inside the level beat its roof. */
function roomiestFloor({ world, bounds }: Level, height: number): Vector | undefined {
  const { min, max } = bounds;
  const probe = new Collider(characterShape(height));
  const room = (from: Vector, x: number, y: number, most: number): number =>
    world.raycast(from, [x, y], { ...SOLIDS, maxDistance: most * height })?.distance ?? most * height;
  let best: { place: Vector; score: number } | undefined;
  for (let i = 0; i < SEARCH_STEPS; i++) {
    const x = min.x + ((i + 0.5) / SEARCH_STEPS) * (max.x - min.x);
    for (let k = 0; k < SEARCH_STEPS; k++) {
      const y = min.y - height + (k / SEARCH_STEPS) * (max.y - min.y + height);
      const floor = world.raycast([x, y], [0, 1], SOLIDS);
      if (!floor || floor.distance === 0 || floor.normal.y > -0.9) continue;
      const place = { x, y: floor.point.y - 0.55 * height };
      if (world.query(probe.setPosition(place.x, place.y), SOLIDS).length > 0) continue;
      const hasGround = (steps: number): boolean => room({ x: x + steps * height, y: place.y }, 0, 1, 1) < height;
      const space = room(place, -1, 0, 5) + room(place, 1, 0, 5) + 2 * room(place, 0, -1, 3);
      const footing = 2 * [-2, -1, 1, 2].filter(hasGround).length;
      // Levels are mostly walked from the left and from below, which settles a tie.
      const score = space / height + footing + (place.y > min.y ? 100 : 0) + (k - i) / SEARCH_STEPS;
      if (!best || score > best.score) best = { place, score };
    }
  }
  return best?.place;
}

export const findSpawn = (level: Level, height: number): Vector =>
  namedStart(level, height) ?? roomiestFloor(level, height) ?? centerOf(level.bounds);
