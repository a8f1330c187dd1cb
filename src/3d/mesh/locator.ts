// Whether a point is inside a solid mesh, by its winding number along a ray. Points are in world space.
import { OVERLAPPING, SEPARATE, TOUCHING, type Verdict } from '../../core/relation.js';
import { Pose } from '../math/pose.js';
import { load, normalize, Scratch } from '../math/vector.js';
import { AabbWalk } from './aabb-walk.js';
import { LEAF_SIZE, leafStart } from './bvh.js';
import { planeOf, writeMiddle } from './facet.js';
import { opposedShells } from './holes.js';
import { Mesh, MeshInstance } from './mesh.js';
import { sideOfPlane } from './predicates.js';
import type { Soup } from './soup.js';
import { relateTriangles } from './triangle-test.js';

/** The sides of a solid's triangle that are inside it. An inner wall has both. KNOWN marks a cached answer. */
export const BEHIND = 1;
export const IN_FRONT = 2;
const KNOWN = 4;
/** How far from a triangle its sides are sampled, as a share of the mesh's radius: more where there are cracks. */
const SIDE_STEP = 1e-10;
const MENDED_SIDE_STEP = 8e-6;

/** Multiples of these, less their whole parts, spread evenly and line up with no model's edges. */
const SLANTS = [0.8191725133961644, 0.6710436067037892, 0.5497004779019703];
const MOST_RAYS = 64;
/** About so many triangles of a shell tell whether it stands out of the others. */
const SHELL_SAMPLES = 256;

/** In `corners`, a leaf's triangles are followed by the point three times over, and then the far end of its ray. */
const POINT = 9 * LEAF_SIZE;
const FAR = POINT + 9;

export function sideStep({ mesh, error }: MeshInstance): number {
  return (mesh.isSolid && mesh.soup.closure().isMended ? MENDED_SIDE_STEP : SIDE_STEP) * mesh.outerRadius + error;
}

export class Locator {
  /** The winding number along the last ray that met no edge. */
  winding = 0;
  private readonly walk = new AabbWalk();
  private readonly corners = new Float64Array(FAR + 3);
  private readonly point = new Scratch();
  private readonly direction = new Scratch();
  private readonly atRest = new MeshInstance();
  private readonly restPose = new Pose();

  /** Exactly whether a point is outside a solid, on one of its triangles, or inside. */
  locate(solid: MeshInstance, points: Float64Array, at: number): Verdict {
    const { mesh, pose, error } = solid;
    const { x, y, z } = pose.toLocal(load(this.point, points, at));
    this.winding = 0;
    const isOutOfBounds =
      Math.abs(x - mesh.centerX) > mesh.halfWidth + error ||
      Math.abs(y - mesh.centerY) > mesh.halfHeight + error ||
      Math.abs(z - mesh.centerZ) > mesh.halfDepth + error;
    if (isOutOfBounds) return SEPARATE;
    this.reversedOf(mesh.soup);
    for (let i = 0; i < 9; i++) this.corners[POINT + i] = points[at + (i % 3)];
    // A ray may slip through a crack, so there the verdict must lead by two votes.
    const needed = mesh.soup.closure().isMended ? 2 : 1;
    let votes = 0;
    for (let attempt = 0; attempt < MOST_RAYS && Math.abs(votes) < needed; attempt++) {
      this.aim(solid, attempt);
      const verdict = this.cast(solid);
      if (verdict === TOUCHING) return verdict;
      votes += verdict ?? 0;
    }
    return votes > 0 ? OVERLAPPING : SEPARATE;
  }

  /**
   * Which sides of a solid's triangle, as its world-space corners wind, are inside. It is found by sampling and not read
   * from the winding, which may be either, or mixed.
   */
  innerSides({ soup, isMirrored }: Mesh, triangle: number): number {
    const known = (soup.sides ??= new Uint8Array(soup.count));
    const sides = (known[triangle] ||= KNOWN | this.sampleSides(soup, triangle));
    return isMirrored ? ((sides & BEHIND) << 1) | ((sides & IN_FRONT) >> 1) : sides & ~KNOWN;
  }

  /** A solid as it was made. What is cached on a soup is found there, so that it does not depend on who asked first. */
  unposed(soup: Soup): MeshInstance {
    const { atRest } = this;
    return atRest.mesh?.source === soup ? atRest : atRest.set(new Mesh(soup, true), this.restPose);
  }

