import { messageOf } from '../../ui/format.js';
import type { Reply, Request } from './client.js';
import { Session } from './session.js';

const session = new Session();

addEventListener('message', async ({ data: { id, method, parameters } }: MessageEvent<Request>) => {
  try {
    const result = await (session[method] as (...values: unknown[]) => unknown)(...parameters);
    const { surfaces = [] } = (result ?? {}) as { surfaces?: Float32Array[] };
    postMessage({ id, result } satisfies Reply, { transfer: surfaces.map(({ buffer }) => buffer) });
  } catch (error) {
    postMessage({ id, problem: messageOf(error) } satisfies Reply);
  }
});
