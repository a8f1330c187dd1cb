// GJK one iteration at a time, for the lab (Gilbert, Johnson and Keerthi, 1988).
import { type Collider, explain, type Vector } from '../2d/index.js';
import { MinkowskiDifference } from '../2d/convex/minkowski.js';
import { Gjk } from '../2d/convex/gjk.js';

export interface GjkStep {
  /** One, two or three points of the Minkowski difference A - B. Three enclose the origin. */
  simplex: Vector[];
  /** The simplex's closest point to the origin, and the unit search direction. */
  nearest: Vector;
  direction: Vector;
  /** The support point in that direction, or null if GJK ended before asking for it. */
  support: Vector | null;
}

export interface GjkTrace {
  /** The vertices of the Minkowski difference of the cores, and the sum of the shapes' radii. */
  difference: Vector[];
  radius: number;
  steps: GjkStep[];
}

const copy = ({ x, y }: Vector): Vector => ({ x, y });

/** The iterations of GJK on a pair. For composites it runs on the two pieces that the ledger names. */
export function gjkSteps(a: Collider, b: Collider): GjkTrace {
  const { pieces } = explain(a, b);
  const [first, second] = [a.geometry.piece(pieces?.a ?? 0), b.geometry.piece(pieces?.b ?? 0)];
  const gjk = new Gjk();
  const snapshot = (): GjkStep => ({
    simplex: [gjk.first, gjk.second, gjk.newest].slice(0, gjk.size).map(copy),
    nearest: gjk.size === 3 ? { x: 0, y: 0 } : copy(gjk.nearest),
    direction: copy(gjk.direction),
    support: null,
  });
  const steps: GjkStep[] = [];
  gjk.start(first, a.pose, second, b.pose);
  for (let isSearching = true; isSearching;) {
    const step = snapshot();
    // NaN stays only if the iteration asks for no support point.
    gjk.newest.x = NaN;
    isSearching = gjk.step(first, a.pose, second, b.pose);
    steps.push({ ...step, support: Number.isNaN(gjk.newest.x) ? null : copy(gjk.newest) });
  }
  if (gjk.size === 3) steps.push(snapshot());
  const { points, count } = new MinkowskiDifference().build(first.faceted(), a.pose, second.faceted(), b.pose);
  const difference = Array.from({ length: count }, (_, i) => ({ x: points[2 * i], y: points[2 * i + 1] }));
  return { difference, radius: first.radius + second.radius, steps };
}
