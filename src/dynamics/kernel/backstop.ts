// A contact is linear, so the tip of a thin body that whirls can pierce a thin wall. It is then pushed out on the side
// that its middle is on. So the middle of each of its pieces is cast along its way, and never let through what is static.
import { add, dot, rotate, type Vector } from '#dimension/algebra.js';
import { collidePieces, isSimple } from '#dimension/collide.js';
import { assign, local, max, min, reset, type Run, type Struct } from '../../wide/kernel/dialect.js';
import { STATIC } from '../constants.js';
import { overlaps } from './aabb.js';
import { activeConstraint, isFiltered } from './graph.js';
import { unitOf } from './look-ahead.js';
import { addMotion, length } from './motion.js';
import { advancePose } from './poses.js';
import type { BodySim, Contact, Manifold, Motion, Piece, Pose, ShapeSim, Sim } from './records.js';
import { SKIN, SLOP } from './tolerances.js';

/** The middle of a piece is kept this share of its thickness from a wall. */
const KEPT_SHARE = 0.25;
const MOST_ADVANCES = 8;

/** A point, as a piece. The host would read it as a triangle, so it has three vertices. */
interface Dot extends Struct {
  piece: Piece;
  shape: ShapeSim;
  vertices: Run<Vector, 3>;
}

interface Way extends Struct {
  from: Pose;
  offset: Vector;
  /** The share of the way that is free, and the normal of what ends it. */
  share: number;
  normal: Vector;
}

/** Checks a body's move since the last check in this frame. */
export function applyBackstop(sim: Sim, body: BodySim): void {
  const way = local<Way>();
  for (const piece of body.pieces) {
    findMiddle(way.from.position, piece, body.checked);
    findMiddle(way.offset, piece, body.move);
    add(way.offset, way.offset, way.from.position, -1);
    assign(way.from.rotation, body.pose.rotation);
    way.share = 1;
    for (const contact of piece.contacts) if (isWall(sim, contact)) castMiddle(way, contact);
    if (way.share === 1) continue;
    add(body.move.linear, body.move.linear, way.offset, way.share - 1);
    const approach = max(-dot(body.velocity.linear, way.normal), 0);
    add(body.velocity.linear, body.velocity.linear, way.normal, approach);
    add(body.before.linear, body.before.linear, way.normal, approach);
  }
  assign(body.checked, body.move);
}

/** The mean of a piece's corners, once its body has made a move. */
function findMiddle(out: Vector, piece: Piece, move: Motion): void {
  const { body, count, vertices } = piece;
  const rest = local<Motion>();
  const pose = local<Pose>();
  addMotion(rest, move, body.located, -1);
  advancePose(pose, body.pose, rest, 1);
  reset(out);
  for (let i = 0; i < count; i++) add(out, out, vertices[i], 1 / count);
  rotate(out, pose.rotation, out);
  add(out, out, pose.position, 1);
}

function isWall(sim: Sim, contact: Contact): boolean {
  const { a, b } = contact;
  if (a.body.kind !== STATIC || contact.isSensor || a.shape.isOneWay || b.shape.isOneWay || !isSimple(a)) return false;
  const isNear = contact.stepMark === sim.stepMark || overlaps(a.swept, b.swept);
  return isNear && (!isFiltered(sim, contact) || activeConstraint(contact) !== null);
}

/** Conservative advancement. A point that starts inside the wall is let go. */
function castMiddle(way: Way, contact: Contact): void {
  const wall = contact.a;
  const kept = KEPT_SHARE * max(contact.b.thickness, SKIN * unitOf(contact));
  const slop = min(SLOP * unitOf(contact), kept);
  const point = local<Dot>();
  const pose = local<Pose>();
  const manifold = local<Manifold>();
  const distance = length(way.offset);
  point.piece.count = 1;
  point.piece.shape = point.shape;
  point.piece.vertices = point.vertices;
  assign(pose, way.from);
  for (let i = 0, share: number = 0; share < way.share; i++) {
    add(pose.position, way.from.position, way.offset, share);
    manifold.simplex = 0;
    const reach = kept + (way.share - share) * distance;
    if (!collidePieces(wall, wall.body.pose, point.piece, pose, reach, slop, manifold)) return;
    const { gap } = manifold.points[0];
    const approach = -dot(way.offset, manifold.normal);
    if (gap <= 0 || approach * (way.share - share) <= max(gap - kept, 0.01 * gap)) return;
    if (gap < 1.5 * kept || i === MOST_ADVANCES) {
      way.share = share;
      assign(way.normal, manifold.normal);
      return;
    }
    share += (gap - kept) / approach;
  }
}
