import type { DecoderModule } from 'draco3dgltf';
import { OneshadowError } from '../../../core/errors.js';
import { damaged, malformed } from '../../refusals.js';
import { fetchFile, importScript, loadDecoder, nodeRequire } from '../decoders.js';

type Factory = (settings: object) => Promise<DecoderModule>;

/**
 * The decoder's script requires node:fs, so importing it would break every browser bundle of `readScene`, Draco or not.
 * Instead it is named as an asset, which bundlers copy without reading.
 */
async function startInBrowser(settings: object): Promise<DecoderModule> {
  const [start, wasm] = await Promise.all([
    importScript<Factory>(new URL('draco3dgltf/draco_decoder_gltf_nodejs.js', import.meta.url), 'DracoDecoderModule'),
    fetchFile(new URL('draco3dgltf/draco_decoder_gltf.wasm', import.meta.url)),
  ]);
  return start({ ...settings, wasmBinary: await wasm.arrayBuffer() });
}

/** A new decoder for each file: its memory never shrinks, and damaged data can leave it unusable. */
export function loadDraco(): Promise<DecoderModule> {
  return loadDecoder('Draco', () => {
    const settings = { printErr: () => undefined };
    return nodeRequire()?.('draco3dgltf').createDecoderModule(settings) ?? startInBrowser(settings);
  });
}

/** The number of triangles that Draco data says it holds, without inflating it; 0 if its header is not the usual one. */
function peekTriangles(packed: Uint8Array): number {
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

export interface DracoRequest {
  packed: Uint8Array;
  /** As the file declares. */
  mostTriangles: number;
  /** Each by its number in the Draco data, and its components. */
  attributes: { id: number; width: number; isFloat: boolean }[];
}

/** Copies out of the decoder's memory what `fill` puts there, four bytes a value. */
function take(draco: DecoderModule, count: number, fill: (bytes: number, pointer: number) => unknown): ArrayBufferLike {
  const pointer = draco._malloc(4 * count);
  if (pointer === 0 || !fill(4 * count, pointer)) throw new Error('An array could not be read.');
  const { buffer } = draco.HEAPU8.slice(pointer, pointer + 4 * count);
  draco._free(pointer);
  return buffer;
}

export function inflateDraco(
  draco: DecoderModule,
  { packed, mostTriangles, attributes }: DracoRequest,
): { indices: Uint32Array; values: (Float32Array | Int32Array)[] } {
  const checkSize = (triangles: number): void => {
    if (triangles <= mostTriangles) return;
    throw malformed(`its Draco data inflates past the ${mostTriangles} triangles declared`);
  };
  checkSize(peekTriangles(packed));
  try {
    const [decoder, input, mesh] = [new draco.Decoder(), new draco.DecoderBuffer(), new draco.Mesh()];
    input.Init(new Int8Array(packed.buffer, packed.byteOffset, packed.length), packed.length);
    const status = decoder.DecodeBufferToMesh(input, mesh);
    if (!status.ok()) throw new Error(status.error_msg());
    checkSize(mesh.num_faces());
    const indices = new Uint32Array(
      take(draco, 3 * mesh.num_faces(), (...to) => decoder.GetTrianglesUInt32Array(mesh, ...to)),
    );
    const values = attributes.map(({ id, width, isFloat }) => {
      const attribute = decoder.GetAttributeByUniqueId(mesh, id);
      if (!(attribute as { ptr?: number }).ptr || attribute.num_components() !== width)
        throw new Error(`Attribute ${id} is missing.`);
      const type = isFloat ? draco.DT_FLOAT32 : draco.DT_INT32;
      const fill = (bytes: number, pointer: number): unknown =>
        decoder.GetAttributeDataArrayForAllPoints(mesh, attribute, type, bytes, pointer);
      const bytes = take(draco, width * mesh.num_points(), fill);
      return isFloat ? new Float32Array(bytes) : new Int32Array(bytes);
    });
    for (const object of [mesh, input, decoder]) draco.destroy(object);
    return { indices, values };
  } catch (cause) {
    throw cause instanceof OneshadowError ? cause : damaged('its Draco data is damaged', cause);
  }
}
