import type { OneshadowError } from '../../core/errors.js';
import { checkLimit } from '../limits.js';
import { exact, float32 } from '../precision.js';
import { invalid, malformed, nothingSolid } from '../refusals.js';
import { Faces, shortFaces } from './faces.js';
import { type Model, partOf, PointPool } from './model.js';
import { type Element, type Header, type Property, readHeader, type Scalar } from './ply-header.js';
import { Tokenizer } from './tokenizer.js';

/** The values after the header, one after another. */
interface ValueReader {
  read(type: Scalar): number;
  coordinate(type: Scalar): number;
  skip(type: Scalar): void;
  /** Called after each record. */
  endRecord(): void;
  /** The fewest bytes that a value can take. */
  leastBytes(type: Scalar): number;
}

const cutShort = (): OneshadowError => invalid('it ends before all that its header declares. Copy or export it again.');

function textBody(tokens: Tokenizer): ValueReader {
  const skip = (): void => {
    if (!tokens.nextAnywhere()) throw cutShort();
  };
  return {
    read: () => (skip(), tokens.number()),
    coordinate: () => (skip(), tokens.coordinate()),
    skip,
    // Otherwise a header that miscounts its vertices would turn faces into points without a word.
    endRecord() {
      if (tokens.next()) throw tokens.unexpected('the end of the line, going by the header');
    },
    leastBytes: () => 1,
  };
}

function binaryBody(bytes: Uint8Array, isLittleEndian: boolean): ValueReader {
  const view = new DataView(bytes.buffer, bytes.byteOffset, bytes.length);
  let at = 0;
  const skip = (type: Scalar): void => {
    if ((at += type.bytes) > bytes.length) throw cutShort();
  };
  const read = (type: Scalar): number => (skip(type), type.read(view, at - type.bytes, isLittleEndian));
  return { read, coordinate: read, skip, endRecord: () => undefined, leastBytes: (type) => type.bytes };
}

function openBody(bytes: Uint8Array, tokens: Tokenizer, { format }: Header): ValueReader {
  const firstLine = new Tokenizer(bytes);
  firstLine.nextLine();
  // Where the header's lines end with a lone CR, an LF after the last one is data.
  const endsWithReturn = bytes[firstLine.at - 1] === 13;
  const afterReturn = tokens.at + 1;
  tokens.nextLine();
  if (format === 'ascii') return textBody(tokens);
  return binaryBody(bytes.subarray(endsWithReturn ? afterReturn : tokens.at), format === 'binary_little_endian');
}

function readLength(body: ValueReader, length: Scalar, element: Element, record: number): number {
  const count = body.read(length);
  if (Number.isInteger(count) && count >= 0) return count;
  throw malformed(`${element.name} ${record} has a list of length ${count}`);
}

/** Walks an element's records. `take` reads the properties in `wanted`, and the others are stepped over. */
function readRecords(body: ValueReader, element: Element, wanted: Property[], take?: Take): void {
  const { properties } = element;
  const places = properties.map((property) => wanted.indexOf(property));
  for (let record = 0; record < element.count && properties.length > 0; record++) {
    for (let i = 0; i < properties.length; i++) {
      const { length, type } = properties[i];
      const count = length ? readLength(body, length, element, record) : 1;
      if (places[i] >= 0) take?.(record, places[i], count);
      else for (let item = 0; item < count; item++) body.skip(type);
    }
    body.endRecord();
  }
}

/** Reads the `count` values of the property at `place` among those wanted. */
type Take = (record: number, place: number, count: number) => void;

function readPoints(body: ValueReader, element: Element): Float64Array {
  const axes = ['x', 'y', 'z'].map((axis) => {
    const property = element.properties.find(({ name, length }) => name === axis && !length);
    if (!property) throw invalid(`its vertices have no property ${axis}. Export the model with x, y and z.`);
    return property;
  });
  const positions = new Float64Array(3 * element.count);
  readRecords(body, element, axes, (vertex, axis) => (positions[3 * vertex + axis] = body.coordinate(axes[axis].type)));
  return positions;
}

