import { box, hull, mesh, type MeshOptions, refit, type Shape } from '../3d/index.js';
import { load, Scratch } from '../3d/math/vector.js';
import { limitsOf } from '../3d/mesh/stored-bvh.js';
import { OneshadowError } from '../core/errors.js';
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

/** The triangles' own points, or the corners of their AABB. */
function pointsFor(fit: Fit, { positions }: Triangles): Float64Array {
  if (fit !== 'box') return positions;
  const ends = limitsOf(positions);
  return Float64Array.from({ length: 24 }, (_, i) => ends[(i % 3) + 3 * ((Math.floor(i / 3) >> (i % 3)) & 1)]);
}

function areEqual(a: ArrayLike<number>, b: ArrayLike<number>): boolean {
  for (let i = 0; i < a.length; i++) if (a[i] !== b[i]) return false;
  return a.length === b.length;
}

function hullOf(positions: Float64Array): Shape {
  return hull(Array.from({ length: positions.length / 3 }, (_, i) => load(new Scratch(), positions, 3 * i)));
}

/** Triangles that any number of matrices place. All of those share one shape, unless they shear. */
export class SharedShape {
  private readonly triangles: Triangles;

  private rigid: Shape | undefined;
  private sheared: { key: string; isMirrored: boolean; shape: Shape } | undefined;

  constructor(
    triangles: Triangles,
    private readonly fit: Fit = 'mesh',
    private readonly solid: MeshOptions['solid'] = 'auto',
  ) {
    this.triangles = { positions: pointsFor(fit, triangles), indices: triangles.indices };
  }

  /** Whether it was made of just these triangles. */
  matches(triangles: Triangles): boolean {
    const { positions, indices } = this.triangles;
    return areEqual(indices, triangles.indices) && areEqual(positions, pointsFor(this.fit, triangles));
  }

  /** One like it of other triangles. If only their points differ, it takes over this one's tree. */
  withTriangles(triangles: Triangles): SharedShape {
    const other = new SharedShape(triangles, this.fit, this.solid);
    if (this.fit === 'mesh' && this.rigid && areEqual(this.triangles.indices, triangles.indices))
      other.rigid = other.build(other.triangles, this.rigid);
    return other;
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
    if (this.sheared?.key !== key)
      this.sheared = { key, isMirrored: determinant(matrix) < 0, shape: this.bake(matrix) };
    return { position: positionOf(matrix), rotation: [0, 0, 0, 1], scale: [1, 1, 1], shape: this.sheared.shape };
  }

  private bake(matrix: Matrix): Shape {
    const { positions, indices } = this.triangles;
    const isMirrored = determinant(matrix) < 0;
    const earlier = this.sheared?.isMirrored === isMirrored ? this.sheared.shape : undefined;
    const baked = { positions: deform(positions, matrix), indices: isMirrored ? flipped(indices) : indices };
    return this.build(baked, earlier);
  }

  /** `earlier` has the same triangles at other points. Refitting its tree is far cheaper than building one. */
  private build({ positions, indices }: Triangles, earlier?: Shape): Shape {
    if (this.fit !== 'mesh') return hullOf(positions);
    try {
      if (earlier) return refit(earlier, positions);
    } catch (error) {
      // A solid that has torn open becomes a surface, if `solid` allows.
      if (!(error instanceof OneshadowError) || error.code !== 'not-closed') throw error;
    }
    return mesh(positions, indices, { solid: this.solid });
  }
}
