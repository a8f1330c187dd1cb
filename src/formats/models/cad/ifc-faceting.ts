// How far the facets of an IFC element are from its curves. web-ifc does not tell which faces were curved.
import { cross, dot, normalize, subtract, type Vector } from '../../../3d/math/vector.js';
import { weldExactly } from '../../../3d/mesh/weld.js';
import type { Geometry } from '../model.js';

/** An arc is cut into many facets at equal angles. A roof with a shallow ridge has only a few. */
const LEAST_FACETS = 6;
/** Smaller angles, in radians, are the noise of float32 on a flat face. */
const FLAT = 1e-3;

/** The greatest sagitta of the arcs whose facets meet at no more than about `mostAngle`. */
export function arcSagitta({ positions, indices: unwelded }: Geometry, mostAngle: number): number {
  const indices = weldExactly(positions, unwelded);
  const between = (from: number, to: number): Vector => {
    const [a, b] = [from, to].map((vertex) => ({
      x: positions[3 * vertex],
      y: positions[3 * vertex + 1],
      z: positions[3 * vertex + 2],
    }));
    return subtract(b, b, a);
  };
  const open = new Map<number, { normal: Vector; width: number }>();
  /** By their angle, to 5%. */
  const arcs = new Map<number, { normals: Set<string>; sagitta: number }>();
  for (let corner = 0; corner < indices.length; corner++) {
    const [from, to, apex] = [0, 1, 2].map((k) => indices[corner - (corner % 3) + ((corner + k) % 3)]);
    const [edge, normal] = [between(from, to), { x: 0, y: 0, z: 0 }];
    cross(normal, edge, between(from, apex));
    const width = Math.sqrt(dot(normal, normal) / dot(edge, edge));
    if (!normalize(normal)) continue;
    const key = Math.min(from, to) * positions.length + Math.max(from, to);
    const twin = open.get(key);
    if (!twin) open.set(key, { normal, width });
    else open.delete(key);
    // The chord between two unit normals is their angle, near enough.
    const angle = twin ? Math.sqrt(Math.max(0, 2 - 2 * dot(normal, twin.normal))) : 0;
    if (!twin || angle < FLAT || angle > 1.1 * mostAngle) continue;
    const bucket = Math.round((20 * angle) / mostAngle);
    const arc = arcs.get(bucket) ?? { normals: new Set(), sagitta: 0 };
    arc.normals.add([normal.x, normal.y, normal.z].map((value) => Math.round(value / FLAT)).join());
    // The narrower facet counts, or a flat face would take on the curve of the fillet beside it.
    arc.sagitta = Math.max(arc.sagitta, (angle * Math.min(width, twin.width)) / 8);
    arcs.set(bucket, arc);
  }
  return Math.max(
    0,
    ...[...arcs.values()].filter(({ normals }) => normals.size >= LEAST_FACETS).map(({ sagitta }) => sagitta),
  );
}
