import type { ComponentType } from 'preact';
import type { AnyStore } from './store.js';

export interface ViewModule {
  default: ComponentType;
  store: AnyStore;
}

/** What `views/NAME/view.ts` exports by default. The folder's name is the view's name in links. */
export interface View {
  /** A word or two for the navigation. */
  label: string;
  heading: string;
  /** One sentence on what to do here. */
  summary: string;
  /** Its place in the navigation. Views in the same hundred form a group. */
  order: number;
  /** The view that opens a scene of this dimension when the command names one. */
  opens?: 2 | 3;
  load: () => Promise<ViewModule>;
}

export type NamedView = View & { name: string };

const found = import.meta.glob<View>('../views/*/view.ts', { eager: true, import: 'default' });

export const views: NamedView[] = Object.entries(found)
  .map(([path, view]) => ({ ...view, name: path.split('/')[2] }))
  .sort((a, b) => a.order - b.order);
