import { once } from 'node:events';
import { readdir, readFile } from 'node:fs/promises';
import { createServer, type IncomingMessage, type Server } from 'node:http';
import type { AddressInfo } from 'node:net';
import { createRequire } from 'node:module';
import { basename, dirname, extname, join, sep } from 'node:path';
import { fileURLToPath } from 'node:url';
import { OneshadowError } from '../../core/errors.js';
import { PEERS } from '../../formats/models/cad/peers.js';
import type { SceneFiles } from './scene-files.js';

const HOST = '127.0.0.1';
/** Tried first when no port is asked for, so that links keep working from one run to the next. */
const USUAL_PORT = 7420;
const TEXT = 'text/plain; charset=utf-8';
const TYPES: Record<string, string> = {
  '.html': 'text/html; charset=utf-8',
  '.js': 'text/javascript',
  '.css': 'text/css',
  '.svg': 'image/svg+xml',
  '.wasm': 'application/wasm',
  '.woff2': 'font/woff2',
  '.md': TEXT,
};

interface Reply {
  status: number;
  type: string;
  body: string | Uint8Array;
}

const refusal = (status: number, body: string): Reply => ({ status, type: TEXT, body });

/** The built lab by address. A request is only ever looked up here, and never turned into a path. */
async function loadLab(): Promise<Map<string, Buffer>> {
  const folder = fileURLToPath(new URL('../../lab', import.meta.url));
  const names = await readdir(folder, { recursive: true }).catch((): string[] => []);
  if (!names.includes('index.html')) {
    throw new OneshadowError('invalid-state', 'lab: the lab has not been built. Run `npm run build` first.');
  }
  const load = async (name: string): Promise<[string, Buffer]> => [
    `/${name.replaceAll(sep, '/')}`,
    await readFile(join(folder, name)),
  ];
  return new Map(await Promise.all(names.filter((name) => extname(name)).map(load)));
}

/** A file of an optional package that reads STEP or IFC. The lab asks for it beside its own scripts. */
async function loadPeerFile(address: string): Promise<Buffer | undefined> {
  for (const [name, { files }] of Object.entries(PEERS)) {
    const file = files.find((each) => address === `/assets/${name}/${each}`);
    if (file) return readFile(join(dirname(createRequire(import.meta.url).resolve(name)), basename(file)));
  }
  return undefined;
}

async function answer(request: IncomingMessage, lab: Map<string, Buffer>, scene: SceneFiles | null): Promise<Reply> {
  // Otherwise any site could read the scene, by pointing a name of its own at this address.
  if (!/^(127\.0\.0\.1|localhost)(:\d+)?$/.test(request.headers.host ?? ''))
    return refusal(403, `Open the lab at ${HOST}.`);
  if (request.method !== 'GET' && request.method !== 'HEAD') return refusal(405, 'The lab only gives out files.');
  const { pathname, searchParams } = new URL(`http://${HOST}${request.url}`);
  if (pathname === '/scene') {
    const body = await scene?.read(searchParams.get('path') ?? '');
    return body
      ? { status: 200, type: 'application/octet-stream', body }
      : refusal(404, 'it is not a file of the scene.');
  }
  const name = pathname === '/' ? '/index.html' : pathname;
  const body = lab.get(name) ?? (await loadPeerFile(name).catch(() => undefined));
  if (!body) return refusal(404, 'The lab has no such file.');
  const type = TYPES[extname(name)] ?? 'application/octet-stream';
  if (name !== '/index.html' || !scene) return { status: 200, type, body };
  const note = `<meta name="oneshadow-scene" content="${encodeURIComponent(JSON.stringify(scene.note))}" />`;
  return { status: 200, type, body: body.toString().replace('</head>', `${note}</head>`) };
}

async function listen(server: Server, port: number | undefined): Promise<void> {
  try {
    await once(server.listen(port ?? USUAL_PORT, HOST), 'listening');
  } catch (cause) {
    if (port === undefined) return listen(server, 0);
    const { code } = cause as NodeJS.ErrnoException;
    const problem = code === 'EADDRINUSE' ? 'is in use' : `cannot be opened (${code})`;
    throw new OneshadowError('invalid-argument', `lab: port ${port} ${problem}. Choose another, or leave out --port.`, {
      cause,
    });
  }
}

/** Serves the lab, and the scene's files, to this machine alone. Gives the address. */
export async function startServer(port: number | undefined, scene: SceneFiles | null): Promise<string> {
  const lab = await loadLab();
  const server = createServer(async (request, response) => {
    const { status, type, body } = await answer(request, lab, scene).catch((error: Error) =>
      refusal(404, error.message),
    );
    response.writeHead(status, {
      'content-type': type,
      'cache-control': 'no-cache',
      'x-content-type-options': 'nosniff',
      'cross-origin-resource-policy': 'same-origin',
    });
    response.end(body);
  });
  await listen(server, port);
  return `http://${HOST}:${(server.address() as AddressInfo).port}/`;
}
