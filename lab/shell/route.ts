// Keeps the address and the store of the open view in step.
import { batch, effect, signal } from '@preact/signals';
import { messageOf } from '../ui/format.js';
import { encodeLink, hasState, viewOfLink } from './link.js';
import { served } from './served.js';
import { recall, remember } from './storage.js';
import { type NamedView, type ViewModule, views } from './views.js';

/** In milliseconds. Browsers refuse a page that rewrites its address many times a second. */
const WRITE_DELAY = 150;

const home = views.find(({ opens }) => served && opens === served.dimension) ?? views[0];
const viewAt = (hash: string): NamedView => views.find(({ name }) => name === viewOfLink(hash)) ?? home;

export interface Route {
  view: NamedView;
  module?: ViewModule;
  /** Why the module could not be loaded. */
  loadError?: unknown;
}

export const route = signal<Route>({ view: viewAt(location.hash) });
export const linkProblem = signal<string | null>(null);

const visited = new Set<NamedView>();
/** The address that the open view was last in step with. */
let address = location.hash;

/** Writes the open view's link into the address bar now. */
export function writeAddress(): void {
  const { view, module } = route.peek();
  // The user may have left, and the page not have heard of it yet.
  if (!module || location.hash !== address) return;
  const link = module.store.isInitial ? `#${view.name}` : module.store.link(view.name);
  remember('sessionStorage', view.name, link);
  if (link !== address) history.replaceState(null, '', (address = link));
}

/** The whole address of what is on screen. */
export function currentLink(): string {
  const { view, module } = route.peek();
  return new URL(module?.store.link(view.name) ?? location.hash, location.href).href;
}

/** Goes to another view, with a state that its store can read. */
export function openView(view: string, state: unknown): void {
  writeAddress();
  location.hash = encodeLink(view, state);
}

/** Resets the open view in a new entry of the browser's history, so that Back and undo both lead to the old link. */
export function startAfresh(): void {
  const { view, module } = route.peek();
  writeAddress();
  history.pushState(null, '', (address = `#${view.name}`));
  module?.store.reset();
}

async function visit(): Promise<void> {
  const hash = location.hash;
  const view = viewAt(hash);
  if (view !== route.peek().view) route.value = { view };
  const loaded: Route = await view.load().then(
    (module) => ({ view, module }),
    (loadError) => ({ view, loadError }),
  );
  if (location.hash !== hash) return;
  // A link with no state means the view as it was left, even if the page has been reloaded since.
  const link = hasState(hash) || visited.has(view) ? hash : (recall('sessionStorage', view.name) ?? hash);
  visited.add(view);
  address = hash;
  batch(() => {
    try {
      loaded.module?.store.open(link);
      linkProblem.value = null;
    } catch (error) {
      linkProblem.value = messageOf(error);
    }
    route.value = loaded;
  });
}

export function startRouting(): void {
  addEventListener('hashchange', visit);
  addEventListener('pagehide', writeAddress);
  void visit();
  let written: Route | undefined;
  effect(() => {
    const { module } = route.value;
    void [module?.store.state, module?.store.viewpoint.value];
    // A link that could not be read stays in the address bar until the user goes on working.
    const isArrival = written !== route.value;
    written = route.value;
    if (isArrival && linkProblem.peek()) return undefined;
    linkProblem.value = null;
    const timer = setTimeout(writeAddress, WRITE_DELAY);
    return () => clearTimeout(timer);
  });
}
