import { oldClass } from './old-class.js';
import { Vector } from './vector.js';

/** What a test found. Tests only lower `overlap` and turn the flags off, so `clear()` it before each. */
export interface Response {
  /* eslint-disable @typescript-eslint/no-explicit-any -- Callers read their own fields from the shapes. */
  a: any;
  b: any;
  /* eslint-enable @typescript-eslint/no-explicit-any */
  overlap: number;
  /** A unit vector from `a` to `b`. */
  overlapN: Vector;
  /** Subtract this from `a.pos` to end the overlap. */
  overlapV: Vector;
  aInB: boolean;
  bInA: boolean;
  clear(): this;
}

export const Response = /* @__PURE__ */ oldClass<Response, []>(
  function Response() {
    this.a = this.b = null;
    this.overlapN = new Vector();
    this.overlapV = new Vector();
    this.clear();
  },
  {
    clear() {
      this.aInB = this.bInA = true;
      this.overlap = Number.MAX_VALUE;
      return this;
    },
  },
);

/** The least overlap that a test has found so far, and its normal. A class keeps the doubles unboxed. */
export class Overlap {
  depth = NaN;
  x = NaN;
  y = NaN;
  aInB = false;
  bInA = false;
  /** How near two depths must be to tie. */
  error = NaN;
  /** Whether two axes in different directions have tied. */
  hasTie = false;
}

export function merge(found: Overlap, response: Response): void {
  response.aInB &&= found.aInB;
  response.bInA &&= found.bInA;
  if (!(found.depth < response.overlap)) return;
  response.overlap = found.depth;
  response.overlapN.x = found.x;
  response.overlapN.y = found.y;
}

/** Ends a test that hit. */
export function respond(a: object, b: object, found: Overlap, response: Response | undefined): true {
  if (!response) return true;
  merge(found, response);
  response.a = a;
  response.b = b;
  response.overlapV.x = response.overlap * response.overlapN.x;
  response.overlapV.y = response.overlap * response.overlapN.y;
  return true;
}
