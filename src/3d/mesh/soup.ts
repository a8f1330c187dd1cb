import { buildTree, limitsOf } from './build.js';
import { type ObbTree, sortIndices } from './tree.js';
import { UprightTree } from './upright.js';
import { type Closure, findClosure, WELD_TOLERANCE } from './closure.js';
import { Groups, weldExactly, weldWithin } from './weld.js';

/** Picking with a pointer casts too few rays to be worth a second tree. Baking light or sight lines casts plenty. */
const FEW_RAYS = 1000;
const TRIANGLES_PER_RAY = 16;

/** The farthest that a point within some limits is from their middle. Unused vertices may lie beyond them. */
function radiusOf(positions: Float64Array, limits: Float64Array): number {
  let farthest = 0;
  for (let at = 0; at < positions.length; at += 3) {
    let squared = 0;
    for (let k = 0; k < 3; k++) {
      const offset = Math.min(Math.max(positions[at + k], limits[k]), limits[3 + k]) - (limits[k] + limits[3 + k]) / 2;
      squared += offset * offset;
    }
    if (squared > farthest) farthest = squared;
  }
  return Math.sqrt(farthest);
}

/** Triangles as the caller gave them, and what is worked out from them. Every placing of a mesh shares one. */
export class Soup {
  readonly positions: Float64Array;
  readonly indices: Uint32Array;
  readonly count: number;
  /** The least, then the greatest, coordinates of the triangles. Unused vertices do not count. */
  readonly limits: Float64Array;
  /** No triangle is farther than this from the middle of `limits`. */
  readonly radius: number;
  /** For each triangle of a solid, once known: which of its sides are inside. */
  sides: Uint8Array | null = null;
  private known: Closure | null;
  private built: ObbTree | null;
  private upright: UprightTree | null = null;
  private rays = 0;
  private leafIndices: Uint32Array | null = null;
  private exactIndices: Uint32Array | null = null;
  private shellStarts: Uint32Array | null = null;

  constructor(
    positions: Float64Array,
    indices: Uint32Array,
    tree: ObbTree | null = null,
    closure: Closure | null = null,
  ) {
    this.known = closure;
    this.positions = positions;
    this.indices = indices;
    this.count = indices.length / 3;
    this.built = tree;
    this.limits = limitsOf(positions, indices);
    this.radius = radiusOf(positions, this.limits);
  }

  /** The diagonal of the box around it. */
  get size(): number {
    const [x, y, z] = [0, 1, 2].map((k) => this.limits[3 + k] - this.limits[k]);
    return Math.sqrt(x * x + y * y + z * z);
  }

  tree(): ObbTree {
    return (this.built ??= buildTree(this.positions, this.indices));
  }

  sorted(): Uint32Array {
    return (this.leafIndices ??= sortIndices(this.indices, this.tree().order));
  }

  /** Counts a ray, and gives the tree for rays once there have been enough to be worth building it. */
  treeForRay(): UprightTree | null {
    if (this.upright !== null || ++this.rays < FEW_RAYS + this.count / TRIANGLES_PER_RAY) return this.upright;
    return (this.upright = new UprightTree(this.positions, this.indices, this.tree()));
  }

  /** The indices, with one number for all the vertices at exactly one place. */
  joined(): Uint32Array {
    return (this.exactIndices ??= weldExactly(this.positions, this.indices));
  }

  /** The indices, with one number for vertices that only a crack parts. */
  welded(): Uint32Array {
    return weldWithin(this.positions, this.joined(), WELD_TOLERANCE * this.size);
  }

  closure(): Closure {
    return (this.known ??= findClosure(this.positions, this.joined(), this.size));
  }

  /** Groups the vertices of `joined()` that triangles connect, leaving out the triangles marked in `skipped`. */
  connect(skipped: Int32Array | null = null): Groups {
    const indices = this.joined();
    const groups = new Groups(this.positions.length / 3);
    for (let triangle = 0; triangle < this.count; triangle++) {
      if (skipped !== null && skipped[triangle] !== 0) continue;
      groups.join(indices[3 * triangle], indices[3 * triangle + 1]);
      groups.join(indices[3 * triangle], indices[3 * triangle + 2]);
    }
    return groups;
  }

  /** One triangle from each connected shell. */
  shells(): Uint32Array {
    if (this.shellStarts !== null) return this.shellStarts;
    const [indices, groups, starts] = [this.joined(), this.connect(), new Map<number, number>()];
    for (let triangle = 0; triangle < this.count; triangle++) starts.set(groups.find(indices[3 * triangle]), triangle);
    return (this.shellStarts = Uint32Array.from(starts.values()));
  }
}
