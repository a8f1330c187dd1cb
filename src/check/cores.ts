// The core of a part is what is left when its faces move inward by all that could be error: its share of the tolerance
// and, where we chose the facets, the sagitta of each hollow one. Two parts whose cores are apart do not clash.
//
// If no vertex moves by more than d, every point deeper than d in the part is in its core, and every point of its
// surface is within d of the core's. So parts with cores apart overlap by no more than the sum of their two d.
import { Collider } from '../3d/index.js';
import { insetMesh } from '../3d/mesh/inset.js';
import { meshMass } from '../3d/mesh/mass-properties.js';
import type { Mesh } from '../3d/mesh/mesh.js';
import type { Soup } from '../3d/mesh/soup.js';
import { Surface } from '../3d/mesh/surface.js';
import { Shape } from '../3d/shapes/shape.js';
import { sagittasOf } from './faceting.js';

/** The faces at a square corner move this much for each unit that the corner moves. */
const FACE_SHARE = 1 / Math.sqrt(3);
/** A core is made for this share of the depth that was asked for, and serves for any that it is this share of or more. */
const [NEW_SHARE, LEAST_SHARE] = [0.9, 0.7];
/** An estimated sagitta falls short on uneven or doubly curved facets, but cannot be far above the reader's bound. */
const [ESTIMATE_ALLOWANCE, BOUND_ALLOWANCE] = [3, 1.5];
/** Cores are kept for meshes of this many triangles in all. */
const MOST_TRIANGLES = 500_000;

interface Entry {
  surface: Surface;
  sagittas?: Float64Array;
  core?: { of: Mesh; shape: Shape; depth: number; faceting: number };
}

/** What has been worked out of the meshes that were used last. */
export class Cores {
  private readonly entries = new Map<Soup, Entry>();
  private triangles = 0;

  surfaceOf(mesh: Mesh): Surface {
    return this.entryOf(mesh).surface;
  }

  /** In the units of the mesh's soup. */
  sagittasOf(mesh: Mesh): Float64Array {
    const entry = this.entryOf(mesh);
    return (entry.sagittas ??= sagittasOf(entry.surface));
  }

  /** The core of a solid mesh collider. `faceting` is the reader's bound on its sagittas, or 0 to excuse none. */
  coreOf(collider: Collider, depth: number, faceting: number): Collider {
    const mesh = collider.geometry as Mesh;
    const entry = this.entryOf(mesh);
    const { core } = entry;
    const fits =
      core?.of === mesh && core.faceting === faceting && core.depth <= depth && core.depth >= LEAST_SHARE * depth;
    if (fits) return new Collider(core.shape, { position: collider.position, rotation: collider.rotation });
    const { stretch } = mesh.map;
    const [limit, bound] = [(NEW_SHARE * depth) / stretch, (BOUND_ALLOWANCE * faceting) / stretch];
    const extra = faceting > 0 ? this.sagittasOf(mesh).map((each) => Math.min(ESTIMATE_ALLOWANCE * each, bound)) : null;
    const inset = insetMesh(mesh, entry.surface, { depth: FACE_SHARE * limit, extra, limit, isTight: false });
    const shape = new Shape(collider.shape.definition, inset, () => meshMass(inset));
    entry.core = { of: mesh, shape, depth: NEW_SHARE * depth, faceting };
    return new Collider(shape, { position: collider.position, rotation: collider.rotation });
  }

  private entryOf({ soup }: Mesh): Entry {
    const { entries } = this;
    const entry = entries.get(soup) ?? { surface: new Surface(soup, true) };
    // A Map keeps the order of insertion, so the first is the least recently used. A pair's two always stay.
    if (!entries.delete(soup)) this.triangles += soup.count;
    entries.set(soup, entry);
    while (this.triangles > MOST_TRIANGLES && entries.size > 2) {
      const [oldest] = entries.keys();
      entries.delete(oldest);
      this.triangles -= oldest.count;
    }
    return entry;
  }
}
