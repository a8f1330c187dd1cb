// What queries take and return, for vectors `V` of either dimension.
import type { Relation } from './relation.js';

/** `out`, which may start as `{}`, is filled in place and returned. A miss leaves it alone. */
export interface OutOption<Result> {
  out?: Partial<Result>;
}

/** The minimum translation: moving `b` by `depth * normal` leaves the pair touching. */
export interface PenetrationOf<V> {
  depth: number;
  /** A unit vector from `a` to `b`. */
  normal: V;
}

/** The nearest points of two shapes; one common point when they meet. */
export interface ClosestOf<V> {
  distance: number;
  pointA: V;
  pointB: V;
}

/** The point of a shape's boundary that is nearest to a given one. */
export interface ClosestPointOf<V> {
  /** Negative inside. */
  distance: number;
  point: V;
  /** The boundary's outward normal: `point + distance * normal` is the given point. */
  normal: V;
  /** The number of the compound's part or the mesh's triangle that the point is on, else 0. */
  part: number;
}

export interface RayHitOf<V> {
  /** In world units, whatever the length of the ray's direction. */
  distance: number;
  point: V;
  /** The surface's outward normal; against the ray if that starts inside. */
  normal: V;
  /** The number of the compound's part or the mesh's triangle that was hit, else 0. */
  part: number;
}

export interface SweepHitOf<V> {
  /** The fraction of the motion, from 0 to 1, at the first contact that blocks it. */
  time: number;
  point: V;
  /** A unit vector from `a` to `b`. */
  normal: V;
  /** The number of the part or triangle of `b` that was hit, else 0. */
  part: number;
}

export interface ContactPointOf<V> {
  /** Midway between the two surfaces. */
  point: V;
  /** Negative for a point within the margin that does not touch yet. */
  depth: number;
  /** Lasts while the same features touch. */
  id: number;
}

/** One region of contact. */
export interface ManifoldOf<V> {
  /** A unit vector from `a` to `b`. */
  normal: V;
  points: ContactPointOf<V>[];
}

/** One candidate axis, with both shadows on it. */
export interface LedgerRowOf<V> {
  /** Where the axis comes from: `A#2` is the second edge or face of `a`. */
  label: string;
  /** A unit vector that points the short way from `a` to `b`. */
  axis: V;
  a: [min: number, max: number];
  b: [min: number, max: number];
  /** `a[1] - b[0]`: how far `b` must move along the axis to clear `a`. Negative is a gap. */
  margin: number;
}

/** Why two shapes do or do not meet. */
export interface LedgerOf<V> {
  relation: Relation;
  rows: LedgerRowOf<V>[];
  /** The row with the smallest margin, whose sign is always the exact verdict's. */
  critical: LedgerRowOf<V>;
  /** The number of rows up to and including the first gap, or of all. */
  tested: number;
  /** Where either shape is in pieces: the numbers, from 0, of the two pieces that decide. */
  pieces?: { a: number; b: number };
}
