import { cross, dot, load, negate, normalize, perpendicular, Scratch, subtract, type Vector } from '../math/vector.js';
import type { Topology } from './topology.js';

/**
 * A polyhedron on the sphere of directions: a node for the normal of each face, and an arc for each edge, along which
 * that edge is farthest. Arcs of over a quarter turn are split, so flat shapes and segments have a map too.
 */
export class GaussMap {
  /** For each node: its unit direction, and how far the core reaches that way. */
  readonly nodes: Float64Array;
  /** For each arc: the indices of its two nodes. */
  readonly arcs: Int32Array;
  /** For each arc: the secant of half its angle, which is the most by which its chord falls short of the sphere. */
  readonly secants: Float64Array;
  /** A sphere that is inside the core. */
  readonly center = new Scratch();
  readonly innerRadius: number = NaN;

  constructor(points: Float64Array, { faces, normals, edges, dimension }: Topology) {
    const [nodes, arcs, secants]: number[][] = [[], [], []];
    const [first, second, along, point] = [new Scratch(), new Scratch(), new Scratch(), new Scratch()];
    const addNode = (direction: Vector, corner: number): number =>
      nodes.push(direction.x, direction.y, direction.z, dot(direction, load(point, points, 3 * corner))) - 4;
    const cosine = (i: number, j: number): number =>
      nodes[i] * nodes[j] + nodes[i + 1] * nodes[j + 1] + nodes[i + 2] * nodes[j + 2];
    const addArc = (i: number, j: number): void => {
      arcs.push(i, j);
      secants.push(Math.sqrt(2 / (1 + cosine(i, j))));
    };
    faces.forEach((ring, face) => addNode(load(first, normals, 3 * face), ring[0]));
    for (const { from, to, left, right } of edges) {
      subtract(along, load(along, points, 3 * to), load(point, points, 3 * from));
      if (left < 0) {
        normalize(cross(second, along, perpendicular(first, along)));
        for (const direction of [first, second, first, second]) addNode(negate(direction, direction), from);
        for (let i = 0; i < 16; i += 4) addArc(i, (i + 4) % 16);
      } else if (cosine(4 * left, 4 * right) >= 0) addArc(4 * left, 4 * right);
      else {
        normalize(
          cross(first, along, subtract(first, load(first, normals, 3 * left), load(second, normals, 3 * right))),
        );
        const middle = addNode(first, from);
        addArc(4 * left, middle);
        addArc(middle, 4 * right);
      }
    }
    this.nodes = Float64Array.from(nodes);
    this.arcs = Int32Array.from(arcs);
    this.secants = Float64Array.from(secants);
    const { center } = this;
    center.x = center.y = center.z = 0;
    for (let at = 0; at < points.length; at += 3) {
      center.x += (3 * points[at]) / points.length;
      center.y += (3 * points[at + 1]) / points.length;
      center.z += (3 * points[at + 2]) / points.length;
    }
    this.innerRadius = dimension < 3 ? 0 : Infinity;
    for (let at = 0; at < 4 * faces.length; at += 4) {
      this.innerRadius = Math.min(this.innerRadius, nodes[at + 3] - dot(load(first, this.nodes, at), center));
    }
  }
}
