import { type GridKernel, GridMemory } from '../broad/grid.js';
import { NO_INTEGERS, withRoom } from '../core/lists.js';
import type { PenetrationOf } from '../core/results.js';
import type { CompiledKernel } from '../wide/heap.js';
import { type Table, Tables } from '../wide/tables.js';
import type { AnyCollider, AnyVector } from './any-collider.js';
import type { PoseTable } from './pose-table.js';

/** How many pairs are tested at a time. What the sort by kind reads is then still in cache for the tests. */
export const BATCH = 1024;
/** The layout of a `Hit` in kernel/hit.ts, in integers and in doubles, and its outcomes. */
export const HIT_INTEGERS = 12;
const HIT_DOUBLES = 6;
const UNDECIDED = 1;
const MEETING = 2;
/** For each pair: two slots, its kind, and a hit. */
const PAIR_BYTES = 12 + 8 * HIT_DOUBLES;
/** Shapes lie at multiples of this, and 0 stands for none. */
const SHAPE_ALIGNMENT = 16;

/** @internal What the kernels of both dimensions export. */
export interface FrameKernel extends GridKernel {
  writeAabbs(proxies: number, shapes: number, slots: number, count: number, aabbs: number): boolean;
  collideBatch(
    proxies: number,
    shapes: number,
    slots: number,
    count: number,
    kinds: number,
    hits: number,
    isBySlot: boolean,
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
  /** The slots whose AABBs the kernel is to write. */
  private readonly pending: Table;
  readonly poses: PoseTable;
  private readonly proxies: Table;
  private readonly proxyBytes: number;
  /** A shape is written when the kernel first needs it. */
  private readonly shapes: Table;
  private offsets = new WeakMap<object, number>();
  private shapeCount = 0;
  private shapesEnd = SHAPE_ALIGNMENT;
  /** For each slot, the last batch during whose visits it moved. */
  private movedIn = NO_INTEGERS;
  private batchNumber = 0;
  private hasMoves = false;
  /** Whether the kernel is in use. A small world is quicker without. */
  isWide = false;

  protected constructor(
    kernel: CompiledKernel<Kernel, unknown>,
    Poses: new (table: Table) => PoseTable,
    private readonly colliders: readonly (C | null)[],
  ) {
    this.tables = new Tables(kernel, {
      takePairs: (pairs: number, count: number, steps: number) => this.grid.takePairs(pairs, count, steps),
    });
    this.grid = new GridMemory(this.tables);
    this.pending = this.tables.add();
    this.batch = this.tables.add();
    this.aabbs = this.tables.add();
    this.proxies = this.tables.add();
    this.shapes = this.tables.add();
    this.poses = new Poses(this.proxies);
    this.proxyBytes = this.poses.rowBytes;
  }

  protected abstract readonly anyGeometry: C['geometry'];

  /** Whether two convex colliders meet, and if so their minimum translation in `hit`. Null if either is in pieces. */
  abstract collide(a: C, b: C, hit: PenetrationOf<AnyVector> | null): boolean | null;
  protected abstract shapeBytes(geometry: C['geometry']): number;
  /** Returns its kind, below 16: the same for shapes that take the same path through the kernel. */
  protected abstract writeShape(geometry: C['geometry'], address: number): number;

  /** Starts to use the kernel, as WebAssembly if that can be had. */
  widen(): void {
    this.isWide = true;
    this.tables.accelerate();
  }

  /** Makes room for a slot's proxy. */
  add(slot: number): void {
    this.tables.reserve(this.proxies, this.proxyBytes * (slot + 1));
    this.forgetShape(slot);
  }

  /** Has a slot's shape looked up again when the kernel next needs it. */
  forgetShape(slot: number): void {
    this.proxies.i32[(this.proxyBytes >> 2) * slot] = 0;
  }

  /** Where to list up to this many slots for `writeAabbs`. */
  listPending(count: number): Int32Array {
    this.tables.reserve(this.pending, 4 * count);
    return this.pending.i32;
  }

  /** Has the kernel write the AABBs of the first slots that are pending. */
  writeAabbs(count: number): void {
    const { tables, proxies, shapes, pending, aabbs } = this;
    while (!tables.heap.kernel.writeAabbs(proxies.address, shapes.address, pending.address, count, aabbs.address)) {
      this.loadShapes(pending, 0, count);
    }
  }

  /** Tests a run of pairs of slots, and returns how many hits are in `batch`. `isBySlot` puts the lower slot first. */
  testBatch(slots: Int32Array, from: number, count: number, isBySlot: boolean): number {
    const { tables, batch } = this;
    tables.reserve(batch, PAIR_BYTES * count);
    const { i32 } = batch;
    const first = HIT_INTEGERS * count;
    this.batchNumber = (this.batchNumber + 1) | 0;
    this.hasMoves = false;
    if (!this.isWide) return this.passBatch(slots, from, count, isBySlot);
    i32.set(slots.subarray(from, from + 2 * count), first);
    for (;;) {
      const { proxies, shapes } = this;
      const address = batch.address + 4 * first;
      const hitCount = tables.heap.kernel.collideBatch(
        proxies.address,
        shapes.address,
        address,
        count,
        address + 8 * count,
        batch.address,
        isBySlot,
      );
      if (hitCount >= 0) return hitCount;
      this.loadShapes(batch, first, 2 * count);
    }
  }

  /** Leaves every pair undecided. */
  private passBatch(slots: Int32Array, from: number, count: number, isBySlot: boolean): number {
    const { i32 } = this.batch;
    for (let at = 0, i = from; at < HIT_INTEGERS * count; at += HIT_INTEGERS, i += 2) {
      const swap = +(isBySlot && slots[i] > slots[i + 1]);
      i32[at] = slots[i + swap];
      i32[at + 1] = slots[i + 1 - swap];
      i32[at + 2] = UNDECIDED;
    }
    return count;
  }

  /** Reads the colliders of a batch's hits in one tight loop, where the cache misses overlap. */
  prefetch(hitCount: number): void {
    const { colliders } = this;
    const { i32 } = this.batch;
    for (let at = 0; at < HIT_INTEGERS * hitCount; at += HIT_INTEGERS) {
      // Into the hit's padding, or the compiler would drop the reads.
      i32[at + 3] = +(colliders[i32[at]] === null) | +(colliders[i32[at + 1]] === null);
    }
  }

  /** Notes that a slot has moved since its batch was tested. */
  markMoved(slot: number): void {
    this.movedIn = withRoom(this.movedIn, this.colliders.length);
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

  /** Makes sure that the kernel has the shapes of a run of slots in a table. */
  private loadShapes(slots: Table, from: number, count: number): void {
    this.dropOldShapes();
    for (let i = from; i < from + count; i++) {
      if (this.proxies.i32[(this.proxyBytes >> 2) * slots.i32[i]] === 0) this.loadShape(slots.i32[i]);
    }
  }

  private loadShape(slot: number): void {
    // A callback may have removed it. Its pairs are then passed over, so any shape will do.
    const geometry = this.colliders[slot]?.geometry ?? this.anyGeometry;
    let offset = this.offsets.get(geometry);
    if (offset === undefined) {
      const end = this.shapesEnd + SHAPE_ALIGNMENT * Math.ceil(this.shapeBytes(geometry) / SHAPE_ALIGNMENT);
      this.tables.reserve(this.shapes, end);
      offset = this.shapesEnd + this.writeShape(geometry, this.shapes.address + this.shapesEnd);
      this.offsets.set(geometry, offset);
      this.shapesEnd = end;
      this.shapeCount++;
    }
    this.proxies.i32[(this.proxyBytes >> 2) * slot] = offset;
  }

  /** Empties the table of shapes once most are no longer in use. Those that are will be written again. */
  private dropOldShapes(): void {
    if (this.shapeCount <= 2 * this.colliders.length + 256) return;
    for (let slot = 0; slot < this.colliders.length; slot++) this.forgetShape(slot);
    this.offsets = new WeakMap();
    this.shapeCount = 0;
    this.shapesEnd = SHAPE_ALIGNMENT;
  }
}
