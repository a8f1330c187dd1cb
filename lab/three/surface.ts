// Nothing here needs a page or three.js, so a worker can use it too.
import { Collider, type Shape, type Vector } from 'oneshadow/3d';
import { surfaceOf } from '../../src/inspect/surface.js';

export interface Surface {
  /** Nine numbers a triangle, measured from `center`: floats would lose a shape that is in map coordinates. */
  corners: Float32Array;
  center: Vector;
}

export function centeredSurface(shape: Shape): Surface {
  const collider = new Collider(shape);
  const { min, max } = collider.bounds;
  const [x, y, z] = [(min.x + max.x) / 2, (min.y + max.y) / 2, (min.z + max.z) / 2];
  const center = [x, y, z];
  return {
    corners: new Float32Array(surfaceOf(collider).map((value, i) => value - center[i % 3])),
    center: { x, y, z },
  };
}
