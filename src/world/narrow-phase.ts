import { type GridKernel, GridMemory } from '../broad/grid.js';
import { withRoom } from '../core/lists.js';
import type { PenetrationOf } from '../core/results.js';
import type { CompiledKernel } from '../wide/heap.js';
import { type Table, Tables } from '../wide/tables.js';
import type { AnyCollider, AnyVector } from './any-collider.js';

/** How many pairs are tested at a time. What the sort by kind reads is then still in cache for the tests. */
export const BATCH = 2048;
/** The layout of a `Hit` in kernel/hit.ts, in integers and in doubles, and the outcome that is a sure hit. */
export const HIT_INTEGERS = 12;
const HIT_DOUBLES = 6;
const MEETING = 2;
/** For each pair: two slots, two integers of scratch, and a hit. */
const PAIR_BYTES = 16 + 8 * HIT_DOUBLES;
/** An offset of 0 stands for no shape. */
const FIRST_SHAPE = 8;

/** @internal What the kernels of both dimensions export. */
export interface FrameKernel extends GridKernel {
  collideBatch(
    proxies: number,
    shapes: number,
    slots: number,
    count: number,
    kinds: number,
    order: number,
    hits: number,
  ): number;
}

/**
 * @internal A world's flat memory, and the kernel that tests its pairs there. A collider and its pose are spread over many
 * cache lines, and pairs come in no order of theirs, so each slot has a compact copy: its proxy.
 */
export abstract class NarrowPhase<C extends AnyCollider, Kernel extends FrameKernel = FrameKernel> {
  readonly tables: Tables<Kernel>;
  readonly grid: GridMemory;
  /** The hits of the last batch come first. */
  readonly batch: Table;
  readonly aabbs: Table;
  /** Each starts with the offset of its shape. */
  protected readonly proxies: Table;
  protected readonly geometries: (C['geometry'] | null)[] = [];
  /** Last, so that it can grow while the kernel runs. Shapes are written when a pair first needs them. */
  private readonly shapes: Table;
  private offsets = new WeakMap<object, number>();
  private shapeCount = 0;
  private shapesEnd = FIRST_SHAPE;
  /** For each slot, the last batch during whose visits it moved. */
  private movedIn = new Int32Array(0);
  private batchNumber = 0;
  private hasMoves = false;

  protected constructor(
    kernel: CompiledKernel<Kernel, unknown>,
    private readonly proxyBytes: number,
  ) {
    this.tables = new Tables(kernel, {
      takePairs: (pairs: number, count: number, steps: number) => this.grid.takePairs(pairs, count, steps),
      loadShape: (slot: number) => this.loadShape(slot),
    });
    this.grid = new GridMemory(this.tables);
    this.batch = this.tables.add();
    this.aabbs = this.tables.add();
    this.proxies = this.tables.add();
    this.shapes = this.tables.add();
  }

  /** Writes the proxy and the AABB of a collider that has been added or has moved. */
  abstract note(collider: C): void;
  /** Whether two convex colliders meet, and if so their minimum translation in `hit`. Null if either is in pieces. */
  abstract collide(a: C, b: C, hit: PenetrationOf<AnyVector> | null, slotA: number, slotB: number): boolean | null;
  /** A collider that a ray hits just as it does the slot's own, and is quicker to read. Each call reuses it. */
  standIn?(slot: number): C | null;
  /** The size of a shape in the kernel, which is a multiple of 8. */
  protected abstract shapeBytes(geometry: C['geometry']): number;
  protected abstract writeShape(geometry: C['geometry'], address: number): void;

  /** Makes room for a slot's proxy. */
  add(slot: number): void {
    this.tables.reserve(this.proxies, this.proxyBytes * (slot + 1));
    this.geometries[slot] = null;
  }

  remove(slot: number): void {
    this.geometries[slot] = null;
  }

  /** Tests a run of pairs of slots, and returns how many hits are in `batch`. */
  testBatch(slots: Int32Array, from: number, count: number): number {
    const { tables, batch } = this;
    if (this.shapeCount > 2 * this.geometries.length + 256) this.dropShapes();
    tables.reserve(batch, PAIR_BYTES * count);
    const { i32 } = batch;
    const first = HIT_INTEGERS * count;
    i32.set(slots.subarray(from, from + 2 * count), first);
    this.batchNumber = (this.batchNumber + 1) | 0;
    this.hasMoves = false;
    const address = batch.address + 4 * first;
    const { kernel } = tables.heap;
    return kernel.collideBatch(
      this.proxies.address,
      this.shapes.address,
      address,
      count,
      address + 8 * count,
      address + 12 * count,
      batch.address,
    );
  }

  /** Reads the colliders of a batch's hits in one tight loop, where the cache misses overlap. */
  prefetch(hitCount: number, colliders: unknown[]): void {
    const { i32 } = this.batch;
    for (let at = 0; at < HIT_INTEGERS * hitCount; at += HIT_INTEGERS) {
      // Into the hit's padding, or the compiler would drop the reads.
      i32[at + 3] = +(colliders[i32[at]] === null) | +(colliders[i32[at + 1]] === null);
    }
  }

  /** Notes that a slot has moved since its batch was tested. */
  markMoved(slot: number): void {
    this.movedIn = withRoom(this.movedIn, this.geometries.length);
    this.movedIn[slot] = this.batchNumber;
    this.hasMoves = true;
  }

  /** Copies a hit of the batch to `out`, if it is sure and neither collider has moved since. */
  readHit(index: number, slotA: number, slotB: number, out: PenetrationOf<AnyVector>): boolean {
    const { i32, f64 } = this.batch;
    if (i32[HIT_INTEGERS * index + 2] !== MEETING) return false;
    if (this.hasMoves && (this.movedIn[slotA] === this.batchNumber || this.movedIn[slotB] === this.batchNumber))
      return false;
    const at = HIT_DOUBLES * index;
    const { normal } = out;
    out.depth = f64[at + 2];
    normal.x = f64[at + 3] + 0;
    normal.y = f64[at + 4] + 0;
    if (normal.z !== undefined) normal.z = f64[at + 5] + 0;
    return true;
  }

  private loadShape(slot: number): void {
    const geometry = this.geometries[slot] as C['geometry'];
    let offset = this.offsets.get(geometry);
    if (offset === undefined) {
      offset = this.shapesEnd;
      const end = offset + this.shapeBytes(geometry);
      this.tables.reserve(this.shapes, end);
      this.writeShape(geometry, this.shapes.address + offset);
      this.offsets.set(geometry, offset);
      this.shapesEnd = end;
      this.shapeCount++;
    }
    this.proxies.i32[(this.proxyBytes >> 2) * slot] = offset;
  }

  /** Most of the shapes are no longer in use. Those that are will be written again. */
  private dropShapes(): void {
    for (let slot = 0; slot < this.geometries.length; slot++) this.proxies.i32[(this.proxyBytes >> 2) * slot] = 0;
    this.offsets = new WeakMap();
    this.shapeCount = 0;
    this.shapesEnd = FIRST_SHAPE;
  }
}
