import { CLOSE, meetExactly } from './exact.js';
import { Overlap, respond, type Response } from './response.js';
import type { Circle, Polygon } from './shapes.js';
import type { Vector } from './vector.js';

/** Scratch for the exported tests, none of which runs inside another. */
const scratch = /* @__PURE__ */ new Overlap();

/** Whether a point is inside a circle or on it. */
export function pointInCircle(point: Vector, { pos, offset, r }: Circle): boolean {
  const x = point.x - pos.x - offset.x;
  const y = point.y - pos.y - offset.y;
  return x * x + y * y <= r * r;
}

/** Whether two circles touch or overlap. Unlike the other tests, it needs no cleared response. */
export function testCircleCircle(a: Circle, b: Circle, response?: Response): boolean {
  const x = b.pos.x + b.offset.x - a.pos.x - a.offset.x;
  const y = b.pos.y + b.offset.y - a.pos.y - a.offset.y;
  if (!(x * x + y * y <= (a.r + b.r) * (a.r + b.r))) return false;
  const distance = Math.sqrt(x * x + y * y);
  const found = scratch;
  found.depth = a.r + b.r - distance;
  found.x = distance > 0 ? x / distance : 1;
  found.y = distance > 0 ? y / distance : 0;
  found.aInB = distance <= b.r - a.r;
  found.bInA = distance <= a.r - b.r;
  return respond(a, b, found, response?.clear());
}

/** Whether the circle lies beyond all corners, along the line to it from their middle: the quick way to most misses. */
function isWellClear({ pos, calcPoints }: Polygon, circle: Circle): boolean {
  const x = circle.pos.x + circle.offset.x - pos.x;
  const y = circle.pos.y + circle.offset.y - pos.y;
  const across = calcPoints[calcPoints.length >> 1];
  const towardX = x - 0.5 * (calcPoints[0].x + across.x);
  const towardY = y - 0.5 * (calcPoints[0].y + across.y);
  const clearance = 1.001 * circle.r * Math.sqrt(towardX * towardX + towardY * towardY);
  for (let i = 0; i < calcPoints.length; i++) {
    const corner = calcPoints[i];
    if ((x - corner.x) * towardX + (y - corner.y) * towardY <= clearance) return false;
  }
  return true;
}

/** Sets `found` from the point of the outline that is nearest to the centre. Either winding gives the same. */
function findNearest(polygon: Polygon, circle: Circle, found: Overlap): boolean {
  const { calcPoints, edges, normals } = polygon;
  const centerX = circle.pos.x + circle.offset.x - polygon.pos.x;
  const centerY = circle.pos.y + circle.offset.y - polygon.pos.y;
  const { r } = circle;
  let nearest = Infinity;
  let outside = 0;
  let face = 0;
  let corner = -1;
  // Twice the signed area.
  let winding = 0;
  let crossings = 0;
  for (let i = 0; i < calcPoints.length; i++) {
    const start = calcPoints[i];
    const normal = normals[i];
    const x = centerX - start.x;
    const y = centerY - start.y;
    const { x: edgeX, y: edgeY } = edges[i];
    const height = x * normal.x + y * normal.y;
    const along = x * edgeX + y * edgeY;
    const length = edgeX * edgeX + edgeY * edgeY;
    const isBeside = (+(along >= 0) & +(along <= length) & +(length > 0)) === 1;
    const squared = isBeside ? height * height : x * x + y * y;
    const cross = y * edgeX - x * edgeY;
    winding += cross;
    // Even-odd, along a ray from the centre toward +x.
    const end = calcPoints[i + 1 < calcPoints.length ? i + 1 : 0];
    crossings ^= (+(centerY < start.y) ^ +(centerY < end.y)) & (+(cross > 0) ^ +(edgeY < 0));
    outside |= +(x * x + y * y > r * r);
    if (squared >= nearest) continue;
    nearest = squared;
    face = i;
    corner = isBeside ? -1 : i;
  }
  const distance = Math.sqrt(nearest);
  const error = CLOSE * (Math.abs(polygon.pos.x) + Math.abs(polygon.pos.y) + Math.abs(centerX) + Math.abs(centerY) + r);
  const isInside = crossings === 1 && distance > error;
  const overlap = isInside ? r + distance : r - distance;
  if (!(overlap > error) && (overlap < -error || !meetExactly(polygon, circle))) return false;
  found.depth = Math.max(overlap, 0);
  found.aInB = outside === 0;
  found.bInA = isInside && distance >= r;
  if (corner >= 0 && distance > error) {
    const outward = isInside ? -distance : distance;
    found.x = (centerX - calcPoints[corner].x) / outward;
    found.y = (centerY - calcPoints[corner].y) / outward;
    return true;
  }
  const { x, y } = normals[face];
  const height = (centerX - calcPoints[face].x) * x + (centerY - calcPoints[face].y) * y;
  const sign = (isInside || distance <= error ? winding : height) < 0 ? -1 : 1;
  found.x = x === 0 && y === 0 ? 1 : sign * x;
  found.y = sign * y;
  return true;
}

/** Whether a polygon and a circle touch or overlap. */
export function testPolygonCircle(polygon: Polygon, circle: Circle, response?: Response): boolean {
  if (polygon.calcPoints.length === 0 || isWellClear(polygon, circle)) return false;
  return findNearest(polygon, circle, scratch) && respond(polygon, circle, scratch, response);
}

/** The same test, with the response seen from the circle. */
export function testCirclePolygon(circle: Circle, polygon: Polygon, response?: Response): boolean {
  if (!testPolygonCircle(polygon, circle, response)) return false;
  if (!response) return true;
  const { aInB, bInA } = response;
  response.a = circle;
  response.b = polygon;
  response.aInB = bInA;
  response.bInA = aInB;
  response.overlapN.reverse();
  response.overlapV.reverse();
  return true;
}
