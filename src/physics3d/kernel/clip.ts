// Clips one feature by the sides of another, as seen along the normal (Sutherland and Hodgman), and keeps four points.
import { HUGE } from '../../dynamics/kernel/tolerances.js';
import { assign, type i32, local, max } from '../../wide/kernel/dialect.js';
import { CORNER_BITS } from '../constants.js';
import { add, cross, dot, MAX_POINTS, scale, type Vector } from './algebra.js';
import type { Feature, FeaturePoint } from './faces.js';

/** Keeps what lies no more than `tolerance` beyond the plane through a corner of the reference. */
function clipByPlane(feature: Feature, corner: FeaturePoint, outward: Vector, tolerance: number): void {
  const { points, count } = feature;
  const offset = dot(outward, corner.position) + tolerance * Math.sqrt(dot(outward, outward));
  let beyond = 0;
  for (let i = 0; i < count; i++) {
    points[i].gap = dot(outward, points[i].position) - offset;
    if (points[i].gap > 0) beyond++;
  }
  if (beyond === 0) return;
  feature.count = 0;
  if (beyond === count) return;
  const old = local<Feature>().points;
  const edge = local<Vector>();
  for (let i = 0; i < count; i++) assign(old[i], points[i]);
  for (let i = 0; i < count && feature.count < 12; i++) {
    const from = old[i];
    const to = old[i + 1 < count ? i + 1 : 0];
    if (from.gap <= 0) {
      assign(points[feature.count], from);
      feature.count++;
    }
    // A segment has one edge, not two.
    if (from.gap > 0 === to.gap > 0 || (count === 2 && i === 1)) continue;
    const crossing = points[feature.count];
    add(edge, to.position, from.position, -1);
    add(crossing.position, from.position, edge, from.gap / (from.gap - to.gap));
    crossing.id = ((((from.id & 0x3ff) << CORNER_BITS) | corner.id) << CORNER_BITS) + 0x100000 + (from.gap > 0 ? 1 : 0);
    feature.count++;
  }
}

/** Leaves the points of `incident` that lie over `reference`, with their heights along `normal` as their gaps. */
export function clipFeature(incident: Feature, reference: Feature, normal: Vector, tolerance: number): void {
  const { points, count } = reference;
  const outward = local<Vector>();
  const plane = local<Vector>();
  // Room beyond the sides keeps the ids of flush boxes. It would lengthen a sharp triangle many times as much.
  const room = count === 3 ? 0.001 * tolerance : tolerance;
  for (let i = 0; i < count && incident.count > 0; i++) {
    add(outward, points[i + 1 < count ? i + 1 : 0].position, points[i].position, -1);
    if (count === 2) scale(outward, outward, -1);
    else cross(outward, outward, normal);
    clipByPlane(incident, points[i], outward, room);
  }
  if (count === 2) {
    // The plane that holds the segment and faces most along the normal.
    add(plane, normal, outward, -dot(outward, normal) / dot(outward, outward));
  } else assign(plane, reference.normal);
  scale(plane, plane, 1 / dot(plane, normal));
  const base = dot(plane, points[0].position);
  for (let i = 0; i < incident.count; i++) incident.points[i].gap = dot(plane, incident.points[i].position) - base;
}

/** Drops the points beyond `reach`, and returns the least gap. No gap is left below `floor`. */
export function keepWithin(feature: Feature, floor: number, reach: number): number {
  const { points, count } = feature;
  let least = HUGE;
  feature.count = 0;
  for (let i = 0; i < count; i++) {
    points[i].gap = max(points[i].gap, floor);
    if (points[i].gap > reach) continue;
    least = points[i].gap < least ? points[i].gap : least;
    assign(points[feature.count], points[i]);
    feature.count++;
  }
  return least;
}

function farthestAlong(feature: Feature, direction: Vector): i32 {
  const { points, count } = feature;
  let best = 0;
  for (let i = 1; i < count; i++)
    if (dot(points[i].position, direction) > dot(points[best].position, direction)) best = i;
  return best;
}

/** Keeps the deepest point, the one farthest from it, and the farthest to each side of those two. */
export function reduceFeature(feature: Feature, normal: Vector, tolerance: number): void {
  const { points, count } = feature;
  if (count <= MAX_POINTS) return;
  const offset = local<Vector>();
  let first = 0;
  let far = 0;
  let most: number = 0;
  for (let i = 1; i < count; i++) if (points[i].gap < points[first].gap - tolerance) first = i;
  for (let i = 0; i < count; i++) {
    add(offset, points[i].position, points[first].position, -1);
    far = dot(offset, offset) > most ? i : far;
    most = max(most, dot(offset, offset));
  }
  add(offset, points[far].position, points[first].position, -1);
  cross(offset, offset, normal);
  const right = farthestAlong(feature, offset);
  scale(offset, offset, -1);
  const left = farthestAlong(feature, offset);
  feature.count = 0;
  for (let i = 0; i < count; i++) {
    if (i !== first && i !== far && i !== left && i !== right) continue;
    assign(points[feature.count], points[i]);
    feature.count++;
  }
}
