import type { Penetration } from '../convex/penetration.js';
import type { Pose } from '../math/pose.js';
import { copy, normalize, type Vector } from '../math/vector.js';
import { Heightfield } from '../mesh/heightfield.js';
import type { Geometry } from '../shapes/geometry.js';
import { meshesOf } from './composite.js';

/** Whether a world point is beneath a height field of a shape. If so, `out` is the move straight up to its surface. */
export function isBeneath(geometry: Geometry, pose: Pose, point: Vector, out: Penetration): boolean {
  const meshes = meshesOf(geometry);
  for (let i = 0; i < meshes.length; i++) {
    const { source, map } = meshes[i];
    if (!(source instanceof Heightfield)) continue;
    pose.toLocal(copy(out, point));
    // The map stretches evenly, so its transpose undoes it but for a factor.
    const factor = 1 / (map.stretch * map.stretch);
    const x = factor * (out.x - map.x);
    const y = factor * (out.y - map.y);
    const z = factor * (out.z - map.z);
    const height = source.heightAt(map.xx * x + map.yx * y + map.zx * z, map.xz * x + map.yz * y + map.zz * z);
    out.depth = map.stretch * (height - (map.xy * x + map.yy * y + map.zy * z));
    if (!(out.depth > 0)) continue;
    out.x = map.xy;
    out.y = map.yy;
    out.z = map.zy;
    return normalize(pose.rotate(out));
  }
  return false;
}
