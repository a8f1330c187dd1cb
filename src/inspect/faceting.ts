// A round hole is exported as flat facets that cut into the hole, so a shaft that fits it exactly clashes with them.
// This estimates by how much, from the angles between the facets.
import type { Collider, Shape, Vector } from '../3d/index.js';
import { weldExactly } from '../3d/mesh/weld.js';
import { cross, dot, load, normalize, Scratch } from '../3d/math/vector.js';

/** Facets that meet at a greater angle than this, in radians, are a real corner. It allows 12 to a circle. */
const SMOOTH_ANGLE = 0.53;
const AXES = ['x', 'y', 'z'] as const;

/** A closed mesh in its own frame, with one number for each distinct point. */
class Skin {
  private readonly positions: Float64Array;
  private readonly indices: Uint32Array;
  /** 1 if its triangles run anticlockwise from outside, else -1. */
  private readonly winding: number;

  constructor(positions: Float64Array, indices: Uint32Array) {
    this.positions = positions;
    this.indices = weldExactly(positions, indices);
    let volume = 0;
    for (let corner = 0; corner < indices.length; corner += 3) {
      volume += dot(this.between(indices[0], indices[corner]), this.areaVector(corner));
    }
    this.winding = Math.sign(volume);
  }

  /** Whether a point is no farther from a triangle's box than `reach` plus the triangle's width. */
  isNear(triangle: number, point: Vector, reach: number): boolean {
    const numbers = [...this.indices.subarray(3 * triangle, 3 * triangle + 3)];
    const corners = numbers.map((number) => load(new Scratch(), this.positions, 3 * number));
    const longest = Math.max(...numbers.map((from, k) => lengthOf(this.between(from, numbers[(k + 1) % 3]))));
    const margin = reach + lengthOf(this.areaVector(3 * triangle)) / longest;
    return AXES.every(
      (axis) =>
        corners.some((corner) => corner[axis] <= point[axis] + margin) &&
        corners.some((corner) => corner[axis] >= point[axis] - margin),
    );
  }

  /** The most by which any of some triangles stands proud of the hollow curve that it and a neighbour stand for. */
  sag(triangles: number[]): number {
    const { indices } = this;
    const count = this.positions.length / 3;
    const edges = new Map<number, number>();
    const isEnd = new Uint8Array(count);
    for (const corner of triangles.flatMap((triangle) => [3 * triangle, 3 * triangle + 1, 3 * triangle + 2])) {
      edges.set(indices[corner] * count + indices[next(corner)], corner);
      isEnd[indices[corner]] = 1;
    }
    let most = 0;
    for (let corner = 0; corner < indices.length; corner++) {
      const twin = isEnd[indices[corner]] ? edges.get(indices[next(corner)] * count + indices[corner]) : undefined;
      if (twin !== undefined) most = Math.max(most, this.sagAcross(corner, twin));
    }
    return most;
  }

  /** For the edge that starts at `corner` of one triangle and at `twin` of the other. */
  private sagAcross(corner: number, twin: number): number {
    const { indices } = this;
    const edge = this.between(indices[corner], indices[twin]);
    const [own, other] = [this.areaVector(corner), this.areaVector(twin)];
    // The narrower facet counts, or a large flat face would take on the curve of the fillet beside it.
    const width = Math.min(lengthOf(own), lengthOf(other)) / lengthOf(edge);
    const isHollow = this.winding * dot(own, this.between(indices[twin], indices[next(next(twin))])) > 0;
    if (!isHollow || !normalize(own) || !normalize(other)) return 0;
    const angle = Math.acos(Math.min(1, dot(own, other)));
    return angle <= SMOOTH_ANGLE ? (width / 2) * Math.tan(angle / 4) : 0;
  }

  private between(from: number, to: number): Vector {
    const [start, end] = [load(new Scratch(), this.positions, 3 * from), load(new Scratch(), this.positions, 3 * to)];
    return { x: end.x - start.x, y: end.y - start.y, z: end.z - start.z };
  }

  /** The normal of the triangle that a corner is in, as long as twice its area. */
  private areaVector(corner: number): Vector {
    const { indices } = this;
    const normal = new Scratch();
    cross(
      normal,
      this.between(indices[corner], indices[next(corner)]),
      this.between(indices[corner], indices[next(next(corner))]),
    );
    return normal;
  }
}

const lengthOf = (vector: Vector): number => Math.sqrt(dot(vector, vector));
const next = (corner: number): number => (corner % 3 === 2 ? corner - 2 : corner + 1);

const skins = /* @__PURE__ */ new WeakMap<Shape, Skin>();

/** How deep a clash the facets of a solid mesh can account for, judged by those of `triangles` that are at its point. */
export function facetingAt(
  collider: Collider,
  triangles: Iterable<number>,
  clash: { point: Vector; depth: number },
): number {
  const { shape, scale, pose } = collider;
  const { definition } = shape;
  const size = Math.abs(scale.x);
  if (definition.type !== 'mesh' || !definition.solid || AXES.some((axis) => Math.abs(scale[axis]) !== size)) return 0;
  const skin =
    skins.get(shape) ?? new Skin(Float64Array.from(definition.positions), Uint32Array.from(definition.indices));
  skins.set(shape, skin);
  const point = { ...clash.point };
  pose.toLocal(point);
  for (const axis of AXES) point[axis] /= scale[axis];
  const near = [...triangles].filter((triangle) => skin.isNear(triangle, point, clash.depth / size));
  return near.length > 0 ? size * skin.sag(near) : 0;
}
