// A growable list of records. Cleared memory is an empty list. `for...of` also visits what is pushed meanwhile.
import { addressOf, at, copyBytes, type i32, type Ref, type Refs, type Struct } from './dialect.js';
import { allocate, blockSize, release } from './memory.js';

/** A block move has a cost to start, which more items than this repay. */
const BLOCK_MOVE = 32;

export interface List<T> extends Struct, Iterable<T> {
  items: Ref<Refs<T>>;
  length: i32;
  capacity: i32;
}

/** After this, the list can take `count` more without asking for memory. */
export function reserve<T>(list: List<T>, count: i32): void {
  if (list.length + count > list.capacity) enlargeList(list, list.length + count);
}

function enlargeList<T>(list: List<T>, length: i32): void {
  const bytes = blockSize(4 * (length + (list.length >> 1)));
  const address = allocate(bytes);
  copyBytes(address, addressOf(list.items), 4 * list.length);
  if (list.capacity > 0) release(list.items, 4 * list.capacity);
  list.items = at<Refs<T>>(address);
  list.capacity = bytes >> 2;
}

export function push<T>(list: List<T>, item: T): void {
  reserve(list, 1);
  list.items[list.length] = item;
  list.length++;
}

export function insertAt<T>(list: List<T>, index: i32, item: T): void {
  reserve(list, 1);
  const { items } = list;
  const place = addressOf(items) + 4 * index;
  if (list.length - index > BLOCK_MOVE) copyBytes(place + 4, place, 4 * (list.length - index));
  else for (let i = list.length; i > index; i--) items[i] = items[i - 1];
  items[index] = item;
  list.length++;
}

/** Keeps the order of the rest. */
export function removeAt<T>(list: List<T>, index: i32): void {
  const { items } = list;
  list.length--;
  const place = addressOf(items) + 4 * index;
  if (list.length - index > BLOCK_MOVE) copyBytes(place, place + 4, 4 * (list.length - index));
  else for (let i = index; i < list.length; i++) items[i] = items[i + 1];
}

export function removeItem<T>(list: List<T>, item: T): void {
  let index = list.length - 1;
  while (list.items[index] !== item) index--;
  removeAt(list, index);
}

export function releaseList<T>(list: List<T>): void {
  if (list.capacity > 0) release(list.items, 4 * list.capacity);
  list.length = 0;
  list.capacity = 0;
}
