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

/** What the test in hand has found so far. Its own class keeps the doubles unboxed. */
export const finding = /* @__PURE__ */ new (class {
  overlap = NaN;
  x = NaN;
  y = NaN;
  aInB = false;
  bInA = false;
})();

/** Adds `finding` to a response. */
export function merge(response: Response): void {
  response.aInB &&= finding.aInB;
  response.bInA &&= finding.bInA;
  if (!(finding.overlap < response.overlap)) return;
  response.overlap = finding.overlap;
  response.overlapN.x = finding.x;
  response.overlapN.y = finding.y;
}

/** Ends a test that hit. */
export function respond(a: object, b: object, response: Response | undefined): true {
  if (!response) return true;
  merge(response);
  response.a = a;
  response.b = b;
  response.overlapV.x = response.overlap * response.overlapN.x;
  response.overlapV.y = response.overlap * response.overlapN.y;
  return true;
}
