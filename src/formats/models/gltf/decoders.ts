// What the two WebAssembly decoders share. Each is loaded when a file first needs it.
import { OneshadowError } from '../../../core/errors.js';

export function damaged(method: string, cause: unknown): OneshadowError {
  return new OneshadowError('damaged-data', `its ${method} data is damaged. Copy or export the model again.`, {
    cause,
  });
}

export async function loadDecoder<T>(method: string, loader: () => Promise<T>): Promise<T> {
  try {
    return await loader();
  } catch (cause) {
    const problem = `the ${method} decoder did not load (${String(cause)}). Export the model without compression.`;
    throw new OneshadowError('unsupported', problem, { cause });
  }
}
