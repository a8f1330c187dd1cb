import { readAssembly } from '../../check/index.js';
import { OneshadowError } from '../../core/errors.js';
import { isAddress } from '../../formats/paths.js';
import { listFolder, readFile } from '../../formats/read-file.js';
import type { Selectors } from '../../formats/scene.js';

/** A scene, and the files that reading it opens: the only ones of the user's that the server gives out. */
export class SceneFiles {
  private dimension = 2;
  private paths = new Set<string>();

  private constructor(
    private readonly path: string,
    private readonly selectors: Selectors,
  ) {}

  /** Refuses a bad file as the other commands do. */
  static async open(path: string, selectors: Selectors): Promise<SceneFiles> {
    const scene = new SceneFiles(path, selectors);
    await scene.survey();
    return scene;
  }

  /** What the page needs in order to read the scene for itself. */
  get note(): object {
    return { path: this.path, dimension: this.dimension, selectors: this.selectors, files: [...this.paths] };
  }

  /** The file as it is on disk now, or null if it is not one of the scene's. */
  async read(path: string): Promise<Uint8Array | null> {
    // The scene may have gained a file since it was last read.
    if (!this.paths.has(path)) await this.survey().catch(() => {});
    return this.paths.has(path) ? new Uint8Array(await readFile(path)) : null;
  }

  private async survey(): Promise<void> {
    const paths = new Set<string>();
    const read = (path: string): ReturnType<typeof readFile> => {
      if (isAddress(path))
        throw new OneshadowError('unsupported', 'it is an address. Copy that file, and name it by its path.');
      paths.add(path);
      return readFile(path);
    };
    const list = async (folder: string): Promise<string[]> => (await listFolder(folder)) ?? [];
    try {
      this.dimension = (await readAssembly([this.path], { ...this.selectors, read, list })).dimension;
    } catch (error) {
      // The level view asks which layers are solid, unless the user has already said and was wrong.
      const isUndecided = error instanceof OneshadowError && error.code === 'nothing-solid';
      if (!isUndecided || Object.keys(this.selectors).length > 0) throw error;
    }
    this.paths = paths;
  }
}
