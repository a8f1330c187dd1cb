// Whether one surface passes through another by more than a tolerance. No two of their triangles need show that: the
// triangles may be smaller than the tolerance, or cross just beside their edges.
import { length, load, Scratch } from '../math/vector.js';
import { facetOf } from './cells.js';
import type { MeshContext } from './context.js';
import { heightOf, planeOf, writeMiddle } from './facet.js';
import { BEHIND, IN_FRONT } from './locator.js';
import type { MeshInstance } from './mesh.js';

/** A point is over a triangle, and not beyond the sheet's rim, if its height is this share of its distance. */
const OVERHEAD = 0.9;

/** Whether `guest` has triangles whose middles lie on both sides of `sheet`, each farther from it than the tolerance. */
export function straddles(guest: MeshInstance, sheet: MeshInstance, tolerance: number, context: MeshContext): boolean {
  const { nearest, gap } = context;
  const [middle, local] = [new Float64Array(3), new Scratch()];
  const { centerX, centerY, centerZ, outerRadius } = sheet.mesh;
  let sides = 0;
  for (let triangle = 0; triangle < guest.mesh.count && sides !== (BEHIND | IN_FRONT); triangle++) {
    writeMiddle(facetOf(guest, triangle), middle, 0);
    const { x, y, z } = sheet.pose.toLocal(load(local, middle, 0));
    if (length({ x: x - centerX, y: y - centerY, z: z - centerZ }) > 2 * outerRadius) continue;
    gap.squared = Infinity;
    const plane = planeOf(facetOf(sheet, nearest.find(sheet, middle, 0, gap)));
    const height = plane === null ? 0 : heightOf(plane, middle, 0);
    if (Math.abs(height) > Math.max(tolerance, OVERHEAD * Math.sqrt(gap.squared)))
      sides |= height < 0 ? BEHIND : IN_FRONT;
  }
  return sides === (BEHIND | IN_FRONT);
}
