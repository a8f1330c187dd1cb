// World geometry as SVG path data, in pixels.
import type { Bounds, Collider, Vector } from 'oneshadow';
import { piecesOf, type PlacedPiece } from '../../../src/inspect/pieces.js';
import { boundsAround, type Camera, sizeOf } from '../../stage/camera.js';

export const along = (from: Vector, direction: Vector, length: number): Vector => ({
  x: from.x + length * direction.x,
  y: from.y + length * direction.y,
});
export const dot = (p: Vector, q: Vector): number => p.x * q.x + p.y * q.y;
export const middle = (p: Vector, q: Vector): Vector => ({ x: (p.x + q.x) / 2, y: (p.y + q.y) / 2 });

const pixel = ({ x, y }: Vector): string => `${x.toFixed(2)} ${y.toFixed(2)}`;

export const linePath = (camera: Camera, points: readonly Vector[]): string =>
  points.map((point, i) => (i === 0 ? 'M' : 'L') + pixel(camera.toScreen(point))).join('');

export const ringPath = (camera: Camera, points: readonly Vector[]): string =>
  points.length > 0 ? `${linePath(camera, points)}Z` : '';

export function arrowPath(camera: Camera, from: Vector, to: Vector): string {
  const [tail, tip] = [camera.toScreen(from), camera.toScreen(to)];
  const angle = Math.atan2(tail.y - tip.y, tail.x - tip.x);
  const length = Math.min(9, Math.hypot(tail.x - tip.x, tail.y - tip.y));
  const barb = (turn: number): string =>
    pixel(along(tip, { x: Math.cos(angle + turn), y: Math.sin(angle + turn) }, length));
  return `M${pixel(tail)}L${pixel(tip)}M${barb(0.45)}L${pixel(tip)}L${barb(-0.45)}`;
}

/** A convex outline grown by a radius: its edges moved out, and arcs between them. */
export function piecePath(camera: Camera, { points, radius }: Pick<PlacedPiece, 'points' | 'radius'>): string {
  if (radius === 0) return ringPath(camera, points);
  const r = radius * camera.zoom;
  const arc = `A${r} ${r} 0 0 1 `;
  const all = points.map((point) => camera.toScreen(point));
  const corners = all.filter((p, i) => pixel(p) !== pixel(all[(i + 1) % all.length]));
  if (corners.length < 2) {
    const [left, right] = [-r, r].map((shift) => pixel({ x: all[0].x + shift, y: all[0].y }));
    return `M${left}${arc}${right}${arc}${left}Z`;
  }
  const next = (i: number): Vector => corners[(i + 1) % corners.length];
  if (corners.reduce((area, p, i) => area + p.x * next(i).y - p.y * next(i).x, 0) < 0) corners.reverse();
  const edges = corners.map((from, i) => {
    const to = next(i);
    const outward = { x: to.y - from.y, y: from.x - to.x };
    return [from, to].map((end) => pixel(along(end, outward, r / Math.hypot(outward.x, outward.y))));
  });
  return `M${edges[0][0]}${edges.map(([, end], i) => `L${end}${arc}${edges[(i + 1) % edges.length][0]}`).join('')}Z`;
}

/** A collider's boundary, and the cuts between its pieces. */
export interface Paths {
  outline: string;
  cuts: string;
  isInPieces: boolean;
}

/** A level's ground has thousands of pieces, of which few are in sight, and it seldom moves. */
const placed = new WeakMap<Collider, (PlacedPiece & Bounds)[]>();

export function colliderPaths(camera: Camera, collider: Collider): Paths {
  const pieces =
    placed.get(collider) ??
    piecesOf(collider).map((piece) => ({ ...piece, ...boundsAround(piece.points, piece.radius) }));
  placed.set(collider, pieces);
  const { visible } = camera;
  const near = boundsAround([visible.min, visible.max], sizeOf(visible));
  const cuts = pieces
    .filter(({ min, max }) => max.x >= near.min.x && min.x <= near.max.x && max.y >= near.min.y && min.y <= near.max.y)
    .map((piece) => piecePath(camera, piece))
    .join('');
  const [{ definition }, isInPieces] = [collider.shape, pieces.length > 1];
  if (definition.type !== 'polygon' || !isInPieces) return { outline: cuts, cuts: '', isInPieces };
  const vertices = collider.vertices();
  const rings = [definition.points, ...definition.holes].map(({ length }) => vertices.splice(0, length));
  return { outline: rings.map((ring) => ringPath(camera, ring)).join(''), cuts, isInPieces };
}
