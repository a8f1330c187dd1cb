// A convex piece's corners, edges and sides in world space, for the rare questions that need them all.
import type { Pose } from '../math/pose.js';
import { perpendicular, Scratch } from '../math/vector.js';
import { type Facet, type Plane, planeOf, planeThrough, wallOf } from '../mesh/facet.js';
import type { Convex } from '../shapes/convex.js';

export interface Outline {
  /** Its corners. For a piece of no volume they are in order around it. */
  readonly corners: Facet;
  /** The direction of each edge, as x, y, z. */
  readonly edges: number[];
  /** The planes of its faces, facing out: two for a polygon, and none for a segment or a point. */
  readonly faces: Plane[];
  readonly isThin: boolean;
}

const TRIANGLE_FACES = [
  [0, 1, 2],
  [2, 1, 0],
];

/** The outline of a piece's core: a radius is left out. */
export function outlineOf(convex: Convex, pose: Pose): Outline {
  const { count } = convex;
  const placed = new Float64Array(convex.points.length);
  pose.place(convex.points, placed, 0);
  const topology = count > 3 ? convex.topology() : null;
  const cornersOf = (ring: readonly number[]): Facet => ring.flatMap((i) => [...placed.subarray(3 * i, 3 * i + 3)]);
  const edges = topology?.edges ?? Array.from({ length: count }, (_, from) => ({ from, to: (from + 1) % count }));
  const rings = topology?.faces ?? (count === 3 ? TRIANGLE_FACES : []);
  const thirds = (ring: readonly number[]): number[] =>
    [0, 1, 2].map((third) => ring[Math.floor((third * ring.length) / 3)]);
  return {
    corners: topology?.dimension === 2 ? cornersOf(topology.faces[0]) : [...placed],
    edges: edges.flatMap(({ from, to }) => [0, 1, 2].map((k) => placed[3 * to + k] - placed[3 * from + k])),
    faces: rings.map((ring) => planeOf(cornersOf(thirds(ring)))).filter((plane) => plane !== null),
    isThin: topology === null || topology.dimension < 3,
  };
}

/** Planes, facing out, that bound an outline all round. */
export function sidesOf(outline: Outline): Plane[] {
  const { corners, faces } = outline;
  if (!outline.isThin) return faces;
  const count = corners.length / 3;
  const wallAt = (_: unknown, i: number): Plane | null =>
    wallOf(
      [i, i + 1, i + 1 + (count >> 1)].flatMap((corner) =>
        corners.slice(3 * (corner % count), 3 * (corner % count) + 3),
      ),
      0,
    );
  const walls = faces.length > 0 ? Array.from({ length: count }, wallAt) : sidesOfLine(outline);
  return [...faces, ...walls.filter((wall) => wall !== null)];
}

/** The six sides of a segment or a point, as of a box with no thickness. */
function sidesOfLine({ corners, edges }: Outline): (Plane | null)[] {
  const at = edges.findIndex((value) => value !== 0);
  const [x, y, z] = at < 0 ? [1, 0, 0] : edges.slice(at - (at % 3));
  const u = perpendicular(new Scratch(), Object.assign(new Scratch(), { x, y, z }));
  const axes = [
    [x, y, z],
    [u.x, u.y, u.z],
    [y * u.z - z * u.y, z * u.x - x * u.z, x * u.y - y * u.x],
  ];
  return [...axes, ...axes.map((axis) => axis.map((value) => -value))].map(([x, y, z]) => {
    const along = (i: number): number => x * corners[i] + y * corners[i + 1] + z * corners[i + 2];
    let farthest = 0;
    for (let i = 3; i < corners.length; i += 3) if (along(i) > along(farthest)) farthest = i;
    return planeThrough(x, y, z, corners, farthest);
  });
}
