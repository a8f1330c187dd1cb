// The narrow phase of a check: how two parts lie.
import type { Collider as Collider2d } from '../2d/index.js';
import type { Collider } from '../3d/index.js';
import { isWithin } from '../3d/queries/clash.js';
import { type AnyCollider, coordinatesOf, is3d, queriesFor, vectorOf } from './dimensions.js';
import type { MeshPairs } from './meshes.js';
import { type Part, roundingOf } from './part.js';
import { findPlaces } from './places.js';
import { type Measurement, touching } from './report.js';

export interface Limits {
  /** Overlaps up to this deep count as touching. By default each pair has its own. */
  tolerance?: number;
  /** Gaps under this wide are reported. */
  clearance: number;
}

/** A compound of more pieces than this is taken for a tile layer, wherever it came from. */
const MANY_PIECES = 16;

export function hasManyPieces(collider: AnyCollider): boolean {
  return !is3d(collider) && collider.shape.type === 'compound' && collider.geometry.pieceCount > MANY_PIECES;
}

function isTileLayer({ collider, data }: Part): boolean {
  return hasManyPieces(collider) || (!is3d(collider) && collider.shape.type === 'compound' && Boolean(data.layer));
}

function measureShapes(a: AnyCollider, b: AnyCollider, tolerance: number): Measurement[] {
  const { penetration, closest, relate } = queriesFor(a);
  const push = penetration(a, b);
  if (!push) return [];
  const mate = touching({ normal: push.normal, point: closest(a, b).pointA }, tolerance);
  // With no tolerance the exact verdict stands, even where the depth rounds to nothing.
  const isMate = tolerance > 0 ? push.depth <= tolerance : relate(a, b) === 'touching';
  return [isMate ? mate : { ...mate, relation: 'overlapping', depth: push.depth }];
}

function measureLayers(a: Collider2d, b: Collider2d, tolerance: number, rounding: number): Measurement[] {
  const { relate, explain, closest } = queriesFor(a);
  if (relate(a, b) === 'separate') return [];
  const places = findPlaces(a, b, tolerance, rounding);
  if (places.length > 0) return places;
  return [touching({ normal: explain(a, b).critical.axis, point: closest(a, b).pointA }, tolerance)];
}

/** Rounding parts mating faces as often as it sinks them, so a gap no wider than `rounding` is touching. */
function measureGap(a: AnyCollider, b: AnyCollider, limits: Required<Limits>, rounding: number): Measurement[] {
  const { tolerance, clearance } = limits;
  const reach = Math.max(rounding, clearance);
  if (reach === 0 || (is3d(a) && !isWithin(a, b as Collider, reach))) return [];
  const { distance, pointA, pointB } = queriesFor(a).closest(a, b);
  if (distance > rounding && distance >= clearance) return [];
  const [from, to] = [coordinatesOf(pointA), coordinatesOf(pointB)];
  const gap = Math.hypot(...to.map((value, k) => value - from[k]));
  const normal = vectorOf(to.map((value, k) => (gap > 0 ? (value - from[k]) / gap : +(k === 0))));
  const point = vectorOf(to.map((value, k) => (value + from[k]) / 2));
  return [{ relation: distance > rounding ? 'separate' : 'touching', depth: 0, normal, point, distance, tolerance }];
}

/** No rows for parts that are well apart, one for each place at which a tile layer is overlapped, and otherwise one. */
export function measure(a: Part, b: Part, limits: Limits, meshes: MeshPairs): Measurement[] {
  const [first, second] = [a.collider, b.collider];
  const rounding = roundingOf(a, b);
  const { tolerance = rounding, clearance } = limits;
  let rows: Measurement[];
  if (isTileLayer(a) || isTileLayer(b))
    rows = measureLayers(first as Collider2d, second as Collider2d, tolerance, rounding);
  else if (first.shape.type !== 'mesh' || second.shape.type !== 'mesh') rows = measureShapes(first, second, tolerance);
  else rows = meshes.measure(a, b, tolerance);
  return rows.length > 0 ? rows : measureGap(first, second, { tolerance, clearance }, Math.min(rounding, tolerance));
}
