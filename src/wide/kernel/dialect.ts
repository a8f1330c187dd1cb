// The language of kernels: TypeScript over records in flat memory. Nothing here exists at run time. The build step
// (scripts/kernels) lowers each use to loads, stores and lane operations, for WebAssembly and for JavaScript alike.
//
// A kernel has functions, constants, numbers, booleans and records, and no objects, closures or strings. A `number` is
// a double. A variable without a type takes that of its first value, so a sum starts as `let sum: number = 0`.
// A function that is only declared is imported from the host. A short one, or one tagged `@inline`, is inlined.

/** A whole number of 32 bits. `Math.imul` is the product that may overflow. */
export type i32 = number;

/** A record in flat memory. A value of this type is its address. A field that is a record lies within its parent. */
export interface Struct {
  readonly __struct?: true;
}

/** A record that is stored two at a time with their fields interleaved, so that `inLanes` can load both at once. */
export interface WideStruct extends Struct {
  readonly __wide?: true;
}

/** A field that holds the address of a record. */
export type Ref<T> = T;

/** Doubles or records, one after another. As a field, it needs a constant `Length`. */
export interface Run<T, Length extends number = number> extends Struct {
  [index: i32]: T;
  readonly __length?: Length;
}

/** Addresses of records, one after another. */
export interface Refs<T> extends Struct {
  [index: i32]: T;
}

/** Whole numbers from 0 to 255, which only the host writes. */
export interface Bytes extends Struct {
  readonly [index: i32]: i32;
}

/**
 * A record with one fixed address for each place where this is written, like a static local in C. It is not cleared.
 * Within a function, a small one of doubles alone may be kept in variables, and so keeps nothing from call to call.
 */
export declare function local<T extends Struct>(): T;
// eslint-disable-next-line @typescript-eslint/no-unused-vars
export declare function sizeOf<T extends Struct>(): i32;
export declare function at<T extends Struct>(address: i32): T;
export declare function addressOf(record: Struct): i32;
/** The first address that no `local` uses. */
export declare function endOfLocals(): i32;

/** Drops the fraction of a number that fits in 32 bits. */
export declare function truncate(value: number): i32;
/** `b < a ? b : a`, without a branch. */
export declare function min(a: number, b: number): number;
/** `a < b ? b : a`, without a branch. */
export declare function max(a: number, b: number): number;

/** The nearest whole number, or the even one of two, which must fit in 32 bits. It is quicker than `truncate`. */
export declare function round(value: number): i32;
/** 1 or 0, without a branch. */
export declare function bit(condition: boolean): i32;
/** Compares the four whole numbers from `index` on with a bound, at once. Bit k of the result is for `index + k`. */
export declare function lanesAtMost(run: Refs<i32>, index: i32, bound: i32): i32;
export declare function lanesAtLeast(run: Refs<i32>, index: i32, bound: i32): i32;

/** Brings a literal number of cache lines, 16 at most, in from the start of a record, so that several such waits can overlap. */
export declare function prefetch(record: Struct, lines: i32): void;

/** Copies bytes. The two stretches may overlap. */
export declare function copyBytes(to: i32, from: i32, count: i32): void;
export declare function clearBytes(to: i32, count: i32): void;
/** Copies a whole record that is not wide, or clears one. Of a wide record it clears only the doubles of that lane. */
export declare function assign<T extends Struct>(to: T, from: T): void;
export declare function reset<T extends Struct>(record: T): void;

/** Record `index` of a run of wide records. Even ones are the first lane. */
export declare function laneAt<T extends WideStruct>(run: Run<T>, index: i32): T;

/**
 * Runs `work` on a first lane and on the record beside it: at once in WebAssembly, and in turn in JavaScript. So the
 * two must write to no common record. `work` and all that it calls have no loop, branch only on `anyLane`, and
 * return only at their ends. Two fields must not refer to one record that it changes.
 */
export declare function inLanes<T extends WideStruct, Rest extends number[]>(
  work: (record: T, ...rest: Rest) => void,
  first: T,
  ...rest: Rest
): void;

/** The same for two records that are not wide, with a third that both only read. */
export declare function inPair<T extends Struct, Shared extends Struct>(
  work: (record: T, shared: Shared) => void,
  first: T,
  second: T,
  shared: Shared,
): void;

/** Whether a comparison holds in either lane. What it guards must change nothing in a lane where it does not. */
export declare function anyLane(comparison: boolean): boolean;

/** Whether this is the WebAssembly build. It may take a short cut there, if that gives the same result. */
export declare function hasLanes(): boolean;

/** Four numbers in single precision, or two doubles. */
export interface Lanes {
  readonly __lanes: true;
}

/** Numbers in single precision, one after another. As a field, it needs a constant `Length`. */
export interface Floats<Length extends number = number> extends Struct {
  readonly __floats?: Length;
}

/** The JavaScript build has none of these, so they may run only where `hasLanes()`. */
export declare const f32x4: {
  load(floats: Floats, index: i32): Lanes;
  /** One number, in every lane. */
  loadSplat(floats: Floats, index: i32): Lanes;
  splat(value: number): Lanes;
  store(floats: Floats, index: i32, lanes: Lanes): void;
  add(a: Lanes, b: Lanes): Lanes;
  sub(a: Lanes, b: Lanes): Lanes;
  mul(a: Lanes, b: Lanes): Lanes;
  abs(a: Lanes): Lanes;
  pmin(a: Lanes, b: Lanes): Lanes;
  pmax(a: Lanes, b: Lanes): Lanes;
  /** Swaps each lane with the one that is 1 or 2 away. */
  swap(lanes: Lanes, by: 1 | 2): Lanes;
  /** A bit for each lane in which `a <= b`. */
  atMost(a: Lanes, b: Lanes): i32;
};

/** Likewise. */
export declare const f64x2: {
  load(run: Run<number>, index: i32): Lanes;
  splat(value: number): Lanes;
  /** Stores what `round` gives for each lane. */
  storeRounded(run: Refs<i32>, index: i32, lanes: Lanes): void;
  sub(a: Lanes, b: Lanes): Lanes;
  mul(a: Lanes, b: Lanes): Lanes;
  pmin(a: Lanes, b: Lanes): Lanes;
  pmax(a: Lanes, b: Lanes): Lanes;
};
