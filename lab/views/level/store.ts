// The open level outlives its view, so that a visit to the pair view loses nothing.
import { batch, signal } from '@preact/signals';
import { OneshadowError } from 'oneshadow';
import { readLayers, readScene, type Scene2D, type SceneLayer, type ReadOptions } from 'oneshadow/formats';
import { served } from '../../shell/served.js';
import { type Read, readFromFiles, readFromServer } from '../../shell/sources.js';
import { boundsAround, Camera } from '../../stage/camera.js';
import { messageOf } from '../../ui/format.js';
import { SAMPLE, SAMPLE_LAYERS, SAMPLE_NAME } from './sample.js';
import { type Finding, type Survey, survey } from './survey.js';

export interface Origin {
  path: string;
  read: Read;
  selectors: Omit<ReadOptions, 'read'>;
}

export interface Level extends Survey {
  origin: Origin;
  scene: Scene2D;
}

export const level = signal<Level | null>(null);
export const chosen = signal<Finding | null>(null);
export const problem = signal<string | null>(null);
export const reading = signal<Origin | null>(null);
/** A map in which nothing was found to be solid, waiting for the user to say what is. */
export const undecided = signal<{ origin: Origin; layers: SceneLayer[] } | null>(null);
export const camera = new Camera(boundsAround([]), 0.025);

const EMPTY: Scene2D = { dimension: 2, colliders: [], markers: [], defects: [], layers: [], matched: [] };

let latestRequest = 0;

/** Replaces the level, unless the file is refused or another has been asked for since. */
export async function open(origin: Origin): Promise<void> {
  const request = ++latestRequest;
  const { path, read, selectors } = origin;
  const finish = (message: string | null, apply?: () => void): void => {
    if (request !== latestRequest) return;
    batch(() => {
      reading.value = null;
      problem.value = message;
      undecided.value = null;
      apply?.();
    });
  };
  reading.value = origin;
  try {
    // To the reader an empty list is no choice at all, but here the user has unticked every layer.
    const scene =
      selectors.layers?.length === 0
        ? { ...EMPTY, layers: await readLayers(path, { read }) }
        : await readScene(path, { ...selectors, read });
    if (scene.dimension !== 2) throw new Error(`${path} is a 3D scene. Open it in the model view.`);
    const opened = { origin, scene, ...survey(scene) };
    finish(null, () => {
      if (level.value?.origin.read !== read) camera.frame(opened.bounds);
      level.value = opened;
      chosen.value = null;
    });
  } catch (error) {
    const needsLayers =
      error instanceof OneshadowError && error.code === 'nothing-solid' && level.value?.origin.read !== read;
    const layers = needsLayers ? await readLayers(path, { read }).catch(() => []) : [];
    if (layers.length > 0) finish(null, () => (undecided.value = { origin, layers }));
    else finish(messageOf(error));
  }
}

export function openFirst(): void {
  if (latestRequest > 0) return;
  if (served?.dimension === 2) void open({ path: served.path, selectors: served.selectors, read: readFromServer });
  else
    void open({
      path: SAMPLE_NAME,
      selectors: { layers: SAMPLE_LAYERS },
      read: async () => new TextEncoder().encode(SAMPLE),
    });
}

const MAP = /\.(tmx|tmj|ldtk)$/i;
const COMPANION = /\.(tsx|tsj|tx|tj|ldtkl|png|jpe?g|gif|webp|tiled-\w+)$/i;

/** A `.json` may be a map, a tileset or a template, and only its content tells. */
async function isCompanion(file: File): Promise<boolean> {
  if (!/\.json$/i.test(file.name)) return COMPANION.test(file.name);
  const text = await file.slice(0, 1 << 24).text();
  return !/"(layers|colliders)"\s*:/.test(text) && /"(tilewidth|template)"/.test(text);
}

let lastFiles: File[] = [];

/** Opens the map among some files. Tilesets on their own join the files given before, which may have lacked them. */
export async function openFiles(given: File[]): Promise<void> {
  const mainOf = async (files: File[]): Promise<File | undefined> => {
    const companions = await Promise.all(files.map((file) => isCompanion(file).catch(() => false)));
    return files.find(({ name }) => MAP.test(name)) ?? files.find((_, i) => !companions[i]);
  };
  lastFiles = (await mainOf(given)) ? given : [...given, ...lastFiles];
  const main = (await mainOf(lastFiles)) ?? given[0];
  await open({ path: main.name, read: readFromFiles(lastFiles), selectors: {} });
}
