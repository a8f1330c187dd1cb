// Decompression that stops as soon as the data passes the size declared for it.
import { OneshadowError } from '../../core/errors.js';
import { damaged, unsupported } from '../refusals.js';

type Bytes = Uint8Array<ArrayBuffer>;
type Add = (block: Uint8Array) => void;

/** Encoders that do not know the size in advance ask for a window of up to this many bytes. */
const USUAL_WINDOW = 8 * 1024 * 1024;

function overflow(size: number): OneshadowError {
  return damaged(`the compressed data inflates past the ${size / 4} cells that are declared`);
}

async function inflateNative(bytes: Bytes, format: CompressionFormat, size: number, add: Add): Promise<void> {
  // A chunk of an infinite map takes Node 0.7 ms as a stream and 0.03 ms in one call, and a map has thousands.
  const zlib = globalThis.process?.getBuiltinModule?.('node:zlib');
  if (zlib) return add(zlib.unzipSync(bytes, { maxOutputLength: size + 1 }));
  await new Blob([bytes])
    .stream()
    .pipeThrough(new DecompressionStream(format))
    .pipeTo(new WritableStream({ write: add }));
}

/** The decoder allocates whatever window a frame asks for, and copies it for each block: so both are checked first. */
function checkZstdFrame(bytes: Uint8Array, size: number): void {
  const view = new DataView(bytes.buffer, bytes.byteOffset, bytes.length);
  if (view.getUint32(0, true) !== 0xfd2fb528) throw new Error('not zstd');
  const flags = bytes[4];
  const isOneSegment = (flags & 0x20) !== 0;
  const sizeStart = (isOneSegment ? 5 : 6) + [0, 1, 2, 4][flags & 3];
  const sizeLength = [Number(isOneSegment), 2, 4, 8][flags >> 6];
  const sizeBytes = bytes.subarray(sizeStart, sizeStart + sizeLength);
  if (sizeBytes.reduceRight((total, byte) => total * 256 + byte, 0) > size) throw overflow(size);
  if (!isOneSegment && 2 ** (10 + (bytes[5] >> 3)) > Math.max(USUAL_WINDOW, 2 * size)) throw overflow(size);
  let at = sizeStart + sizeLength;
  for (let blocks = 0, isLast = false; !isLast; blocks++) {
    if (blocks > 16 + size / 1024) throw overflow(size);
    const header = view.getUint16(at, true) | (view.getUint8(at + 2) << 16);
    const isOneByteRepeated = (header & 6) === 2;
    isLast = (header & 1) === 1;
    at += 3 + (isOneByteRepeated ? 1 : header >> 3);
  }
  if (at + (flags & 4) !== bytes.length) throw new Error('not one whole frame');
}

/** At most `size` bytes. */
export async function inflate(bytes: Bytes, compression: string, size: number): Promise<Bytes> {
  if (!['zlib', 'gzip', 'zstd'].includes(compression)) {
    const problem = `the compression ${JSON.stringify(compression)} is unknown`;
    throw unsupported(`${problem}. Save the layer as CSV, zlib, gzip or zstd.`);
  }
  const output = new Uint8Array(size);
  let length = 0;
  const add: Add = (block) => {
    if (length + block.length > size) throw overflow(size);
    output.set(block, length);
    length += block.length;
  };
  const zstd = compression === 'zstd' ? await import('fzstd') : null;
  try {
    if (zstd) {
      checkZstdFrame(bytes, size);
      new zstd.Decompress(add).push(bytes, true);
    } else await inflateNative(bytes, compression === 'gzip' ? 'gzip' : 'deflate', size, add);
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code === 'ERR_BUFFER_TOO_LARGE') throw overflow(size);
    throw error instanceof OneshadowError ? error : damaged(`the ${compression} data is damaged or cut short`);
  }
  return output.subarray(0, length);
}
