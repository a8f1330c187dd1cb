import type { Words } from './words.js';

export interface Scalar {
  bytes: number;
  read(view: DataView, at: number, isLittleEndian: boolean): number;
}

export interface Property {
  name: string;
  type: Scalar;
  /** The type of its length, if it is a list. */
  length?: Scalar;
}

export interface Element {
  name: string;
  count: number;
  properties: Property[];
}

export interface Header {
  format: (typeof FORMATS)[number];
  elements: Element[];
}

const FORMATS = ['ascii', 'binary_little_endian', 'binary_big_endian'] as const;

const SCALARS: (Scalar & { names: string[] })[] = [
  { names: ['char', 'int8'], bytes: 1, read: (view, at) => view.getInt8(at) },
  { names: ['uchar', 'uint8'], bytes: 1, read: (view, at) => view.getUint8(at) },
  { names: ['short', 'int16'], bytes: 2, read: (view, at, little) => view.getInt16(at, little) },
  { names: ['ushort', 'uint16'], bytes: 2, read: (view, at, little) => view.getUint16(at, little) },
  { names: ['int', 'int32'], bytes: 4, read: (view, at, little) => view.getInt32(at, little) },
  { names: ['uint', 'uint32'], bytes: 4, read: (view, at, little) => view.getUint32(at, little) },
  { names: ['float', 'float32'], bytes: 4, read: (view, at, little) => view.getFloat32(at, little) },
  { names: ['double', 'float64'], bytes: 8, read: (view, at, little) => view.getFloat64(at, little) },
];

/** Far more than any real header has, but few enough to hold in memory. */
const MAX_HEADER_LINES = 100_000;

function currentScalar(words: Words): Scalar {
  const scalar = SCALARS.find(({ names }) => names.some((name) => words.is(name)));
  if (!scalar) throw words.unexpected('a type such as float or uchar');
  return scalar;
}

function nextScalar(words: Words): Scalar {
  words.next();
  return currentScalar(words);
}

function nextName(words: Words): string {
  if (!words.next()) throw words.unexpected('a name');
  return words.text().toLowerCase();
}

function readProperty(words: Words): Property {
  words.next();
  if (!words.is('list')) return { type: currentScalar(words), name: nextName(words) };
  return { length: nextScalar(words), type: nextScalar(words), name: nextName(words) };
}

function readElement(words: Words): Element {
  const [name, count] = [nextName(words), words.nextNumber()];
  if (!Number.isInteger(count) || count < 0) throw words.unexpected('a count');
  return { name, count, properties: [] };
}

/** Leaves `words` on "end_header". */
export function readHeader(words: Words): Header {
  if (!words.nextAnywhere() || !words.is('ply')) throw words.unexpected('"ply", in UTF-8 text');
  const elements: Element[] = [];
  let format: Header['format'] | undefined;
  while (words.nextLine() && words.nextAnywhere() && !words.is('end_header') && words.line < MAX_HEADER_LINES) {
    if (words.is('format')) {
      words.next();
      format = FORMATS.find((name) => words.is(name));
      if (!format) throw words.unexpected(FORMATS.join(' or '));
    } else if (words.is('element')) {
      elements.push(readElement(words));
    } else if (words.is('property')) {
      if (elements.length === 0) throw words.unexpected('"element"');
      elements[elements.length - 1].properties.push(readProperty(words));
    }
  }
  if (!words.is('end_header')) throw words.unexpected('"end_header"');
  if (!format) throw words.unexpected('a "format" line');
  return { format, elements };
}
