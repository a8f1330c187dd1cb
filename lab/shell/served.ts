/** The scene that `oneshadow lab FILE` named. */
export interface ServedScene {
  path: string;
  dimension: 2 | 3;
  selectors: { layers?: string[]; classes?: string[]; properties?: string[] };
}

const note = document.querySelector<HTMLMetaElement>('meta[name="oneshadow-scene"]');

/** Null when the command named none, or the lab is hosted as static files. */
export const served: ServedScene | null = note && JSON.parse(decodeURIComponent(note.content));
