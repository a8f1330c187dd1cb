// Sorting a surface into the parts that are inside a solid mesh and the parts that are not.
import type { IndexList } from '../../core/lists.js';
import { OVERLAPPING } from '../../core/relation.js';
import { clip, type Facet, halvingPlane, isCutBy, type Plane, planeOf } from './facet.js';
import { locate } from './locate.js';
import type { MeshSite } from './mesh.js';
import type { Groups } from './weld.js';

/** With more cutters than this, a cell is first halved, which keeps a long convex outline from taking square time. */
const MANY_CUTTERS = 16;

/** A triangle of the solid: its plane, and the part of it that can still matter to a cell. */
interface Cutter {
  plane: Plane;
  part: Facet;
}

const corners = /* @__PURE__ */ new Float64Array(9);

export function facetOf(site: MeshSite, triangle: number): Facet {
  site.writeTriangle(triangle, corners, 0);
  return [corners[0], corners[1], corners[2], corners[3], corners[4], corners[5], corners[6], corners[7], corners[8]];
}

function cuttersOn(cutters: Cutter[], plane: Plane, side: number, margin: number): Cutter[] {
  const kept: Cutter[] = [];
  for (const cutter of cutters) {
    const part = clip(cutter.part, plane, side, margin);
    if (part.length > 0) kept.push(part === cutter.part ? cutter : { plane: cutter.plane, part });
  }
  return kept;
}

/**
 * Cuts a facet along the triangles of a solid that meet it, so that each cell is wholly inside, outside or on the
 * solid, to within `margin`. Stops, and returns true, when `visit` does.
 */
export function someCell(
  facet: Facet,
  solid: MeshSite,
  triangles: number[],
  margin: number,
  visit: (cell: Facet) => boolean,
): boolean {
  let all: Cutter[] = [];
  for (const triangle of triangles) {
    const part = facetOf(solid, triangle);
    const plane = planeOf(part);
    if (plane !== null && isCutBy(facet, plane, margin)) all.push({ plane, part });
  }
  const level = all.length > 1 ? planeOf(facet) : null;
  if (level !== null) all = cuttersOn(cuttersOn(all, level, 1, margin), level, -1, margin);
  for (let pending = [{ cell: facet, cutters: all }], next; (next = pending.pop());) {
    const { cell } = next;
    const cutters = next.cutters.filter(({ plane }) => isCutBy(cell, plane, margin));
    if (cutters.length === 0) {
      if (visit(cell)) return true;
      continue;
    }
    const split = (plane: Plane): typeof pending =>
      [1, -1].map((side) => ({ cell: clip(cell, plane, side, 0), cutters: cuttersOn(cutters, plane, side, margin) }));
    const halves = cutters.length > MANY_CUTTERS ? split(halvingPlane(cutters.flatMap(({ part }) => part))) : null;
    const isProgress = halves?.every((half) => half.cutters.length < 0.8 * cutters.length);
    const parts = halves && isProgress ? halves : split(cutters.splice(cutters.length >> 1, 1)[0].plane);
    for (const part of parts) if (part.cell.length > 0) pending.push(part);
  }
  return false;
}

/** How the triangles of a surface lie to a solid: which of its triangles each meets, and else on which side it is. */
export class Overlay {
  readonly surface: MeshSite;
  readonly solid: MeshSite;
  /** Lengths below this are rounding. */
  readonly margin: number;
  private readonly pairs: Int32Array;
  private readonly side: number;
  /** For each triangle of the surface, 1 more than its last pair; and for each pair, the same for the one before. */
  private readonly lastPair: Int32Array;
  private readonly earlier: Int32Array;
  private readonly regions: Groups;
  private readonly verdicts: Int8Array;

  /** `pairs` lists the triangles that meet, two by two, and `side` is 0 or 1 as the surface's come first or second. */
  constructor(surface: MeshSite, solid: MeshSite, pairs: IndexList, side: number) {
    const { soup } = surface.mesh;
    this.surface = surface;
    this.solid = solid;
    this.margin = surface.error + solid.error;
    this.pairs = pairs.items;
    this.side = side;
    this.lastPair = new Int32Array(soup.count);
    this.earlier = new Int32Array(pairs.length / 2);
    for (let pair = 0; 2 * pair < pairs.length; pair++) {
      const triangle = pairs.items[2 * pair + side];
      this.earlier[pair] = this.lastPair[triangle];
      this.lastPair[triangle] = pair + 1;
    }
    this.regions = soup.connect(this.lastPair);
    this.verdicts = new Int8Array(soup.positions.length / 3);
  }

  isMet(triangle: number): boolean {
    return this.lastPair[triangle] !== 0;
  }

  /** The solid's triangles that one of the surface's meets. */
  partners(triangle: number): number[] {
    const partners: number[] = [];
    for (let pair = this.lastPair[triangle]; pair !== 0; pair = this.earlier[pair - 1]) {
      partners.push(this.pairs[2 * pair - 1 - this.side]);
    }
    return partners;
  }

  /** Exactly whether a corner of a triangle is strictly inside. One test serves all that meet nothing and are joined. */
  isInside(triangle: number, corner = 0): boolean {
    const region = this.regions.find(this.surface.mesh.soup.joined()[3 * triangle + corner]);
    if (this.verdicts[region] === 0) {
      this.surface.writeTriangle(triangle, corners, 0);
      this.verdicts[region] = locate(this.solid, corners, 3 * corner) === OVERLAPPING ? 1 : -1;
    }
    return this.verdicts[region] > 0;
  }
}
