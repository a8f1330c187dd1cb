import { AabbFitter } from './aabb-fit.js';
import { buildTopology, type Topology } from './build.js';
import { type Bvh, LEAST_UNIT, type NodeReader, type Nodes, OBB_WORDS } from './bvh.js';
import { ObbFitter } from './obb-fit.js';
import { findTwigs, type SortedItems, type Twigs } from './twigs.js';

const ORIGIN_SAMPLE = 4096;

/** A BVH over items of `stride` vertices each. Either kind of node is fitted when it is first wanted. */
export class StoredBvh implements Bvh, SortedItems {
  readonly stride: number;
  readonly links: Int32Array;
  private twigs: Twigs | null = null;
  private aabbFitter: AabbFitter | null = null;
  private obbFitter: ObbFitter | null = null;

  constructor(
    readonly positions: Float64Array,
    readonly corners: Uint32Array,
    readonly topology: Topology,
    readonly origin: Float64Array,
    readonly unit: number,
    private obbs: Nodes | null = null,
  ) {
    this.stride = (corners.length / topology.order.length) | 0;
    this.links = topology.links;
  }

  /** `limits` is the AABB of the vertices that `indices` uses. */
  static build(
    positions: Float64Array,
    indices: Uint32Array,
    limits: Float64Array,
    stride: number,
    leafSize: number,
  ): StoredBvh {
    const [origin, unit] = chooseSpace(positions, indices, limits);
    const topology = buildTopology(intoSpace(positions, origin, unit), indices, stride, leafSize);
    return new StoredBvh(positions, sortIndices(indices, topology.order), topology, origin, unit);
  }

  /** The same topology over vertices that have moved. */
  refitted(positions: Float64Array, limits: Float64Array): StoredBvh {
    const tree = new StoredBvh(positions, this.corners, this.topology, ...chooseSpace(positions, this.corners, limits));
    tree.twigs = this.findTwigs();
    return tree;
  }

  itemAt(slot: number): number {
    return this.topology.order[slot];
  }

  open(reader: NodeReader): void {
    if (reader.words !== OBB_WORDS) reader.useStored(this.fitAabbs().nodes, this.aabbFitter);
    else reader.useStored(this.obbs ?? this.fitObbs().nodes, this.obbFitter);
  }

  /** The OBBs, with none left to fit. */
  obbNodes(): Nodes {
    this.obbs ??= this.fitObbs().fitAll();
    this.obbFitter = null;
    return this.obbs;
  }

  private fitAabbs(): AabbFitter {
    return (this.aabbFitter ??= new AabbFitter(this, this.findTwigs()));
  }

  private fitObbs(): ObbFitter {
    return (this.obbFitter ??= new ObbFitter(
      this,
      this.findTwigs(),
      intoSpace(this.positions, this.origin, this.unit),
    ));
  }

  private findTwigs(): Twigs {
    return (this.twigs ??= findTwigs(this));
  }
}

/** The origin is the mean corner, since single precision is finest there and so is most of the detail. */
function chooseSpace(positions: Float64Array, indices: Uint32Array, limits: Float64Array): [Float64Array, number] {
  const step = Math.ceil(indices.length / ORIGIN_SAMPLE);
  const origin = new Float64Array(3);
  let unit = LEAST_UNIT;
  for (let k = 0; k < 3; k++) {
    let sum = 0;
    for (let i = 0; i < indices.length; i += step) sum += positions[3 * indices[i] + k];
    origin[k] = Math.min(Math.max(sum / Math.ceil(indices.length / step), limits[k]), limits[3 + k]);
    unit = Math.max(unit, limits[3 + k] - limits[k]);
  }
  return [origin, unit];
}

function intoSpace(positions: Float64Array, origin: Float64Array, unit: number): Float32Array {
  const points = new Float32Array(positions.length);
  const perUnit = 1 / unit;
  for (let at = 0; at < points.length; at += 3) {
    points[at] = (positions[at] - origin[0]) * perUnit;
    points[at + 1] = (positions[at + 1] - origin[1]) * perUnit;
    points[at + 2] = (positions[at + 2] - origin[2]) * perUnit;
  }
  return points;
}

export function sortIndices(indices: Uint32Array, order: Uint32Array): Uint32Array {
  const sorted = new Uint32Array(indices.length);
  const stride = (indices.length / order.length) | 0;
  for (let slot = 0; slot < order.length; slot++) {
    for (let to = stride * slot, from = stride * order[slot], end = to + stride; to < end; to += 3, from += 3) {
      sorted[to] = indices[from];
      sorted[to + 1] = indices[from + 1];
      sorted[to + 2] = indices[from + 2];
    }
  }
  return sorted;
}

/** The least, then the greatest, coordinates of some vertices: those marked in `isUsed`, or all. */
export function limitsOf(positions: Float64Array, isUsed?: Uint8Array): Float64Array {
  let [lowX, lowY, lowZ, highX, highY, highZ] = [Infinity, Infinity, Infinity, -Infinity, -Infinity, -Infinity];
  for (let vertex = 0, at = 0; at < positions.length; vertex++, at += 3) {
    if (isUsed?.[vertex] === 0) continue;
    const x = positions[at];
    const y = positions[at + 1];
    const z = positions[at + 2];
    if (x < lowX) lowX = x;
    if (x > highX) highX = x;
    if (y < lowY) lowY = y;
    if (y > highY) highY = y;
    if (z < lowZ) lowZ = z;
    if (z > highZ) highZ = z;
  }
  return Float64Array.of(lowX, lowY, lowZ, highX, highY, highZ);
}
