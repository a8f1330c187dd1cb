import { checkLimit } from '../../limits.js';
import { decodePath } from '../../paths.js';
import type { Source } from '../../source.js';
import { invalid } from '../model.js';
import { inflateMeshopt } from './meshopt.js';
import { entry, type Gltf } from './schema.js';

function decodeDataUri(uri: string): Uint8Array {
  const comma = uri.indexOf(',');
  try {
    const body = uri.slice(comma + 1).replace(/%([\da-f]{2})/gi, (_, hex) => String.fromCharCode(parseInt(hex, 16)));
    const text = /;base64$/i.test(uri.slice(0, comma)) ? atob(body) : body;
    const bytes = new Uint8Array(text.length);
    for (let i = 0; i < text.length; i++) bytes[i] = text.charCodeAt(i);
    return bytes;
  } catch {
    throw invalid('a buffer holds a data URI that is not valid base64. Export the model again.');
  }
}

/** The bytes behind a file's buffer views. Only what the geometry needs is opened or inflated, and only once. */
export class Buffers {
  private readonly file: Gltf;
  private readonly source: Source;
  private readonly binary: Uint8Array | undefined;
  private readonly opened = new Map<string, Uint8Array>();
  private readonly inflated = new Map<number, Uint8Array>();
  private decodedBytes = 0;

  constructor(file: Gltf, source: Source, binary: Uint8Array | undefined) {
    this.file = file;
    this.source = source;
    this.binary = binary;
  }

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
    if (!this.inflated.has(index)) {
      this.reserve(packing.count * packing.byteStride);
      if (packing.count * packing.byteStride > view.byteLength) {
        throw invalid(`bufferViews.${index} inflates past its declared ${view.byteLength} bytes. Export it again.`);
      }
      this.inflated.set(index, await inflateMeshopt(stored, packing));
    }
    return this.inflated.get(index) as Uint8Array;
  }

  private async buffer(index: number): Promise<Uint8Array> {
    const { uri } = entry(this.file, 'buffers', index);
    if (uri === undefined) {
      if (index === 0 && this.binary) return this.binary;
      throw invalid(`buffers.${index} has no uri, and is not the binary chunk of a GLB. Export the model again.`);
    }
    if (!this.opened.has(uri)) {
      const isInline = /^data:/i.test(uri);
      this.opened.set(
        uri,
        isInline ? decodeDataUri(uri) : (await this.source.open(decodePath(uri), `buffers.${index}`)).bytes,
      );
    }
    return this.opened.get(uri) as Uint8Array;
  }
}
