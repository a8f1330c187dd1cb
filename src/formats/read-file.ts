// How files are read when the caller does not say: from disk in Node, and with fetch elsewhere.
import { OneshadowError } from '../core/errors.js';
import { checkLimit } from './limits.js';
import { isAddress } from './paths.js';

function unreadable(problem: string): OneshadowError {
  return new OneshadowError('unreadable-file', problem);
}

const DISK_PROBLEMS: Record<string, string> = {
  ENOENT: 'there is no such file. Check the path and its letter case.',
  ENOTDIR: 'there is no such file. Check the path and its letter case.',
  EACCES: 'there is no permission to read it.',
};

async function readDisk(disk: typeof import('node:fs/promises'), path: string): Promise<Uint8Array> {
  const target = isAddress(path) ? new URL(path) : path;
  try {
    const status = await disk.stat(target);
    // A pipe or a device might never end.
    if (!status.isFile()) throw unreadable(`it is ${status.isDirectory() ? 'a folder' : 'not a file'}. Name a file.`);
    checkLimit('fileBytes', status.size);
    return await disk.readFile(target);
  } catch (error) {
    const problem = DISK_PROBLEMS[(error as NodeJS.ErrnoException).code ?? ''];
    throw problem ? unreadable(problem) : error;
  }
}

async function readWeb(address: string): Promise<ArrayBuffer> {
  const response = await fetch(address);
  if (!response.ok) throw unreadable(`the server answered ${response.status}. Check the address.`);
  checkLimit('fileBytes', Number(response.headers.get('content-length')));
  let received = 0;
  const counter = new TransformStream<Uint8Array, Uint8Array>({
    transform(chunk, stream) {
      checkLimit('fileBytes', (received += chunk.length));
      stream.enqueue(chunk);
    },
  });
  return new Response(response.body?.pipeThrough(counter)).arrayBuffer();
}

/** Asked for at run time, so that a bundler for browsers meets no import of Node's. */
function diskOf(path: string): typeof import('node:fs/promises') | undefined {
  return /^(https?|blob):/i.test(path) ? undefined : globalThis.process?.getBuiltinModule?.('node:fs/promises');
}

export function readFile(path: string): Promise<Uint8Array | ArrayBuffer> {
  const disk = diskOf(path);
  return disk ? readDisk(disk, path) : readWeb(path);
}

/** Undefined where there is no disk, or the folder is on a server. */
export function listFolder(folder: string): Promise<string[]> | undefined {
  return diskOf(folder)?.readdir(isAddress(folder) ? new URL(folder) : folder);
}
