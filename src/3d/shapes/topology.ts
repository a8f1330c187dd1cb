import { load, normalize, Scratch, store } from '../math/vector.js';
import { type Affine, cofactorsOf, determinant, mapPoints } from './affine.js';
import { unitNormal } from './normal.js';

/** An edge by its ends' numbers, and the faces to its left and right as seen from outside. A segment's are -1. */
export interface Edge {
  from: number;
  to: number;
  left: number;
  right: number;
}

/** How the corners of a convex core are joined. */
export interface Topology {
  /** 3 for a solid, 2 for a polygon, which has two faces, 1 for a segment and 0 for a point. */
  readonly dimension: number;
  /** Rings of corner numbers, anticlockwise from outside, in the order of their lowest numbers. */
  readonly faces: readonly (readonly number[])[];
  /** The faces' outward unit normals, as x, y, z. */
  readonly normals: Float64Array;
  readonly edges: readonly Edge[];
  /** For each corner, the faces that meet at it. */
  readonly fans: readonly (readonly number[])[];
  /** For each face, what `patchOf` has found for it. */
  readonly patches: (readonly number[] | null)[];
  /** The points that the faces are exactly flat for, and the map that takes those to the core's. */
  readonly template: Float64Array;
  readonly map: Affine | null;
}

/** `rings` are the points' `hullFaces`. */
export function topologyOf(points: Float64Array, rings: number[][]): Topology {
  const dimension = rings.length > 2 ? 3 : rings.length === 2 ? 2 : rings[0].length - 1;
  const faces = dimension < 2 ? [] : inOrder(rings);
  const normals = new Float64Array(3 * faces.length);
  const fans = Array.from({ length: points.length / 3 }, (): number[] => []);
  const edges = new Map<number, Edge>();
  const normal = Object.assign(new Scratch(), { x: 1, y: 0, z: 0 });
  faces.forEach((ring, face) => {
    const third = Math.floor(ring.length / 3);
    const [p, q, r] = [3 * ring[0], 3 * ring[third], 3 * ring[Math.floor((2 * ring.length) / 3)]];
    if (!unitNormal(normal, points, p, q, p, r)) normal.x = 1;
    store(normals, 3 * face, normal);
    ring.forEach((from, i) => {
      const to = ring[(i + 1) % ring.length];
      const twin = edges.get(to * fans.length + from);
      if (twin) twin.right = face;
      else edges.set(from * fans.length + to, { from, to, left: face, right: face });
      fans[from].push(face);
    });
  });
  if (dimension === 1) edges.set(0, { from: rings[0][0], to: rings[0][1], left: -1, right: -1 });
  return {
    dimension,
    faces,
    normals,
    edges: [...edges.values()],
    fans,
    patches: faces.map(() => null),
    template: points,
    map: null,
  };
}

function inOrder(rings: number[][]): number[][] {
  // Two faces share at most two corners, so each one's lowest three tell them apart.
  const keyed = rings.map((ring) => {
    const key = { ring, first: Infinity, second: Infinity, third: Infinity };
    for (const corner of ring) {
      key.third = Math.min(key.third, Math.max(key.second, corner));
      key.second = Math.min(key.second, Math.max(key.first, corner));
      key.first = Math.min(key.first, corner);
    }
    return key;
  });
  return keyed.sort((a, b) => a.first - b.first || a.second - b.second || a.third - b.third).map(({ ring }) => ring);
}

/** The same faces after a map, which rounding would otherwise split into triangles. Null if the map flattens them. */
export function mapTopology(topology: Topology, map: Affine): Topology | null {
  const sign = Math.sign(determinant(map));
  if (sign === 0) return null;
  const [normal, normals] = [new Scratch(), mapPoints(topology.normals, cofactorsOf(map)).map((value) => sign * value)];
  for (let at = 0; at < normals.length; at += 3) {
    normalize(load(normal, normals, at));
    store(normals, at, normal);
  }
  const patches = topology.faces.map(() => null);
  if (sign > 0) return { ...topology, normals, patches, map };
  const faces = topology.faces.map((ring) => ring.toReversed());
  const edges = topology.edges.map((edge) => ({ ...edge, from: edge.to, to: edge.from }));
  return { ...topology, faces, edges, normals, patches, map };
}
