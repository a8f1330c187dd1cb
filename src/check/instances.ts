// An assembly repeats its joints: the same bolt in the same hole of the same bracket. Each is measured once.
import type { Collider, Shape, Vector } from '../3d/index.js';
import { is3d } from './dimensions.js';
import { type Limits, measure } from './measure.js';
import { MeshPairs } from './meshes.js';
import { type Part, roundingOf } from './part.js';
import type { Measurement } from './report.js';

/** Relative poses are the same if they agree to this fraction of the pair's rounding. */
const POSE_STEP = 1 / 8;

/** Maps a row's point and normal. */
function mapped(
  row: Measurement,
  ofPoint: (point: Vector) => Vector,
  ofNormal: (normal: Vector) => Vector,
): Measurement {
  return { ...row, normal: ofNormal({ ...row.normal } as Vector), point: ofPoint({ ...row.point } as Vector) };
}

export class Instances {
  private readonly limits: Limits;
  private readonly meshes = new MeshPairs();
  /** A number for each mesh that several parts share. */
  private readonly shared = new Map<Shape, number>();
  /** Rows in the frame of the pair's first part. */
  private readonly measured = new Map<string, Measurement[]>();

  constructor(parts: readonly Part[], limits: Limits) {
    this.limits = limits;
    const seen = new Set<Shape>();
    for (const { collider } of parts) {
      if (!is3d(collider) || collider.shape.type !== 'mesh') continue;
      if (seen.has(collider.shape) && !this.shared.has(collider.shape))
        this.shared.set(collider.shape, this.shared.size);
      seen.add(collider.shape);
    }
  }

  /** As `measure`, but from memory if the same two shapes have been in the same relative pose. */
  measure(a: Part, b: Part): Measurement[] {
    const key = this.keyOf(a, b);
    if (key === null) return measure(a, b, this.limits, this.meshes);
    const { pose } = a.collider as Collider;
    const earlier = this.measured.get(key);
    if (earlier)
      return earlier.map((row) =>
        mapped(
          row,
          (point) => pose.toWorld(point),
          (normal) => pose.rotate(normal),
        ),
      );
    const rows = measure(a, b, this.limits, this.meshes);
    this.measured.set(
      key,
      rows.map((row) =>
        mapped(
          row,
          (point) => pose.toLocal(point),
          (normal) => pose.unrotate(normal),
        ),
      ),
    );
    return rows;
  }

  /** Everything that a measurement depends on, or null if the pair cannot repeat. */
  private keyOf(a: Part, b: Part): string | null {
    const [first, second] = [a.collider, b.collider] as Collider[];
    const [shapeA, shapeB] = [this.shared.get(first.shape), this.shared.get(second.shape)];
    if (shapeA === undefined || shapeB === undefined) return null;
    const rounding = roundingOf(a, b);
    const step = POSE_STEP * Math.min(rounding, this.limits.tolerance ?? rounding);
    if (step === 0) return null;
    // These four points of the second part's frame fix where all of it is.
    const { reach } = second.geometry;
    const points = [0, 1, 2, 3].map((k) => ({
      x: k === 1 ? reach : 0,
      y: k === 2 ? reach : 0,
      z: k === 3 ? reach : 0,
    }));
    const cells = points.flatMap((point) => {
      const { x, y, z } = first.pose.toLocal(second.pose.toWorld(point));
      return [Math.round(x / step), Math.round(y / step), Math.round(z / step)];
    });
    const scales = [first.scale, second.scale].flatMap(({ x, y, z }) => [x, y, z]);
    return [shapeA, shapeB, rounding, a.faceting, b.faceting, ...scales, ...cells].join();
  }
}
