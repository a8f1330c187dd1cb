// A large level has more tiles than its picture has pixels. Pieces too small to see are drawn as the blocks they are in.
import { Collider } from '../../2d/index.js';
import { scaling } from '../../2d/shapes/affine.js';
import { facet } from '../../2d/shapes/facets.js';
import { joinPieces } from '../../2d/shapes/join.js';
import { Pieces, piecesOf } from '../../2d/shapes/pieces.js';
import { massProperties } from '../../2d/shapes/mass-properties.js';
import { Shape } from '../../2d/shapes/shape.js';
import { checkLimit } from '../../formats/limits.js';

/** More would make a file that viewers refuse. */
const MOST_CORNERS = 500_000;
/** About how many corners it takes to draw a rounded piece; and a curved one, in full and to within a pixel. */
const [ROUND_CORNERS, CURVED_CORNERS, FACETED_CORNERS] = [16, 2500, 64];
/** The sizes of block to try, in pixels. */
const BLOCK_PIXELS = [2, 4, 8];
const UNMOVED = scaling({ x: 1, y: 1 });

/** The pieces of a collider that are larger than a block, and rectangles of blocks that stand for the rest. */
interface Simplified {
  kept: number[];
  rectangles: number[][];
  corners: number;
}

function cornersOfPiece({ list }: Pieces, piece: number, curved: number): number {
  if (list.supports.has(piece)) return curved;
  return (list.starts[piece + 1] - list.starts[piece]) / 2 + (list.radii[piece] > 0 ? ROUND_CORNERS : 0);
}

function cornersOf({ geometry, shape }: Collider): number {
  if (!(geometry instanceof Pieces)) {
    const { support, count, radius } = geometry.piece(0);
    return support ? CURVED_CORNERS : count + (radius > 0 ? ROUND_CORNERS : 0);
  }
  if (shape.points) return shape.points.length / 2;
  let corners = 0;
  for (let i = 0; i < geometry.pieceCount; i++) corners += cornersOfPiece(geometry, i, CURVED_CORNERS);
  return corners;
}

/** Null for a plain convex shape, which has nothing to leave out. */
function asPieces({ geometry }: Collider): Pieces | null {
  if (geometry instanceof Pieces) return geometry;
  return geometry.piece(0).support ? joinPieces([{ geometry, map: UNMOVED }]) : null;
}

function simplify(pieces: Pieces, size: number): Simplified {
  const { points, starts, radii } = pieces.list;
  const [left, top, right] = pieces.aabb;
  // A spare column keeps a run from going on into the next row.
  const columns = Math.floor((right - left) / size) + 2;
  const simple: Simplified = { kept: [], rectangles: [], corners: 0 };
  const blocks = new Set<number>();
  for (let i = 0; i < pieces.pieceCount; i++) {
    let [minX, minY, maxX, maxY] = [Infinity, Infinity, -Infinity, -Infinity];
    for (let at = starts[i]; at < starts[i + 1]; at += 2) {
      minX = Math.min(minX, points[at]);
      maxX = Math.max(maxX, points[at]);
      minY = Math.min(minY, points[at + 1]);
      maxY = Math.max(maxY, points[at + 1]);
    }
    if (Math.max(maxX - minX, maxY - minY) + 2 * radii[i] > size) {
      simple.kept.push(i);
      simple.corners += cornersOfPiece(pieces, i, FACETED_CORNERS);
      continue;
    }
    blocks.add(Math.floor(((minY + maxY) / 2 - top) / size) * columns + Math.floor(((minX + maxX) / 2 - left) / size));
  }
  for (const first of blocks) {
    if (blocks.has(first - 1)) continue;
    let length = 1;
    while (blocks.has(first + length)) length++;
    const [column, row] = [first % columns, Math.floor(first / columns)];
    const [x0, x1] = [left + column * size, left + (column + length) * size];
    const [y0, y1] = [top + row * size, top + (row + 1) * size];
    simple.rectangles.push([x0, y0, x1, y0, x1, y1, x0, y1]);
    simple.corners += 4;
  }
  return simple;
}

function standInFor({ kept, rectangles }: Simplified, outline: Collider, pixel: number): Collider {
  const { position, angle, sensor, oneWay, scale } = outline;
  const whole = asPieces(outline) as Pieces;
  const { points, starts, radii, supports } = whole.list;
  const cornersAt = (i: number): Float64Array => {
    const support = supports.get(i)?.support;
    return support ? facet(support, pixel / 8) : points.subarray(starts[i], starts[i + 1]);
  };
  const plain = kept.filter((i) => radii[i] === 0).map(cornersAt);
  const flat = piecesOf([...plain, ...rectangles.map((corners) => Float64Array.from(corners))]);
  const members = [flat, ...kept.filter((i) => radii[i] > 0).map((i) => whole.piece(i))];
  const pieces = joinPieces(members.map((geometry) => ({ geometry, map: UNMOVED })));
  const facing = oneWay && { x: oneWay.x * Math.sign(scale.x || 1), y: oneWay.y * Math.sign(scale.y || 1) };
  const standIn = new Shape({ type: 'compound', parts: [] }, pieces, massProperties);
  return new Collider(standIn, { position, angle, sensor, oneWay: facing });
}

function longestSide(outlines: Collider[]): number {
  let [left, top, right, bottom] = [Infinity, Infinity, -Infinity, -Infinity];
  for (const { min, max } of outlines.map(({ bounds }) => bounds)) {
    [left, top] = [Math.min(left, min.x), Math.min(top, min.y)];
    [right, bottom] = [Math.max(right, max.x), Math.max(bottom, max.y)];
  }
  return Math.max(right - left, bottom - top);
}

/** Stand-ins for those outlines that have too much detail for a picture `pixels` wide, and the size of their blocks. */
export function inBlocks(outlines: Collider[], pixels: number): { standIns: Map<Collider, Collider>; size: number } {
  const exact = outlines.map(cornersOf);
  const pixel = longestSide(outlines) / pixels || 1;
  const simplified = new Map<Collider, Simplified>();
  let [corners, size] = [exact.reduce((sum, count) => sum + count, 0), 0];
  for (let step = 0; step < BLOCK_PIXELS.length && corners > MOST_CORNERS; step++) {
    [corners, size] = [0, BLOCK_PIXELS[step] * pixel];
    simplified.clear();
    outlines.forEach((outline, i) => {
      const pieces = asPieces(outline);
      const simple = pieces && simplify(pieces, size);
      if (simple && simple.corners < exact[i]) simplified.set(outline, simple);
      corners += simplified.get(outline)?.corners ?? exact[i];
    });
  }
  checkLimit('pictureCorners', corners);
  const hasBlocks = [...simplified.values()].some(({ rectangles }) => rectangles.length > 0);
  const standIns = new Map(
    Array.from(simplified, ([outline, simple]) => [outline, standInFor(simple, outline, pixel)]),
  );
  return { standIns, size: hasBlocks ? size : 0 };
}
