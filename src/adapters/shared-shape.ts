import { box, hull, mesh, type MeshOptions, type Shape } from '../3d/index.js';
import { deform, determinant, flipped, type Matrix, type Pose, poseOf, positionOf } from './matrix.js';

/** What stands for a model's triangles: they themselves, their convex hull, or the box around them in their own frame. */
export type Fit = 'mesh' | 'hull' | 'box';

export interface Triangles {
  positions: Float64Array;
  indices: Uint32Array;
}

/** A shape with the pose that puts it where a matrix says. */
export interface Placement extends Pose {
  shape: Shape;
}

function boxCorners(positions: Float64Array): Float64Array {
  const ends = [Infinity, Infinity, Infinity, -Infinity, -Infinity, -Infinity];
  positions.forEach((value, i) => {
    ends[i % 3] = Math.min(ends[i % 3], value);
    ends[3 + (i % 3)] = Math.max(ends[3 + (i % 3)], value);
  });
  return Float64Array.from({ length: 24 }, (_, i) => ends[(i % 3) + 3 * ((Math.floor(i / 3) >> (i % 3)) & 1)]);
}

function areEqual(a: ArrayLike<number>, b: ArrayLike<number>): boolean {
  for (let i = 0; i < a.length; i++) if (a[i] !== b[i]) return false;
  return a.length === b.length;
}

function hullOf(positions: Float64Array): Shape {
  const point = (_: unknown, i: number): [number, number, number] => [
    positions[3 * i],
    positions[3 * i + 1],
    positions[3 * i + 2],
  ];
  return hull(Array.from({ length: positions.length / 3 }, point));
}

/** Triangles that any number of matrices place. All of those share one shape, unless they shear. */
export class SharedShape {
  private readonly triangles: Triangles;
  private readonly fit: Fit;
  private readonly solid: MeshOptions['solid'];
  private rigid: Shape | undefined;
  private sheared: { key: string; shape: Shape } | undefined;

  constructor({ positions, indices }: Triangles, fit: Fit = 'mesh', solid: MeshOptions['solid'] = 'auto') {
    this.triangles = { positions: fit === 'box' ? boxCorners(positions) : positions, indices };
    this.fit = fit;
    this.solid = solid;
  }

  /** This one if the triangles are the same, and otherwise one like it. */
  withTriangles(triangles: Triangles): SharedShape {
    const other = new SharedShape(triangles, this.fit, this.solid);
    const isSame = (key: keyof Triangles): boolean => areEqual(this.triangles[key], other.triangles[key]);
    return isSame('indices') && isSame('positions') ? this : other;
  }

  /** The shape in the triangles' own frame. */
  get shape(): Shape {
    const { positions } = this.triangles;
    const isCenteredBox = this.fit === 'box' && [0, 1, 2].every((axis) => positions[axis] === -positions[21 + axis]);
    return (this.rigid ??= isCenteredBox
      ? box(2 * positions[21], 2 * positions[22], 2 * positions[23])
      : this.build(this.triangles));
  }

  place(matrix: Matrix): Placement {
    const pose = poseOf(matrix);
    if (pose) return { ...pose, shape: this.shape };
    const key = Array.from(matrix).slice(0, 11).join();
    if (this.sheared?.key !== key) this.sheared = { key, shape: this.bake(matrix) };
    return { position: positionOf(matrix), rotation: [0, 0, 0, 1], scale: [1, 1, 1], shape: this.sheared.shape };
  }

  private bake(matrix: Matrix): Shape {
    const { positions, indices } = this.triangles;
    const wound = determinant(matrix) < 0 ? flipped(indices) : indices;
    return this.build({ positions: deform(positions, matrix), indices: wound });
  }

  private build({ positions, indices }: Triangles): Shape {
    return this.fit === 'mesh' ? mesh(positions, indices, { solid: this.solid }) : hullOf(positions);
  }
}
