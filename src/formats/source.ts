import { show } from '../core/checks.js';
import { type ErrorCode, OneshadowError } from '../core/errors.js';
import { parseJson } from './json.js';
import { checkLimit } from './limits.js';
import { fileName, isAddress, resolvePath } from './paths.js';
import { listFolder, readFile } from './read-file.js';
import { unsupported, within } from './refusals.js';
import type { ReadFile, ReadOptions } from './scene.js';
import { decodeText } from './text.js';

type Access = Pick<ReadOptions, 'read' | 'list'>;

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

/** A file that has been read: its content, the files that it mentions, and refusals that name it. */
export class Source {
  private constructor(
    readonly path: string,
    /** It may start anywhere in its buffer. */
    readonly bytes: Uint8Array,
    private readonly access: Access,
    /** The paths of all that has been read with it, its own included. The files that it mentions share the set. */
    readonly opened: Set<string>,
  ) {}

  static async open(path: string, access: Access = {}, opened = new Set<string>()): Promise<Source> {
    const bytes = await within(path, () => readBytes(path, access.read ?? readFile));
    return new Source(path, bytes, access, opened.add(path));
  }

  /** The file's name without folders or extension. */
  get stem(): string {
    return fileName(this.path).replace(/\.[^.]*$/, '');
  }

  /** In lower case, with no dot. */
  get extension(): string {
    return /\.([^.]+)$/.exec(fileName(this.path))?.[1].toLowerCase() ?? '';
  }

  /** The path of a file that this one mentions. */
  resolve(mentioned: string): string {
    return resolvePath(this.path, mentioned);
  }

  /** Reads a file that this one mentions. */
  async open(mentioned: string): Promise<Source> {
    // Otherwise checking a stranger's level would send requests wherever it says.
    if (isAddress(mentioned) && !this.access.read) {
      throw unsupported(`${mentioned} is an address. Copy that file, and name it by its path.`);
    }
    return Source.open(this.resolve(mentioned), this.access, this.opened);
  }

  /** The sorted names in a folder, such as `../`, seen from this file. Null if it cannot be listed. */
  async list(folder: string): Promise<string[] | null> {
    const { read, list = read ? undefined : listFolder } = this.access;
    const path = this.resolve(`./${folder}`) || (this.path.startsWith('/') ? '/' : '.');
    try {
      return (await list?.(path))?.toSorted() ?? null;
    } catch {
      return null;
    }
  }

  json(): unknown {
    return this.at('', () => parseJson(decodeText(this.bytes)));
  }

  /** An error that reads `path: place: problem`. The place may be empty; the problem should end with a remedy. */
  error(code: ErrorCode, place: string, problem: string): OneshadowError {
    return new OneshadowError(code, `${this.where(place)}: ${problem}`);
  }

  /** Runs `work`, and adds this file and the place to any refusal from it. */
  at<T>(place: string, work: () => T): T {
    return within(this.where(place), work);
  }

  private where(place: string): string {
    return place ? `${this.path}: ${place}` : this.path;
  }
}
