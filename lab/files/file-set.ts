// Where the readers get their bytes in the lab. Nothing here needs a page, so a worker can use it too.
import type { ReadOptions } from 'oneshadow/formats';

export type Selectors = Pick<ReadOptions, 'layers' | 'classes' | 'properties'>;

/** Some scenes to read, and the files that they may need. It can be sent to a worker. */
export interface FileSet {
  paths: string[];
  files: File[];
  /** In place of `files`, the paths that the server has for the scene that `oneshadow lab FILE` named. */
  served?: string[];
  /** Names that several different files were given under. */
  ambiguous?: string[];
  selectors?: Selectors;
  /** False to read only the parts that a model marks as solid, if it marks any. */
  allParts?: boolean;
}

/** What became of a file. */
export interface Outcome {
  name: string;
  kind: 'opened' | 'needed' | 'unused' | 'refused';
  /** Words that follow its name. */
  reason: string;
}

/** As for the readers. A larger file is refused without being copied. */
const MOST_BYTES = 256 * 2 ** 20;

export const fileName = (path: string): string => path.split(/[\\/]/).at(-1) ?? '';
/** A browser tells only a file's name, so that is all that is compared. */
export const isSameFile = (p: string, q: string): boolean =>
  fileName(p).normalize().toLowerCase() === fileName(q).normalize().toLowerCase();

/** Which way is up by the custom of the first file's format. */
export const upAxisOf = ([name = '']: string[]): 'y' | 'z' =>
  /\.(ste?p|p21|ifc(zip)?|3mf|stl)$/i.test(name) ? 'z' : 'y';

export const isPicture = (name: string): boolean => /\.(png|jpe?g|gif|webp|bmp|avif|ktx2?|tga|svg)$/i.test(name);

async function readFromServer(path: string): Promise<ArrayBuffer> {
  const response = await fetch(`/scene?${new URLSearchParams({ path })}`).catch(() => null);
  if (!response) throw new Error('the server does not answer. Run oneshadow lab again');
  if (!response.ok) throw new Error(await response.text());
  return response.arrayBuffer();
}

interface Access {
  read(path: string): Promise<ArrayBuffer>;
  list(folder: string): string[];
}

/** The readers' options for reading a set. Files that were given all count as being in one folder. */
export function accessTo({ files, served, paths, ambiguous = [] }: FileSet): Access {
  if (served) {
    const folderOf = (path: string): string =>
      path
        .split(/[\\/]/)
        .slice(0, -1)
        .filter((step) => step !== '.')
        .join('/');
    const list = (folder: string): string[] =>
      served.filter((path) => folderOf(path) === folderOf(`${folder}/_`)).map(fileName);
    return { read: readFromServer, list };
  }
  const read = async (path: string): Promise<ArrayBuffer> => {
    const file = files.find(({ name }) => name === path) ?? files.find(({ name }) => isSameFile(name, path));
    if (!file) throw new Error('it is not among the files given. Pick or drop it too');
    if (ambiguous.includes(file.name) && !paths.includes(path)) {
      throw new Error('several files have that name, and a browser hides their folders. Use oneshadow lab FILE');
    }
    return file.arrayBuffer();
  };
  return { read, list: () => files.map(({ name }) => name) };
}

const areEqual = (p: Uint8Array, q: Uint8Array): boolean =>
  p.length === q.length && p.every((byte, i) => byte === q[i]);

/**
 * Copies the files that the user gave, because a browser can no longer read one once it has changed on disk.
 * Those that are `left` out are named with the reason.
 */
export async function copyFiles(given: File[]): Promise<{ files: File[]; ambiguous: string[]; left: Outcome[] }> {
  const copies: { name: string; bytes: Uint8Array; file: File }[] = [];
  const ambiguous: string[] = [];
  const left: Outcome[] = [];
  for (const original of given) {
    const { name, size } = original;
    const bytes =
      size > MOST_BYTES
        ? null
        : await original.arrayBuffer().then(
            (buffer) => new Uint8Array(buffer),
            () => null,
          );
    const namesakes = copies.filter((copy) => copy.name === name);
    if (!bytes) {
      const reason =
        size > MOST_BYTES
          ? 'it is past the limit of 256 MB for a file. Split it, or simplify it.'
          : 'it is a folder, or it changed or moved after it was picked. Pick or drop the files themselves again.';
      left.push({ name, kind: 'refused', reason });
    } else if (namesakes.some((copy) => areEqual(copy.bytes, bytes))) {
      left.push({ name, kind: 'unused', reason: 'given twice, and taken once.' });
    } else {
      if (namesakes.length > 0) ambiguous.push(name);
      const unique = namesakes.length > 0 ? name.replace(/(\.[^.]*)?$/, ` (${namesakes.length + 1})$1`) : name;
      copies.push({ name, bytes, file: new File([bytes], unique, { type: original.type }) });
    }
  }
  return { files: copies.map(({ file }) => file), ambiguous, left };
}
