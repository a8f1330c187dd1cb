// The WebAssembly decoders, each loaded when a file first needs it.
import type { DecoderModule } from 'draco3dgltf';
import { OneshadowError } from '../../../core/errors.js';
import { invalid } from '../model.js';
import type { Meshopt } from './schema.js';

export function damaged(method: string, cause: unknown): OneshadowError {
  return new OneshadowError('damaged-data', `its ${method} data is damaged. Copy or export the model again.`, {
    cause,
  });
}

async function load<T>(method: string, loader: () => Promise<T>): Promise<T> {
  try {
    return await loader();
  } catch (cause) {
    const problem = `the ${method} decoder did not load (${String(cause)}). Allow WebAssembly, or export without it.`;
    throw new OneshadowError('unsupported', problem, { cause });
  }
}

/** A new decoder for each file: its memory never shrinks, and damaged data can leave it unusable. */
export function loadDraco(): Promise<DecoderModule> {
  return load('Draco', async () => {
    const { default: draco } = await import('draco3dgltf');
    // In Node it finds its own file. Bundlers know this form, and put the file among their assets.
    const locateFile = (): string => new URL('draco3dgltf/draco_decoder_gltf.wasm', import.meta.url).href;
    const printErr = (): void => undefined;
    return draco.createDecoderModule(globalThis.process?.versions?.node ? { printErr } : { printErr, locateFile });
  });
}

/** The number of triangles that Draco data says it holds, without inflating it; 0 if its header is not the usual one. */
export function peekDracoTriangles(packed: Uint8Array): number {
  const [major, minor, , method, , flags] = packed.subarray(5, 11);
  const [isEdgebreaker, hasMetadata] = [method === 1, flags >= 0x80];
  if (major !== 2 || minor !== 2 || hasMetadata) return 0;
  let at = isEdgebreaker ? 12 : 11;
  const readVarint = (): number => {
    let value = 0;
    for (let unit = 1; unit < 2 ** 35; unit *= 128) {
      value += unit * (packed[at] & 0x7f);
      if (!(packed[at++] & 0x80)) break;
    }
    return value;
  };
  // Edgebreaker gives its number of vertices first.
  if (isEdgebreaker) readVarint();
  return readVarint();
}

/** The decoder trusts its caller to keep to these. */
function suitsMode({ mode, filter, byteStride, count }: Meshopt): boolean {
  if (mode !== 'ATTRIBUTES') {
    return filter === 'NONE' && (byteStride === 2 || byteStride === 4) && (mode === 'INDICES' || count % 3 === 0);
  }
  if (filter === 'NONE' || filter === 'EXPONENTIAL') return byteStride % 4 === 0;
  return byteStride === 8 || (byteStride === 4 && filter !== 'QUATERNION');
}

export async function inflateMeshopt(packed: Uint8Array, settings: Meshopt): Promise<Uint8Array> {
  const { count, byteStride, mode, filter } = settings;
  if (!suitsMode(settings)) throw invalid(`its meshopt settings do not suit the mode ${mode}. Export the model again.`);
  const decoder = await load('meshopt', async () => {
    const { MeshoptDecoder } = await import('meshoptimizer/decoder');
    await MeshoptDecoder.ready;
    return MeshoptDecoder;
  });
  const bytes = new Uint8Array(count * byteStride);
  try {
    decoder.decodeGltfBuffer(bytes, count, byteStride, packed, mode, filter);
  } catch (cause) {
    throw damaged('meshopt', cause);
  }
  return bytes;
}
