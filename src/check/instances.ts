// An assembly repeats its joints: the same bolt in the same hole of the same bracket. Each is measured once.
import type { Collider, Vector } from '../3d/index.js';
import { groupBy } from '../core/maps.js';
import type { AnyVector } from './dimensions.js';
import { type Limits, measure } from './measure.js';
import { MeshPairs } from './meshes.js';
import { type Part, roundingOf } from './part.js';
import type { Measurement } from './report.js';

/** Joints are sorted by their relative pose to this share of a part's size, and so many of each sort are kept. */
const [POSE_STEP, MOST_KEPT] = [1 / 1024, 8];
/** Two joints are the same if their poses agree to this share of the rounding... */
const SAME_POSE = 1 / 8;
/** ...or to all of it, if they overlap by so many tolerances that it cannot change the verdict. */
const CLEAR_OVERLAP = 8;

interface Joint {
  /** Four points of the second part's frame, which fix where all of it is, in the frame of the first. */
  marks: number[];
  tolerance: number;
  /** In the frame of the first part. Two meshes have one row at most. */
  rows: Measurement[];
}

const copy = (vector: AnyVector): Vector => ({ ...vector }) as Vector;

function marksOf(first: Collider, { pose, geometry: { centerX, centerY, centerZ, outerRadius } }: Collider): number[] {
  return [0, 1, 2, 3].flatMap((k) => {
    const [x, y, z] = [centerX, centerY, centerZ].map((value, axis) => value + (axis === k ? outerRadius : 0));
    const mark = first.pose.toLocal(pose.toWorld({ x, y, z }));
    return [mark.x, mark.y, mark.z];
  });
}

function serves(joint: Joint, wanted: number[], tolerance: number, rounding: number): boolean {
  const { marks, tolerance: earlier } = joint;
  const [row] = joint.rows;
  const isOverlap = row?.relation === 'overlapping';
  const isClear = isOverlap && row.depth > CLEAR_OVERLAP * tolerance;
  const hasSameVerdict =
    isClear || (isOverlap ? earlier === tolerance : earlier <= tolerance && tolerance <= 2 * earlier);
  const margin = Math.min(rounding, tolerance) * (isClear ? 1 : SAME_POSE);
  return hasSameVerdict && marks.every((value, i) => Math.abs(value - wanted[i]) < margin);
}

export class Instances {
  private readonly meshes = new MeshPairs();
  /** A number for each mesh that several parts share. */
  private readonly shared = new Map<object, number>();
  private readonly joints = new Map<string, Joint[]>();

  constructor(
    parts: readonly Part[],
    private readonly limits: Limits,
  ) {
    for (const [shape, users] of groupBy(parts, ({ collider }) => collider.shape)) {
      if (shape.type === 'mesh' && users.length > 1) this.shared.set(shape, this.shared.size);
    }
  }

  /** As `measure`, but from memory if the same two shapes have been in the same relative pose. */
  measure(a: Part, b: Part): Measurement[] {
    const { shared, joints, limits, meshes } = this;
    const [first, second] = [a.collider, b.collider] as Collider[];
    if (!shared.has(first.shape) || !shared.has(second.shape)) return measure(a, b, limits, meshes);
    const [marks, rounding] = [marksOf(first, second), roundingOf(a, b)];
    const { tolerance = rounding } = limits;
    const cells = marks.map((value) => Math.round(value / (POSE_STEP * second.geometry.outerRadius)));
    const kinds = [a, b].flatMap(({ collider, faceting }) => {
      const { shape, scale } = collider as Collider;
      return [shared.get(shape), scale.x, scale.y, scale.z, faceting];
    });
    const key = [...kinds, ...cells].join();
    const kept = joints.get(key) ?? [];
    const earlier = kept.find((joint) => serves(joint, marks, tolerance, rounding));
    const { pose } = first;
    if (earlier)
      return earlier.rows.map((row) => ({
        ...row,
        normal: pose.rotate(copy(row.normal)),
        point: pose.toWorld(copy(row.point)),
        tolerance,
      }));
    const rows = measure(a, b, limits, meshes);
    const local = rows.map((row) => ({
      ...row,
      normal: pose.unrotate(copy(row.normal)),
      point: pose.toLocal(copy(row.point)),
    }));
    joints.set(key, [{ marks, tolerance, rows: local }, ...kept].slice(0, MOST_KEPT));
    return rows;
  }
}
