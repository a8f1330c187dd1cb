// Fewer corners for rings that neither touch nor cross, such that they still do not.
import { searchStaticTree, StaticTree } from '../../../broad/static-tree.js';
import { IndexList } from '../../../core/lists.js';
import { dotSign, orientation } from '../../../core/planar.js';

/** An edge skips at most this many corners, which keeps the time linear. */
const LONGEST_SKIP = 512;
/** A ring keeps at least four corners if fewer would change its area by more than this share. */
const AREA_CHANGE = 0.2;

/** Rings as x, y one after another, each with its first corner repeated at its end. Corners are indices of their x. */
export interface Rings {
  points: Float64Array;
  ends: number[];
  /** For each corner, how far the simplified ring may pass from it. */
  tolerances: Float64Array;
}

/** The corners that each ring keeps. */
export function simplify({ points, ends, tolerances }: Rings): number[][] {
  const tree = new StaticTree(
    Float64Array.from({ length: 2 * points.length }, (_, i) => points[2 * (i >> 2) + (i & 1)]),
  );
  const isGone = new Uint8Array(points.length / 2);
  const found = new IndexList();
  for (const end of ends) isGone[end / 2 - 1] = 1;

  /** Whether any other corner lies on the edge from p to q, or between it and the corners that it skips. */
  const isObstructed = (p: number, q: number, same: number): boolean => {
    const aabb = Float64Array.of(Infinity, Infinity, -Infinity, -Infinity);
    for (let i = p; i < q + 2; i++) {
      aabb[i & 1] = Math.min(aabb[i & 1], points[i]);
      aabb[2 + (i & 1)] = Math.max(aabb[2 + (i & 1)], points[i]);
    }
    found.length = 0;
    searchStaticTree(tree, aabb, found);
    const reach = tolerances.subarray(p / 2, q / 2).reduce((most, tolerance) => Math.max(most, tolerance));
    return found.items.subarray(0, found.length).some((item) => {
      const corner = 2 * item;
      if (isGone[item] || (corner >= p && corner <= q) || corner === same) return false;
      return distanceToEdge(points, p, q, corner) <= reach && isEnclosed(points, p, q, corner);
    });
  };

  return ends.map((end, ring) => {
    const [first, last] = [ends[ring - 1] ?? 0, end - 2];
    const kept: number[] = [];
    /** Takes the edge from p to q if it will do, and else splits it as Douglas and Peucker do. */
    const take = (p: number, q: number): void => {
      const [worst, excess] = findWorst(points, tolerances, p, q);
      if (worst === p || (excess <= 0 && !isObstructed(p, q, q === last ? first : -1))) {
        isGone.fill(1, p / 2 + 1, q / 2);
        kept.push(p);
      } else {
        take(p, worst);
        take(worst, q);
      }
    };
    const area = twiceArea(
      points,
      Array.from({ length: (end - first) / 2 }, (_, i) => first + 2 * i),
    );
    const path = fewestEdges(points, tolerances, first, last);
    while (path.length < 5 && Math.abs(twiceArea(points, path) - area) > AREA_CHANGE * Math.abs(area)) {
      const misses = path.slice(1).map((q, i) => findWorst(points, tolerances, path[i], q));
      path.push(misses.reduce((worst, miss) => (miss[1] > worst[1] ? miss : worst))[0]);
      path.sort((p, q) => p - q);
    }
    for (let i = 1; i < path.length; i++) take(path[i - 1], path[i]);
    return kept;
  });
}

/**
 * The path with the fewest edges that each pass within the tolerance of what they skip (Imai and Iri, 1988),
 * and of those the one with the least squared error. The directions that will do from a corner form a shrinking wedge.
 */
