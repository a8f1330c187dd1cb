import type { BaseCollider } from '../core/collider.js';

/** A vector of either dimension. */
export interface AnyVector {
  x: number;
  y: number;
  z?: number;
}

/** A collider of either dimension. */
export interface AnyCollider extends BaseCollider<unknown> {
  /** @internal */ readonly pose: AnyVector & { copy(other: never): unknown };
  /** @internal */ ownPose: AnyCollider['pose'] | null;
  /** @internal */ readonly geometry: { readonly outerRadius: number; readonly reach: number };
  /** @internal */ convex: { readonly radius: number; readonly innerRadius?: number } | null;
  /** @internal */ readonly facing: unknown;
}
