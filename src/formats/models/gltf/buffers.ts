import { getOrInsert } from '../../../core/maps.js';
import { checkLimit } from '../../limits.js';
import { decodePath } from '../../paths.js';
import { invalid, malformed, within } from '../../refusals.js';
import type { Source } from '../../source.js';
import { bytesOf, decodeBase64 } from '../../text.js';
import { inflateMeshopt } from './meshopt.js';
import { entry, type Gltf } from './schema.js';

function decodeDataUri(uri: string): Uint8Array {
  const comma = uri.indexOf(',');
  const body = uri.slice(comma + 1).replace(/%([\da-f]{2})/gi, (_, hex) => String.fromCharCode(parseInt(hex, 16)));
  const bytes = /;base64$/i.test(uri.slice(0, comma)) ? decodeBase64(body) : bytesOf(body);
  if (!bytes) throw malformed('a buffer holds a data URI that is not valid base64');
  return bytes;
}

/** The bytes behind a file's buffer views. Only what the geometry needs is opened or inflated, and only once. */
export class Buffers {
  private readonly opened = new Map<string, Promise<Uint8Array>>();
  private readonly inflated = new Map<number, Promise<Uint8Array>>();
  private decodedBytes = 0;

  constructor(
    private readonly file: Gltf,
    private readonly source: Source,
    private readonly binary: Uint8Array | undefined,
  ) {}

  /** Called with a declared size, before anything of that size is made. */
  reserve(bytes: number): void {
    checkLimit('arrayBytes', bytes);
    checkLimit('decodedBytes', (this.decodedBytes += bytes));
  }

  async view(index: number): Promise<Uint8Array> {
    const view = entry(this.file, 'bufferViews', index);
    const packing = view.extensions?.KHR_meshopt_compression ?? view.extensions?.EXT_meshopt_compression;
    const { buffer, byteOffset, byteLength } = packing ?? view;
    const whole = await this.buffer(buffer);
    if (byteOffset + byteLength > whole.length) {
      const problem = `bufferViews.${index} ends at byte ${byteOffset + byteLength} of a buffer of ${whole.length}`;
      throw invalid(`${problem}. Copy or export the model again, with its .bin file.`);
    }
    const stored = whole.subarray(byteOffset, byteOffset + byteLength);
    if (!packing) return stored;
    return getOrInsert(this.inflated, index, () => {
      this.reserve(packing.count * packing.byteStride);
      if (packing.count * packing.byteStride > view.byteLength) {
        throw malformed(`bufferViews.${index} inflates past its declared ${view.byteLength} bytes`);
      }
      return inflateMeshopt(stored, packing);
    });
  }

  private async buffer(index: number): Promise<Uint8Array> {
    const { uri } = entry(this.file, 'buffers', index);
    if (uri === undefined) {
      if (index === 0 && this.binary) return this.binary;
      throw malformed(`buffers.${index} has no uri, and is not the binary chunk of a GLB`);
    }
    return getOrInsert(this.opened, uri, async () => {
      if (/^data:/i.test(uri)) return decodeDataUri(uri);
      return (await within(`buffers.${index}`, () => this.source.open(decodePath(uri)))).bytes;
    });
  }
}
