// A heap that the host lays out itself, as a few long tables. Unlike blocks from the allocator, they leave no holes.
import { type CompiledKernel, Heap } from './heap.js';

/** Enough for a handful of rows, so that a small heap is not copied over and over. */
const LEAST_BYTES = 8192;

/** A stretch of a heap. Any growth may move it, and replaces its arrays. */
export class Table {
  address = 0;
  bytes = 0;
  f64: Float64Array = new Float64Array(0);
  i32: Int32Array = new Int32Array(0);
  /** Called after each such change. */
  onMove: (() => void) | null = null;
}

/** Tables lie in the order made, and scratch after them. None may grow while the kernel runs.
 * The heap runs as JavaScript until it is worth more. */
export class Tables<Exports> {
  readonly heap: Heap<Exports>;
  private readonly tables: Table[] = [];
  private end: number;
  private buffer: ArrayBufferLike | null = null;

  constructor(compiled: CompiledKernel<Exports, unknown>, host: object) {
    this.heap = new Heap(compiled, host, false);
    this.end = compiled.localBytes;
  }

  add(): Table {
    const table = new Table();
    table.address = this.end;
    this.tables.push(table);
    return table;
  }

  /** Makes a table at least this long. What is added is not cleared. Only later tables change their addresses. */
  reserve(table: Table, bytes: number): void {
    if (bytes <= table.bytes) return;
    const spare = Math.max(Math.min(table.bytes, 65536), table.bytes >> 3, 512);
    const growth = 64 * Math.ceil(Math.max(bytes - table.bytes, spare) / 64);
    const tail = table.address + table.bytes;
    this.heap.reserve(Math.max(this.end + growth, LEAST_BYTES));
    this.heap.u8.copyWithin(tail + growth, tail, this.end);
    for (const later of this.tables.slice(this.tables.indexOf(table) + 1)) later.address += growth;
    table.bytes += growth;
    this.end += growth;
    this.attach();
  }

  /** The address of scratch that lasts until a table next grows. */
  borrow(bytes: number): number {
    if (this.end + bytes > this.heap.u8.length) this.heap.reserve(this.end + bytes + (bytes >> 4));
    if (this.buffer !== this.heap.u8.buffer) this.attach();
    return this.end;
  }

  /** Moves to WebAssembly, if it can. The kernel must not be running. */
  accelerate(): void {
    if (this.heap.accelerate()) this.attach();
  }

  private attach(): void {
    const buffer = (this.buffer = this.heap.u8.buffer);
    for (const table of this.tables) {
      table.f64 = new Float64Array(buffer, table.address, table.bytes >> 3);
      table.i32 = new Int32Array(buffer, table.address, table.bytes >> 2);
      table.onMove?.();
    }
  }
}
