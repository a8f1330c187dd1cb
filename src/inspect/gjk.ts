import { type Collider, explain, type Vector } from '../2d/index.js';
import { MinkowskiDifference } from '../2d/convex/minkowski.js';
import { Gjk } from '../2d/convex/gjk.js';

export interface GjkStep {
  /** One, two or three points of A - B. Three surround the origin. */
  simplex: Vector[];
  /** The simplex's nearest point to the origin, and the unit direction in which the search goes on from it. */
  nearest: Vector;
  direction: Vector;
  /** The farthest point of A - B that way, or null if the search ended without looking. */
  support: Vector | null;
}

export interface GjkTrace {
  /** The corners of the difference of the cores, A - B, and the radius that the shapes add to it. */
  difference: Vector[];
  radius: number;
  steps: GjkStep[];
}

const copy = ({ x, y }: Vector): Vector => ({ x, y });

/** The steps that the distance search takes for a pair; for shapes in pieces, for the pair of pieces that decides. */
export function gjkSteps(a: Collider, b: Collider): GjkTrace {
  const { pieces } = explain(a, b);
  const [first, second] = [a.geometry.piece(pieces?.a ?? 0), b.geometry.piece(pieces?.b ?? 0)];
  const gjk = new Gjk();
  const snapshot = (): GjkStep => ({
    simplex: [gjk.first, gjk.second, gjk.newest].slice(0, gjk.size).map(copy),
    nearest: copy(gjk.nearest),
    direction: copy(gjk.direction),
    support: null,
  });
  const steps: GjkStep[] = [];
  gjk.start(first, a.pose, second, b.pose);
  for (let isSearching = true; isSearching;) {
    const step = snapshot();
    gjk.newest.x = NaN;
    isSearching = gjk.step(first, a.pose, second, b.pose);
    steps.push({ ...step, support: Number.isNaN(gjk.newest.x) ? null : copy(gjk.newest) });
  }
  if (gjk.size === 3) steps.push(snapshot());
  const { points, count } = new MinkowskiDifference()
    .build(first.faceted(), a.pose, second.faceted(), b.pose)
    .measure();
  const difference = Array.from({ length: count }, (_, i) => ({ x: points[2 * i], y: points[2 * i + 1] }));
  return { difference, radius: first.radius + second.radius, steps };
}