function fewestEdges(points: Float64Array, tolerances: Float64Array, first: number, last: number): number[] {
  const count = (last - first) / 2 + 1;
  const [edges, errors, previous] = [new Int32Array(count).fill(count), new Float64Array(count), new Int32Array(count)];
  edges[0] = 0;
  for (let i = 0; i < count; i++) {
    // The wedge's right and left sides, and the second moments of the corners skipped.
    let [rightX, rightY, leftX, leftY, xx, xy, yy] = [0, 0, 0, 0, 0, 0, 0];
    for (let j = i + 1; j < count && j <= i + LONGEST_SKIP; j++) {
      const x = points[first + 2 * j] - points[first + 2 * i];
      const y = points[first + 2 * j + 1] - points[first + 2 * i + 1];
      const square = x * x + y * y;
      if (square > 0 && rightX * y >= rightY * x && leftX * y <= leftY * x) {
        const error = errors[i] + (xx * y * y - 2 * xy * x * y + yy * x * x) / square;
        if (edges[i] + 1 < edges[j] || (edges[i] + 1 === edges[j] && error < errors[j])) {
          edges[j] = edges[i] + 1;
          errors[j] = error;
          previous[j] = i;
        }
      }
      xx += x * x;
      xy += x * y;
      yy += y * y;
      const radius = tolerances[first / 2 + j];
      if (square <= radius * radius) continue;
      // The two tangents to the disc about this corner.
      const along = Math.sqrt(square - radius * radius);
      const [lowX, lowY, highX, highY] = [
        along * x + radius * y,
        along * y - radius * x,
        along * x - radius * y,
        along * y + radius * x,
      ];
      if (leftX * lowY > leftY * lowX || rightX * highY < rightY * highX) break;
      if (rightX * lowY >= rightY * lowX) [rightX, rightY] = [lowX, lowY];
      if (leftX * highY <= leftY * highX) [leftX, leftY] = [highX, highY];
    }
  }
  const path = [last];
  for (let j = count - 1; j > 0; j = previous[j]) path.push(first + 2 * previous[j]);
  return path.reverse();
}

/** The corner that the edge from p to q misses by most, and by how much more than its tolerance. It is p if none is skipped. */
function findWorst(
  points: Float64Array,
  tolerances: Float64Array,
  p: number,
  q: number,
): [corner: number, excess: number] {
  let [worst, excess] = [p, -Infinity];
  for (let i = p + 2; i < q; i += 2) {
    const over = distanceToEdge(points, p, q, i) - tolerances[i / 2];
    if (over > excess) [worst, excess] = [i, over];
  }
  return [worst, excess];
}

function twiceArea(points: Float64Array, path: number[]): number {
  return path.reduce(
    (sum, q, i) => (i > 0 ? sum + (points[path[i - 1]] - points[q]) * (points[path[i - 1] + 1] + points[q + 1]) : 0),
    0,
  );
}

function distanceToEdge(points: Float64Array, p: number, q: number, point: number): number {
  const [edgeX, edgeY] = [points[q] - points[p], points[q + 1] - points[p + 1]];
  const [x, y] = [points[point] - points[p], points[point + 1] - points[p + 1]];
  const share = Math.min(Math.max((x * edgeX + y * edgeY) / (edgeX * edgeX + edgeY * edgeY), 0), 1);
  return Math.sqrt((x - share * edgeX) * (x - share * edgeX) + (y - share * edgeY) * (y - share * edgeY));
}

/** Whether a point is on the edge from p to q, or by the even-odd rule inside the loop of it and the corners between. */
function isEnclosed(points: Float64Array, p: number, q: number, point: number): boolean {
  if (orientation(points, p, q, point) === 0 && dotSign(points, point, p, point, q) <= 0) return true;
  let isInside = false;
  for (let to = p, from = q; to <= q; from = to, to += 2) {
    const isRising = points[to + 1] > points[point + 1];
    if (isRising !== points[from + 1] > points[point + 1] && orientation(points, from, to, point) > 0 === isRising)
      isInside = !isInside;
  }
  return isInside;
}
