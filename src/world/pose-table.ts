import type { Table } from '../wide/tables.js';
import type { AnyCollider } from './any-collider.js';

type AnyPose = AnyCollider['pose'];

/**
 * @internal The poses in a world's proxies. V8 boxes each number of a `Pose`, which spreads it over many cache lines. So a
 * convex collider gives its own up when it is added: it is then *packed*, and its setters write straight to its row.
 * The row of any other collider is a copy, made when its AABB is brought up to date.
 */
export abstract class PoseTable {
  /** Each row starts with the 32-bit offset of its shape. */
  abstract readonly rowBytes: number;
  protected f64: Float64Array;
  protected i32: Int32Array;

  constructor(table: Table) {
    this.f64 = table.f64;
    this.i32 = table.i32;
    table.onMove = () => {
      this.f64 = table.f64;
      this.i32 = table.i32;
    };
  }

  /** Writes what the kernel reads. */
  abstract write(slot: number, pose: AnyPose): void;
  /** Writes the whole pose. */
  abstract pack(slot: number, pose: AnyPose): void;
  /** Works out what setters have put off, in the rows of a run of slots. */
  settle?(slots: Int32Array, from: number, to: number): void;
  /** Reads a row into `out`, or into a new pose. */
  abstract read(slot: number, out?: AnyPose): AnyPose;
}
