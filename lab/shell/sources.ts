// Where `readScene` gets its bytes in the lab. Nothing here needs a page, so a worker can use it too.

export type Read = (path: string) => Promise<Uint8Array>;

const baseName = (path: string): string => (path.split(/[\\/]/).at(-1) ?? '').toLowerCase();

/** Reads from files that the user dropped or picked. A browser tells only their names, so folders are ignored. */
export function readFromFiles(files: readonly File[]): Read {
  return async (path) => {
    const file = files.find(({ name }) => name === path) ?? files.find(({ name }) => baseName(name) === baseName(path));
    if (!file) throw new Error('it is not among the files given. Pick or drop it together with the others');
    return new Uint8Array(await file.arrayBuffer());
  };
}

/** Reads the files of the scene that `oneshadow lab FILE` named. */
export const readFromServer: Read = async (path) => {
  const response = await fetch(`/scene?${new URLSearchParams({ path })}`);
  if (!response.ok) throw new Error(await response.text());
  return new Uint8Array(await response.arrayBuffer());
};
