// What a soup's closure means to a user: whether it has an inside, which way it faces, and where its holes are.
import type { Vector } from '../math/vector.js';
import { Boundary } from './boundary.js';
import type { Soup } from './soup.js';
import { Groups } from './weld.js';

/** A mesh of mixed winding counts as wound inward if so much more of it faces in than out. */
const MOSTLY = 0.5;

export interface Hole {
  /** The centre of its rim, and the rim's length and number of edges. */
  point: Vector;
  length: number;
  edges: number;
  /** A triangle at the rim. */
  triangle: number;
}

/** Whether the triangles all cancel, as those of an open sheet do when it has two sides. */
function isSheet(soup: Soup): boolean {
  return soup.closure().redundant?.includes(0) === false;
}

export function isClosed(soup: Soup): boolean {
  return soup.closure().openEdges.length === 0 && !isSheet(soup);
}

/** Whether a soup is closed and faces out, unlike a room. */
export function isRock(soup: Soup): boolean {
  return (soup.isRock ??= isClosed(soup) && !isWoundInward(soup));
}

/** Whether a closed soup has a negative signed volume. */
export function isWoundInward(soup: Soup): boolean {
  const { positions, indices, limits, count } = soup;
  const { isOriented, redundant } = soup.closure();
  const corners = new Float64Array(9);
  let [signed, unsigned] = [0, 0];
  for (let triangle = 0; triangle < count; triangle++) {
    if (redundant?.[triangle]) continue;
    for (let i = 0; i < 9; i++) {
      corners[i] =
        positions[3 * indices[3 * triangle + ((i / 3) | 0)] + (i % 3)] - (limits[i % 3] + limits[3 + (i % 3)]) / 2;
    }
    const volume =
      corners[0] * (corners[4] * corners[8] - corners[5] * corners[7]) +
      corners[1] * (corners[5] * corners[6] - corners[3] * corners[8]) +
      corners[2] * (corners[3] * corners[7] - corners[4] * corners[6]);
    signed += volume;
    unsigned += Math.abs(volume);
  }
  return signed < (isOriented ? 0 : -MOSTLY * unsigned);
}

/** The rim of a sheet with two sides: the edges that only one set of coincident triangles has. */
function sheetEdges(soup: Soup): number[] {
  const indices = soup.joined();
  const boundary = new Boundary(soup.positions, indices, () => true);
  const seen = new Set<string>();
  for (let triangle = 0; triangle < soup.count; triangle++) {
    const key = indices
      .slice(3 * triangle, 3 * triangle + 3)
      .sort()
      .join();
    if (seen.size < seen.add(key).size) boundary.addDoubled(triangle);
  }
  return boundary.merge().flatMap(({ from, to, triangle, doubled }) => (doubled.size & 1 ? [from, to, triangle] : []));
}

/** A soup's holes, the longest rim first, measured with its vertices at `positions`. */
export function holesOf(soup: Soup, positions = soup.positions): Hole[] {
  const edges = isSheet(soup) ? sheetEdges(soup) : soup.closure().openEdges;
  const rims = new Groups(positions.length / 3);
  for (let at = 0; at < edges.length; at += 3) rims.join(edges[at], edges[at + 1]);
  const holes = new Map<number, Hole>();
  for (let at = 0; at < edges.length; at += 3) {
    const [from, to, rim] = [3 * edges[at], 3 * edges[at + 1], rims.find(edges[at])];
    const hole = holes.get(rim) ?? { point: { x: 0, y: 0, z: 0 }, length: 0, edges: 0, triangle: edges[at + 2] };
    const [x, y, z] = [0, 1, 2].map((k) => positions[to + k] - positions[from + k]);
    const length = Math.sqrt(x * x + y * y + z * z);
    hole.length += length;
    hole.edges++;
    const share = length / hole.length || 1 / hole.edges;
    hole.point.x += share * (positions[from] + x / 2 - hole.point.x);
    hole.point.y += share * (positions[from + 1] + y / 2 - hole.point.y);
    hole.point.z += share * (positions[from + 2] + z / 2 - hole.point.z);
    holes.set(rim, hole);
  }
  return [...holes.values()].sort((a, b) => b.length - a.length);
}
