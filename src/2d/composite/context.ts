import { ConvexContext } from '../convex/context.js';
import { Penetration } from '../convex/penetration.js';
import { Pose } from '../math/pose.js';
import { Scratch } from '../math/vector.js';
import type { Convex } from '../shapes/convex.js';
import { InscribedPolygon } from '../shapes/inscribed.js';
import { Arrangement, Region } from './arrangement.js';
import { ThinPieces } from './thin-pieces.js';
import { PieceWalk } from './walk.js';

/** Scratch for queries on any two geometries. Nothing in it lasts from one call to the next. */
export class CompositeContext {
  readonly convex = new ConvexContext();
  readonly walk = new PieceWalk();
  /** For a walk at each step of which `walk` runs. */
  readonly outerWalk = new PieceWalk();
  readonly arrangement = new Arrangement();
  readonly region = new Region();
  readonly inscribedA = new InscribedPolygon();
  readonly inscribedB = new InscribedPolygon();
  /** The pair of pieces that blocks a trial push. */
  readonly obstacle = new Penetration() as Penetration & { first: Convex; second: Convex };
  /** Each pair of pieces under a trial push. It matters little how deep an obstacle is. */
  readonly trial = Object.assign(new Penetration(), { roughness: 1 / 16 });
  readonly thinPieces = new ThinPieces(this.convex);
  /** The pose of `b` on trial. A point that is tried is `DOT` at this pose. */
  readonly probe = new Pose();
  /** Where the point of a query is. */
  readonly place = new Pose();
  readonly vector = new Scratch();
  /** For callers that need the penetration of whole shapes only on the way to another result. */
  readonly penetration = new Penetration();
}
