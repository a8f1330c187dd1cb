// Two shapes may lie flush for a stretch, so that no single point shows them to cross. They do if, anywhere along one
// unbroken contact with a sheet, the other shape leaves it on both sides.
import { OVERLAPPING } from '../../core/relation.js';
import { cross, dot, Scratch, type Vector } from '../math/vector.js';
import { type Facet, heightOf, type Plane, writeMiddle } from '../mesh/facet.js';
import { type Locator, sideStep } from '../mesh/locator.js';
import { Groups } from '../mesh/weld.js';
import { type Piece, somePoint, type Touch } from './touches.js';

/** Directions that are this near, in radians, are the same. */
const PARALLEL = 1e-9;

/** A sheet around one of its points: two half-planes that meet in an edge, and face the same side. */
interface Fold {
  normals: [Vector, Vector];
  isConvex: boolean;
  /** For each piece there, 1 if it faces that side too, and otherwise -1. */
  signs: Map<Piece, number>;
}

const normalOf = ([x, y, z]: Plane): Vector => ({ x, y, z });

function isAlong(a: Vector, b: Vector): boolean {
  const sine = cross(new Scratch(), a, b);
  return dot(sine, sine) <= PARALLEL * PARALLEL;
}

function isSheet({ outline, solid }: Piece): boolean {
  return outline.isThin && outline.faces.length > 0 && solid === null;
}

/** Null at a corner, at the sheet's rim, and where it branches. */
function foldAt(point: Facet, pieces: Piece[], error: number): Fold | null {
  const edges = pieces.map(({ sides }) => sides.slice(2).filter((wall) => heightOf(wall, point, 0) >= -8 * error));
  if (edges.some((walls) => walls.length > 1)) return null;
  const faces = pieces.map(({ sides }) => normalOf(sides[0]));
  const normals: Fold['normals'] = [faces[0], faces[0]];
  let [isConvex, wings] = [true, pieces.map(() => 0)];
  if (edges.every((walls) => walls.length === 1)) {
    // Each of these leads out of a piece, across the edge.
    const outs = edges.map(([wall]) => normalOf(wall));
    const matches = (out: Vector, other: Vector): boolean => isAlong(out, other) && dot(out, other) > 0;
    const second = outs.find((out) => !matches(out, outs[0]));
    if (second === undefined || outs.some((out) => !matches(out, outs[0]) && !matches(out, second))) return null;
    const edge = cross(new Scratch(), faces[0], outs[0]);
    normals[1] = cross(new Scratch(), edge, second);
    isConvex = dot(second, faces[0]) > 0;
    wings = outs.map((out) => +matches(out, second));
  }
  if (!faces.every((face, i) => isAlong(face, normals[wings[i]]))) return null;
  const signs = new Map(pieces.map((piece, i) => [piece, Math.sign(dot(faces[i], normals[wings[i]]))]));
  return { normals, isConvex, signs };
}

/** 1 or -1 for each side of a fold to which a piece leads from a point of it. */
function sidesTaken(
  { normals, isConvex }: Fold,
  point: Facet,
  { outline, solid }: Piece,
  error: number,
  locator: Locator,
): number[] {
  const middle = new Float64Array(3);
  writeMiddle(outline.corners, middle, 0);
  const [targets, sides] = [[...outline.corners, ...middle], new Set<number>()];
  for (let at = 0; at < targets.length; at += 3) {
    const way = { x: targets[at] - point[0], y: targets[at + 1] - point[1], z: targets[at + 2] - point[2] };
    const height = (isConvex ? Math.max : Math.min)(dot(way, normals[0]), dot(way, normals[1]));
    if (Math.abs(height) > 16 * error + PARALLEL * Math.sqrt(dot(way, way))) sides.add(Math.sign(height));
  }
  if (sides.size > 0 || solid === null) return [...sides];
  // A solid's triangle that lies in the sheet has the solid on one side of it, or on both.
  const across = [normals[0].x + normals[1].x, normals[0].y + normals[1].y, normals[0].z + normals[1].z];
  const beside = (side: number): Float64Array => middle.map((_, k) => point[k] + side * sideStep(solid) * across[k]);
  return [1, -1].filter((side) => locator.locate(solid, beside(side), 0) === OVERLAPPING);
}

/** The middle of a contact, and of each of its edges, across which it goes on into the next. */
function middlesOf({ corners }: Touch): Facet {
  const middle = new Float64Array(3);
  writeMiddle(corners, middle, 0);
  return corners.length === 0
    ? []
    : [...middle, ...corners.map((value, i) => (value + corners[(i + 3) % corners.length]) / 2)];
}

/** Whether a shape crosses the sheets of the other, which is on one side of the touches. */
function crossesFrom(touches: Touch[], host: 'a' | 'b', error: number, locator: Locator): boolean {
  const onSheets = touches.filter((touch) => isSheet(touch[host]));
  // The two sides of the sheet at touch i are 2i and 2i + 1. Those that are the same side are joined.
  const numbers = new Map(onSheets.map((touch, i) => [touch, 2 * i]));
  const [sides, taken] = [new Groups(2 * onSheets.length), new Set<number>()];
  somePoint(onSheets, error, middlesOf, (point, all) => {
    const there = all.filter((touch) => numbers.has(touch));
    const fold = there.length > 0 ? foldAt(point, [...new Set(there.map((touch) => touch[host]))], error) : null;
    if (fold === null) return false;
    const sideOf = (touch: Touch, sign: number): number =>
      (numbers.get(touch) as number) + +(fold.signs.get(touch[host]) === sign);
    for (const touch of there) {
      for (const sign of [1, -1]) sides.join(sideOf(touch, sign), sideOf(there[0], sign));
      for (const sign of sidesTaken(fold, point, touch[host === 'a' ? 'b' : 'a'], error, locator))
        taken.add(sideOf(touch, sign));
    }
    return false;
  });
  const roots = new Set([...taken].map((side) => sides.find(side)));
  return [...taken].some((side) => roots.has(sides.find(side ^ 1)));
}

export function crossesSheet(touches: Touch[], error: number, locator: Locator): boolean {
  return crossesFrom(touches, 'a', error, locator) || crossesFrom(touches, 'b', error, locator);
}
