// Which way the triangles of a mesh face, and which of them meet at each vertex.
import { Boundary } from './boundary.js';
import { WELD_TOLERANCE } from './closure.js';
import { isWoundInward } from './holes.js';
import { BEHIND, IN_FRONT, Locator } from './locator.js';
import { Mesh } from './mesh.js';
import type { Soup } from './soup.js';

/** A triangle this much thinner than it is long is taken to have no area. */
const SLIVER = 1e-7;

/** The list of vertex v is `items` from `starts[v]` up to `starts[v + 1]`. */
export interface VertexLists {
  starts: Uint32Array;
  items: Uint32Array;
}

/** For each vertex, the places at which a list names it, in order. */
function byVertex(vertices: ArrayLike<number>, vertexCount: number): VertexLists {
  const [starts, items] = [new Uint32Array(vertexCount + 1), new Uint32Array(vertices.length)];
  for (let i = 0; i < vertices.length; i++) starts[vertices[i]]++;
  for (let vertex = 1; vertex <= vertexCount; vertex++) starts[vertex] += starts[vertex - 1];
  for (let i = vertices.length - 1; i >= 0; i--) items[--starts[vertices[i]]] = i;
  return { starts, items };
}

function facesWithJunctions({ positions, diagonal }: Soup, vertices: Uint32Array): VertexLists {
  const boundary = new Boundary(positions, vertices, () => false);
  boundary.splitAtJunctions(diagonal, WELD_TOLERANCE * diagonal);
  const { junctions } = boundary;
  const { starts, items } = byVertex([...vertices, ...junctions.filter((_, i) => i % 2 === 0)], positions.length / 3);
  return { starts, items: items.map((i) => (i < vertices.length ? i / 3 : junctions[2 * (i - vertices.length) + 1])) };
}

/** A soup in its own frame. Corner 3t + k is corner k of triangle t. */
export class Surface {
  readonly soup: Soup;
  /** The vertex at each corner, with one number for all the vertices at one place, or that only a crack parts. */
  readonly vertices: Uint32Array;
  /** For each triangle, its outward unit normal. That is zero if it has no area, or if it bounds nothing. */
  readonly normals: Float64Array;
  readonly areas: Float64Array;
  readonly corners: VertexLists;
  /** The triangles that each vertex is on: those of its corners, and at a T-junction the one that passes by. */
  readonly faces: VertexLists;

  /** The outside of a mesh that is not solid is the side from which its triangles run anticlockwise. */
  constructor(soup: Soup, isSolid: boolean) {
    this.soup = soup;
    const vertices = (this.vertices = soup.closure().isMended ? soup.welded() : soup.joined());
    this.normals = new Float64Array(vertices.length);
    this.areas = new Float64Array(soup.count);
    const vertexCount = soup.positions.length / 3;
    this.corners = byVertex(vertices, vertexCount);
    this.faces = { starts: this.corners.starts, items: this.corners.items.map((corner) => corner / 3) };
    if (soup.closure().isMended) this.faces = facesWithJunctions(soup, vertices);
    this.findNormals(isSolid);
  }

  private findNormals(isSolid: boolean): void {
    const { soup, normals, areas } = this;
    const { positions, indices } = soup;
    const { redundant } = soup.closure();
    const [solid, locator] = [new Mesh(soup, true), new Locator()];
    const isOriented = !isSolid || (soup.closure().isOriented && locator.reversedOf(soup) === null);
    const winding = isSolid && isWoundInward(soup) ? -1 : 1;
    for (let triangle = 0; triangle < soup.count; triangle++) {
      const p = 3 * indices[3 * triangle];
      const q = 3 * indices[3 * triangle + 1];
      const r = 3 * indices[3 * triangle + 2];
      const ux = positions[q] - positions[p];
      const uy = positions[q + 1] - positions[p + 1];
      const uz = positions[q + 2] - positions[p + 2];
      const vx = positions[r] - positions[p];
      const vy = positions[r + 1] - positions[p + 1];
      const vz = positions[r + 2] - positions[p + 2];
      const x = uy * vz - uz * vy;
      const y = uz * vx - ux * vz;
      const z = ux * vy - uy * vx;
      const length = Math.sqrt(x * x + y * y + z * z);
      // The normal of a triangle whose corners are in line but for rounding is noise.
      if (length <= SLIVER * (ux * ux + uy * uy + uz * uz + vx * vx + vy * vy + vz * vz) || redundant?.[triangle])
        continue;
      const sides = isOriented ? 0 : locator.innerSides(solid, triangle);
      const sign = isOriented ? winding : +(sides === BEHIND) - +(sides === IN_FRONT);
      normals[3 * triangle] = (sign * x) / length;
      normals[3 * triangle + 1] = (sign * y) / length;
      normals[3 * triangle + 2] = (sign * z) / length;
      areas[triangle] = length / 2;
    }
  }
}
