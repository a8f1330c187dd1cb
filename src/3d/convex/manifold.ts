/** A point midway between two surfaces, in world space. */
export class ManifoldPoint {
  x = NaN;
  y = NaN;
  z = NaN;
  /** Negative for a point that is within the margin but does not touch. */
  depth = NaN;
  /** Names the features that make the point, and lasts while they do. */
  id = 0;
}

/** A unit normal from `a` to `b`, and the corners of the region of contact. */
export class Manifold {
  x = NaN;
  y = NaN;
  z = NaN;
  count = 0;
  readonly points: readonly ManifoldPoint[];
  /** Points that are this near each other are the same. */
  tolerance = NaN;
  /** Input: points this far apart still count. */
  margin = NaN;
  /**
   * Input: a difference in depth that does not matter. Above 0, the points of a body at rest do not change with each
   * tremor and curved shapes are quicker, and each point may be off by this much.
   */
  slop = NaN;

  /** A region with more corners than `capacity` is reduced to four. */
  constructor(capacity = 4) {
    this.points = Array.from({ length: capacity }, () => new ManifoldPoint());
    this.tolerance = this.margin = this.slop = 0;
  }
}

/** Stirs a number into a hash. Ids stay below 2^30, which engines keep as small integers. */
export function mixId(hash: number, value: number): number {
  const stirred = Math.imul(Math.imul(hash, 0x2c1b3c6d) ^ (value + 0x3c6ef372), 0x297a2d39);
  return (stirred ^ (stirred >>> 15)) & 0x3fffffff;
}
