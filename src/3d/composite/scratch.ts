// The scratch that the queries of meshes and compounds share.
import { CastContext } from '../cast/context.js';
import { ClosestPoints, Penetration } from '../convex/penetration.js';

export const castContext = /* @__PURE__ */ new CastContext();
export const context = castContext.convex;
export const push = /* @__PURE__ */ new Penetration();
export const witnesses = /* @__PURE__ */ new ClosestPoints();
export const { onA: witnessA, onB: witnessB } = witnesses;
