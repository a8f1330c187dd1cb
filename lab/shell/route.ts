import { type Signal, signal } from '@preact/signals';
import { useLayoutEffect, useMemo } from 'preact/hooks';
import type { GenericSchema } from 'valibot';
import { messageOf } from '../ui/format.js';
import { decodeLink, encodeLink, viewOfLink } from './link.js';
import { served } from './served.js';
import { views } from './views.js';

/** Browsers refuse a page that rewrites its address many times a second. */
const WRITE_DELAY = 150;

const home = views.find(({ opens }) => served && opens === served.dimension) ?? views[0];
const viewAt = (hash: string): (typeof views)[number] => views.find(({ name }) => name === viewOfLink(hash)) ?? home;

/** `visit` counts navigations, so that a link pasted over another starts its view afresh. */
export const route = signal({ view: viewAt(location.hash), visit: 0 });
/** Each view's latest link, so that leaving a view and coming back loses nothing. */
export const latestLinks = signal<Record<string, string>>({});
export const linkProblem = signal<string | null>(null);

addEventListener('hashchange', () => {
  linkProblem.value = null;
  route.value = { view: viewAt(location.hash), visit: route.value.visit + 1 };
});

/** Goes to another view, with the state that its `useLinkedState` expects. */
export function openView(view: string, state: unknown): void {
  location.hash = encodeLink(view, state);
}

/** A view's state, read from the address when the view opens and written back whenever it is replaced. */
export function useLinkedState<State>(schema: GenericSchema<unknown, State>, initial: NoInfer<State>): Signal<State> {
  const state = useMemo(() => {
    try {
      return signal(decodeLink(location.hash, schema) ?? initial);
    } catch (error) {
      linkProblem.value = messageOf(error);
      return signal(initial);
    }
  }, []);
  useLayoutEffect(() => {
    const { name } = route.peek().view;
    let [address, timer] = [location.hash, 0];
    const stop = state.subscribe((value) => {
      const link = value === initial ? `#${name}` : encodeLink(name, value);
      latestLinks.value = { ...latestLinks.peek(), [name]: link };
      clearTimeout(timer);
      if (value === initial) return;
      timer = window.setTimeout(() => {
        // The user may have left, and the page not have heard of it yet.
        if (location.hash === address) history.replaceState(null, '', (address = link));
      }, WRITE_DELAY);
    });
    return () => {
      stop();
      clearTimeout(timer);
    };
  }, []);
  return state;
}

/** The whole address of what is on screen, without waiting for the address bar to catch up. */
export function currentLink(): string {
  const { name } = route.peek().view;
  return new URL(latestLinks.peek()[name] ?? `#${name}`, location.href).href;
}
