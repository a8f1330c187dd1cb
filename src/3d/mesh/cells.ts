// Sorting a surface into the parts that are inside a solid mesh and the parts that are not.
import type { IndexList } from '../../core/lists.js';
import { getOrInsert } from '../../core/maps.js';
import { OVERLAPPING } from '../../core/relation.js';
import { AabbWalk } from './aabb-walk.js';
import { leafEnd, leafStart } from './bvh.js';
import { clip, type Facet, halvingPlane, isCutBy, type Plane, planeOf } from './facet.js';
import type { Locator } from './locator.js';
import type { MeshInstance } from './mesh.js';
import { Groups } from './weld.js';

/** With more cutters than this, a cell is first halved, which keeps a long convex outline from taking square time. */
const MANY_CUTTERS = 16;

/** A triangle of the solid: its plane, and the part of it that can still matter to a cell. */
interface Cutter {
  plane: Plane;
  part: Facet;
}

export function facetOf(instance: MeshInstance, triangle: number): Facet {
  const { corners } = instance;
  instance.writeTriangle(triangle, corners, 0);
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
  solid: MeshInstance,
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
  /** Lengths below this are rounding. */
  readonly margin: number;
  /** The surface's triangles that are within the solid's bounds, leaf after leaf. All others are outside it. */
  readonly triangles: number[] = [];
  /** For each of them that meets the solid's triangles, those. */
  readonly partners = new Map<number, number[]>();
  /** Vertices that are joined by triangles that meet nothing, and so lie on one side. */
  private readonly regions: Groups;
  private readonly verdicts: Int8Array;

  /** `pairs` lists the triangles that meet, two by two, and `side` is 0 or 1 as the surface's come first or second. */
  constructor(
    readonly surface: MeshInstance,
    readonly solid: MeshInstance,
    pairs: IndexList,
    side: number,
    private readonly locator: Locator,
  ) {
    const { source } = surface.mesh;
    const { partners } = this;
    this.margin = surface.error + solid.error;
    this.regions = new Groups(source.vertexCount);
    this.verdicts = new Int8Array(source.vertexCount);
    for (let at = 0; at < pairs.length; at += 2) {
      const [own, other] = [pairs.items[at + side], pairs.items[at + 1 - side]];
      getOrInsert(partners, own, () => []).push(other);
    }
    const walk = new AabbWalk();
    walk.reach = solid.error;
    for (walk.aimShape(surface, solid.mesh, solid.pose).startOverlap(); walk.next();) {
      for (let slot = leafStart(walk.leaf); slot < leafEnd(walk.leaf); slot++) {
        const triangle = surface.bvh.itemAt(slot);
        this.triangles.push(triangle);
        if (partners.has(triangle)) continue;
        this.regions.join(source.vertexOf(triangle, 0), source.vertexOf(triangle, 1));
        this.regions.join(source.vertexOf(triangle, 0), source.vertexOf(triangle, 2));
      }
    }
  }

  /** Exactly whether a corner of a triangle is strictly inside. One test serves a whole region. */
  isInside(triangle: number, corner = 0): boolean {
    const region = this.regions.find(this.surface.mesh.source.vertexOf(triangle, corner));
    if (this.verdicts[region] === 0) {
      const { corners } = this.surface;
      this.surface.writeTriangle(triangle, corners, 0);
      this.verdicts[region] = this.locator.locate(this.solid, corners, 3 * corner) === OVERLAPPING ? 1 : -1;
    }
    return this.verdicts[region] > 0;
  }
}
