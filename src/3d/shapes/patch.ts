import { convexHull } from '../../core/planar.js';
import { SUPPORT_TOLERANCE } from '../../core/tolerances.js';
import { cross, dot, load, perpendicular, Scratch, type Vector } from '../math/vector.js';
import type { Convex } from './convex.js';

/** The corners of a face joined with any that only rounding has split from it, as in a box that was saved turned. */
export function patchOf(convex: Convex, face: number): readonly number[] {
  const { patches } = convex.topology();
  return (patches[face] ??= joinPatch(convex, face));
}

function joinPatch(convex: Convex, face: number): readonly number[] {
  const { points, outerRadius, count } = convex;
  const { faces, normals } = convex.topology();
  const normal = load(new Scratch(), normals, 3 * face);
  const point = new Scratch();
  const along = (axis: Vector, corner: number): number => dot(axis, load(point, points, 3 * corner));
  const level = along(normal, faces[face][0]) - SUPPORT_TOLERANCE * outerRadius;
  const near: number[] = [];
  for (let corner = 0; corner < count; corner++) if (along(normal, corner) >= level) near.push(corner);
  if (near.length <= faces[face].length || near.length === count) return faces[face];
  const east = perpendicular(new Scratch(), normal);
  const north = cross(new Scratch(), normal, east);
  const ring = convexHull(Float64Array.from(near.flatMap((corner) => [along(east, corner), along(north, corner)])));
  return ring.map((at) => near[at / 2]);
}
