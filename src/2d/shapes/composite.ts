import type { Affine } from './affine.js';
import type { Convex } from './convex.js';
import { type BvhNode, Extent } from './extent.js';

/** A composite makes a `Convex` for a piece when it is first asked for. It forgets them all after this many. */
export const MAX_MADE_PIECES = 16384;

/**
 * A union of convex pieces, which may overlap or abut. Where they abut is interior. Queries find the pieces through a
 * bounding volume hierarchy, stored or implicit, so a new kind of composite needs no kernel of its own.
 */
export abstract class Composite extends Extent {
  /** The local AABB: minimum x and y, maximum x and y. */
  readonly aabb = new Float64Array(4);
  /**
   * Where segments form paths: a stand-in for a piece and its neighbours, longer with each level from 1 until there is
   * none. Whatever is deep in it overlaps the composite. Its radius may be negative.
   */
  runs?: { at(piece: number, level: number): Convex | null };

  abstract piece(index: number): Convex;
  /** The user's number of the compound's part that a piece came from. */
  abstract partOf(index: number): number;
  /** Reads one node of the hierarchy. The root is node 0. */
  abstract readNode(node: number, out: BvhNode): void;
  abstract mapped(map: Affine): Composite;

  /** The same region with its pieces numbered from 0 to `pieceCount`, for code that needs them all. */
  fused(): Composite {
    return this;
  }

  /** Sets the bounds that follow from `aabb`. */
  protected fitAabb(): void {
    const { 0: minX, 1: minY, 2: maxX, 3: maxY } = this.aabb;
    this.centerX = (minX + maxX) / 2;
    this.centerY = (minY + maxY) / 2;
    this.halfWidth = (maxX - minX) / 2;
    this.halfHeight = (maxY - minY) / 2;
    this.outerRadius = Math.sqrt(this.halfWidth * this.halfWidth + this.halfHeight * this.halfHeight);
    this.reach = Math.max(-minX, maxX) + Math.max(-minY, maxY);
  }
}
