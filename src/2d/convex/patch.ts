import type { Pose } from '../math/pose.js';
import type { Convex } from '../shapes/convex.js';

export class PatchPoint {
  /** Midway between the two surfaces. */
  x = NaN;
  y = NaN;
  depth = NaN;
  id = 0;
}

/** One of the two convex pieces of a patch. */
export class Side {
  piece!: Convex;
  pose!: Pose;
  /** Its number within its shape. */
  index = 0;
  isCurved = false;
  /** The face of this piece that gave the normal, or -1. */
  face = -1;
  /** How far it was taken from `pose` to make the patch. A solver looks ahead that way. */
  shiftX = NaN;
  shiftY = NaN;

  set(piece: Convex, index: number, pose: Pose): void {
    this.piece = piece.faceted();
    this.isCurved = this.piece !== piece;
    this.index = index;
    this.pose = pose;
    this.shiftX = this.shiftY = 0;
  }
}

/** Where two convex pieces meet: a manifold, with what is needed to tell whether other pieces cover it. */
export class Patch {
  readonly a = new Side();
  readonly b = new Side();
  /** The unit normal from `a` to `b`. */
  x = NaN;
  y = NaN;
  /** Of the pieces as wholes. Negative is a gap. */
  depth = NaN;
  /** When the pieces come to be so, as a fraction of a solver's step. */
  time = NaN;
  /** Whether a solver has accepted this normal, and would accept no other. */
  isOneWay = false;
  /** How many of `points` hold. With none, the patch still says that its pieces are near. */
  count = 0;
  readonly points = [new PatchPoint(), new PatchPoint()];

  /** Whether it comes first: sooner, or as soon and deeper. */
  outranks(other: Patch): boolean {
    return this.time === other.time ? this.depth > other.depth : this.time < other.time;
  }
}
