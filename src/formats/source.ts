import { show } from '../core/checks.js';
import { type ErrorCode, OneshadowError } from '../core/errors.js';
import { parseJson } from './json.js';
import { checkLimit } from './limits.js';
import { extensionOf, fileName, isAddress, resolvePath } from './paths.js';
import { listFolder, readFile } from './read-file.js';
import type { ListFolder, ReadFile } from './scene.js';

async function readBytes(path: string, read: ReadFile): Promise<Uint8Array> {
  let content;
  try {
    content = await read(path);
  } catch (cause) {
    if (cause instanceof OneshadowError) throw cause;
    const reason = cause instanceof Error ? cause.message : String(cause);
    throw new OneshadowError('unreadable-file', `it cannot be read: ${reason}`, { cause });
  }
  if (typeof content === 'string') content = new TextEncoder().encode(content);
  if (typeof content?.byteLength !== 'number') {
    const problem = `read() gave ${show(content)}. Return the file's text, a Uint8Array or an ArrayBuffer.`;
    throw new OneshadowError('unreadable-file', problem);
  }
  checkLimit('fileBytes', content.byteLength);
  if (!ArrayBuffer.isView(content)) return new Uint8Array(content);
  return new Uint8Array(content.buffer, content.byteOffset, content.byteLength);
}

/** A file that has been read: its content, the files that it mentions, and errors that name it. */
export class Source {
  readonly path: string;
  /** It may start anywhere in its buffer. */
  readonly bytes: Uint8Array;
  /** The paths of all that has been read with it, its own included. The files that it mentions share the set. */
  opened: Set<string>;
  private readonly read: ReadFile;
  private readonly lister: ListFolder | undefined;

  constructor(path: string, bytes: Uint8Array, read: ReadFile = readFile, list?: ListFolder) {
    this.lister = list;
    this.path = path;
    this.bytes = bytes;
    this.read = read;
    this.opened = new Set([path]);
  }

  static async open(path: string, read: ReadFile = readFile, list?: ListFolder): Promise<Source> {
    try {
      return new Source(path, await readBytes(path, read), read, list);
    } catch (error) {
      throw placed(path, error);
    }
  }

  /** The file's name without folders or extension. */
  get stem(): string {
    return fileName(this.path).replace(/\.[^.]*$/, '');
  }

  /** In lower case, with no dot. */
  get extension(): string {
    return extensionOf(this.path);
  }

  /** The path of a file that this one mentions. */
  resolve(mentioned: string): string {
    return resolvePath(this.path, mentioned);
  }

  /** Reads a file that this one mentions at `place`. */
  async open(mentioned: string, place: string): Promise<Source> {
    try {
      // Otherwise checking a stranger's level would send requests wherever it says.
      if (isAddress(mentioned) && this.read === readFile) {
        throw new OneshadowError('unsupported', `${mentioned} is an address. Copy that file, and name it by its path.`);
      }
      const source = await Source.open(this.resolve(mentioned), this.read, this.lister);
      source.opened = this.opened.add(source.path);
      return source;
    } catch (error) {
      throw placed(this.where(place), error);
    }
  }

  /** The sorted names in a folder, such as `../`, seen from this file. Null if it cannot be listed. */
  async list(folder: string): Promise<string[] | null> {
    const path = this.resolve(`./${folder}`) || (this.path.startsWith('/') ? '/' : '.');
    try {
      const names = await (this.lister ? this.lister(path) : this.read === readFile ? listFolder(path) : null);
      return names && names.toSorted();
    } catch {
      return null;
    }
  }

  /** The content as UTF-8, less any byte-order mark. */
  text(): string {
    return this.at('', () => decodeText(this.bytes));
  }

  json(text = this.text()): unknown {
    return this.at('', () => parseJson(text));
  }

  /** An error that reads `path: place: problem`. The place may be empty; the problem should end with a remedy. */
  error(code: ErrorCode, place: string, problem: string): OneshadowError {
    return new OneshadowError(code, `${this.where(place)}: ${problem}`);
  }

  /** The same refusal, with this file's name before it. */
  blame(error: OneshadowError): OneshadowError {
    return placed(this.path, error) as OneshadowError;
  }

  /** Runs `work`, and adds this file and the place to any refusal from it. */
  at<T>(place: string, work: () => T): T {
    return within(this.where(place), work);
  }

  private where(place: string): string {
    return place ? `${this.path}: ${place}` : this.path;
  }
}

export function decodeText(bytes: Uint8Array): string {
  try {
    return new TextDecoder('utf-8', { fatal: true }).decode(bytes);
  } catch {
    throw new OneshadowError('invalid-file', 'it is not UTF-8 text. Save it with the UTF-8 encoding.');
  }
}

function placed(place: string, error: unknown): unknown {
  if (!(error instanceof OneshadowError)) return error;
  return new OneshadowError(error.code, `${place}: ${error.message}`, error.cause ? { cause: error.cause } : undefined);
}

/** Runs `work`, and puts `place` before the message of any refusal from it. */
export function within<T>(place: string, work: () => T): T {
  try {
    return work();
  } catch (error) {
    throw placed(place, error);
  }
}
