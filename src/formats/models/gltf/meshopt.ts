import { damaged, malformed } from '../../refusals.js';
import { loadDecoder } from '../decoders.js';
import type { Meshopt } from './schema.js';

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
  if (!suitsMode(settings)) throw malformed(`its meshopt settings do not suit the mode ${mode}`);
  const decoder = await loadDecoder('meshopt', async () => {
    const { MeshoptDecoder } = await import('meshoptimizer/decoder');
    await MeshoptDecoder.ready;
    return MeshoptDecoder;
  });
  const bytes = new Uint8Array(count * byteStride);
  try {
    decoder.decodeGltfBuffer(bytes, count, byteStride, packed, mode, filter);
  } catch (cause) {
    throw damaged('its meshopt data is damaged', cause);
  }
  return bytes;
}
