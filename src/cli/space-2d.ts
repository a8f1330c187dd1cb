import {
  closest,
  type Collider,
  explain,
  intersects,
  type Penetration,
  penetration,
  relate,
  type Vector,
  World,
} from '../2d/index.js';
import { writeBox } from '../2d/placement.js';
import { normalize } from '../2d/math/vector.js';
import { obeysMasks } from '../world/filter.js';
import type { SceneData } from '../formats/index.js';
import { areLayers, type Finding, roundingOf, type Search, type Space } from './space.js';

type Piece = Collider<SceneData>;

function shareFloor({ data: { floor: first } }: Piece, { data: { floor: second } }: Piece): boolean {
  return first === second || !first || !second;
}

function measureMeeting(a: Piece, b: Piece, point: Vector): Finding<Piece> {
  if (areLayers(a, b)) {
    const { relation, critical } = explain(a, b);
    const note = relation === 'overlapping' ? 'deepest pieces' : undefined;
    return { a, b, relation, depth: critical.margin, normal: critical.axis, point, distance: 0, piecewise: true, note };
  }
  const { depth, normal } = penetration(a, b) as Penetration;
  return { a, b, relation: depth > 0 ? 'overlapping' : relate(a, b), depth, normal, point, distance: 0 };
}

function measure(a: Piece, b: Piece, clearance: number): Finding<Piece> | null {
  const meets = intersects(a, b);
  if (!meets && clearance === 0) return null;
  const { distance, pointA, pointB } = closest(a, b);
  if (meets) return measureMeeting(a, b, pointA);
  if (distance >= clearance) return null;
  const normal = { x: pointB.x - pointA.x, y: pointB.y - pointA.y };
  const point = { x: (pointA.x + pointB.x) / 2, y: (pointA.y + pointB.y) / 2 };
  return { a, b, relation: 'separate', depth: 0, normal: normalize(normal) ? normal : null, point, distance };
}

function findPairs(colliders: Piece[], { clearance, progress, reserve }: Search): Finding<Piece>[] {
  const world = new World<SceneData>();
  const order = new Map(colliders.map((collider, i) => [collider, i]));
  const rank = (collider: Piece): number => order.get(collider) as number;
  for (const collider of colliders) world.add(collider);
  const [box, near] = [new Float64Array(4), new Array<Piece>()];
  const findings = colliders.flatMap((a, i) => {
    progress(i, colliders.length);
    writeBox(a, box, 0);
    const grown = box.map((side, k) => (k < 2 ? side - clearance : side + clearance));
    const count = world.gather(grown, near);
    const later = near.slice(0, count).filter((b) => rank(b) > i && obeysMasks(a, b) && shareFloor(a, b));
    const found = later.sort((p, q) => rank(p) - rank(q)).flatMap((b) => measure(a, b, clearance) ?? []);
    reserve(found.length);
    return found;
  });
  world.clear();
  return findings;
}

export const space: Space<Piece> = { findPairs, defaultTolerance: roundingOf, explain, penetration, closest };
