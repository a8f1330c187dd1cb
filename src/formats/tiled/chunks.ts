// A tile layer's cells, from any of Tiled's encodings.
import type { Fields } from '../fields.js';
import { badCell, LARGEST_CELL, listedCells, wrongCellCount } from '../level/cells.js';
import type { Chunk } from '../level/fuse.js';
import { isSet } from '../selection.js';
import { decodeBase64 } from '../text.js';
import { inflate } from './inflate.js';

const [COMMA, SPACE, ZERO] = [44, 32, 48];

/** Reads digits in place: splitting a large layer into strings would take many times its size. */
function csvCells(block: Fields, width: number, height: number): Uint32Array {
  const text = block.text('data');
  const cells = new Uint32Array(Math.min(width * height, text.length));
  let [count, at] = [0, 0];
  while (text.charCodeAt(at) <= SPACE) at++;
  while (at < text.length) {
    const start = at;
    let value = 0;
    for (let digit; (digit = text.charCodeAt(at) - ZERO) >= 0 && digit <= 9; at++) value = 10 * value + digit;
    const hasDigits = at > start;
    while (text.charCodeAt(at) <= SPACE) at++;
    if (!hasDigits || value > LARGEST_CELL || (at < text.length && text.charCodeAt(at++) !== COMMA)) {
      const found = text.slice(start, start + 20).split(',')[0];
      throw badCell(block, found.trim(), count, width);
    }
    cells[count++] = value;
    while (text.charCodeAt(at) <= SPACE) at++;
  }
  if (count !== width * height) throw wrongCellCount(block, count, width, height);
  return cells;
}

async function cellsOf(layer: Fields, block: Fields, width: number, height: number): Promise<Uint32Array> {
  const [encoding, compression] = [layer.text('encoding'), layer.text('compression')];
  if (typeof block.raw.data !== 'string') return listedCells(block, 'data', width, height);
  if (encoding === 'csv') return csvCells(block, width, height);
  if (encoding !== 'base64') throw layer.wrong('encoding', '"csv" or "base64"', 'unsupported');
  const stored = decodeBase64(block.text('data').trim());
  if (!stored) throw block.error('its data is not valid base64. Save the map again.', 'damaged-data');
  const bytes = compression ? await block.at(() => inflate(stored, compression, 4 * width * height)) : stored;
  if (bytes.length !== 4 * width * height) throw wrongCellCount(block, bytes.length / 4, width, height);
  const view = new DataView(bytes.buffer);
  const cells = new Uint32Array(bytes.buffer);
  for (let i = 0; i < cells.length; i++) cells[i] = view.getUint32(4 * i, true);
  return cells;
}

/** A layer's chunks, or the whole of it, with its place and size as declared. */
export interface ChunkHeader extends Omit<Chunk, 'cells'> {
  fields: Fields;
}

export function isInfinite(map: Fields): boolean {
  return isSet(map.raw.infinite);
}

export function chunkHeadersOf(layer: Fields, map: Fields): ChunkHeader[] {
  const block = (fields: Fields, size: Fields): ChunkHeader => ({
    fields,
    x: fields.integer('x', 0),
    y: fields.integer('y', 0),
    width: size.count('width', 0),
    height: size.count('height', 0),
  });
  const { data } = layer.raw;
  const isBlank = !layer.has('data') || (typeof data === 'string' ? !/\S/.test(data) : layer.list('data').length === 0);
  if (layer.has('chunks') || (isInfinite(map) && isBlank))
    return layer.children('chunks').map((chunk) => block(chunk, chunk));
  return [block(layer, layer.has('width') ? layer : map)];
}

export async function decodeChunks(layer: Fields, blocks: ChunkHeader[]): Promise<Chunk[]> {
  const chunks: Chunk[] = [];
  for (const { fields, x, y, width, height } of blocks) {
    chunks.push({ x, y, width, height, cells: await cellsOf(layer, fields, width, height) });
  }
  return chunks;
}
