// Shapes and their convex pieces, as the host hands them over.
import { add, addToEach, highest, lowest, rotate, rotateExtent, scale, type Vector } from '#dimension/algebra.js';
import { NUMBERS_PER_CORNER, NUMBERS_PER_FACE, preparePiece } from '#dimension/collide.js';
import { assign, at, type i32, local, max, min, reset, type Run, sizeOf } from '../../wide/kernel/dialect.js';
import { insertAt, push, releaseList, removeAt, reserve } from '../../wide/kernel/list.js';
import { allocateCleared, release } from '../../wide/kernel/memory.js';
import { NO_GEOMETRY, STATIC } from '../constants.js';
import { extend, inflate, setAround } from './aabb.js';
import { removeContact } from './graph.js';
import { length } from './motion.js';
import type { Aabb, BodySim, Piece, ShapeSim, Sim, Tree } from './records.js';
import { HUGE, MARGIN } from './tolerances.js';
import { addLeaf, rebuildTree, removeLeaf } from './tree.js';

/** The host no longer needs the geometry of a piece. */
declare function forgetPiece(slot: i32): void;

export function treeOf(sim: Sim, body: BodySim): Tree {
  return body.kind === STATIC ? sim.statics : sim.movers;
}

export function addShape(body: BodySim): ShapeSim {
  reserve(body.shapes, 1);
  const shape = at<ShapeSim>(allocateCleared(sizeOf<ShapeSim>()));
  shape.body = body;
  shape.index = body.shapes.length;
  push(body.shapes, shape);
  return shape;
}

function bytesOf(cornerCount: i32, faceCount: i32): i32 {
  return sizeOf<Piece>() + 8 * (NUMBERS_PER_CORNER * cornerCount + NUMBERS_PER_FACE * faceCount);
}

function keyOf(shape: ShapeSim, index: i32): number {
  const first: number = shape.index;
  return first * 4294967296 + index;
}

/** Where the piece with a key is among those of a body, or belongs. */
function placeOfKey(body: BodySim, key: number): i32 {
  let low = 0;
  let high = body.pieces.length;
  while (low < high) {
    const middle = (low + high) >> 1;
    if (body.pieces.items[middle].key < key) low = middle + 1;
    else high = middle;
  }
  return low;
}

export function findPiece(shape: ShapeSim, index: i32): Piece | null {
  const { pieces } = shape.body;
  const key = keyOf(shape, index);
  const place = placeOfKey(shape.body, key);
  return place < pieces.length && pieces.items[place].key === key ? pieces.items[place] : null;
}

/** A piece for the host to fill in, with its vertices in the collider's frame, and then to pass to `addPiece`. */
export function newPiece(shape: ShapeSim, index: i32, count: i32, faceCount: i32): Piece {
  reserve(shape.body.pieces, 1);
  const address = allocateCleared(bytesOf(count, faceCount));
  const piece = at<Piece>(address);
  piece.body = shape.body;
  piece.shape = shape;
  piece.index = index;
  piece.key = keyOf(shape, index);
  piece.count = count;
  piece.faceCount = faceCount;
  piece.vertices = at<Run<Vector>>(address + sizeOf<Piece>());
  return piece;
}

export function addPiece(sim: Sim, piece: Piece): void {
  const { body, shape, vertices } = piece;
  const least = local<Vector>();
  const most = local<Vector>();
  for (let i = 0; i < piece.count; i++) {
    rotate(vertices[i], shape.pose.rotation, vertices[i]);
    add(vertices[i], vertices[i], shape.pose.position, 1);
    // A ball whose centre of mass is off by rounding alone must not count as having a corner.
    if (length(vertices[i]) < 1e-12 * piece.radius) reset(vertices[i]);
    lowest(least, i === 0 ? vertices[i] : least, vertices[i]);
    highest(most, i === 0 ? vertices[i] : most, vertices[i]);
    piece.lever = max(piece.lever, length(vertices[i]));
  }
  add(piece.extent, most, least, -1);
  scale(piece.extent, piece.extent, 0.5);
  add(piece.center, least, piece.extent, 1);
  preparePiece(piece);
  sweepPiece(sim, piece);
  assign(piece.leaf.aabb, piece.swept);
  if (!piece.isLoaded) addLeaf(treeOf(sim, body), piece.leaf);
  insertAt(body.pieces, placeOfKey(body, piece.key), piece);
}

