// Nearest points of triangles, in floats. Points and triangles are named by their first index in one flat array.

/** The least squared distance so far, which each function here lowers if it can, and the two points at that distance. */
export class Gap {
  squared = NaN;
  readonly first = new Float64Array(3);
  readonly second = new Float64Array(3);
}

/** Lowers `gap` to the distance from a point to a segment, if that is less. Writes only the segment's point. */
function approachEdge(
  points: Float64Array,
  point: number,
  from: number,
  to: number,
  gap: Gap,
  found: Float64Array,
): boolean {
  const ux = points[to] - points[from];
  const uy = points[to + 1] - points[from + 1];
  const uz = points[to + 2] - points[from + 2];
  const dx = points[point] - points[from];
  const dy = points[point + 1] - points[from + 1];
  const dz = points[point + 2] - points[from + 2];
  const along = dx * ux + dy * uy + dz * uz;
  const full = ux * ux + uy * uy + uz * uz;
  const share = along <= 0 ? 0 : along >= full ? 1 : along / full;
  const x = dx - share * ux;
  const y = dy - share * uy;
  const z = dz - share * uz;
  const squared = x * x + y * y + z * z;
  if (!(squared < gap.squared)) return false;
  gap.squared = squared;
  found[0] = points[from] + share * ux;
  found[1] = points[from + 1] + share * uy;
  found[2] = points[from + 2] + share * uz;
  return true;
}

/** Lowers `gap.squared` to that from a point to a triangle, if it is less, and then writes the triangle's point. */
export function approachTriangle(
  points: Float64Array,
  point: number,
  at: number,
  gap: Gap,
  found: Float64Array,
): boolean {
  const ux = points[at + 3] - points[at];
  const uy = points[at + 4] - points[at + 1];
  const uz = points[at + 5] - points[at + 2];
  let vx = points[at + 6] - points[at];
  let vy = points[at + 7] - points[at + 1];
  let vz = points[at + 8] - points[at + 2];
  let x = points[point] - points[at];
  let y = points[point + 1] - points[at + 1];
  let z = points[point + 2] - points[at + 2];
  // Taking out one edge and then what is square to it stays accurate on slivers, where a normal would not.
  const perBase = 1 / (ux * ux + uy * uy + uz * uz);
  const lean = (vx * ux + vy * uy + vz * uz) * perBase;
  vx -= lean * ux;
  vy -= lean * uy;
  vz -= lean * uz;
  const along = (x * ux + y * uy + z * uz) * perBase;
  x -= along * ux;
  y -= along * uy;
  z -= along * uz;
  const third = (x * vx + y * vy + z * vz) / (vx * vx + vy * vy + vz * vz);
  const second = along - third * lean;
  x -= third * vx;
  y -= third * vy;
  z -= third * vz;
  const squared = x * x + y * y + z * z;
  if (squared >= gap.squared) return false;
  if (third >= 0 && second >= 0 && second + third <= 1) {
    gap.squared = squared;
    found[0] = points[point] - x;
    found[1] = points[point + 1] - y;
    found[2] = points[point + 2] - z;
    return true;
  }
  // Written so that a triangle of no area, whose shares are NaN, tries every edge.
  let isNearer = !(third >= 0) && approachEdge(points, point, at, at + 3, gap, found);
  if (!(second >= 0) && approachEdge(points, point, at, at + 6, gap, found)) isNearer = true;
  return (!(second + third <= 1) && approachEdge(points, point, at + 3, at + 6, gap, found)) || isNearer;
}

/** Lowers `gap` where two segments pass each other between their ends. */
function approachEdges(points: Float64Array, p: number, q: number, r: number, s: number, gap: Gap): boolean {
  const ux = points[q] - points[p];
  const uy = points[q + 1] - points[p + 1];
  const uz = points[q + 2] - points[p + 2];
  const vx = points[s] - points[r];
  const vy = points[s + 1] - points[r + 1];
  const vz = points[s + 2] - points[r + 2];
  const dx = points[r] - points[p];
  const dy = points[r + 1] - points[p + 1];
  const dz = points[r + 2] - points[p + 2];
  // Seen down the first segment, the nearest point of the second is a projection, however nearly parallel they are.
  const perFirst = 1 / (ux * ux + uy * uy + uz * uz);
  const lean = (vx * ux + vy * uy + vz * uz) * perFirst;
  const offset = (dx * ux + dy * uy + dz * uz) * perFirst;
  const acrossX = vx - lean * ux;
  const acrossY = vy - lean * uy;
  const acrossZ = vz - lean * uz;
  let x = dx - offset * ux;
  let y = dy - offset * uy;
  let z = dz - offset * uz;
  const second =
    -(x * acrossX + y * acrossY + z * acrossZ) / (acrossX * acrossX + acrossY * acrossY + acrossZ * acrossZ);
  const first = offset + second * lean;
  if (!(second >= 0 && second <= 1 && first >= 0 && first <= 1)) return false;
  x += second * acrossX;
  y += second * acrossY;
  z += second * acrossZ;
  const squared = x * x + y * y + z * z;
  if (!(squared < gap.squared)) return false;
  gap.squared = squared;
  for (let k = 0; k < 3; k++) {
    gap.first[k] = points[p + k] + first * (points[q + k] - points[p + k]);
    gap.second[k] = points[r + k] + second * (points[s + k] - points[r + k]);
  }
  return true;
}

/** Lowers `gap` to the distance between two triangles that do not cross, if that is less. */
export function approachTriangles(points: Float64Array, a: number, b: number, gap: Gap): boolean {
  const { first, second, squared } = gap;
  for (let i = 0; i < 9; i += 3) {
    if (approachTriangle(points, a + i, b, gap, second)) for (let k = 0; k < 3; k++) first[k] = points[a + i + k];
    if (approachTriangle(points, b + i, a, gap, first)) for (let k = 0; k < 3; k++) second[k] = points[b + i + k];
    for (let j = 0; j < 9; j += 3) approachEdges(points, a + i, a + ((i + 3) % 9), b + j, b + ((j + 3) % 9), gap);
  }
  return gap.squared < squared;
}
