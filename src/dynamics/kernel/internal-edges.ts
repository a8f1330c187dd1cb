// Internal edges. Where pieces abut, the side of one is no part of the surface, and a contact with it is a ghost.
//
// A contact is a ghost if its piece lies wholly behind the plane of another contact of the same visitor, while that
// other piece sticks out beyond its own plane. This needs no adjacency, so it also serves between separate colliders.
import { add, dot, scale, type Vector } from '#dimension/algebra.js';
import { type i32, local, max } from '../../wide/kernel/dialect.js';
import { type List, push } from '../../wide/kernel/list.js';
import { DYNAMIC } from '../constants.js';
import { activeConstraint, otherPiece } from './graph.js';
import { extentAlong } from './poses.js';
import type { BodySim, ContactConstraint, Piece, Sim } from './records.js';
import { deactivate } from './row-sets.js';
import { FLUSH, SLOP } from './tolerances.js';

const NEARLY_LEVEL = 0.995;

export function noteVisitors(sim: Sim, constraint: ContactConstraint): void {
  const { a, b } = constraint.contact;
  if (constraint.isGrounded || a.body.pieces.length > 1) noteVisitor(sim, b);
  if (b.body.pieces.length > 1) noteVisitor(sim, a);
}

/** The pieces of a stale body are seen to in their turn, while their contacts are in the cache. */
function noteVisitor(sim: Sim, piece: Piece): void {
  piece.suspectCount++;
  if (!piece.body.isStale) push(sim.visitors, piece);
}

/** Call once all of a piece's constraints have been renewed. */
export function hideInternalEdges(sim: Sim, visitor: Piece): void {
  // It takes two contacts to have a ghost. At the start of a frame, all that count are fresh.
  if (visitor.suspectCount > (sim.level < 0 ? 1 : 0)) examine(sim, visitor);
  visitor.suspectCount = 0;
}

/** All that is not dynamic is one surface to a visitor, and so is each dynamic body. */
function examine(sim: Sim, visitor: Piece): void {
  const ground = local<List<ContactConstraint>>();
  const sameBody = local<List<ContactConstraint>>();
  let lastBody: BodySim | null = null;
  ground.length = 0;
  sameBody.length = 0;
  for (const contact of visitor.contacts) {
    const constraint = activeConstraint(contact);
    const obstacle = otherPiece(contact, visitor);
    if (constraint === null || obstacle.isCoarse || !(visitor.body.isAwake || obstacle.body.isAwake)) continue;
    if (obstacle.body.kind !== DYNAMIC) push(ground, constraint);
    else if (obstacle.body.pieces.length > 1) {
      if (obstacle.body !== lastBody) hideGhosts(sim, visitor, sameBody);
      lastBody = obstacle.body;
      push(sameBody, constraint);
    }
  }
  hideGhosts(sim, visitor, sameBody);
  hideGhosts(sim, visitor, ground);
}

/** Empties the list. A ghost has no say over others, so suspects are found first and then judged by the rest. */
function hideGhosts(sim: Sim, visitor: Piece, constraints: List<ContactConstraint>): void {
  if (constraints.length > 1) {
    const suspects = local<List<ContactConstraint>>();
    suspects.length = 0;
    for (const constraint of constraints) constraint.isGhost = false;
    for (const constraint of constraints)
      if (isHidden(sim, visitor, constraint, constraints)) push(suspects, constraint);
    for (const suspect of suspects) suspect.isGhost = true;
    for (const suspect of suspects) if (isHidden(sim, visitor, suspect, constraints)) deactivate(sim, suspect);
  }
  constraints.length = 0;
}

function isHidden(sim: Sim, visitor: Piece, constraint: ContactConstraint, rivals: List<ContactConstraint>): boolean {
  const normal = local<Vector>();
  const rivalNormal = local<Vector>();
  const piece = otherPiece(constraint.contact, visitor);
  const flush = FLUSH * constraint.unit;
  // At most 32 are tried, or a crate on a fine mesh would take quadratic time.
  const stride: i32 = 1 + ((rivals.length - 1) >> 5);
  // Two concave bodies hide each other's contacts both ways, which could leave none. So only a support may hide one.
  const mayInterlock = piece.body.kind === DYNAMIC && visitor.body.kind === DYNAMIC && visitor.body.pieces.length > 1;
  outwardNormal(normal, constraint, piece);
  for (let i = 0; i < rivals.length; i += stride) {
    const rival = rivals.items[i];
    const neighbour = otherPiece(rival.contact, visitor);
    outwardNormal(rivalNormal, rival, neighbour);
    const cosine = dot(normal, rivalNormal);
    if (rival.isGhost || cosine > 1 - 1e-9 || (cosine > NEARLY_LEVEL && isSupporting(constraint, rival))) continue;
    if (mayInterlock && !isLoadBearing(rival)) continue;
    if (protrusion(sim, piece, neighbour, rivalNormal) > flush) continue;
    if (protrusion(sim, neighbour, piece, normal) > 0.01 * flush) return true;
  }
  return false;
}

function isLoadBearing(constraint: ContactConstraint): boolean {
  for (let i = 0; i < constraint.manifold.count; i++) if (constraint.forces[i] > 0) return true;
  return false;
}

/** A visitor's own face gives the normal as it tilts, and then a real support has the look of a ghost. */
function isSupporting(constraint: ContactConstraint, rival: ContactConstraint): boolean {
  return isLoadBearing(constraint) || constraint.overlap > max(rival.overlap, 0) + 0.05 * SLOP * constraint.unit;
}

function outwardNormal(out: Vector, constraint: ContactConstraint, piece: Piece): void {
  scale(out, constraint.manifold.normal, constraint.contact.a === piece ? 1 : -1);
}

/** How much farther than `other` a piece reaches along a direction, at most, in the rest of the frame. */
function protrusion(sim: Sim, piece: Piece, other: Piece, direction: Vector): number {
  const difference =
    extentAlong(piece, piece.body.pose.rotation, direction) - extentAlong(other, other.body.pose.rotation, direction);
  const { body } = piece;
  if (body === other.body) return difference;
  const offset = local<Vector>();
  add(offset, body.pose.position, other.body.pose.position, -1);
  const swing = piece.lever * body.pathSpin + other.lever * other.body.pathSpin;
  const gain = dot(body.path.linear, direction) - dot(other.body.path.linear, direction) + swing;
  return difference + dot(offset, direction) + max(gain, 0) * (sim.duration - sim.time);
}
