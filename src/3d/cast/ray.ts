// A ray against one convex piece.
import { SEPARATE } from '../../core/relation.js';
import { ROUNDOFF } from '../../core/tolerances.js';
import { judgeConvex } from '../convex/pair.js';
import { setTolerance } from '../convex/penetration.js';
import type { Pose } from '../math/pose.js';
import { copy, magnitude, negate, Scratch } from '../math/vector.js';
import { type Convex, CURVED, POLYTOPE } from '../shapes/convex.js';
import { DOT } from '../shapes/dot.js';
import type { CastContext } from './context.js';
import type { Chord } from './ray-primitives.js';

/** A ray that passes a corner by less than this fraction of the coordinates involved grazes it. */
const GRAZE = 8 * ROUNDOFF;
/** GJK knows a gap to a few times its noise. */
const NOISE_GRAZE = 4;

/** A ray, and the nearest hit that it has had. */
export class Ray {
  readonly origin = new Scratch();
  /** A unit vector. */
  readonly direction = new Scratch();
  /** The farthest that counts. Each hit lowers it to its own distance, and sets `normal` and `part`. */
  distance = NaN;
  readonly normal = new Scratch();
  part = 0;
}

/** Whether a ray hits a piece within its `distance`. If so, sets its `distance` and `normal`. */
export function castRayConvex(convex: Convex, pose: Pose, context: CastContext, ray: Ray): boolean {
  const { chord } = context;
  const slack = (chord.slack = GRAZE * (convex.reach + magnitude(ray.origin) + magnitude(pose)));
  pose.toLocal(copy(chord.origin, ray.origin));
  pose.unrotate(copy(chord.direction, ray.direction));
  if (convex.kind === POLYTOPE || convex.kind === CURVED) return castAtCore(convex, pose, context, ray);
  if (!chord.through(convex)) return false;
  const { enter, leave } = chord;
  if (enter > ray.distance + slack || leave < -slack) return false;
  if (enter <= slack && startsIn(convex, pose, context, ray)) return true;
  // It starts outside by a hair: a hit only if it is heading in.
  return !(enter + leave < 0) && takeEntry(chord, pose, ray);
}

function takeEntry({ enter, normal }: Chord, pose: Pose, ray: Ray): true {
  ray.distance = Math.min(Math.max(enter, 0), ray.distance);
  pose.rotate(copy(ray.normal, normal));
  return true;
}

/** The planes of a small polyhedron settle most rays. The rest approach by GJK. */
function castAtCore(convex: Convex, pose: Pose, context: CastContext, ray: Ray): boolean {
  const { approach, chord } = context;
  const { spot, difference } = context.convex;
  const { penetration } = approach;
  copy(spot, ray.origin);
  copy(approach.heading, ray.direction);
  setTolerance(convex, pose, DOT, spot, penetration);
  approach.limit = ray.distance + penetration.tolerance;
  if (approach.missesSpheres(convex, pose, DOT, spot)) return false;
  const isHit = convex.isSmall && convex.isPolyhedron ? chord.intoPolyhedron(convex) : null;
  if (isHit !== null) return isHit && chord.enter <= approach.limit && takeEntry(chord, pose, ray);
  approach.start(pose, spot);
  approach.measure(convex, DOT, false);
  approach.near = chord.slack + NOISE_GRAZE * difference.noise;
  if (penetration.depth > -penetration.error - chord.slack) {
    if (startsIn(convex, pose, context, ray)) return true;
    approach.measure(convex, DOT, true);
  }
  if (!approach.run(convex, DOT)) return false;
  ray.distance = Math.min(approach.distance, ray.distance);
  copy(ray.normal, approach.normal);
  return true;
}

/** Whether the origin is in the piece, which makes a hit at distance 0. */
function startsIn(convex: Convex, pose: Pose, { convex: context }: CastContext, ray: Ray): boolean {
  copy(context.spot, ray.origin);
  if (judgeConvex(convex, pose, DOT, context.spot, context) === SEPARATE) return false;
  ray.distance = 0;
  negate(ray.normal, ray.direction);
  return true;
}
