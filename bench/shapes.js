import { times } from './kit.js';

/** A convex polygon on an ellipse with these half axes, as [x, y] corners. */
export const convexPolygon = (random, corners, long, short) =>
  times(corners, (i) => {
    const angle = (2 * Math.PI * (i + random.range(0, 0.7))) / corners;
    return [long * Math.cos(angle), short * Math.sin(angle)];
  });

/** Two poses, as x, y and angle, between `nearest` and `farthest` apart. */
export function twoPoses(random, nearest, farthest) {
  const [x, y] = times(2, () => random.range(-40, 40));
  const [heading, reach] = [random.range(0, 2 * Math.PI), random.range(nearest, farthest)];
  return [x, y, random.range(-3, 3), x + reach * Math.cos(heading), y + reach * Math.sin(heading), random.range(-3, 3)];
}
