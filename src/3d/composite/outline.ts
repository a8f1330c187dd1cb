// A convex piece's corners, edges and sides in world space, for the rare questions that need them all.
import { type Facet, type Plane, planeOf, planeThrough, wallOf } from '../mesh/facet.js';
import type { Pose } from '../math/pose.js';
import type { Convex } from '../shapes/convex.js';
import { perpendicular, Scratch } from '../math/vector.js';

export class Outline {
  /** Its corners. For a piece of no volume they are in order around it. */
  readonly corners: Facet;
  /** The direction of each edge, as x, y, z. */
  readonly edges: number[] = [];
  /** The planes of its faces, facing out: two for a polygon, and none for a segment or a point. */
  readonly faces: Plane[] = [];
  readonly isThin: boolean;

  /** Of the core: a radius is left out. */
  constructor(convex: Convex, pose: Pose) {
    const placed = new Float64Array(convex.points.length);
    pose.place(convex.points, placed, 0);
    const topology = convex.count > 3 ? convex.topology() : null;
    const cornersOf = (ring: readonly number[]): Facet => ring.flatMap((i) => [...placed.subarray(3 * i, 3 * i + 3)]);
    this.isThin = topology === null || topology.dimension < 3;
    this.corners = topology?.dimension === 2 ? cornersOf(topology.faces[0]) : [...placed];
    for (const { from, to } of topology?.edges ?? [0, 1, 2].map((i) => ({ from: i, to: (i + 1) % convex.count }))) {
      for (let k = 0; k < 3 && from < convex.count; k++) this.edges.push(placed[3 * to + k] - placed[3 * from + k]);
    }
    for (const ring of topology?.faces ??
      (convex.count === 3
        ? [
            [0, 1, 2],
            [2, 1, 0],
          ]
        : [])) {
      const plane = planeOf(cornersOf([0, 1, 2].map((third) => ring[Math.floor((third * ring.length) / 3)])));
      if (plane !== null) this.faces.push(plane);
    }
  }

  /** Planes, facing out, that bound it all round. */
  sides(): Plane[] {
    const { corners, faces } = this;
    if (!this.isThin) return faces;
    const count = corners.length / 3;
    const sides: (Plane | null)[] = [...faces];
    for (let i = 0; i < count && faces.length > 0; i++) {
      const around = [i, i + 1, i + 1 + (count >> 1)].map((corner) => 3 * (corner % count));
      sides.push(
        wallOf(
          around.flatMap((at) => corners.slice(at, at + 3)),
          0,
        ),
      );
    }
    if (faces.length === 0) sides.push(...this.boxAlongLine());
    return sides.filter((side) => side !== null);
  }

  /** The six sides of a segment or a point, as of a box with no thickness. */
  private boxAlongLine(): (Plane | null)[] {
    const { corners, edges } = this;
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
}