  /**
   * A shell that is wound the other way from the rest is a cavity only if they surround it. One that stands out into the
   * open, as a mirrored copy does, is a solid that is inside out.
   */
  reversedOf(soup: Soup): Uint8Array | null {
    if (soup.reversed !== undefined) return soup.reversed;
    // Until it is known, points are located as the shells are wound.
    soup.reversed = null;
    const [shells, sign] = opposedShells(soup);
    if (shells.length === 0) return null;
    const sampler = new Locator();
    // A cavity has the solid on its outer side, and this has it only on the inner.
    const isOpen = (triangle: number): boolean =>
      sampler.sampleSides(soup, triangle) === (sign > 0 ? BEHIND : IN_FRONT);
    const sampled = (shell: number[]): number[] =>
      shell.filter((_, i) => i % Math.ceil(shell.length / SHELL_SAMPLES) === 0);
    const triangles = shells.filter((shell) => sampled(shell).some(isOpen)).flat();
    if (triangles.length > 0) soup.reversed = new Uint8Array(soup.count);
    for (const triangle of triangles) (soup.reversed as Uint8Array)[triangle] = 1;
    return soup.reversed;
  }

  private sampleSides(soup: Soup, triangle: number): number {
    const [solid, facet, sample] = [this.unposed(soup), new Float64Array(9), new Float64Array(3)];
    solid.writeTriangle(triangle, facet, 0);
    const plane = planeOf(facet);
    let sides = 0;
    for (let side = BEHIND; plane !== null && side <= IN_FRONT; side++) {
      const step = (side === BEHIND ? -1 : 1) * sideStep(solid);
      writeMiddle(facet, sample, 0);
      for (let k = 0; k < 3; k++) sample[k] += step * plane[k];
      if (this.locate(solid, sample, 0) === OVERLAPPING) sides |= side;
    }
    return sides;
  }

  /** Aims the ray in one of many slanting directions, and puts its far end beyond the mesh. */
  private aim({ shift, unit, error }: MeshInstance, attempt: number): void {
    const { corners, direction } = this;
    let length = 4 * unit + 64 * error;
    for (let k = 0; k < 3; k++) {
      // It heads away from the middle, which is mostly the short way out.
      corners[FAR + k] = (corners[POINT + k] < shift[k] ? -1 : 1) * (0.1 + (((attempt + 1) * SLANTS[k]) % 1));
      length += Math.abs(corners[POINT + k] - shift[k]);
    }
    normalize(load(direction, corners, FAR));
    corners[FAR] = corners[POINT] + length * direction.x;
    corners[FAR + 1] = corners[POINT + 1] + length * direction.y;
    corners[FAR + 2] = corners[POINT + 2] + length * direction.z;
  }

  /** Counts, exactly, the triangles that the ray passes through. Null if it meets an edge. */
  private cast(solid: MeshInstance): Verdict | null {
    const { walk, corners } = this;
    const { isOriented, redundant } = solid.mesh.soup.closure();
    const { reversed } = solid.mesh.soup;
    let winding = 0;
    let isClean = true;
    walk.limit = Infinity;
    for (walk.aimPoint(solid, load(this.point, corners, POINT)).startCast(solid, this.direction); walk.next();) {
      const end = solid.writeLeaf(walk.leaf, corners, 0);
      for (let at = 0, slot = leafStart(walk.leaf); at < end; at += 9, slot++) {
        const side = sideOfPlane(corners, at, at + 3, at + 6, POINT);
        if (side === 0 && relateTriangles(corners, at, POINT) !== SEPARATE) return TOUCHING;
        if (side === 0 || side === sideOfPlane(corners, at, at + 3, at + 6, FAR)) continue;
        if (redundant?.[solid.bvh.itemAt(slot)]) continue;
        let least = 1;
        for (let edge = 0; edge < 9 && least >= 0; edge += 3) {
          least = Math.min(least, side * sideOfPlane(corners, POINT, at + ((edge + 3) % 9), at + edge, FAR));
        }
        if (least > 0) winding += reversed?.[solid.bvh.itemAt(slot)] ? -side : side;
        if (least === 0) isClean = false;
      }
    }
    if (!isClean) return null;
    // Where the winding can be trusted, shells that overlap add up to their union. Otherwise only parity is left.
    this.winding = isOriented ? winding : winding & 1;
    return this.winding !== 0 ? OVERLAPPING : SEPARATE;
  }
}
