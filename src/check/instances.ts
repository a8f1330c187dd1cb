// An assembly repeats its joints: the same bolt in the same hole of the same bracket. Each is measured once.
import type { Collider, Shape, Vector } from '../3d/index.js';
import { is3d } from './dimensions.js';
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
  row: Measurement | undefined;
}

function marksOf(first: Collider, { pose, geometry: { centerX, centerY, centerZ, outerRadius } }: Collider): number[] {
  return [0, 1, 2, 3].flatMap((k) => {
    const [x, y, z] = [centerX, centerY, centerZ].map((value, axis) => value + (axis === k ? outerRadius : 0));
    const mark = first.pose.toLocal(pose.toWorld({ x, y, z }));
    return [mark.x, mark.y, mark.z];
  });
}

function serves(
  { marks, tolerance: earlier, row }: Joint,
  wanted: number[],
  tolerance: number,
  rounding: number,
): boolean {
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
  private readonly shared = new Map<Shape, number>();
  private readonly joints = new Map<string, Joint[]>();

  constructor(
    parts: readonly Part[],
    private readonly limits: Limits,
  ) {
    const seen = new Set<Shape>();
    for (const { collider } of parts) {
      if (!is3d(collider) || collider.shape.type !== 'mesh') continue;
      const { shape } = collider;
      if (seen.has(shape) && !this.shared.has(shape)) this.shared.set(shape, this.shared.size);
      seen.add(shape);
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
    const copyOf = ({ point, normal }: Measurement): Vector[] => [{ ...point }, { ...normal }] as Vector[];
    if (earlier?.row) {
      const [point, normal] = copyOf(earlier.row);
      return [{ ...earlier.row, normal: pose.rotate(normal), point: pose.toWorld(point), tolerance }];
    }
    if (earlier) return [];
    const rows = measure(a, b, limits, meshes);
    const [row] = rows.map((found) => {
      const [point, normal] = copyOf(found);
      return { ...found, normal: pose.unrotate(normal), point: pose.toLocal(point) };
    });
    joints.set(key, [{ marks, tolerance, row }, ...kept].slice(0, MOST_KEPT));
    return rows;
  }
}
