// How much of a polyhedron others cover, exactly: each is carved out of what the earlier ones have left of it.
import type { Vector } from '../math/vector.js';
import type { Convex } from '../shapes/convex.js';
import { type MassProperties, Moments } from '../shapes/mass-properties.js';
import { Polytope, type Wall } from './polytope.js';

/** What is thinner than this share of a piece's reach is not cut off. */
const SLIVER = 1e-12;

/** What a region has in common with the inside of some walls, if it is thicker than a margin. The rest goes to `outside`. */
function carve(region: Polytope, walls: readonly Wall[], margin: number, outside: Polytope[] | null): Polytope | null {
  const cutting: [reach: number, wall: Wall][] = [];
  for (const wall of walls) {
    const reach = region.reach(wall);
    if (reach <= margin) continue;
    if (region.reach(wall, -1) <= margin) return null;
    cutting.push([reach, wall]);
  }
  const rests: Polytope[] = [];
  let inside = region;
  // The deepest cuts go first, and leave the least to cut.
  for (const [, wall] of cutting.sort((a, b) => b[0] - a[0])) {
    if (inside.reach(wall) <= margin) continue;
    if (inside.reach(wall, -1) <= margin) return null;
    if (outside !== null) rests.push(inside.within(wall.reversed()) as Polytope);
    inside = inside.within(wall) as Polytope;
  }
  for (const rest of rests) outside?.push(rest);
  return inside;
}

/** What some polyhedra cover of another, as a mass of negative volume. */
export function coveredPolyhedron(convex: Convex, covers: readonly Convex[], origin: Vector): MassProperties {
  const covered = new Moments();
  const margin = SLIVER * convex.reach;
  let regions = [Polytope.of(convex, origin)];
  covers.forEach((cover, i) => {
    const { walls } = Polytope.of(cover, origin);
    const rest: Polytope[] = [];
    for (const region of regions) {
      const common = carve(region, walls, margin, i < covers.length - 1 ? rest : null);
      if (common === null) rest.push(region);
      else common.addMoments(covered);
    }
    regions = rest;
  });
  return covered.massProperties(origin, -covered.measure);
}
