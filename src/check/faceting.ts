// A round hole is made of flat facets that cut into it, so a shaft that fits the hole exactly overlaps them.
// A facet's sagitta, its height over the arc that it stands for, is a chord's length times the turn of the normal
// along it, over 8.
import type { Vector } from '../3d/index.js';
import type { Surface } from '../3d/mesh/surface.js';
import { nextCorner } from '../3d/mesh/triangle-source.js';

/** Facets whose normals have a smaller cosine than this meet at a real corner. It allows 12 to a circle. */
const SMOOTH_COSINE = 0.863;

/** A triangle's area times its angle at a corner. So a large flat face does not take on the curve of a fillet. */
function weightOf({ soup: { positions }, vertices, areas }: Surface, corner: number): number {
  const [p, q, r] = [
    3 * vertices[corner],
    3 * vertices[nextCorner(corner)],
    3 * vertices[nextCorner(nextCorner(corner))],
  ];
  let along = 0;
  for (let k = 0; k < 3; k++) along += (positions[q + k] - positions[p + k]) * (positions[r + k] - positions[p + k]);
  const area = areas[Math.floor(corner / 3)];
  return area * Math.atan2(2 * area, along);
}

/** For each corner, the normal of the curved surface: a mean over the triangles there that no sharp edge sets apart. */
function smoothNormals(surface: Surface): Float64Array {
  const { normals } = surface;
  const { starts, items: corners } = surface.corners;
  const smooth = new Float64Array(3 * corners.length);
  /** For each corner, the first corner at its vertex that faces the same way. Sums are kept at that one. */
  const leaderOf = new Uint32Array(corners.length);
  const leaders: number[] = [];
  for (let vertex = 0; vertex + 1 < starts.length; vertex++, leaders.length = 0) {
    for (let i = starts[vertex]; i < starts[vertex + 1]; i++) {
      const corner = corners[i];
      const at = corner - (corner % 3);
      let leader = corner;
      for (let j = 0; j < leaders.length && leader === corner; j++) {
        const other = leaders[j] - (leaders[j] % 3);
        const cosine =
          normals[at] * normals[other] + normals[at + 1] * normals[other + 1] + normals[at + 2] * normals[other + 2];
        if (cosine >= SMOOTH_COSINE) leader = leaders[j];
      }
      const weight = weightOf(surface, corner);
      if (leader === corner && weight > 0) leaders.push(corner);
      leaderOf[corner] = leader;
      for (let k = 0; k < 3; k++) smooth[3 * leader + k] += weight * normals[at + k];
    }
    // A leader comes before its followers, so it is a unit vector by the time that they copy it.
    for (let i = starts[vertex]; i < starts[vertex + 1]; i++) {
      const from = 3 * leaderOf[corners[i]];
      const length = Math.sqrt(smooth[from] ** 2 + smooth[from + 1] ** 2 + smooth[from + 2] ** 2) || 1;
      for (let k = 0; k < 3; k++) smooth[3 * corners[i] + k] = smooth[from + k] / length;
    }
  }
  return smooth;
}

/** For each triangle, its sagitta where the surface is hollow, and otherwise 0. */
export function sagittasOf(surface: Surface): Float64Array {
  const { vertices, soup } = surface;
  const { positions } = soup;
  const smooth = smoothNormals(surface);
  const sagittas = new Float64Array(soup.count);
  for (let from = 0; from < vertices.length; from++) {
    const to = nextCorner(from);
    let turn = 0;
    for (let k = 0; k < 3; k++) {
      turn +=
        (positions[3 * vertices[to] + k] - positions[3 * vertices[from] + k]) *
        (smooth[3 * to + k] - smooth[3 * from + k]);
    }
    const triangle = Math.floor(from / 3);
    sagittas[triangle] = Math.max(sagittas[triangle], -turn / 8);
  }
  return sagittas;
}

/** Whether a point in the soup's frame is no farther from a triangle's AABB than `reach` plus the triangle's width. */
export function isNearTriangle(
  { soup, vertices, areas }: Surface,
  triangle: number,
  point: Vector,
  reach: number,
): boolean {
  const extents = [0, 1, 2].map((k) => {
    const values = [0, 1, 2].map((corner) => soup.positions[3 * vertices[3 * triangle + corner] + k]);
    return [Math.min(...values), Math.max(...values)];
  });
  const margin = reach + (2 * areas[triangle]) / Math.hypot(...extents.map(([low, high]) => high - low));
  return [point.x, point.y, point.z].every(
    (value, k) => value >= extents[k][0] - margin && value <= extents[k][1] + margin,
  );
}
