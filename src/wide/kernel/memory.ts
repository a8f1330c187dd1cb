// Blocks of flat memory. A freed block waits in a list for the next request of its size.
import { addressOf, at, clearBytes, endOfLocals, type i32, local, type Ref, type Run, type Struct } from './dialect.js';

/** Makes room for a block and returns the memory's new size, or throws. */
declare function growMemory(start: i32, size: i32): i32;

const GRAIN = 32;
/** A block of this size or more starts on a cache line. */
const LINE = 64;
/** Sizes up to this are rounded to a grain, and larger ones to a power of two. */
const SMALL = 2048;
/** A `prefetch` is a read, and may go this far past the end of a block. */
const OVERRUN = 1024;

interface FreeBlock extends Struct {
  next: Ref<FreeBlock> | null;
}

interface Arena extends Struct {
  used: i32;
  capacity: i32;
  /** One list for each size. */
  free: Run<FreeBlock, 86>;
}

const arena = local<Arena>();

/** The size of the block that a request gets. */
export function blockSize(bytes: i32): i32 {
  return bytes <= SMALL ? (bytes + GRAIN - 1) & -GRAIN : 1 << (32 - Math.clz32(bytes - 1));
}

function freeListFor(size: i32): FreeBlock {
  return arena.free[size <= SMALL ? size >> 5 : 84 - Math.clz32(size)];
}

/** The address of a block that is not cleared. If the memory cannot grow, this throws and changes nothing. */
export function allocate(bytes: i32): i32 {
  const size = blockSize(bytes);
  const list = freeListFor(size);
  const block = list.next;
  if (block !== null) {
    list.next = block.next;
    return addressOf(block);
  }
  const start = endOfLocals() + (size < LINE ? arena.used : (arena.used + LINE - 1) & -LINE);
  if (size > arena.capacity - start - OVERRUN) arena.capacity = growMemory(start, size + OVERRUN);
  arena.used = start + size - endOfLocals();
  return start;
}

export function allocateCleared(bytes: i32): i32 {
  const address = allocate(bytes);
  clearBytes(address, bytes);
  return address;
}

export function release(record: Struct, bytes: i32): void {
  const list = freeListFor(blockSize(bytes));
  const block = at<FreeBlock>(addressOf(record));
  block.next = list.next;
  list.next = block;
}
