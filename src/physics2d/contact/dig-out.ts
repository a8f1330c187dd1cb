import type { Manifold } from '../../2d/convex/manifold.js';
import { contains } from '../../2d/queries/contains.js';
import type { Vector } from '../../2d/math/vector.js';
import type { Neighbourhood } from '../bodies/neighbourhood.js';
import type { Rigid } from '../bodies/rigid.js';
import { mayMeet } from './graph.js';

/** Strides are a quarter of a tile, so this looks 16 tiles each way. */
const MOST_STRIDES = 64;
const MOST_WAYS = 8;

function isSolid(point: Vector, rigid: Rigid, neighbourhood: Neighbourhood): boolean {
  neighbourhood.box.set([point.x, point.y, point.x, point.y]);
  const { items, length } = neighbourhood.search(true, false);
  const blocks = (other: Rigid): boolean => !other.isSensor && mayMeet(rigid, other) && contains(other.collider, point);
  return items.slice(0, length).some(blocks);
}

/** For a body so deep among separate tiles that it meets only their seams: turns a patch toward the nearest open space. */
export function digOut(patch: Manifold, rigid: Rigid, neighbourhood: Neighbourhood): void {
  const { faces, count, innerRadius, radius } = patch.a.piece;
  const { cos, sin } = patch.a.pose;
  const stride = (innerRadius + radius) / 2;
  if (!isSolid({ x: rigid.x, y: rigid.y }, rigid, neighbourhood)) return;
  for (let strides = 1; strides <= MOST_STRIDES; strides++) {
    for (let face = 0; face < count; face += Math.ceil(count / MOST_WAYS)) {
      const x = cos * faces[4 * face] - sin * faces[4 * face + 1];
      const y = sin * faces[4 * face] + cos * faces[4 * face + 1];
      const depth = strides * stride;
      if (isSolid({ x: rigid.x + depth * x, y: rigid.y + depth * y }, rigid, neighbourhood)) continue;
      Object.assign(patch, { x, y, count: 1 });
      Object.assign(patch.points[0], { x: rigid.x, y: rigid.y, depth });
      return;
    }
  }
}
