// The pairs of `oneshadow check` for a 3D scene.
import type { Collider } from '../../3d/index.js';
import type { SceneData } from '../../formats/scene.js';
import { examine, modelRounding, Neighbors } from '../../inspect/clashes.js';
import { type Finding, roundingOf, type Search } from '../space.js';

type Part = Collider<SceneData>;

export function defaultTolerance(parts: Part[]): number {
  return modelRounding(parts) || roundingOf(parts);
}

/** Every pair that meets or is nearer than the clearance, static or not, in the order of the parts. */
export function findClashes(parts: Part[], { tolerance, clearance, progress, reserve }: Search): Finding<Part>[] {
  const limits = { tolerance, clearance, rounding: Math.min(tolerance, modelRounding(parts)) };
  const neighbors = new Neighbors(parts, Math.max(clearance, limits.rounding));
  const pairs = parts.flatMap((_, first) => {
    const later = neighbors.of(first).filter((second) => second > first);
    reserve(later.length);
    return later.map((second) => [first, second]);
  });
  neighbors.release();
  return pairs.flatMap(([first, second], done) => {
    const [a, b] = [parts[first], parts[second]];
    const clash = examine(a, b, limits);
    progress(done + 1, pairs.length);
    // Which triangles meet is for pictures, and would be a lot to keep.
    return clash ? [{ a, b, ...clash, sides: undefined }] : [];
  });
}
