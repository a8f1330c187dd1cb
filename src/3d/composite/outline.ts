// A convex piece's corners, edges and sides in world space, for the rare questions that need them all.
import { SUPPORT_TOLERANCE } from '../../core/tolerances.js';
import { atan2, sinCos } from '../../core/trig.js';
import type { Pose } from '../math/pose.js';
import { cross, dot, load, perpendicular, Scratch, subtract, type Vector } from '../math/vector.js';
import { type Facet, heightOf, type Plane, planeOf, planeThrough, wallOf, writeMiddle } from '../mesh/facet.js';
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

/** A rim is found by support points at this tilt from the face's normal, in so many directions. */
const TILT = 1e-4;
const RIM_POINTS = 32;

/**
 * A prism under the flat face of a round or curved piece that looks along a normal, which stands for the piece where
 * something lies on that face. One corner of its rim is toward `target`. Null if the piece has no such face.
 */
export function outlineOfFace(convex: Convex, pose: Pose, normal: Vector, target: Vector): Outline | null {
  const [u, v, turn] = [new Scratch(), new Scratch(), { cos: 0, sin: 0 }];
  const rimPoint = (angle: number, tilt: number): Facet => {
    sinCos(angle, turn);
    const point = new Scratch();
    for (const k of ['x', 'y', 'z'] as const) point[k] = normal[k] + tilt * (turn.cos * u[k] + turn.sin * v[k]);
    convex.farthest(pose.unrotate(point));
    const { x, y, z } = pose.toWorld(point);
    return [x + convex.radius * normal.x, y + convex.radius * normal.y, z + convex.radius * normal.z];
  };
  cross(v, normal, perpendicular(u, normal));
  for (const [angle, axis] of [[0, u] as const, [Math.PI / 2, v] as const]) {
    const [narrow, wide] = [TILT, 2 * TILT].map((tilt) =>
      heightOf([axis.x, axis.y, axis.z, ...rimPoint(angle + Math.PI, tilt)] as Plane, rimPoint(angle, tilt), 0),
    );
    // On a flat face the tilt makes no difference to the width, and on a curve the two are in proportion.
    if (!(narrow > 0.75 * wide && narrow > SUPPORT_TOLERANCE * convex.outerRadius)) return null;
  }
  const middle = new Float64Array(3);
  writeMiddle(
    [0, 1, 2, 3].flatMap((i) => rimPoint((i * Math.PI) / 2, TILT)),
    middle,
    0,
  );
  const toward = subtract(new Scratch(), target, load(new Scratch(), middle, 0));
  const start = atan2(dot(toward, v), dot(toward, u));
  const ring = Array.from({ length: RIM_POINTS }, (_, i) => rimPoint(start + (2 * Math.PI * i) / RIM_POINTS, TILT));
  const rim = ring.filter((point, i) => point.some((value, k) => value !== ring[(i + 1) % RIM_POINTS][k]));
  const top = planeOf([0, 1, 2].flatMap((third) => rim[Math.floor((third * rim.length) / 3)]));
  if (top === null) return null;
  const [x, y, z] = top;
  const edges = rim.map((point, i) => point.map((value, k) => rim[(i + 1) % rim.length][k] - value));
  const walls = edges.map(([a, b, c], i) => planeThrough(b * z - c * y, c * x - a * z, a * y - b * x, rim[i], 0));
  const below = rim.flat().map((value, i) => value - convex.outerRadius * top[i % 3]);
  return {
    corners: [...rim.flat(), ...below],
    edges: [...edges.flat(), x, y, z],
    faces: [top, ...walls.filter((wall) => wall !== null)],
    isThin: false,
  };
}
