// What `findClashes` gives, and `oneshadow check --json` prints.
import type { Relation } from '../core/relation.js';
import type { Defect } from '../formats/scene.js';
import type { Unit } from '../formats/units.js';
import type { AnyBounds, AnyVector } from './dimensions.js';

export const REPORT_VERSION = 1;
export const SEVERITY = { separate: 0, touching: 1, overlapping: 2 } as const;

/** How two colliders lie at one place. */
export interface Measurement {
  relation: Relation;
  /** 0 unless they overlap. */
  depth: number;
  /** A unit vector from `a` to `b`. */
  normal: AnyVector;
  /** Where an overlap is deepest, a point of contact, or the middle of a gap. */
  point: AnyVector;
  /** The width of the gap, or 0 if they meet. */
  distance: number;
  /** An overlap no deeper than this counted as touching. */
  tolerance: number;
  /** For an overlap of two meshes, how many pairs of triangles meet. */
  triangles?: number;
  /** Given where the facets of a hole account for the depth: how far they stand proud of the true surface. */
  faceting?: number;
  /** For an overlap with a tile layer, the AABB of this place. The same pair may overlap at other places. */
  region?: AnyBounds;
  /** Set if `depth` and `normal` are those of the deepest pair of convex pieces. */
  piecewise?: true;
  /** A few words on what kind of clash it is. */
  note?: string;
}

export interface Clash extends Measurement {
  /** The colliders' ids. */
  a: string;
  b: string;
  /** It matches a pair of `allow`. */
  allowed?: true;
  /** It is in the baseline, and no worse than it was. */
  known?: true;
}

export interface ClashDefect extends Defect<AnyVector> {
  /** It is in the baseline. */
  known?: true;
}

export interface ClashReport {
  version: typeof REPORT_VERSION;
  dimension: 2 | 3;
  /** The unit of every length, if it is known. */
  unit: Unit | null;
  /** The tolerance that was asked for, or else the greatest of any pair's. */
  tolerance: number;
  /** How many there are. */
  colliders: number;
  /** Overlaps, deepest first; then the pairs that touch; then gaps, narrowest first. */
  pairs: Clash[];
  defects: ClashDefect[];
  /** With a baseline: its rows that are no longer a problem. */
  resolved?: Clash[];
}

export function touching({ normal, point }: Pick<Measurement, 'normal' | 'point'>, tolerance: number): Measurement {
  return { relation: 'touching', depth: 0, normal, point, distance: 0, tolerance };
}
