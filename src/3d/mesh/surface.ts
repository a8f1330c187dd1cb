// Which way the triangles of a solid face, and which of them meet at each vertex.
import { isWoundInward } from './holes.js';
import { BEHIND, IN_FRONT, Locator } from './locator.js';
import { Mesh } from './mesh.js';
import type { Soup } from './soup.js';

/** A triangle this much thinner than it is long is taken to have no area. */
const SLIVER = 1e-7;

/** A closed soup in its own frame. Corner 3t + k is corner k of triangle t. */
export class Surface {
  readonly soup: Soup;
  /** The vertex at each corner, with one number for all the vertices at one place, or that only a crack parts. */
  readonly vertices: Uint32Array;
  /** For each triangle, its outward unit normal. That is zero if it has no area, or if it bounds nothing. */
  readonly normals: Float64Array;
  readonly areas: Float64Array;
  /** The corners at vertex v are those of `corners` from `starts[v]` up to `starts[v + 1]`. */
  readonly starts: Uint32Array;
  readonly corners: Uint32Array;

  constructor(soup: Soup) {
    this.soup = soup;
    const vertices = (this.vertices = soup.closure().isMended ? soup.welded() : soup.joined());
    this.normals = new Float64Array(vertices.length);
    this.areas = new Float64Array(soup.count);
    const starts = (this.starts = new Uint32Array(soup.positions.length / 3 + 1));
    this.corners = new Uint32Array(vertices.length);
    for (let corner = 0; corner < vertices.length; corner++) starts[vertices[corner]]++;
    for (let vertex = 1; vertex < starts.length; vertex++) starts[vertex] += starts[vertex - 1];
    for (let corner = vertices.length - 1; corner >= 0; corner--) this.corners[--starts[vertices[corner]]] = corner;
    this.findNormals();
  }

  private findNormals(): void {
    const { soup, normals, areas } = this;
    const { positions, indices } = soup;
    const { isOriented, redundant } = soup.closure();
    const winding = isWoundInward(soup) ? -1 : 1;
    const [solid, locator] = [new Mesh(soup, true), new Locator()];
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
