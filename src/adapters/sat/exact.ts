// Where floats cannot tell whether two shapes meet, the library's exact kernel decides.
import { type Core, MinkowskiDifference } from '../../2d/convex/minkowski.js';
import { exactVerdict } from '../../2d/convex/exact.js';
import { Pose } from '../../2d/math/pose.js';
import { SEPARATE } from '../../core/relation.js';
import type { Circle, Polygon } from './shapes.js';

/** A shape as the kernel takes it. These shapes may change at any time, so nothing is kept but the arrays. */
class ExactShape implements Core {
  outline: Float64Array = new Float64Array(0);
  radius = NaN;
  readonly pose = new Pose();
  private readonly outlines: Float64Array[] = [];

  /** False if any number is not finite. */
  load(shape: Circle | Polygon): boolean {
    const points = 'calcPoints' in shape ? shape.calcPoints : [shape.offset];
    const outline = (this.outline = this.outlines[points.length] ??= new Float64Array(2 * points.length));
    this.radius = 'calcPoints' in shape ? 0 : shape.r;
    let sum = this.radius + (this.pose.x = shape.pos.x) + (this.pose.y = shape.pos.y);
    for (let i = 0; i < points.length; i++) sum += (outline[2 * i] = points[i].x) + (outline[2 * i + 1] = points[i].y);
    return Number.isFinite(sum) && points.length > 0;
  }
}

const first = /* @__PURE__ */ new ExactShape();
const second = /* @__PURE__ */ new ExactShape();
const difference = /* @__PURE__ */ new MinkowskiDifference();

export function meetExactly(a: Circle | Polygon, b: Circle | Polygon): boolean {
  return (
    first.load(a) && second.load(b) && exactVerdict(first, first.pose, second, second.pose, difference) !== SEPARATE
  );
}

/** A margin within this fraction of the coordinates involved is a close call. It is generous: both ways are right. */
export const CLOSE = 1e-12;