/** Reads `face` and `tristrips` elements. */
class FaceReader {
  readonly faces = new Faces();
  short = 0;
  private triangles = 0;

  constructor(
    private readonly body: ValueReader,
    private readonly pointCount: number,
  ) {}

  read(element: Element): void {
    const list = element.properties.find(({ name, length }) => length && /^vertex_ind(ices|ex)$/.test(name));
    if (!list) throw malformed('its faces have no list named vertex_indices or vertex_index');
    readRecords(this.body, element, [list], (record, _, count) => {
      if (element.name === 'face') this.readFace(list.type, count, record);
      else this.readStrips(list.type, count, record);
    });
  }

  private readFace(type: Scalar, count: number, record: number): void {
    checkLimit('faceCorners', count);
    for (let i = 0; i < count; i++) this.faces.addCorner(this.checked(this.body.read(type), record));
    if (count < 3) this.short++;
    checkLimit('triangles', (this.triangles += this.faces.close()));
  }

  /** An index of -1 starts a new strip. */
  private readStrips(type: Scalar, count: number, record: number): void {
    let [first, second, run] = [0, 0, 0];
    for (let i = 0; i < count; i++) {
      const third = this.body.read(type);
      run = third === -1 ? 0 : run + 1;
      if (run >= 3) {
        for (const corner of run % 2 ? [first, second, third] : [second, first, third]) {
          this.faces.addCorner(this.checked(corner, record));
        }
        checkLimit('triangles', (this.triangles += this.faces.close()));
      }
      [first, second] = [second, third];
    }
  }

  private checked(index: number, record: number): number {
    if (Number.isInteger(index) && index >= 0 && index < this.pointCount) return index;
    throw malformed(`face ${record} uses vertex ${index}, but the file has ${this.pointCount}, counted from 0`);
  }
}

export function parsePly(bytes: Uint8Array, fileName: string): Model {
  const tokens = new Tokenizer(bytes);
  const header = readHeader(tokens);
  const body = openBody(bytes, tokens, header);
  const { elements } = header;
  const vertices = elements.find(({ name }) => name === 'vertex');
  const surfaces = elements.filter(({ name, count }) => (name === 'face' || name === 'tristrips') && count > 0);
  if (!vertices) throw malformed('its header has no "element vertex"');
  if (surfaces.length === 0) {
    throw nothingSolid('it is a point cloud, with no faces. Make a mesh of it first.');
  }
  for (const { count } of surfaces) checkLimit('triangles', count);
  const recordBytes = ({ properties }: Element): number =>
    properties.reduce((sum, { length, type }) => sum + body.leastBytes(length ?? type), 0);
  if (elements.reduce((sum, each) => sum + each.count * recordBytes(each), 0) > bytes.length) throw cutShort();

  const reader = new FaceReader(body, vertices.count);
  let positions: Float64Array = new Float64Array();
  for (const element of elements) {
    if (element === vertices) positions = readPoints(body, element);
    else if (surfaces.includes(element)) reader.read(element);
    else readRecords(body, element, []);
  }
  if (header.format === 'ascii' && tokens.nextAnywhere()) throw tokens.unexpected('no more than the header declares');
  const geometry = new PointPool(positions).cut(reader.faces.triangulate(positions));
  // Mesh tools write float32 as doubles too, so the values decide and not the declared type.
  const isFloat32 = positions.every((value) => value === Math.fround(value)) && !positions.every(Number.isInteger);
  const rounding = header.format === 'ascii' ? tokens.digits.rounding : isFloat32 ? float32 : exact;
  const parts = geometry.indices.length > 0 ? [partOf([fileName], geometry, rounding)] : [];
  return { parts, defects: shortFaces(fileName, reader.short) };
}
