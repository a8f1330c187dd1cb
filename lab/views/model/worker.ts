import { messageOf } from '../../ui/format.js';
import type { Progress, Reply, Request } from './client.js';
import { type ModelView, Session } from './session.js';

const session = new Session((done) => postMessage({ done } satisfies Progress));

addEventListener('message', async ({ data: { id, method, parameters } }: MessageEvent<Request>) => {
  try {
    const result = await (session[method] as (...values: unknown[]) => unknown)(...parameters);
    const { surfaces = [] } = (result as { scene?: ModelView } | null)?.scene ?? {};
    postMessage({ id, result } satisfies Reply, { transfer: surfaces.map(({ corners }) => corners.buffer) });
  } catch (error) {
    postMessage({ id, problem: messageOf(error) } satisfies Reply);
  }
});
