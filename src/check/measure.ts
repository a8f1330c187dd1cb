// The narrow phase of a check: how two parts lie.
import type { Collider as Collider2d } from '../2d/index.js';
import { type Collider, trianglePairs } from '../3d/index.js';
import { isWithin, measureClash } from '../3d/mesh/clash.js';
import type { Relation } from '../core/relation.js';
import { type AnyCollider, type AnyVector, coordinatesOf, is3d, queriesFor, vectorOf } from './dimensions.js';
import { facetingAt } from './faceting.js';
import { type Part, roundingOf } from './part.js';
import { findPlaces } from './places.js';
import type { Measurement } from './report.js';
import { isSurface } from './solids.js';

export interface Limits {
  /** Overlaps up to this deep count as touching. By default each pair has its own. */
  tolerance?: number;
  /** Gaps under this wide are reported. */
  clearance: number;
}

/** A compound of more pieces than this is taken for a tile layer, wherever it came from. */
const MANY_PIECES = 16;
/** The facets of one hole are not all equally wide. */
const SAGITTA_ALLOWANCE = 1.1;
/** On a doubly curved face, the middle of a triangle sags up to 8/3 as much as the angles at its edges suggest. */
const DOUBLE_CURVATURE_ALLOWANCE = 3;

export function hasManyPieces(collider: AnyCollider): boolean {
  return !is3d(collider) && collider.shape.type === 'compound' && collider.geometry.pieceCount > MANY_PIECES;
}

function isTileLayer({ collider, data }: Part): boolean {
  return hasManyPieces(collider) || (!is3d(collider) && collider.shape.type === 'compound' && Boolean(data.layer));
}

/** With no tolerance the exact verdict stands, even where the depth rounds to nothing. */
function isMate(relation: Relation, depth: number, tolerance: number): boolean {
  return tolerance > 0 ? depth <= tolerance : relation === 'touching';
}

function touching({ normal, point }: { normal: AnyVector; point: AnyVector }, tolerance: number): Measurement {
  return { relation: 'touching', depth: 0, normal, point, distance: 0, tolerance };
}

function measureMeshes(a: Part, b: Part, tolerance: number, mayExcuseFacets: boolean): Measurement | null {
  const colliders = [a.collider, b.collider] as [Collider, Collider];
  const found = measureClash(...colliders, tolerance);
  if (!found) return null;
  const { normal, point, shared } = found;
  const depth = Math.max(found.depth, shared);
  if (isMate(found.relation, depth, tolerance)) return touching(found, tolerance);
  const crossings = trianglePairs(...colliders);
  const triangles = crossings.length / 2;
  const clash: Measurement = { relation: 'overlapping', depth, normal, point, distance: 0, tolerance, triangles };
  if (triangles === 0) return { ...clash, note: 'one is wholly inside the other' };
  if (shared > found.depth) return { ...clash, note: 'they coincide' };
  const sagittas = colliders.map((collider, side) =>
    facetingAt(collider, new Set(crossings.filter((_, i) => i % 2 === side)), point, depth),
  );
  const faceting = Math.max(...sagittas);
  const isOfFacets = depth <= tolerance + SAGITTA_ALLOWANCE * faceting;
  if (isOfFacets || depth <= tolerance + a.faceting + b.faceting) {
    // Two copies of a round part, one turned about its axis, also differ by their facets alone.
    const again = measureClash(...colliders, SAGITTA_ALLOWANCE * depth);
    if (again?.relation === 'overlapping' && again.shared > 0) {
      return { ...clash, depth: again.shared, point: again.point, note: 'they coincide' };
    }
  }
  const excused = [a, b].map((part, side) => Math.min(part.faceting, DOUBLE_CURVATURE_ALLOWANCE * sagittas[side]));
  const widened = tolerance + excused[0] + excused[1];
  if (mayExcuseFacets && depth <= widened) return { ...touching(found, widened), faceting, note: 'exact fit' };
  if (isOfFacets) return { ...clash, faceting, note: 'within faceting' };
  return colliders.some(isSurface) ? { ...clash, note: 'open surface' } : clash;
}

function measureShapes(a: AnyCollider, b: AnyCollider, tolerance: number): Measurement | null {
  const { penetration, closest, relate } = queriesFor(a);
  const push = penetration(a, b);
  if (!push) return null;
  const mate = touching({ normal: push.normal, point: closest(a, b).pointA }, tolerance);
  return isMate(relate(a, b), push.depth, tolerance) ? mate : { ...mate, relation: 'overlapping', depth: push.depth };
}

function measureLayers(a: Collider2d, b: Collider2d, tolerance: number, rounding: number): Measurement[] {
  const { relate, explain, closest } = queriesFor(a);
  if (relate(a, b) === 'separate') return [];
  const places = findPlaces(a, b, tolerance, rounding);
  if (places.length > 0) return places;
  return [touching({ normal: explain(a, b).critical.axis, point: closest(a, b).pointA }, tolerance)];
}

/** Rounding parts mating faces as often as it sinks them, so a gap no wider than `rounding` is touching. */
function measureGap(
  a: AnyCollider,
  b: AnyCollider,
  tolerance: number,
  rounding: number,
  clearance: number,
): Measurement | null {
  const reach = Math.max(rounding, clearance);
  if (reach === 0 || (is3d(a) && !isWithin(a, b as Collider, reach))) return null;
  const { distance, pointA, pointB } = queriesFor(a).closest(a, b);
  if (distance > rounding && distance >= clearance) return null;
  const [from, to] = [coordinatesOf(pointA), coordinatesOf(pointB)];
  const gap = Math.hypot(...to.map((value, k) => value - from[k]));
  const normal = vectorOf(to.map((value, k) => (gap > 0 ? (value - from[k]) / gap : +(k === 0))));
  const point = vectorOf(to.map((value, k) => (value + from[k]) / 2));
  return { relation: distance > rounding ? 'separate' : 'touching', depth: 0, normal, point, distance, tolerance };
}

/** No rows for parts that are well apart, one for each place at which a tile layer is overlapped, and otherwise one. */
export function measure(a: Part, b: Part, limits: Limits): Measurement[] {
  const [first, second] = [a.collider, b.collider];
  const rounding = roundingOf(a, b);
  const { tolerance = rounding, clearance } = limits;
  let rows: (Measurement | null)[];
  if (isTileLayer(a) || isTileLayer(b))
    rows = measureLayers(first as Collider2d, second as Collider2d, tolerance, rounding);
  else if (first.shape.type !== 'mesh' || second.shape.type !== 'mesh')
    rows = [measureShapes(first, second, tolerance)];
  else rows = [measureMeshes(a, b, tolerance, limits.tolerance !== 0)];
  if (!rows[0]) rows = [measureGap(first, second, tolerance, Math.min(rounding, tolerance), clearance)];
  return rows.filter((row) => row !== null);
}
