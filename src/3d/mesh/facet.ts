// Flat convex polygons in space, as x, y, z, x, y, z..., and the planes that cut them. They may have no area.

export type Facet = number[];

/** A unit normal and a point. The point is kept, not an offset, so that digits survive far from the origin. */
export type Plane = [normalX: number, normalY: number, normalZ: number, x: number, y: number, z: number];

/** A triangle of a solid's boundary, in its soup's frame. */
export interface Fragment {
  corners: Facet;
  /** 1 if it is wound outward and -1 if inward, divided by the number of shells whose faces coincide there. */
  weight: number;
}

export function heightOf(plane: Plane, points: ArrayLike<number>, at: number): number {
  return (
    plane[0] * (points[at] - plane[3]) + plane[1] * (points[at + 1] - plane[4]) + plane[2] * (points[at + 2] - plane[5])
  );
}

/** The plane through a point with a normal of any length. Null if that has none. */
export function planeThrough(x: number, y: number, z: number, points: ArrayLike<number>, at: number): Plane | null {
  const length = Math.sqrt(x * x + y * y + z * z);
  return length > 0 ? [x / length, y / length, z / length, points[at], points[at + 1], points[at + 2]] : null;
}

/** The plane through one edge of a triangle, square to it and facing away from it. Null if it has no area. */
export function wallOf(corners: ArrayLike<number>, edge: number): Plane | null {
  const [from, to, apex] = [3 * edge, 3 * ((edge + 1) % 3), 3 * ((edge + 2) % 3)];
  const ux = corners[to] - corners[from];
  const uy = corners[to + 1] - corners[from + 1];
  const uz = corners[to + 2] - corners[from + 2];
  let x = corners[from] - corners[apex];
  let y = corners[from + 1] - corners[apex + 1];
  let z = corners[from + 2] - corners[apex + 2];
  // The second pass takes out what rounding left of the edge, which on a sliver is as large as the rest.
  for (let pass = 0; pass < 2; pass++) {
    const lean = (x * ux + y * uy + z * uz) / (ux * ux + uy * uy + uz * uz);
    x -= lean * ux;
    y -= lean * uy;
    z -= lean * uz;
  }
  return planeThrough(x, y, z, corners, from);
}

/** The plane of a facet's first three corners, facing as they wind. Null if they have no area. */
export function planeOf(corners: ArrayLike<number>): Plane | null {
  const wall = wallOf(corners, 0);
  if (wall === null) return null;
  const x = corners[3] - corners[0];
  const y = corners[4] - corners[1];
  const z = corners[5] - corners[2];
  return planeThrough(wall[1] * z - wall[2] * y, wall[2] * x - wall[0] * z, wall[0] * y - wall[1] * x, corners, 0);
}

/** Whether a facet reaches farther than `margin` on both sides of a plane. */
export function isCutBy(facet: Facet, plane: Plane, margin: number): boolean {
  let sides = 0;
  for (let at = 0; at < facet.length; at += 3) {
    const height = heightOf(plane, facet, at);
    sides |= height > margin ? 1 : height < -margin ? 2 : 0;
  }
  return sides === 3;
}

/** The part of a facet that is on one side of a plane, 1 or -1, or within `margin` of it. It may be empty. */
export function clip(facet: Facet, plane: Plane, side: number, margin: number): Facet {
  let kept = 0;
  for (let at = 0; at < facet.length; at += 3) if (side * heightOf(plane, facet, at) + margin >= 0) kept += 3;
  if (kept === facet.length) return facet;
  const part: Facet = [];
  for (let at = 0, from = facet.length - 3; kept > 0 && at < facet.length; from = at, at += 3) {
    const before = side * heightOf(plane, facet, from) + margin;
    const height = side * heightOf(plane, facet, at) + margin;
    if ((before < 0 && height > 0) || (before > 0 && height < 0)) {
      const share = before / (before - height);
      for (let k = 0; k < 3; k++) part.push(facet[from + k] + share * (facet[at + k] - facet[from + k]));
    }
    if (height >= 0) part.push(facet[at], facet[at + 1], facet[at + 2]);
  }
  return part;
}

/** Writes the mean of a facet's corners. */
export function writeMiddle(facet: ArrayLike<number>, to: Float64Array, at: number): void {
  for (let k = 0; k < 3; k++) {
    let sum = 0;
    for (let i = 3 + k; i < facet.length; i += 3) sum += facet[i] - facet[k];
    to[at + k] = facet[k] + (3 * sum) / facet.length;
  }
}

/** The plane that halves the longest side of the box around some points. */
export function halvingPlane(points: ArrayLike<number>): Plane {
  const plane: Plane = [0, 0, 0, points[0], points[1], points[2]];
  let [longest, axis] = [-1, 0];
  for (let k = 0; k < 3; k++) {
    let [low, high] = [Infinity, -Infinity];
    for (let at = k; at < points.length; at += 3) {
      low = Math.min(low, points[at]);
      high = Math.max(high, points[at]);
    }
    plane[3 + k] = 0.5 * (low + high);
    if (high - low > longest) [longest, axis] = [high - low, k];
  }
  plane[axis] = 1;
  return plane;
}
