import { batch, computed, effect, type ReadonlySignal, signal, untracked } from '@preact/signals';
import { messageOf } from '../ui/format.js';
import { copyFiles, fileName, type FileSet, isSameFile, type Outcome } from './file-set.js';
import type { Reading } from './intake.js';

interface ShelfOptions<Scene> {
  /** The names of the files to show, from the view's store. */
  names: ReadonlySignal<string[]>;
  /** What can be shown without being given: a sample, or the scene that the command named. */
  builtIn: FileSet[];
  read(set: FileSet, signal: AbortSignal): Promise<Reading<Scene>>;
  /** Puts the names of newly opened files into the store. It is not called when the same ones are given again. */
  onOpen(names: string[]): void;
  /** Frees a scene that is no longer shown. */
  close?(scene: Scene): void;
}

interface Entry extends FileSet {
  /** For files of the user's: the scenes among them, opened or refused, and the other files that those asked for. */
  given?: { scenes: string[]; mentioned: string[] };
}

export const namesOf = ({ paths }: FileSet): string[] => paths.map(fileName);
const keyOf = (names: string[]): string => JSON.stringify(names.toSorted());

/**
 * The files that a view has been given, for as long as the page lives. A store holds only their names, so undo and
 * links can go from one set to another. What is on show stays until its successor has been read.
 */
export class Shelf<Scene> {
  readonly scene = signal<Scene | null>(null);
  /** What became of the files that were last given. */
  readonly outcomes = signal<Outcome[]>([]);
  private readonly request = signal<AbortController | null>(null);
  readonly isReading = computed(() => this.request.value !== null);
  private readonly entries = new Map<string, Entry>();
  private shownKey = '';
  /** The last set that could not be opened. It may only lack a file. */
  private waiting: Entry | undefined;

  constructor(private readonly options: ShelfOptions<Scene>) {
    for (const set of options.builtIn) this.entries.set(keyOf(namesOf(set)), set);
    effect(() => {
      const key = keyOf(options.names.value);
      if (key !== this.shownKey) untracked(() => void this.restore(key));
    });
  }

  /** The names that the store asks for and that are not here, as after someone else's link or a reload. */
  get missing(): string[] {
    const names = this.options.names.value;
    return this.scene.value || this.entries.has(keyOf(names)) ? [] : names;
  }

  isShowing(names: string[]): boolean {
    return keyOf(names) === this.shownKey;
  }

  async open(given: File[]): Promise<void> {
    const request = this.begin();
    const { files, ambiguous, left } = await copyFiles(given);
    const found = await this.readGiven(files, ambiguous, request);
    if (!found) return;
    const { entry, reading } = found;
    const dated = (outcome: Outcome): Outcome =>
      files.some(({ name }) => name === outcome.name)
        ? outcome
        : { ...outcome, reason: `given earlier, ${outcome.reason}` };
    batch(() => {
      this.request.value = null;
      this.outcomes.value = [...reading.outcomes.map(dated), ...left];
      if (reading.scene) {
        const key = keyOf(entry.paths);
        this.waiting = undefined;
        this.entries.set(key, entry);
        this.show(key, reading.scene);
        if (key !== keyOf(this.options.names.peek())) this.options.onOpen(entry.paths);
      } else if (reading.mentioned.length > 0) this.waiting = entry;
    });
    // These files may have interrupted the reading of what should be on show.
    if (!this.scene.peek()) await this.restore(this.shownKey, this.outcomes.peek());
  }

  /** Reads new files, together with the earlier ones that they belong with. */
  private async readGiven(
    files: File[],
    ambiguous: string[],
    request: AbortSignal,
  ): Promise<{ entry: Entry; reading: Reading<Scene> } | null> {
    const names = files.map(({ name }) => name);
    const isGiven = (path: string): boolean => names.some((name) => isSameFile(name, path));
    // An earlier scene that is given again, or whose tilesets or buffers are, lends the rest of its files.
    const earlier = [this.waiting, this.entries.get(this.shownKey)].flatMap((entry) =>
      entry?.given && [...entry.given.scenes, ...entry.given.mentioned].some(isGiven) ? entry : [],
    );
    const pool = [...files, ...earlier.flatMap((entry) => entry.files).filter(({ name }) => !isGiven(name))];
    const read = (paths: string[]): Promise<Reading<Scene> | null> =>
      this.read({ paths, files: pool, ambiguous }, request);
    // Files that it asked for complete or update it, unless a scene comes with them.
    const owner = earlier.find(({ given }) => given?.mentioned.some(isGiven))?.given;
    const isAllMentioned = owner && names.every((name) => owner.mentioned.some((path) => isSameFile(path, name)));
    let reading = isAllMentioned ? null : await read(names);
    if (owner && !reading?.scene) reading = await read([...new Set([...owner.scenes, ...names])]);
    if (!reading) return null;
    const { paths, mentioned, outcomes } = reading;
    const scenes = outcomes.filter(({ kind }) => kind === 'opened' || kind === 'refused').map(({ name }) => name);
    return { entry: { paths, files: pool, ambiguous, given: { scenes, mentioned } }, reading };
  }

  private async restore(key: string, earlier: Outcome[] = []): Promise<void> {
    const [entry, request] = [this.entries.get(key), this.begin()];
    this.show(key, null);
    const reading = entry && (await this.read(entry, request));
    if (request.aborted) return;
    batch(() => {
      this.request.value = null;
      this.outcomes.value = [...earlier, ...(reading?.outcomes.filter(({ kind }) => kind === 'refused') ?? [])];
      this.show(key, reading?.scene ?? null);
    });
  }

  private begin(): AbortSignal {
    this.request.peek()?.abort();
    return (this.request.value = new AbortController()).signal;
  }

  /** Null if another set has been asked for since. */
  private async read(set: FileSet, request: AbortSignal): Promise<Reading<Scene> | null> {
    if (request.aborted) return null;
    const reading = await this.options.read(set, request).catch((error): Reading<Scene> => {
      const outcomes = set.paths.map((name): Outcome => ({ name, kind: 'refused', reason: messageOf(error) }));
      return { scene: null, paths: [], mentioned: [], outcomes };
    });
    return request.aborted ? null : reading;
  }

  private show(key: string, scene: Scene | null): void {
    const old = this.scene.peek();
    if (old) this.options.close?.(old);
    this.shownKey = key;
    this.scene.value = scene;
  }
}
