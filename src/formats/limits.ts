// The stated limits on what a file may hold, and on a check and its reports. A small file can repeat or inflate into a
// vast scene, so each count is checked before the things are made.
import { OneshadowError } from '../core/errors.js';
import * as core from '../core/limits.js';

const SPLIT = 'Simplify it, or split it.';
const FEWER_PARTS = 'Check fewer parts at a time, or lower the clearance.';
const FEWER_LAYERS = 'Choose some layers with --layer.';

/** The greatest count, the limit in words, and the remedy if it is not the usual one. */
const LIMITS = {
  fileBytes: [core.MAX_FILE_BYTES, '256 MB for a file'],
  arrayBytes: [core.MAX_FILE_BYTES, '256 MB for a decoded array'],
  decodedBytes: [4 * core.MAX_FILE_BYTES, '1 GB of decoded data'],
  unzippedBytes: [core.MAX_FILE_BYTES, '256 MB unzipped'],
  nesting: [core.MAX_NESTING, '64 deep', 'Flatten it.'],
  // Each level of groups or parts takes a few brackets or tags.
  syntaxDepth: [4 * core.MAX_NESTING + 16, '64 deep', 'Flatten it.'],
  jsonContainers: [20e6, '20 million objects and lists'],
  xmlElements: [4e6, '4 million XML elements', 'Save its tile layers as CSV or base64, or split it.'],
  entities: [10e6, '10 million entities'],
  colliders: [1e6, '1 million colliders and markers'],
  cells: [core.MAX_LEVEL_CELLS, '64 million cells in a level'],
  distinctTiles: [250_000, '250,000 different tiles in a layer', 'Its data is probably damaged: save it again.'],
  outlineCorners: [4e6, '4 million corners in outlines'],
  compoundCorners: [core.MAX_COMPOUND_POINTS, '8 million corners in a collider'],
  placedCorners: [4 * core.MAX_COMPOUND_POINTS, '32 million corners in tiles and parts'],
  boxedPieces: [1e6, '1 million curved or 3D pieces'],
  maps: [10_000, '10,000 maps in a world'],
  classMembers: [10_000, '10,000 members in a class'],
  triangles: [core.MAX_TRIANGLES, '20 million triangles'],
  parts: [250_000, '250,000 parts'],
  faceCorners: [core.MAX_OUTLINE_POINTS, '100,000 corners in a face', 'Export the model as triangles.'],
  listEntries: [500_000, '500,000 entries in a list'],
  // Bit 0 of a category is for colliders that are in no system.
  collisionSystems: [31, '31 collision systems', 'Merge some.'],
  nearPairs: [5e6, '5 million pairs of colliders that are close together', FEWER_PARTS],
  rows: [1e6, '1 million rows in a report', FEWER_PARTS],
  piecePairs: [2e6, '2 million pairs of convex pieces that meet', 'Check these layers one at a time.'],
  pictureColliders: [100_000, '100,000 colliders in a picture', FEWER_LAYERS],
  pictureCorners: [3e6, '3 million corners in a picture', FEWER_LAYERS],
} satisfies Record<string, [number, string, string?]>;

type Limit = keyof typeof LIMITS;

export function limitError(limit: Limit): OneshadowError {
  const [, words, remedy = SPLIT] = LIMITS[limit] as [number, string, string?];
  return new OneshadowError('limit-exceeded', `it is past the limit of ${words}. ${remedy}`);
}

export function checkLimit(limit: Limit, count: number): void {
  if (count > LIMITS[limit][0]) throw limitError(limit);
}

/** The running totals of one scene. */
export class Totals {
  private readonly counts: Partial<Record<Limit, number>> = {};

  add(limit: Limit, count = 1): void {
    checkLimit(limit, (this.counts[limit] = (this.counts[limit] ?? 0) + count));
  }
}
