// What a soup's closure means to a user: whether it has an inside, which way it faces, and where its holes are.
import { groupBy } from '../../core/maps.js';
import type { Vector } from '../math/vector.js';
import { Boundary } from './boundary.js';
import { type Copy, findCopiedPolygons, findCopiedTriangles } from './copies.js';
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

/** Six times the signed volume between each triangle and the middle of a soup, or 0 for one that bounds nothing. */
function volumesOf(soup: Soup): Float64Array {
  const { positions, indices, limits, count } = soup;
  const { redundant } = soup.closure();
  const [corners, volumes] = [new Float64Array(9), new Float64Array(count)];
  for (let triangle = 0; triangle < count; triangle++) {
    if (redundant?.[triangle]) continue;
    for (let i = 0; i < 9; i++) {
      corners[i] =
        positions[3 * indices[3 * triangle + ((i / 3) | 0)] + (i % 3)] - (limits[i % 3] + limits[3 + (i % 3)]) / 2;
    }
    volumes[triangle] =
      corners[0] * (corners[4] * corners[8] - corners[5] * corners[7]) +
      corners[1] * (corners[5] * corners[6] - corners[3] * corners[8]) +
      corners[2] * (corners[3] * corners[7] - corners[4] * corners[6]);
  }
  return volumes;
}

/** Whether a closed soup has a negative signed volume. */
export function isWoundInward(soup: Soup, volumes = volumesOf(soup)): boolean {
  let [signed, unsigned] = [0, 0];
  for (const volume of volumes) {
    signed += volume;
    unsigned += Math.abs(volume);
  }
  return signed < (soup.closure().isOriented ? 0 : -MOSTLY * unsigned);
}

/** The triangles of each shell that is wound the other way from the whole, and 1 or -1 as that is outward or inward. */
export function opposedShells(soup: Soup): [shells: number[][], sign: number] {
  const { isOriented, isMended } = soup.closure();
  if (!isOriented || soup.shells().length === 1) return [[], 0];
  const indices = isMended ? soup.welded() : soup.joined();
  const [volumes, groups, totals] = [volumesOf(soup), soup.connect(indices), new Float64Array(soup.vertexCount)];
  const sign = isWoundInward(soup, volumes) ? 1 : -1;
  const shellOf = (triangle: number): number => groups.find(indices[3 * triangle]);
  volumes.forEach((volume, triangle) => (totals[shellOf(triangle)] += volume));
  const opposed = [...volumes.keys()].filter((triangle) => sign * totals[shellOf(triangle)] > 0);
  return [[...groupBy(opposed, shellOf).values()], sign];
}

/** The rim of a sheet with two sides: the edges that only one set of coincident faces has. */
function sheetEdges(soup: Soup): number[] {
  const [indices, isLater] = [soup.joined(), new Uint8Array(soup.count)];
  const mark = (sets: Copy[][]): void => {
    for (const { triangles } of sets.flatMap((set) => set.slice(1)))
      for (const triangle of triangles) isLater[triangle] = 1;
  };
  mark(findCopiedTriangles(indices));
  mark(findCopiedPolygons(soup.positions, indices, isLater));
  const boundary = new Boundary(soup.positions, indices, (triangle) => isLater[triangle] === 1);
  return boundary.merge().flatMap(({ from, to, triangle, balance }) => (balance & 1 ? [from, to, triangle] : []));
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
