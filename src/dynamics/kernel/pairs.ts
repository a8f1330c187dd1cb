// The broad phase: makes a contact wherever two fat AABBs have come to meet.
import { lead } from '#dimension/algebra.js';
import { assign, type i32, local } from '../../wide/kernel/dialect.js';
import { type List, push } from '../../wide/kernel/list.js';
import { STATIC, WHOLE_SHAPE } from '../constants.js';
import { extend, inflate, overhang, overlaps } from './aabb.js';
import { addContact, findContact, mayCollide, noteIfOrphan, pieceOf } from './graph.js';
import { length, spinLength } from './motion.js';
import { findPiece, sweepPiece } from './pieces.js';
import { toShapeFrame } from './poses.js';
import type { Aabb, BodySim, Piece, ShapeSim, Sim, TreeNode } from './records.js';
import { AABB_ROOM, MARGIN } from './tolerances.js';
import { clearMoved, enlargeAncestors, findLeaves, markMoved, rebuildTree } from './tree.js';

/** Has the host find the pieces of a shape that meet an AABB in the collider's frame, and returns how many there are. */
declare function searchShape(shape: ShapeSim, aabb: Aabb): i32;
/** The index of one of those. */
declare function foundIndex(place: i32): i32;
/** Has the host add a piece of a large shape. Null if there is no such piece. */
declare function loadPiece(shape: ShapeSim, index: i32): Piece | null;

/** A fat AABB is made anew once it has this many times its room to spare, as when a bullet has stopped. */
const TOO_FAT = 8;

/** Makes a body's AABBs hold its predicted path. Within a frame, it also finds the pairs that this brings. */
export function updateAabbs(sim: Sim, body: BodySim): void {
  const room = body.kind === STATIC ? 0 : AABB_ROOM * body.unit;
  const travel = length(body.path.linear) * sim.duration;
  for (let i = 0; i < body.pieces.length; i++) {
    const piece = body.pieces.items[i];
    const { leaf, swept } = piece;
    sweepPiece(sim, piece);
    if (piece.isLoaded) assign(leaf.aabb, swept);
    else if (
      piece.index === WHOLE_SHAPE ||
      overhang(swept, leaf.aabb) > 0 ||
      overhang(leaf.aabb, swept) > TOO_FAT * room + 2 * travel
    ) {
      inflate(leaf.aabb, swept, room);
      // Room for a slow body's next steps. A fast one would only gather pairs that it never meets.
      if (travel > 0 && travel < 2 * room) extend(leaf.aabb, body.path.linear, 2 * sim.duration);
      markMoved(leaf);
      if (sim.hasPairs) findPairsOf(sim, piece);
    }
  }
}

function findPairsOf(sim: Sim, piece: Piece): void {
  const leaves = local<List<TreeNode>>();
  enlargeAncestors(piece.leaf);
  leaves.length = 0;
  findLeaves(sim.statics.root, piece.leaf.aabb, leaves);
  findLeaves(sim.movers.root, piece.leaf.aabb, leaves);
  for (const leaf of leaves) pair(sim, piece, pieceOf(leaf));
}

/** Finds the pairs of all that has moved since the last call, by walking the trees against themselves. */
export function findPairs(sim: Sim): void {
  const { statics, movers } = sim;
  rebuildTree(statics);
  rebuildTree(movers);
  if (movers.root !== null) {
    pairWithin(sim, movers.root);
    if (statics.root !== null && mayHaveMet(statics.root, movers.root)) pairBetween(sim, statics.root, movers.root);
  }
  clearMoved(statics.root);
  clearMoved(movers.root);
}

function mayHaveMet(a: TreeNode, b: TreeNode): boolean {
  return (a.isMoved || b.isMoved) && overlaps(a.aabb, b.aabb);
}

function pairWithin(sim: Sim, node: TreeNode): void {
  const { left, right } = node;
  if (left === null || !node.isMoved) return;
  pairWithin(sim, left);
  pairWithin(sim, right);
  if (mayHaveMet(left, right)) pairBetween(sim, left, right);
}

function pairBetween(sim: Sim, a: TreeNode, b: TreeNode): void {
  if (a.left === null && b.left === null) {
    pair(sim, pieceOf(a), pieceOf(b));
    return;
  }
  const splitsA = b.left === null || (a.left !== null && lead(a.aabb.max, a.aabb.min) > lead(b.aabb.max, b.aabb.min));
  const split = splitsA ? a : b;
  const whole = splitsA ? b : a;
  const left = split.left as TreeNode;
  if (mayHaveMet(left, whole)) pairBetween(sim, left, whole);
  if (mayHaveMet(split.right, whole)) pairBetween(sim, split.right, whole);
}

function pair(sim: Sim, a: Piece, b: Piece): void {
  if (findContact(a, b) !== null || !mayCollide(a, b)) return;
  if (a.index !== WHOLE_SHAPE && b.index !== WHOLE_SHAPE) addContact(a, b);
  else if (a.index !== b.index) {
    const pieces = local<List<Piece>>();
    const visitor = a.index === WHOLE_SHAPE ? b : a;
    pieces.length = 0;
    loadPiecesNear(sim, a.index === WHOLE_SHAPE ? a : b, visitor.leaf.aabb, pieces);
    for (const piece of pieces) {
      if (overlaps(piece.leaf.aabb, visitor.leaf.aabb) && findContact(piece, visitor) === null)
        addContact(piece, visitor);
    }
  }
}

/** Adds to `out` the pieces of a large shape that may meet an AABB within this frame. */
export function loadPiecesNear(sim: Sim, whole: Piece, aabb: Aabb, out: List<Piece>): void {
  const { body, shape } = whole;
  const near = local<Aabb>();
  const pace = length(body.path.linear) + whole.lever * spinLength(body.path.angular);
  inflate(near, aabb, body.kind === STATIC ? 0 : 2 * pace * sim.duration + MARGIN * body.unit);
  toShapeFrame(near, shape);
  const count = searchShape(shape, near);
  for (let i = 0; i < count; i++) {
    const piece = ensurePiece(sim, shape, foundIndex(i));
    if (piece !== null) push(out, piece);
  }
}

export function ensurePiece(sim: Sim, shape: ShapeSim, index: i32): Piece | null {
  let piece = findPiece(shape, index);
  if (piece === null) piece = loadPiece(shape, index);
  if (piece !== null) noteIfOrphan(sim, piece);
  return piece;
}
