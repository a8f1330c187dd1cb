import { Convex } from './convex.js';

/** A bare point at the local origin, so that a point can go through the kernels for pairs. */
export const DOT = /* @__PURE__ */ new Convex(/* @__PURE__ */ new Float64Array(3), 0);
