import type { FileSet, Selectors } from '../files/file-set.js';

/** The scene that `oneshadow lab FILE` named. */
interface ServedScene {
  path: string;
  dimension: 2 | 3;
  selectors: Selectors;
  /** Every file that it is made of. */
  files: string[];
}

const note = document.querySelector<HTMLMetaElement>('meta[name="oneshadow-scene"]');

/** Null when the command named none, or the lab is hosted as static files. */
export const served: ServedScene | null = note && JSON.parse(decodeURIComponent(note.content));

/** That scene, if there is one of this dimension. */
export const servedSet = (dimension: 2 | 3): FileSet[] =>
  served?.dimension === dimension
    ? [{ paths: [served.path], files: [], served: served.files, selectors: served.selectors }]
    : [];
