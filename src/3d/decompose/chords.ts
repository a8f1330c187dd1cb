// Where to cut a chunk. A chord between two of its points that strays too far from the solid must be cut, since no
// hull may hold both ends. Scoring a plane by the chords that it cuts needs no hull.
import { halvingPlane, heightOf, type Plane, planeThrough } from '../mesh/facet.js';
import { type Chunk, FLATNESS } from './chunk.js';
import type { Witness } from './excess.js';
import { between, type Solid } from './solid.js';

/** A chunk is tried with at most this many chords, and no more once so many stray. */
const [MOST_TRIED, ENOUGH_STRAYS] = [200, 64];
/** The planes along so many chords' ends and square to so many chords compete. */
const CANDIDATES = 16;
/** A cut along a face leaves a flat side where a cut beside it leaves a step, so it is worth this much more. */
const FACE_BONUS = 1.5;
/** Modelled parts mostly lie along their axes. */
const AXIS_BONUS = 1.1;
/** Any other cut counts this much less at the end of a chord than at its middle. */
const CENTERING = 0.75;

interface End {
  point: number[];
  triangle: number;
}

/** The witness is a point on the chord. */
export interface Chord extends Witness {
  ends: End[];
}

/** Draws points of a chunk's surface, evenly by area, and its corners, at which the longest chords end. */
function samplerOf(solid: Solid, { polygons, triangles }: Chunk): () => End {
  const { points } = solid;
  const totals = new Float64Array(polygons.length + 1);
  polygons.forEach((polygon, i) => {
    const p = 3 * polygon[0];
    let [x, y, z] = [0, 0, 0];
    for (let j = 2; j < polygon.length; j++) {
      const [q, r] = [3 * polygon[j - 1], 3 * polygon[j]];
      x +=
        (points[q + 1] - points[p + 1]) * (points[r + 2] - points[p + 2]) -
        (points[q + 2] - points[p + 2]) * (points[r + 1] - points[p + 1]);
      y +=
        (points[q + 2] - points[p + 2]) * (points[r] - points[p]) -
        (points[q] - points[p]) * (points[r + 2] - points[p + 2]);
      z +=
        (points[q] - points[p]) * (points[r + 1] - points[p + 1]) -
        (points[q + 1] - points[p + 1]) * (points[r] - points[p]);
    }
    totals[i + 1] = totals[i] + Math.sqrt(x * x + y * y + z * z);
  });
  return () => {
    const sought = solid.random() * totals[polygons.length];
    let [low, high] = [0, polygons.length];
    while (high - low > 1) {
      const middle = (low + high) >> 1;
      if (totals[middle] <= sought) low = middle;
      else high = middle;
    }
    const corner = (): number[] => solid.pointAt(solid.pick(polygons[low]));
    return {
      point: between(between(corner(), corner(), solid.random()), corner(), solid.random()),
      triangle: triangles[low],
    };
  };
}

/** Some chords of a chunk that stray from the solid by more than `limit`. */
export function findChords(solid: Solid, chunk: Chunk, limit: number): Chord[] {
  const chords: Chord[] = [];
  if (chunk.polygons.length === 0) return chords;
  const sample = samplerOf(solid, chunk);
  for (let tried = 0; tried < MOST_TRIED && chords.length < ENOUGH_STRAYS; tried++) {
    const ends = [sample(), sample()];
    const point = between(ends[0].point, ends[1].point, 0.3 + 0.4 * solid.random());
    const excess = solid.excessAt(point, limit);
    if (excess > 0) chords.push({ point, excess, ends });
  }
  return chords;
}

/** The plane that cuts the most chords, counting each by how far it strays, and more if it is cut near its middle. */
export function choosePlane(solid: Solid, chords: Chord[]): Plane {
  const { normals } = solid.surface;
  // An end on a face counts as just inside it.
  const inward = 4 * FLATNESS * solid.diagonal;
  const ends = chords.flatMap((chord) =>
    chord.ends.flatMap(({ point, triangle }) => point.map((value, k) => value - inward * normals[3 * triangle + k])),
  );
  let [best, greatest] = [halvingPlane(ends), 0];
  const offer = (plane: Plane | null, bonus: number, centering: number): void => {
    let score = 0;
    for (let i = 0; plane && i < chords.length; i++) {
      const [p, q] = [heightOf(plane, ends, 6 * i), heightOf(plane, ends, 6 * i + 3)];
      if (p < 0 !== q < 0) score += chords[i].excess * (1 - centering * Math.abs((p + q) / (p - q)));
    }
    if (plane && bonus * score > greatest) [best, greatest] = [plane, bonus * score];
  };
  for (const {
    point,
    ends: [first, second],
  } of chords.slice(0, CANDIDATES)) {
    for (const end of [first, second]) {
      const at = 3 * end.triangle;
      offer(planeThrough(normals[at], normals[at + 1], normals[at + 2], end.point, 0), FACE_BONUS, 0);
    }
    for (let k = 0; k < 3; k++)
      offer(planeThrough(+(k === 0), +(k === 1), +(k === 2), point, 0), AXIS_BONUS, CENTERING);
    const [x, y, z] = first.point.map((value, k) => second.point[k] - value);
    for (const other of chords.slice(0, CANDIDATES / 2)) offer(planeThrough(x, y, z, other.point, 0), 1, CENTERING);
  }
  return best;
}