/** A lone capsule or segment whose line passes through the centre of mass looks the same however it spins about that. */
function findRodAxis(body: BodySim): void {
  const offset = local<Vector>();
  reset(body.rodAxis);
  if (body.pieces.length !== 1 || body.pieces.items[0].count !== 2) return;
  const { vertices, lever } = body.pieces.items[0];
  add(offset, vertices[0], vertices[1], 1);
  if (length(offset) < 1e-12 * lever) scale(body.rodAxis, vertices[0], 1 / lever);
}

/** Works out a body's lengths once it has all of its pieces. */
export function measureBody(body: BodySim): void {
  let reach: number = 0;
  let largest: number = 0;
  let stoutest: number = 0;
  body.lever = 0;
  body.thickness = HUGE;
  findRodAxis(body);
  for (const piece of body.pieces) {
    body.lever = max(body.lever, piece.lever);
    if (piece.shape.isSensor && body.pieces.length > 1) continue;
    body.thickness = min(body.thickness, piece.thickness);
    stoutest = max(stoutest, piece.thickness);
    reach = max(reach, piece.lever + piece.radius);
    largest = max(largest, length(piece.extent) + piece.radius);
  }
  if (body.thickness === HUGE) body.thickness = 0;
  // A crate measures about its side, and a plank something between its width and its length.
  // A sprawl of small pieces keeps to their scale, or each would be near all the others.
  body.size = min(1.7 * Math.sqrt(reach * max(stoutest, reach / 16)), 4 * largest);
}

/** Sets `piece.swept` from its body's pose and predicted path. */
export function sweepPiece(sim: Sim, piece: Piece): void {
  const { body } = piece;
  const center = local<Vector>();
  const extent = local<Vector>();
  const start = max(sim.time, body.clock);
  const swing = piece.lever * min(body.pathSpin * (sim.duration - sim.time), 2);
  const around = local<Aabb>();
  rotate(center, body.pose.rotation, piece.center);
  rotateExtent(extent, body.pose.rotation, piece.extent);
  addToEach(extent, extent, swing);
  setAround(around, center, extent);
  // However it turns, it stays within its lever of the centre of mass. For a roundish piece that is much tighter.
  reset(extent);
  addToEach(extent, extent, piece.lever);
  lowest(around.max, around.max, extent);
  scale(extent, extent, -1);
  highest(around.min, around.min, extent);
  inflate(around, around, piece.radius + (body.kind === STATIC ? 0 : MARGIN * body.unit));
  add(center, body.pose.position, body.path.linear, start - sim.time);
  add(around.min, around.min, center, 1);
  add(around.max, around.max, center, 1);
  extend(around, body.path.linear, sim.duration - start);
  assign(piece.swept, around);
}

export function removeContactsOf(sim: Sim, piece: Piece): void {
  while (piece.contacts.length > 0) removeContact(sim, piece.contacts.items[piece.contacts.length - 1]);
}

function removePiece(sim: Sim, piece: Piece): void {
  const { body } = piece;
  if (!piece.isLoaded) removeLeaf(treeOf(sim, body), piece.leaf);
  removeAt(body.pieces, placeOfKey(body, piece.key));
  if (piece.slot !== NO_GEOMETRY) forgetPiece(piece.slot);
  releaseList(piece.contacts);
  releaseList(piece.neighbours);
  release(piece, bytesOf(piece.count, piece.faceCount));
}

/** Unloads the pieces that no body is near any more. */
export function removeOrphans(sim: Sim): void {
  for (const piece of sim.orphans) {
    piece.isOrphan = false;
    if (piece.contacts.length === 0) removePiece(sim, piece);
  }
  sim.orphans.length = 0;
}

export function removeShapes(sim: Sim, body: BodySim): void {
  const { pieces, shapes } = body;
  const tree = treeOf(sim, body);
  if (pieces.length > 0 && tree.pending.length > 0) rebuildTree(tree);
  for (const piece of pieces) removeContactsOf(sim, piece);
  removeOrphans(sim);
  while (pieces.length > 0) removePiece(sim, pieces.items[pieces.length - 1]);
  for (const shape of shapes) release(shape, sizeOf<ShapeSim>());
  shapes.length = 0;
}
