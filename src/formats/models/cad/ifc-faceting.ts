// How far the facets of an IFC element are from its curves. web-ifc does not tell which faces were curved.
import { cross, dot, load, normalize, Scratch, subtract } from '../../../3d/math/vector.js';
import { nextCorner } from '../../../3d/mesh/triangle-source.js';
import { weldExactly } from '../../../3d/mesh/weld.js';
import type { Geometry } from '../model.js';

/** An arc is cut into many facets at equal angles. A roof with a shallow ridge has only a few. */
const LEAST_FACETS = 6;
/** Smaller angles, in radians, are the noise of float32 on a flat face. */
const FLAT = 1e-3;

/** Calls `visit` with the two corners that start each shared edge, one in each triangle. */
function forEachEdge(indices: Uint32Array, vertexCount: number, visit: (corner: number, twin: number) => void): void {
  // Linked lists of the corners so far at each vertex.
  const [first, next] = [new Int32Array(vertexCount).fill(-1), new Int32Array(indices.length)];
  for (let corner = 0; corner < indices.length; corner++) {
    let twin = first[indices[nextCorner(corner)]];
    while (twin >= 0 && indices[nextCorner(twin)] !== indices[corner]) twin = next[twin];
    if (twin >= 0) visit(corner, twin);
    next[corner] = first[indices[corner]];
    first[indices[corner]] = corner;
  }
}

/** The greatest sagitta of the arcs whose facets meet at no more than about `mostAngle`. */
export function arcSagitta({ positions, indices: unwelded }: Geometry, mostAngle: number): number {
  const indices = weldExactly(positions, unwelded);
  const [start, edge, normal, twinNormal] = Array.from({ length: 4 }, () => new Scratch());
  /** Writes the unit normal of a corner's triangle, and returns its height over the edge that starts there. */
  const measure = (corner: number, to: Scratch): number => {
    load(start, positions, 3 * indices[corner]);
    subtract(edge, load(edge, positions, 3 * indices[nextCorner(corner)]), start);
    cross(to, edge, subtract(to, load(to, positions, 3 * indices[nextCorner(nextCorner(corner))]), start));
    const height = Math.sqrt(dot(to, to) / dot(edge, edge));
    return normalize(to) ? height : 0;
  };
  /** By their angle, in steps of 5% of the greatest. */
  const arcs: { normals: Set<string>; sagitta: number }[] = [];
  forEachEdge(indices, positions.length / 3, (corner, twin) => {
    // The narrower facet counts, or a flat face would take on the curve of the fillet beside it.
    const width = Math.min(measure(corner, normal), measure(twin, twinNormal));
    // The chord between two unit normals is their angle, near enough.
    const angle = Math.sqrt(Math.max(0, 2 - 2 * dot(normal, twinNormal)));
    if (width === 0 || angle < FLAT || angle > 1.1 * mostAngle) return;
    const arc = (arcs[Math.round((20 * angle) / mostAngle)] ??= { normals: new Set(), sagitta: 0 });
    if (arc.normals.size < LEAST_FACETS)
      arc.normals.add([normal.x, normal.y, normal.z].map((value) => Math.round(value / FLAT)).join());
    arc.sagitta = Math.max(arc.sagitta, (angle * width) / 8);
  });
  return arcs.reduce((most, { normals, sagitta }) => (normals.size < LEAST_FACETS ? most : Math.max(most, sagitta)), 0);
}
