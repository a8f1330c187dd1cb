import { checkLimit } from '../limits.js';
import { invalid, loose, type Model, partOf } from './model.js';
import { float32 } from '../precision.js';
import { Words } from './words.js';

const HEADER_BYTES = 84;
const RECORD_BYTES = 50;

export function parseStl(bytes: Uint8Array, fileName: string): Model {
  const view = new DataView(bytes.buffer, bytes.byteOffset, bytes.length);
  const count = bytes.length < HEADER_BYTES ? 0 : view.getUint32(80, true);
  const spare = bytes.length - HEADER_BYTES - RECORD_BYTES * count;
  // A binary header may begin with "solid" too, so the size decides first. Text has no zero in place of a count.
  const words = new Words(bytes);
  const startsAsText = words.nextAnywhere() && words.is('solid') && !bytes.subarray(80, 2 * HEADER_BYTES).includes(0);
  if (spare !== 0 && startsAsText) return parseText(words, fileName);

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
  return { parts: count > 0 ? [partOf([fileName], loose(positions), float32)] : [], defects: [] };
}

/** `words` stands on the first "solid". */
function parseText(words: Words, fileName: string): Model {
  const solids: [string, Float64Array][] = [];
  let triangles = 0;
  do {
    if (!words.is('solid')) throw words.unexpected('"solid"');
    const name = words.rest() || fileName;
    let [positions, length]: [Float64Array, number] = [new Float64Array(), 0];
    for (; words.nextAnywhere() && words.is('facet'); length += 9) {
      positions = readFacet(words, positions, length);
      checkLimit('triangles', ++triangles);
    }
    if (!words.is('endsolid')) throw words.unexpected('"facet" or "endsolid"');
    words.rest();
    if (length > 0) checkLimit('parts', solids.push([name, positions.subarray(0, length)]));
  } while (words.nextAnywhere());
  return {
    parts: solids.map(([name, points]) => partOf([name], loose(points), words.digits.rounding)),
    defects: words.nameDefects(fileName),
  };
}

function readFacet(words: Words, positions: Float64Array, at: number): Float64Array {
  const expect = (keyword: string): void => {
    if (!words.nextAnywhere() || !words.is(keyword)) throw words.unexpected(`"${keyword}"`);
  };
  // The stored normal is not read: it is redundant, and is often zero or NaN.
  let skipped = 0;
  while (words.nextAnywhere() && !words.is('outer')) if (++skipped > 4) break;
  if (!words.is('outer')) throw words.unexpected('"outer loop"');
  expect('loop');
  for (let corner = 0; corner < 3; corner++) {
    expect('vertex');
    positions = words.nextPoint(positions, at + 3 * corner);
  }
  expect('endloop');
  expect('endfacet');
  return positions;
}
