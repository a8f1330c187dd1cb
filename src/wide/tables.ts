// A heap that the host lays out itself, as a few long tables. Unlike blocks from the allocator, they leave no holes.
import { type CompiledKernel, Heap } from './heap.js';

/** A table starts with room for a handful of rows, and a heap for a few such, so that a small one never grows. */
const FIRST_BYTES = 768;
const FIRST_TABLES = 5;

/** A stretch of a heap. Any growth may move it, and replaces its arrays. */
export class Table {
  bytes = FIRST_BYTES;
  f64!: Float64Array;
  i32!: Int32Array;
  /** Called after each such change. */
  onMove: (() => void) | null = null;

  constructor(public address: number) {}

  attach(buffer: ArrayBufferLike): void {
    this.f64 = new Float64Array(buffer, this.address, this.bytes >> 3);
    this.i32 = new Int32Array(buffer, this.address, this.bytes >> 2);
    this.onMove?.();
  }
}

/** Tables lie in the order made, and scratch after them. None may grow while the kernel runs.
 * The heap runs as JavaScript until it is worth more. */
export class Tables<Exports> {
  readonly heap: Heap<Exports>;
  private readonly tables: Table[] = [];
  private end: number;
  private buffer: ArrayBufferLike;

  constructor(compiled: CompiledKernel<Exports, unknown>, host: object) {
    this.heap = new Heap(compiled, host, false, FIRST_TABLES * FIRST_BYTES);
    this.end = compiled.localBytes;
    this.buffer = this.heap.u8.buffer;
  }

  add(): Table {
    const table = new Table(this.borrow(FIRST_BYTES));
    this.end += FIRST_BYTES;
    this.tables.push(table);
    table.attach(this.buffer);
    return table;
  }

  /** Makes a table at least this long. What is added is not cleared. Only later tables change their addresses. */
  reserve(table: Table, bytes: number): void {
    if (bytes <= table.bytes) return;
    const spare = Math.max(Math.min(table.bytes, 65536), table.bytes >> 3);
    const growth = 64 * Math.ceil(Math.max(bytes - table.bytes, spare) / 64);
    const tail = table.address + table.bytes;
    this.heap.reserve(this.end + growth);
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
    this.buffer = this.heap.u8.buffer;
    for (const table of this.tables) table.attach(this.buffer);
  }
}
