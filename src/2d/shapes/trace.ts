import { badArgument, checkNumber, checkSize } from '../../core/checks.js';
import { OneshadowError } from '../../core/errors.js';
import { MAX_LEVEL_CELLS } from '../../core/limits.js';
import { checkObject, checkOptions } from '../../core/options.js';
import { compound } from './compound.js';
import { type Contour, findContours } from './outline/contours.js';
import { type Rings, simplify } from './outline/simplify.js';
import { polygon } from './polygon.js';
import type { Shape } from './shape.js';

/** Pixels as in `ImageData`: red, green, blue and alpha from 0 to 255, row after row from the top left. */
export interface TraceImage {
  width: number;
  height: number;
  data: ArrayLike<number>;
}

export interface TraceOptions {
  /** A pixel is solid if its alpha is at least this. Default 128. */
  threshold?: number;
  /** How far, in pixels, the shape may stray from the outline of the solid pixels. Default 1. */
  tolerance?: number;
}

/** Where pixels meet only at a corner, the shape gets a neck this share of the tolerance wide, or of a pixel. */
const NECK = 1 / 8;

/** A shape of few corners for a sprite's solid pixels, with its holes and islands, in pixels from the top left. */
export function trace(image: TraceImage, options: TraceOptions = {}): Shape {
  const { width, height, data } = checkImage(image);
  checkOptions('trace', options, ['threshold', 'tolerance']);
  const threshold = checkNumber('trace', 'threshold', options.threshold ?? 128);
  const tolerance = checkSize('trace', 'tolerance', options.tolerance ?? 1);
  if (threshold < 0 || threshold > 255)
    throw badArgument('trace', 'threshold', threshold, 'an alpha from 0 to 255', 'out-of-range');
  const isSolid = (x: number, y: number): boolean =>
    x >= 0 && x < width && y >= 0 && y < height && data[4 * (y * width + x) + 3] >= threshold;
  // Below this nothing can be left out, and a neck would be lost to rounding.
  const isExact = tolerance < 1e-6;
  const inset = isExact ? 0 : NECK * Math.min(tolerance, 1);
  const contours = findContours(width, height, isSolid, inset);
  if (contours.length === 0) {
    throw new OneshadowError(
      'nothing-solid',
      `trace: no pixel has an alpha of ${threshold} or more. Lower the threshold.`,
    );
  }
  const rings = ringsOf(contours, tolerance, tolerance - Math.SQRT2 * inset);
  const kept = isExact ? null : simplify(rings);
  const islands: number[][][][] = [];
  contours.forEach(({ points, island }, i) => {
    const first = rings.ends[i - 1] ?? 0;
    const corners = kept?.[i] ?? Array.from({ length: points.length / 2 }, (_, k) => first + 2 * k);
    (islands[island] ??= []).push(corners.map((corner) => [rings.points[corner], rings.points[corner + 1]]));
  });
  const shapes = islands.map(([outline, ...holes]) => polygon(outline, { holes }));
  return shapes.length === 1 ? shapes[0] : compound(shapes.map((shape) => ({ shape })));
}

function checkImage(image: TraceImage): TraceImage {
  checkObject('trace', 'image', image);
  const { width, height, data } = image;
  for (const [name, size] of Object.entries({ width, height })) {
    if (!Number.isInteger(size) || size < 1)
      throw badArgument('trace', `image.${name}`, size, 'a whole number, 1 or more');
  }
  if (width * height > MAX_LEVEL_CELLS) {
    const problem = `trace: ${width} by ${height} pixels are past the limit of ${MAX_LEVEL_CELLS}`;
    throw new OneshadowError('limit-exceeded', `${problem}. Trace a smaller image.`);
  }
  if (typeof data?.[0] !== 'number')
    throw badArgument('trace', 'image.data', data, 'RGBA bytes, as getImageData() gives them');
  if (data.length !== 4 * width * height) {
    throw badArgument(
      'trace',
      'image.data.length',
      data.length,
      `${4 * width * height} numbers: red, green, blue and alpha for each pixel`,
    );
  }
  return { width, height, data };
}

/** A ring starts at its last corner, which for an island is its top left one: a corner that is worth keeping. */
function ringsOf(contours: Contour[], tolerance: number, pinchTolerance: number): Rings {
  const points = Float64Array.from(contours.flatMap(({ points }) => points.slice(-2).concat(points)));
  const tolerances = new Float64Array(points.length / 2).fill(tolerance);
  let end = 0;
  const ends = contours.map((contour) => {
    for (const pinch of contour.pinches) tolerances[(end + pinch) / 2 + 1] = pinchTolerance;
    return (end += contour.points.length + 2);
  });
  return { points, ends, tolerances };
}
