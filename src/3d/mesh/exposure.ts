// Which parts of a solid's triangles are its boundary. Where shells overlap or abut, the rest is buried.
import { OVERLAPPING } from '../../core/relation.js';
import { Triangle } from '../shapes/triangle.js';
import { AabbWalk } from './aabb-walk.js';
import { leafEnd, leafStart } from './bvh.js';
import { facetOf, someCell } from './cells.js';
import { clip, type Facet, type Fragment, planeOf, wallOf, writeMiddle } from './facet.js';
import { type Locator, sideStep } from './locator.js';
import type { Soup } from './soup.js';

export class Exposure {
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
    if (plane === null) return false;
    // Only triangles that come near its interior can change what lies beside it.
    const walls = [0, 1, 2].map((edge) => wallOf(facet, edge));
    const isNear = (other: number): boolean => {
      const level = clip(clip(facetOf(solid, other), plane, 1, step), plane, -1, step);
      return walls.reduce((part, wall) => (wall ? clip(part, wall, -1, -4 * step) : part), level).length > 0;
    };
    const cutters: number[] = [];
    this.walk.reach = step;
    this.walk.aimShape(solid, solid.mesh.piece(triangle, this.triangle), solid.pose).startOverlap();
    while (this.walk.next()) {
      for (let slot = leafStart(this.walk.leaf); slot < leafEnd(this.walk.leaf); slot++) {
        const other = solid.bvh.itemAt(slot);
        if (other !== triangle && isNear(other)) cutters.push(other);
      }
    }
    const windingBeside = (cell: Facet, side: number): number => {
      writeMiddle(cell, sample, 0);
      for (let k = 0; k < 3; k++) sample[k] += side * step * plane[k];
      return locator.locate(solid, sample, 0) === OVERLAPPING ? Math.abs(locator.winding) || 1 : 0;
    };
    let isWhole = true;
    someCell(facet, solid, cutters, step, (cell) => {
      const [behind, inFront] = [windingBeside(cell, -1), windingBeside(cell, 1)];
      if (behind > 0 && inFront > 0) return (isWhole = false);
      const weight = behind === inFront ? 0 : 1 / (behind - inFront);
      for (let at = 3; at + 6 <= cell.length; at += 3)
        out.push({ corners: [...cell.slice(0, 3), ...cell.slice(at, at + 6)], weight });
      return false;
    });
    return isWhole;
  }
}
