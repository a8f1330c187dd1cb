import type { Tokenizer } from './tokenizer.js';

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

function currentScalar(tokens: Tokenizer): Scalar {
  const scalar = SCALARS.find(({ names }) => names.some((name) => tokens.is(name)));
  if (!scalar) throw tokens.unexpected('a type such as float or uchar');
  return scalar;
}

function nextScalar(tokens: Tokenizer): Scalar {
  tokens.next();
  return currentScalar(tokens);
}

function nextName(tokens: Tokenizer): string {
  if (!tokens.next()) throw tokens.unexpected('a name');
  return tokens.text().toLowerCase();
}

function readProperty(tokens: Tokenizer): Property {
  tokens.next();
  if (!tokens.is('list')) return { type: currentScalar(tokens), name: nextName(tokens) };
  return { length: nextScalar(tokens), type: nextScalar(tokens), name: nextName(tokens) };
}

function readElement(tokens: Tokenizer): Element {
  const name = nextName(tokens);
  tokens.next();
  const count = tokens.number();
  if (!Number.isInteger(count) || count < 0) throw tokens.unexpected('a count');
  return { name, count, properties: [] };
}

/** Leaves `tokens` on "end_header". */
export function readHeader(tokens: Tokenizer): Header {
  if (!tokens.nextAnywhere() || !tokens.is('ply')) throw tokens.unexpected('"ply", in UTF-8 text');
  const elements: Element[] = [];
  let format: Header['format'] | undefined;
  while (tokens.nextLine() && tokens.nextAnywhere() && !tokens.is('end_header') && tokens.line < MAX_HEADER_LINES) {
    if (tokens.is('format')) {
      tokens.next();
      format = FORMATS.find((name) => tokens.is(name));
      if (!format) throw tokens.unexpected(FORMATS.join(' or '));
    } else if (tokens.is('element')) {
      elements.push(readElement(tokens));
    } else if (tokens.is('property')) {
      if (elements.length === 0) throw tokens.unexpected('"element"');
      elements[elements.length - 1].properties.push(readProperty(tokens));
    }
  }
  if (!tokens.is('end_header')) throw tokens.unexpected('"end_header"');
  if (!format) throw tokens.unexpected('a "format" line');
  return { format, elements };
}
