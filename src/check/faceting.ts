// A round hole is made of flat facets that cut into it, so a shaft that fits the hole exactly overlaps them.
// The sagitta of a facet, its height over the arc that it stands for, is estimated from the angle to its neighbour.
import type { Collider, Shape, Vector } from '../3d/index.js';
import { cross, dot, load, normalize, Scratch, subtract } from '../3d/math/vector.js';
import { weldExactly } from '../3d/mesh/weld.js';

/** Facets that meet at a greater angle than this, in radians, are a real corner. It allows 12 to a circle. */
const SMOOTH_ANGLE = 0.53;
const AXES = ['x', 'y', 'z'] as const;

const lengthOf = (vector: Vector): number => Math.sqrt(dot(vector, vector));
const next = (corner: number): number => (corner % 3 === 2 ? corner - 2 : corner + 1);

/** A closed mesh in its own frame. Corner 3t + k is corner k of triangle t, and also the edge that starts there. */
class Facets {
  private readonly positions: Float64Array;
  private readonly indices: Uint32Array;
  /** 1 if its triangles run anticlockwise from outside, else -1. */
  private readonly winding: number;
  /** Linked lists of the corners at each vertex, ended by -1. */
  private readonly firstCorner: Int32Array;
  private readonly nextCorner: Int32Array;

  constructor(positions: Float64Array, indices: Uint32Array) {
    this.positions = positions;
    this.indices = weldExactly(positions, indices);
    this.firstCorner = new Int32Array(positions.length / 3).fill(-1);
    this.nextCorner = new Int32Array(indices.length);
    let volume = 0;
    this.indices.forEach((vertex, corner) => {
      this.nextCorner[corner] = this.firstCorner[vertex];
      this.firstCorner[vertex] = corner;
      if (corner % 3 === 0) volume += dot(this.between(0, corner), this.areaVector(corner));
    });
    this.winding = Math.sign(volume);
  }

  /** Whether a point is no farther from a triangle's AABB than `reach` plus the triangle's width. */
  isNear(triangle: number, point: Vector, reach: number): boolean {
    const corners = [3 * triangle, 3 * triangle + 1, 3 * triangle + 2];
    const points = corners.map((corner) => this.pointAt(corner));
    const longest = Math.max(...corners.map((corner) => lengthOf(this.between(corner, next(corner)))));
    const margin = reach + lengthOf(this.areaVector(3 * triangle)) / longest;
    return AXES.every(
      (axis) =>
        points.some((each) => each[axis] <= point[axis] + margin) &&
        points.some((each) => each[axis] >= point[axis] - margin),
    );
  }

  /** The sagitta of a triangle where the surface is hollow, and otherwise 0. */
  sagitta(triangle: number): number {
    const { indices, firstCorner, nextCorner } = this;
    let most = 0;
    for (let corner = 3 * triangle; corner < 3 * triangle + 3; corner++) {
      for (let twin = firstCorner[indices[next(corner)]]; twin >= 0; twin = nextCorner[twin]) {
        if (indices[next(twin)] === indices[corner]) most = Math.max(most, this.sagittaAcross(corner, twin));
      }
    }
    return most;
  }

  /** For the edge that starts at `corner` of one triangle and at `twin` of the other. */
  private sagittaAcross(corner: number, twin: number): number {
    const [own, other] = [this.areaVector(corner), this.areaVector(twin)];
    // The narrower facet counts, or a large flat face would take on the curve of the fillet beside it.
    const width = Math.min(lengthOf(own), lengthOf(other)) / lengthOf(this.between(corner, twin));
    const isHollow = this.winding * dot(own, this.between(twin, next(next(twin)))) > 0;
    if (!isHollow || !normalize(own) || !normalize(other)) return 0;
    const angle = Math.acos(Math.min(1, dot(own, other)));
    return angle <= SMOOTH_ANGLE ? (width / 2) * Math.tan(angle / 4) : 0;
  }

  private pointAt(corner: number): Vector {
    return load(new Scratch(), this.positions, 3 * this.indices[corner]);
  }

  private between(from: number, to: number): Vector {
    const end = this.pointAt(to);
    return subtract(end, end, this.pointAt(from));
  }

  /** The normal of the triangle that a corner is in, as long as twice its area. */
  private areaVector(corner: number): Vector {
    return cross(new Scratch(), this.between(corner, next(corner)), this.between(corner, next(next(corner))));
  }
}

const facetsByShape = /* @__PURE__ */ new WeakMap<Shape, Facets>();

/** How deep an overlap the facets of a solid mesh can account for, judged by those of `triangles` that are at it. */
export function facetingAt(collider: Collider, triangles: Iterable<number>, at: Vector, depth: number): number {
  const { shape, scale, pose } = collider;
  const { definition } = shape;
  const size = Math.abs(scale.x);
  if (definition.type !== 'mesh' || !definition.solid || AXES.some((axis) => Math.abs(scale[axis]) !== size)) return 0;
  const facets =
    facetsByShape.get(shape) ??
    new Facets(Float64Array.from(definition.positions), Uint32Array.from(definition.indices));
  facetsByShape.set(shape, facets);
  const point = pose.toLocal({ ...at });
  for (const axis of AXES) point[axis] /= scale[axis];
  let most = 0;
  for (const triangle of triangles) {
    if (facets.isNear(triangle, point, depth / size)) most = Math.max(most, facets.sagitta(triangle));
  }
  return size * most;
}
