// The broad phase: makes a contact wherever two fat AABBs have come to meet.
import { assign, type i32, local, prefetch } from '../../wide/kernel/dialect.js';
import { type List, push } from '../../wide/kernel/list.js';
import { STATIC, WHOLE_SHAPE } from '../constants.js';
import { extend, inflate, overhang, overlaps } from './aabb.js';
import { addContact, findContact, mayCollide, noteIfOrphan, pieceOf } from './graph.js';
import { length } from './motion.js';
import { findPiece, sweepPiece } from './pieces.js';
import { toShapeFrame } from './poses.js';
import type { Aabb, BodySim, Piece, ShapeSim, Sim, TreeNode } from './records.js';
import { AABB_ROOM, MARGIN } from './tolerances.js';
import { clearMoved, enlargeAncestors, findLeaves, markMoved, rebuildTree } from './tree.js';
import { findLeafPairs, listSiblings } from './tree-pairs.js';

/** Has the host find the pieces of a shape that meet an AABB in the collider's frame, and returns how many there are. */
declare function searchShape(shape: ShapeSim, aabb: Aabb): i32;
/** The index of one of those. */
declare function foundIndex(place: i32): i32;
/** Has the host add a piece of a large shape. Null if there is no such piece. */
declare function loadPiece(shape: ShapeSim, index: i32): Piece | null;

/** A fat AABB is made anew once it has this many times its room to spare, as when a bullet has stopped. */
const TOO_FAT = 8;
/** It has room for a slow body's next frames, and for more of them on a large shape, whose search is costly. */
const FRAMES = 2;
const MESH_FRAMES = 6;
const FEW_NEIGHBOURS = 32;
/** The trees are walked from so many nodes at a time, whose pieces then stay in the cache. It is even. */
const ROOTS_AT_ONCE = 256;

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
      overhang(leaf.aabb, swept) > TOO_FAT * room + MESH_FRAMES * travel
    ) {
      inflate(leaf.aabb, swept, room);
      // A fast body would only gather pairs that it never meets.
      if (travel > 0 && travel < 2 * room) extend(leaf.aabb, body.path.linear, framesAhead(piece) * sim.duration);
      markMoved(leaf);
      if (sim.hasPairs) findPairsOf(sim, piece);
    }
  }
}

function framesAhead(piece: Piece): number {
  return piece.neighbours.length > 0 && piece.neighbours.items[0].isLoaded ? MESH_FRAMES : FRAMES;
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
  const roots = local<List<TreeNode>>();
  const nodes = local<List<TreeNode>>();
  const leaves = local<List<TreeNode>>();
  roots.length = 0;
  rebuildTree(statics);
  rebuildTree(movers);
  if (movers.root !== null) listSiblings(movers.root, roots);
  if (movers.root !== null && statics.root !== null) {
    push(roots, statics.root);
    push(roots, movers.root);
  }
  for (let from = 0; from < roots.length; from += ROOTS_AT_ONCE) {
    nodes.length = 0;
    for (let i = from; i < from + ROOTS_AT_ONCE && i < roots.length; i++) push(nodes, roots.items[i]);
    findLeafPairs(nodes, leaves);
    for (const leaf of leaves) prefetch(pieceOf(leaf).neighbours.items, 1);
    for (let i = 0; i < leaves.length; i += 2) pair(sim, pieceOf(leaves.items[i]), pieceOf(leaves.items[i + 1]));
  }
  clearMoved(statics.root);
  clearMoved(movers.root);
}

function pair(sim: Sim, a: Piece, b: Piece): void {
  if (findContact(a, b) !== null || !mayCollide(a, b)) return;
  if (a.index !== WHOLE_SHAPE && b.index !== WHOLE_SHAPE) addContact(a, b);
  else if (a.index !== b.index) pairWithPieces(sim, a.index === WHOLE_SHAPE ? a : b, a.index === WHOLE_SHAPE ? b : a);
}

function pairWithPieces(sim: Sim, whole: Piece, visitor: Piece): void {
  const { aabb } = visitor.leaf;
  const count = searchNear(sim, whole, aabb);
  for (let i = 0; i < count; i++) {
    const index = foundIndex(i);
    // Most are known, and a few neighbours are quicker to search than all that a level has loaded.
    if (visitor.neighbours.length <= FEW_NEIGHBOURS && hasNeighbour(visitor, whole.shape, index)) continue;
    const piece = ensurePiece(sim, whole.shape, index);
    if (piece !== null && overlaps(piece.leaf.aabb, aabb) && findContact(piece, visitor) === null)
      addContact(piece, visitor);
  }
}

function hasNeighbour(piece: Piece, shape: ShapeSim, index: i32): boolean {
  for (const neighbour of piece.neighbours) if (neighbour.index === index && neighbour.shape === shape) return true;
  return false;
}

/** Has the host find the pieces of a large shape that may meet an AABB within this frame, and returns their number. */
function searchNear(sim: Sim, whole: Piece, aabb: Aabb): i32 {
  const { body, shape } = whole;
  const near = local<Aabb>();
  const pace = length(body.path.linear) + whole.lever * body.pathSpin;
  inflate(near, aabb, body.kind === STATIC ? 0 : 2 * pace * sim.duration + MARGIN * body.unit);
  toShapeFrame(near, shape);
  return searchShape(shape, near);
}

/** Adds those pieces to `out`. */
export function loadPiecesNear(sim: Sim, whole: Piece, aabb: Aabb, out: List<Piece>): void {
  const count = searchNear(sim, whole, aabb);
  for (let i = 0; i < count; i++) {
    const piece = ensurePiece(sim, whole.shape, foundIndex(i));
    if (piece !== null) push(out, piece);
  }
}

export function ensurePiece(sim: Sim, shape: ShapeSim, index: i32): Piece | null {
  let piece = findPiece(shape, index);
  if (piece === null) piece = loadPiece(shape, index);
  if (piece !== null) noteIfOrphan(sim, piece);
  return piece;
}
