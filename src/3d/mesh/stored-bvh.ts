import { fitAabbs } from './aabb-fit.js';
import { buildTopology, type Topology } from './build.js';
import { type Bvh, LEAST_UNIT, type NodeReader, type Nodes, OBB_WORDS } from './bvh.js';
import { ObbFitter } from './obb-fit.js';

const ORIGIN_SAMPLE = 4096;

/** A BVH over items of `stride` vertices each. Either kind of node is fitted when it is first wanted. */
export class StoredBvh implements Bvh {
  private aabbs: Nodes | null = null;
  private fitter: ObbFitter | null = null;

  constructor(
    private readonly positions: Float64Array,
    /** The vertices of the item in each slot, so that those of a leaf are side by side in memory. */
    readonly corners: Uint32Array,
    readonly topology: Topology,
    readonly origin: Float64Array,
    readonly unit: number,
    private obbs: Nodes | null = null,
  ) {}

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
    return new StoredBvh(positions, this.corners, this.topology, ...chooseSpace(positions, this.corners, limits));
  }

  itemAt(slot: number): number {
    return this.topology.order[slot];
  }

  open(reader: NodeReader): void {
    if (reader.words !== OBB_WORDS) reader.useStored((this.aabbs ??= this.fitAabbs()));
    else if (this.obbs !== null) reader.useStored(this.obbs);
    else reader.useStored((this.fitter ??= this.makeFitter()).nodes, this.fitter);
  }

  /** The OBBs, with none left to fit. */
  obbNodes(): Nodes {
    this.obbs ??= (this.fitter ?? this.makeFitter()).fitAll();
    this.fitter = null;
    return this.obbs;
  }

  private fitAabbs(): Nodes {
    const { corners, topology, positions } = this;
    return fitAabbs(
      topology.links,
      positions,
      corners,
      corners.length / topology.order.length,
      Float64Array.of(...this.origin, this.unit),
    );
  }

  private makeFitter(): ObbFitter {
    const { corners, topology } = this;
    return new ObbFitter(
      topology.links,
      intoSpace(this.positions, this.origin, this.unit),
      corners,
      corners.length / topology.order.length,
    );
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
    for (let i = 0; i < stride; i++) sorted[stride * slot + i] = indices[stride * order[slot] + i];
  }
  return sorted;
}

/** The least, then the greatest, coordinates of some vertices: those marked in `isUsed`, or all. */
export function limitsOf(positions: Float64Array, isUsed?: Uint8Array): Float64Array {
  let [lowX, lowY, lowZ, highX, highY, highZ] = [Infinity, Infinity, Infinity, -Infinity, -Infinity, -Infinity];
  for (let vertex = 0, at = 0; at < positions.length; vertex++, at += 3) {
    if (isUsed?.[vertex] === 0) continue;
    if (positions[at] < lowX) lowX = positions[at];
    if (positions[at] > highX) highX = positions[at];
    if (positions[at + 1] < lowY) lowY = positions[at + 1];
    if (positions[at + 1] > highY) highY = positions[at + 1];
    if (positions[at + 2] < lowZ) lowZ = positions[at + 2];
    if (positions[at + 2] > highZ) highZ = positions[at + 2];
  }
  return Float64Array.of(lowX, lowY, lowZ, highX, highY, highZ);
}
