// Most exact contacts are flush across a world axis, as when something stands on a floor. Comparisons alone decide those.
import { type Arithmetic, exactSign } from '../../core/exact.js';
import { OVERLAPPING, SEPARATE, TOUCHING, type Verdict } from '../../core/relation.js';
import type { Vector } from '../math/vector.js';
import type { Convex } from '../shapes/convex.js';
import { AXES, type Placed } from './exact-support.js';

/** A normal is tried as an axis if its cosine with that is above this. */
const ALONG = 1 - 1e-9;
const ALL_QUADRANTS = 15;

/** The two radii, less the gap between two levels. */
function reachPastGap<T>(math: Arithmetic<T>): T {
  return math.subtract(math.add(math.operand(0), math.operand(1)), math.difference(2, 3));
}

function farthest(points: Float64Array, axis: number, from: number, to: number, sign: number): number {
  let best = from;
  for (let at = from + 3; at < to; at += 3) if (sign * points[at + axis] > sign * points[best + axis]) best = at;
  return best;
}

/** Whether the points of a stretch that are level with `peak` lie in all four quadrants around a point, and so hold it. */
function isOver(points: Float64Array, axis: number, point: number, peak: number, from: number, to: number): boolean {
  const u = (axis + 1) % 3;
  const v = (axis + 2) % 3;
  let quadrants = 0;
  for (let at = from; at < to; at += 3) {
    if (points[at + axis] !== points[peak + axis]) continue;
    const sides = +(points[at + u] <= points[point + u]) | (+(points[at + u] >= points[point + u]) << 1);
    if (points[at + v] <= points[point + v]) quadrants |= sides;
    if (points[at + v] >= points[point + v]) quadrants |= sides << 2;
  }
  return quadrants === ALL_QUADRANTS;
}

export class LevelTest {
  private readonly operands = new Float64Array(4);

  /** The exact verdict, or null if this cannot tell. `hint` is a likely normal from `a` to `b`. */
  verdict(placed: Placed, a: Convex, b: Convex, hint: Vector): Verdict | null {
    const { points, middle, end } = placed;
    const { operands } = this;
    const axis = Math.abs(hint.y) > ALONG ? 1 : Math.abs(hint.z) > ALONG ? 2 : 0;
    const along = axis === 0 ? hint.x : axis === 1 ? hint.y : hint.z;
    if (!(Math.abs(along) > ALONG)) return null;
    const sign = along > 0 ? 1 : -1;
    const top = farthest(points, axis, AXES.length, middle, sign);
    const bottom = farthest(points, axis, middle, end, -sign);
    operands[0] = a.radius;
    operands[1] = b.radius;
    operands[2] = sign * points[bottom + axis];
    operands[3] = sign * points[top + axis];
    if (operands[2] < operands[3]) return null;
    const reach = a.isRound || b.isRound ? exactSign(reachPastGap, operands) : -Number(operands[2] > operands[3]);
    if (reach < 0) return SEPARATE;
    if (!isOver(points, axis, bottom, top, AXES.length, middle) && !isOver(points, axis, top, bottom, middle, end))
      return null;
    return reach > 0 ? OVERLAPPING : TOUCHING;
  }
}
