import { checkLimit } from '../limits.js';
import { float32 } from '../precision.js';
import { invalid } from '../refusals.js';
import { inOrder, type Geometry, type Model, partOf } from './model.js';
import { Tokenizer } from './tokenizer.js';

const HEADER_BYTES = 84;
const RECORD_BYTES = 50;

const unindexed = (positions: Float64Array): Geometry => ({ positions, indices: inOrder(positions.length / 3) });

export function parseStl(bytes: Uint8Array, fileName: string): Model {
  const view = new DataView(bytes.buffer, bytes.byteOffset, bytes.length);
  const count = bytes.length < HEADER_BYTES ? 0 : view.getUint32(80, true);
  const spare = bytes.length - HEADER_BYTES - RECORD_BYTES * count;
  // A binary header may begin with "solid" too, so the size decides first. Text has no zero in place of a count.
  const tokens = new Tokenizer(bytes);
  const startsAsText = tokens.nextAnywhere() && tokens.is('solid') && !bytes.subarray(80, 2 * HEADER_BYTES).includes(0);
  if (spare !== 0 && startsAsText) return parseText(tokens, fileName);

  if (bytes.length < HEADER_BYTES) throw invalid('it is too short for binary STL, and does not start with "solid".');
  // Letters in place of the count make a vast number too, but that file is text of some other kind.
  if (bytes.subarray(80, HEADER_BYTES).some((byte) => byte > 0x7e || (byte > 0 && byte < 9)))
    checkLimit('triangles', count);
  const neither = 'it is not ASCII STL (UTF-8 text that starts with "solid"), and as binary STL it declares';
  if (spare < 0 || (spare >= RECORD_BYTES && bytes.subarray(-spare).some((byte) => byte !== 0))) {
    const room = Math.floor((bytes.length - HEADER_BYTES) / RECORD_BYTES);
    throw invalid(`${neither} ${count} triangles but holds ${room}. Copy or export it again.`);
  }
  const positions = new Float64Array(9 * count);
  for (let triangle = 0; triangle < count; triangle++) {
    const afterNormal = HEADER_BYTES + RECORD_BYTES * triangle + 12;
    for (let i = 0; i < 9; i++) positions[9 * triangle + i] = view.getFloat32(afterNormal + 4 * i, true);
  }
  return { parts: count > 0 ? [partOf([fileName], unindexed(positions), float32)] : [], defects: [] };
}

/** `tokens` stands on the first "solid". */
function parseText(tokens: Tokenizer, fileName: string): Model {
  const solids: [string, Float64Array][] = [];
  let triangles = 0;
  do {
    if (!tokens.is('solid')) throw tokens.unexpected('"solid"');
    const name = tokens.rest() || fileName;
    let [positions, length]: [Float64Array, number] = [new Float64Array(), 0];
    for (; tokens.nextAnywhere() && tokens.is('facet'); length += 9) {
      positions = readFacet(tokens, positions, length);
      checkLimit('triangles', ++triangles);
    }
    if (!tokens.is('endsolid')) throw tokens.unexpected('"facet" or "endsolid"');
    tokens.rest();
    if (length > 0) checkLimit('parts', solids.push([name, positions.subarray(0, length)]));
  } while (tokens.nextAnywhere());
  return {
    parts: solids.map(([name, points]) => partOf([name], unindexed(points), tokens.digits.rounding)),
    defects: tokens.nameDefects(fileName),
  };
}

function readFacet(tokens: Tokenizer, positions: Float64Array, at: number): Float64Array {
  const expect = (keyword: string): void => {
    if (!tokens.nextAnywhere() || !tokens.is(keyword)) throw tokens.unexpected(`"${keyword}"`);
  };
  // The stored normal is not read: it is redundant, and is often zero or NaN.
  let skipped = 0;
  while (tokens.nextAnywhere() && !tokens.is('outer')) if (++skipped > 4) break;
  if (!tokens.is('outer')) throw tokens.unexpected('"outer loop"');
  expect('loop');
  for (let corner = 0; corner < 3; corner++) {
    expect('vertex');
    positions = tokens.nextPoint(positions, at + 3 * corner);
  }
  expect('endloop');
  expect('endfacet');
  return positions;
}
