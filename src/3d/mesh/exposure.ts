// Which parts of a solid's triangles are its boundary. Where shells overlap or abut, the rest is buried.
import { OVERLAPPING } from '../../core/relation.js';
import { Triangle } from '../shapes/triangle.js';
import { AabbWalk } from './aabb-walk.js';
import { leafEnd, leafStart } from './bvh.js';
import { facetOf, someCell } from './cells.js';
import { clip, type Facet, type Fragment, heightOf, type Plane, planeOf, wallOf, writeMiddle } from './facet.js';
import { type Locator, sideStep } from './locator.js';
import type { MeshInstance } from './mesh.js';
import type { Soup } from './soup.js';

/** Whether a triangle is wholly higher than `least` on one side, 1 or -1, of a plane. */
function isBeyond(corners: Float64Array, plane: Plane, side: number, least: number): boolean {
  for (let at = 0; at < 9; at += 3) if (side * heightOf(plane, corners, at) <= least) return false;
  return true;
}

export class Exposure {
  /** After `find`: the triangles that come near that one's interior. Only they can change what lies beside it. */
  cutters: number[] = [];
  private readonly walk = new AabbWalk();
  private readonly triangle = new Triangle();

  constructor(private readonly locator: Locator) {}

  /** The boundary's share of a triangle, or null if that is all of it. The answer is kept on the soup. */
  partsOf(soup: Soup, triangle: number): Fragment[] | null {
    const { isWhole, parts } = (soup.exposure ??= { isWhole: new Uint8Array(soup.count), parts: new Map() });
    if (isWhole[triangle]) return null;
    const known = parts.get(triangle);
    if (known !== undefined) return known;
    const fragments: Fragment[] = [];
    if (this.find(soup, triangle, fragments)) isWhole[triangle] = 1;
    else parts.set(triangle, fragments);
    return isWhole[triangle] ? null : fragments;
  }

  /** Appends a triangle's fragments, and says whether none of it is buried. */
  find(soup: Soup, triangle: number, out: Fragment[]): boolean {
    const { locator } = this;
    const solid = locator.unposed(soup);
    const facet = facetOf(solid, triangle);
    const [plane, step, sample] = [planeOf(facet), sideStep(solid), new Float64Array(3)];
    this.cutters = plane === null ? [] : this.findCutters(solid, triangle, facet, plane);
    if (plane === null) return false;
    const windingBeside = (cell: Facet, side: number): number => {
      writeMiddle(cell, sample, 0);
      for (let k = 0; k < 3; k++) sample[k] += side * step * plane[k];
      return locator.locate(solid, sample, 0) === OVERLAPPING ? Math.abs(locator.winding) || 1 : 0;
    };
    let isWhole = true;
    someCell(facet, solid, this.cutters, step, (cell) => {
      const [behind, inFront] = [windingBeside(cell, -1), windingBeside(cell, 1)];
      if (behind > 0 && inFront > 0) return (isWhole = false);
      const weight = behind === inFront ? 0 : 1 / (behind - inFront);
      for (let at = 3; at + 6 <= cell.length; at += 3)
        out.push({ corners: [...cell.slice(0, 3), ...cell.slice(at, at + 6)], weight });
      return false;
    });
    return isWhole;
  }

  private findCutters(solid: MeshInstance, triangle: number, facet: Facet, plane: Plane): number[] {
    const { walk } = this;
    const { corners } = solid;
    const step = sideStep(solid);
    const walls = [0, 1, 2].map((edge) => wallOf(facet, edge)).filter((wall) => wall !== null);
    const isNear = (other: number): boolean => {
      // Most are settled with no clipping.
      solid.writeTriangle(other, corners, 0);
      for (const wall of walls) if (isBeyond(corners, wall, 1, -4 * step)) return false;
      if (isBeyond(corners, plane, 1, step) || isBeyond(corners, plane, -1, step)) return false;
      const level = clip(clip(facetOf(solid, other), plane, 1, step), plane, -1, step);
      return walls.reduce((part, wall) => clip(part, wall, -1, -4 * step), level).length > 0;
    };
    const cutters: number[] = [];
    walk.reach = step;
    for (walk.aimShape(solid, solid.mesh.piece(triangle, this.triangle), solid.pose).startOverlap(); walk.next();) {
      for (let slot = leafStart(walk.leaf); slot < leafEnd(walk.leaf); slot++) {
        const other = solid.bvh.itemAt(slot);
        if (other !== triangle && isNear(other)) cutters.push(other);
      }
    }
    return cutters;
  }
}
