import type { Pose } from '../math/pose.js';
import { Scratch } from '../math/vector.js';
import type { Mesh } from './mesh.js';

/** The map from a mesh's stored vertices to another body's local frame, in one step. */
export class RelativeFrame {
  /** Three rows of a linear part and a shift. */
  private readonly rows = new Float64Array(12);
  private readonly column = new Scratch();

  set({ map }: Mesh, meshPose: Pose, pose: Pose): void {
    const { rows, column } = this;
    for (let k = 0; k < 4; k++) {
      column.x = k === 0 ? map.xx : k === 1 ? map.xy : k === 2 ? map.xz : map.x;
      column.y = k === 0 ? map.yx : k === 1 ? map.yy : k === 2 ? map.yz : map.y;
      column.z = k === 0 ? map.zx : k === 1 ? map.zy : k === 2 ? map.zz : map.z;
      meshPose.rotate(column);
      if (k === 3) {
        column.x += meshPose.x - pose.x;
        column.y += meshPose.y - pose.y;
        column.z += meshPose.z - pose.z;
      }
      pose.unrotate(column);
      rows[k] = column.x;
      rows[4 + k] = column.y;
      rows[8 + k] = column.z;
    }
  }

  /** Maps some points in place. */
  apply(points: Float64Array, start: number, end: number): void {
    const { rows } = this;
    for (let at = start; at < end; at += 3) {
      const x = points[at];
      const y = points[at + 1];
      const z = points[at + 2];
      points[at] = rows[0] * x + rows[1] * y + rows[2] * z + rows[3];
      points[at + 1] = rows[4] * x + rows[5] * y + rows[6] * z + rows[7];
      points[at + 2] = rows[8] * x + rows[9] * y + rows[10] * z + rows[11];
    }
  }
}
