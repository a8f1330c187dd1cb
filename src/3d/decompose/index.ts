// Approximate convex decomposition: cut the solid until every chunk's hull is close to it, then join what can be joined.
import { badArgument, checkSize } from '../../core/checks.js';
import { OneshadowError } from '../../core/errors.js';
import { checkOptions } from '../../core/options.js';
import { compound } from '../composite/compound.js';
import { holesOf, isClosed } from '../mesh/holes.js';
import type { Mesh } from '../mesh/mesh.js';
import { hull } from '../shapes/primitives.js';
import { Shape } from '../shapes/shape.js';
import { ExcessSearch } from './excess.js';
import { GRID_ERROR } from './grid-hull.js';
import { mergePieces } from './merge.js';
import { Solid } from './solid.js';
import { splitSolid } from './split.js';

export interface DecomposeOptions {
  /** How far the hulls may stand out from the mesh. Default: 2% of the diagonal of its AABB. */
  tolerance?: number;
  /** The most hulls, which goes before the tolerance. Default 64. */
  maxParts?: number;
}

const [DEFAULT_TOLERANCE, DEFAULT_PARTS, MAX_PARTS] = [0.02, 64, 1024];
/** Cutting finer than is needed gives the joining a choice: to this share of the tolerance, in this many pieces for each part. */
const [SPLIT_SHARE, PIECES_PER_PART, LEAST_PIECES] = [0.7, 4, 32];

/** A compound of hulls that covers a closed mesh and keeps its hollows, for a moving body. */
export function decompose(mesh: Shape, options: DecomposeOptions = {}): Shape {
  if (!(mesh instanceof Shape) || mesh.type !== 'mesh')
    throw badArgument('decompose', 'mesh', mesh, 'a shape made by mesh()');
  checkOptions('decompose', options, ['tolerance', 'maxParts']);
  const { soup } = mesh.geometry as Mesh;
  const tolerance = checkSize('decompose', 'tolerance', options.tolerance ?? DEFAULT_TOLERANCE * soup.diagonal);
  const maxParts = options.maxParts ?? DEFAULT_PARTS;
  if (!Number.isInteger(maxParts) || maxParts < 1 || maxParts > MAX_PARTS) {
    throw badArgument('decompose', 'maxParts', maxParts, `a whole number from 1 to ${MAX_PARTS}`, 'out-of-range');
  }
  if (!isClosed(soup)) {
    const point = holesOf(soup)[0]?.point;
    const place = point ? ` at (${[point.x, point.y, point.z].map((value) => +value.toPrecision(6)).join(', ')})` : '';
    throw new OneshadowError(
      'not-closed',
      `decompose: the mesh has a hole${place}, so it has no inside. Fill it, or use hull().`,
    );
  }
  const solid = new Solid(soup);
  const error = GRID_ERROR * soup.diagonal;
  const limit = Math.max(tolerance - error, error);
  const search = new ExcessSearch(solid, limit);
  const chunks = splitSolid(solid, search, SPLIT_SHARE * limit, Math.max(PIECES_PER_PART * maxParts, LEAST_PIECES));
  const pieces = mergePieces(solid, search, chunks, limit, maxParts);
  return compound(
    pieces.map(({ points }) => ({ shape: hull([...new Set(points)].map((point) => solid.pointAt(point))) })),
  );
}
