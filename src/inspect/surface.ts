// Triangles and lines for drawing a 3D collider, in its local frame with its scale applied. No query uses them.
import type { Collider, Shape } from '../3d/index.js';
import { Pose } from '../3d/math/pose.js';
import { Heightfield } from '../3d/mesh/heightfield.js';
import { Mesh } from '../3d/mesh/mesh.js';
import { type Affine, compose, mapPoints, placing, scaling } from '../3d/shapes/affine.js';
import { Convex } from '../3d/shapes/convex.js';
import { gridDirections } from '../3d/shapes/curve.js';

const SILHOUETTE_STEPS = 48;
const SURFACE_GRID = 12;
/** A direction that is perpendicular to a flat side has many support points. A tilt each way finds both ends, such as a cylinder's rims. */
const TILTS = [1e-6, -1e-6];

const cornersOf = (points: ArrayLike<number>, numbers: Iterable<number>): number[] =>
  [...numbers].flatMap((i) => [points[3 * i], points[3 * i + 1], points[3 * i + 2]]);

/** The support point for a unit direction, radius included. `tilt` breaks ties. */
function supportPoint(convex: Convex, direction: ArrayLike<number>, tilt: number[]): number[] {
  const core = { x: direction[0] + tilt[0], y: direction[1] + tilt[1], z: direction[2] + tilt[2] };
  convex.farthest(core);
  return [core.x, core.y, core.z].map((value, axis) => value + convex.radius * direction[axis]);
}

/** The silhouette along each axis, as pairs of line ends. */
function silhouettes(convex: Convex): number[] {
  const ends = [];
  for (let axis = 0; axis < 3; axis++) {
    for (const tilt of TILTS) {
      const about = (values: number[]): number[] => values.map((_, i) => values[(i + axis) % 3]);
      const at = (step: number): number[] => {
        const angle = (2 * Math.PI * (step + 0.5)) / SILHOUETTE_STEPS;
        return supportPoint(convex, about([0, Math.cos(angle), Math.sin(angle)]), about([tilt, 0, 0]));
      };
      for (let step = 0; step < SILHOUETTE_STEPS; step++) ends.push(...at(step), ...at(step + 1));
    }
  }
  return ends;
}

function convexLines(convex: Convex): number[] {
  if (convex.curve || convex.isRound) return silhouettes(convex);
  return cornersOf(
    convex.points,
    convex.topology().edges.flatMap(({ from, to }) => [from, to]),
  );
}

function convexTriangles(convex: Convex): number[] {
  let polyhedron = convex.faceted();
  if (convex.isRound) {
    const directions = gridDirections(SURFACE_GRID);
    const points = [];
    for (let at = 0; at < directions.length; at += 3) {
      for (const tilt of TILTS) points.push(...supportPoint(convex, directions.subarray(at), [tilt, tilt, tilt]));
    }
    polyhedron = Convex.around(Float64Array.from(points), 0);
  }
  const fan = (ring: readonly number[]): number[] =>
    ring.slice(2).flatMap((corner, i) => [ring[0], ring[i + 1], corner]);
  return cornersOf(polyhedron.points, polyhedron.topology().faces.flatMap(fan));
}

/** For each triangle, the positions of its `corners`, such as 0, 1, 2 for the face and 0, 1, 1, 2, 2, 0 for its edges. */
function gather(positions: ArrayLike<number>, indices: ArrayLike<number>, corners: number[]): Float64Array {
  const points = new Float64Array(indices.length * corners.length);
  for (let first = 0, at = 0; first < indices.length; first += 3) {
    for (const corner of corners) {
      for (let axis = 0; axis < 3; axis++) points[at++] = positions[3 * indices[first + corner] + axis];
    }
  }
  return points;
}

function tessellate(
  shape: Shape,
  map: Affine,
  ofConvex: (convex: Convex) => number[],
  corners: number[],
): Float64Array[] {
  const { definition, geometry } = shape;
  if (definition.type === 'mesh') return [gather(mapPoints(definition.positions, map), definition.indices, corners)];
  if (geometry instanceof Mesh && geometry.source instanceof Heightfield) {
    return [gather(mapPoints(geometry.vertices(), map), geometry.source.indices(), corners)];
  }
  if (definition.type !== 'compound') return [mapPoints(ofConvex(geometry as Convex), map)];
  return definition.parts.flatMap(({ shape: part, position: [x, y, z], rotation }) => {
    const pose = Object.assign(new Pose(), { x, y, z });
    pose.setRotation('compound', 'rotation', rotation);
    return tessellate(part, compose(map, placing(pose)), ofConvex, corners);
  });
}

function concatenate(lists: Float64Array[]): Float64Array {
  if (lists.length === 1) return lists[0];
  const all = new Float64Array(lists.reduce((sum, list) => sum + list.length, 0));
  lists.reduce((at, list) => (all.set(list, at), at + list.length), 0);
  return all;
}

/** Six numbers for each line: the edges of what is flat, and silhouettes of what is round. */
export function wireframeOf({ shape, scale }: Collider): Float64Array {
  return concatenate(tessellate(shape, scaling(scale), convexLines, [0, 1, 1, 2, 2, 0]));
}

/** Nine numbers for each triangle. A mesh keeps its order. */
export function surfaceOf({ shape, scale }: Collider): Float64Array {
  return concatenate(tessellate(shape, scaling(scale), convexTriangles, [0, 1, 2]));
}
