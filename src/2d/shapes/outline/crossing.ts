import { OneshadowError } from '../../../core/errors.js';

/** What is left of one of the caller's edges. Points are indices into the flat array, `from` being the lesser. */
export interface EdgePart {
  from: number;
  to: number;
  /** The point at which the caller's edge starts. */
  source: number;
}

/** Names two edges as the caller numbers them, and where they cross. */
export function crossingError(points: Float64Array, ringEnds: number[], e: EdgePart, f: EdgePart): OneshadowError {
  const height = (p: number): number =>
    (points[f.to] - points[f.from]) * (points[p + 1] - points[f.from + 1]) -
    (points[f.to + 1] - points[f.from + 1]) * (points[p] - points[f.from]);
  const share = height(e.from) / (height(e.from) - height(e.to)) || 0;
  const at = [0, 1].map((k) => +(points[e.from + k] + share * (points[e.to + k] - points[e.from + k])).toPrecision(12));
  const sources = [e.source, f.source].sort((m, n) => m - n);
  const [first, second] = sources.map((source) => {
    const ring = ringEnds.findIndex((end) => source < end);
    return ring === 0 ? source / 2 + 1 : `${(source - ringEnds[ring - 1]) / 2 + 1} of holes[${ring - 1}]`;
  });
  const isOuter = sources[1] < ringEnds[0];
  const remedy = isOuter ? 'Reorder the points, or use hull() for their convex hull' : 'Rings may touch, but not cross';
  const problem = `polygon: edges ${first} and ${second} cross at (${at[0]}, ${at[1]})`;
  return new OneshadowError('crossing-edges', `${problem}. ${remedy}.`);
}
