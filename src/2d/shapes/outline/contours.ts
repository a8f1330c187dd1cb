// The outlines of the solid pixels of an image, by following the cracks between pixels.
import { OneshadowError } from '../../../core/errors.js';

const MAX_CORNERS = 1_000_000;

/** The corners of one closed outline as x, y, and the number of the island that it bounds. */
export interface Contour {
  points: number[];
  /** The indices in `points` of the corners at which two pixels meet only diagonally. */
  pinches: number[];
  island: number;
}

/**
 * Each island's outer contour comes before its holes. Pixels that meet at a corner are one island, and both contours
 * through such a pinch give way by `inset` along each axis, so that no two touch.
 */
export function findContours(
  width: number,
  height: number,
  isSolid: (x: number, y: number) => boolean,
  inset: number,
): Contour[] {
  const contours: Contour[] = [];
  // For each vertical crack that a contour has passed, its island plus one.
  const islands = new Int32Array((width + 1) * height);
  let [islandCount, cornerCount] = [0, 0];

  /** Goes round from a lattice point, heading down or up, with the solid on the side (dy, -dx). */
  const follow = (startX: number, startY: number, startDy: number, island: number): void => {
    const contour: Contour = { points: [], pinches: [], island };
    let [x, y, dx, dy] = [startX, startY, 0, startDy];
    do {
      if (dy !== 0) islands[(dy > 0 ? y : y - 1) * (width + 1) + x] = island + 1;
      x += dx;
      y += dy;
      const isSolidAhead = isSolid(x + (dx + dy - 1) / 2, y + (dy - dx - 1) / 2);
      const isSolidAcross = isSolid(x + (dx - dy - 1) / 2, y + (dy + dx - 1) / 2);
      if (isSolidAhead && !isSolidAcross) continue;
      const shift = isSolidAcross && !isSolidAhead ? inset : 0;
      if (shift > 0) contour.pinches.push(contour.points.length);
      contour.points.push(x - shift * (dx + dy), y + shift * (dx - dy));
      [dx, dy] = isSolidAcross ? [0 - dy, dx] : [dy, 0 - dx];
      if (++cornerCount <= MAX_CORNERS) continue;
      const problem = `trace: the pixels' outlines have more corners than the limit of ${MAX_CORNERS}`;
      throw new OneshadowError('limit-exceeded', `${problem}. Trace a smaller or less noisy image.`);
    } while (x !== startX || y !== startY || dy !== startDy);
    contours.push(contour);
  };

  for (let y = 0; y < height; y++) {
    for (let x = 0, wasSolid = false, island = 0; x <= width; x++) {
      if (isSolid(x, y) === wasSolid) continue;
      wasSolid = !wasSolid;
      const crack = y * (width + 1) + x;
      if (islands[crack] === 0 && wasSolid) follow(x, y, 1, islandCount++);
      else if (islands[crack] === 0) follow(x, y + 1, -1, island);
      island = islands[crack] - 1;
    }
  }
  return contours;
}
