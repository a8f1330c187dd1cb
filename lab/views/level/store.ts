// The state of the level view, and the level that follows from it.
import { batch, computed, effect, signal } from '@preact/signals';
import * as v from 'valibot';
import type { FileSet } from '../../files/file-set.js';
import { namesOf, Shelf } from '../../files/shelf.js';
import { servedSet } from '../../shell/served.js';
import { Store } from '../../shell/store.js';
import { boundsAround, Camera } from '../../stage/camera.js';
import { messageOf } from '../../ui/format.js';
import { SAMPLE } from './sample.js';
import { LevelSource } from './source.js';
import { areasOf, type Level, levelOf, survey, type Survey } from './survey.js';

const schema = v.object({
  files: v.array(v.string()),
  /** The layers whose ticks differ from what the files say. */
  flipped: v.optional(v.array(v.string()), []),
  /** The keys of the area and of the finding that are on show. */
  area: v.optional(v.nullable(v.string()), null),
  chosen: v.optional(v.nullable(v.string()), null),
  showPieces: v.optional(v.boolean(), false),
  mode: v.optional(v.picklist(['side', 'top']), 'side'),
  /** The character's, unless it goes by the level. */
  height: v.optional(v.nullable(v.pipe(v.number(), v.gtValue(0), v.maxValue(1e12))), null),
});

const builtIn: FileSet[] = [SAMPLE, ...servedSet(2)];
const freshState = (files: string[]): v.InferOutput<typeof schema> => v.parse(schema, { files });

export const camera = new Camera(boundsAround([]), 0.025);
export const store = new Store({
  schema,
  initial: freshState(namesOf(builtIn[builtIn.length - 1])),
  viewpoint: camera.viewpoint,
  onRestore: () => {
    if (!shelf.isShowing(store.state.files)) camera.fit();
  },
});
export const shelf: Shelf<LevelSource> = new Shelf({
  names: store.field('files'),
  builtIn,
  read: LevelSource.read,
  onOpen(files) {
    store.commit(freshState(files));
    camera.fit();
  },
});

/** It stays while the same files are checked again with other layers. */
export const surveyed = signal<(Survey & { source: LevelSource }) | null>(null);
export const isChecking = signal(false);
export const problem = signal<string | null>(null);

const [flipped, areaKey, chosenKey] = [store.field('flipped'), store.field('area'), store.field('chosen')];

effect(() => {
  const [source, layers, request] = [shelf.scene.value, flipped.value, new AbortController()];
  const finish = (found: Survey | null, message: string | null = null): void => {
    if (request.signal.aborted) return;
    batch(() => {
      if (found || surveyed.peek()?.source !== source) surveyed.value = found && source && { ...found, source };
      isChecking.value = false;
      problem.value = message;
    });
  };
  isChecking.value = true;
  if (!source) finish(null);
  source
    ?.content(layers)
    .then((content) => survey(content, request.signal))
    .then(finish, (error) => finish(null, messageOf(error)));
  return () => request.abort();
});

export const areas = computed(() => (surveyed.value ? areasOf(surveyed.value) : []));
export const area = computed(() => areas.value.find(({ key }) => key === areaKey.value) ?? areas.value.at(0));
export const level = signal<Level | null>(null);

effect(() => {
  const shown = surveyed.value && levelOf(surveyed.value, area.value);
  if (shown) camera.setHome(shown.bounds);
  level.value = shown;
  return () => shown?.world.clear();
});

export const chosen = computed(() => {
  const { overlaps = [], defects = [] } = level.value ?? {};
  return [...overlaps, ...defects].find(({ key }) => key === chosenKey.value);
});
