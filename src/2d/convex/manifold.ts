import { IndexList } from '../../core/lists.js';
import { Pose } from '../math/pose.js';
import type { Convex } from '../shapes/convex.js';

export class ManifoldPoint {
  /** Midway between the two surfaces. */
  x = NaN;
  y = NaN;
  depth = NaN;
  /** Names the two features that touch, and lasts while they do. */
  id = 0;

  copy(other: ManifoldPoint): void {
    this.x = other.x;
    this.y = other.y;
    this.depth = other.depth;
    this.id = other.id;
  }
}

/** One of the two convex pieces of a manifold. */
export class ManifoldSide {
  /** Faceted, if it is curved. */
  piece!: Convex;
  pose!: Pose;
  /** Its number within its composite, which goes into feature ids. */
  index = 0;
  isCurved = false;
  /** The reference face, if this piece has it; else -1. */
  face = -1;

  set(piece: Convex, pose: Pose): void {
    this.piece = piece.faceted();
    this.isCurved = this.piece !== piece;
    this.pose = pose;
  }
}

/** Where two convex pieces touch, with what is needed to tell whether that is on an internal edge. */
export class Manifold {
  readonly a = new ManifoldSide();
  readonly b = new ManifoldSide();
  /** The unit normal from `a` to `b`. */
  x = NaN;
  y = NaN;
  /** The penetration of the pieces as wholes. Negative is a gap. */
  depth = NaN;
  /** Clipping leaves out points that are farther apart than this. */
  margin = NaN;
  /** While clipping: the difference in depth within which faces tie, and the greatest depth of a reference face. */
  tie = NaN;
  maxDepth = NaN;
  /** While clipping: the pose of the incident piece in the reference piece's frame. */
  readonly incident = new Pose();
  /** How many of `points` hold. With none, the manifold still says that its pieces are near. */
  count = 0;
  readonly points = [new ManifoldPoint(), new ManifoldPoint()];
}

/** Manifolds that are reused from call to call. Setting `count` to 0 empties it. */
export class ManifoldList {
  readonly items: Manifold[] = [];
  count = 0;
  /** For removing internal edges: pieces this near each other abut. */
  tolerance = NaN;
  /** Scratch for that: the manifolds whose pieces may cover a point. */
  readonly rivals = new IndexList();

  /** The manifold after the last, for the pieces with these numbers. Raise `count` to keep it. */
  spare(pieceA: number, pieceB: number): Manifold {
    const manifold = (this.items[this.count] ??= new Manifold());
    manifold.a.index = pieceA;
    manifold.b.index = pieceB;
    return manifold;
  }
}
