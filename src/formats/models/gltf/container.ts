import { parseJson } from '../../json.js';
import { invalid, malformed, wrongVersion } from '../../refusals.js';
import type { Source } from '../../source.js';
import { decodeText } from '../../text.js';

const [GLB_MAGIC, JSON_CHUNK, BINARY_CHUNK] = [0x46546c67, 0x4e4f534a, 0x004e4942];
const [HEADER_BYTES, CHUNK_HEADER_BYTES] = [12, 8];

/** Each kind of chunk in a GLB. They need not be aligned. */
function readChunks(view: DataView): Map<number, Uint8Array> {
  const [version, length] = [view.getUint32(4, true), view.getUint32(8, true)];
  if (version !== 2) {
    throw wrongVersion(`it is GLB version ${version}. Export it as glTF 2.0.`);
  }
  if (length > view.byteLength) {
    throw invalid(`it declares ${length} bytes but has ${view.byteLength}. Copy or export it again.`);
  }
  const chunks = new Map<number, Uint8Array>();
  for (let at = HEADER_BYTES; at + CHUNK_HEADER_BYTES <= length && chunks.size < 2;) {
    const [size, type] = [view.getUint32(at, true), view.getUint32(at + 4, true)];
    const start = at + CHUNK_HEADER_BYTES;
    if (start + size > length) throw invalid(`the chunk at byte ${at} runs past the end. Copy or export it again.`);
    if (type === JSON_CHUNK || type === BINARY_CHUNK) {
      chunks.set(type, new Uint8Array(view.buffer, view.byteOffset + start, size));
    }
    at = start + size;
  }
  return chunks;
}

/** The JSON of a .gltf or .glb file, and the binary chunk of the latter. */
export function unpack({ bytes, extension }: Source): { json: unknown; binary?: Uint8Array } {
  const view = new DataView(bytes.buffer, bytes.byteOffset, bytes.length);
  if (bytes.length < HEADER_BYTES || view.getUint32(0, true) !== GLB_MAGIC) {
    if (extension !== 'glb' || bytes.subarray(0, 8).includes('{'.charCodeAt(0)))
      return { json: parseJson(decodeText(bytes)) };
    throw invalid('it does not start with a GLB header. Copy or export it again.');
  }
  const chunks = readChunks(view);
  const text = chunks.get(JSON_CHUNK);
  if (!text) throw malformed('it has no JSON chunk');
  // Some exporters pad with zeros where spaces are due.
  const unpadded = text.subarray(0, text.findLastIndex((byte) => byte !== 0) + 1);
  return { json: parseJson(decodeText(unpadded)), binary: chunks.get(BINARY_CHUNK) };
}
