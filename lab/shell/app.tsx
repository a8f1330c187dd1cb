import type { ComponentType, JSX } from 'preact';
import { useEffect, useErrorBoundary, useState } from 'preact/hooks';
import icon from '../icon.svg';
import { Notice } from '../ui/controls.js';
import { messageOf } from '../ui/format.js';
import { latestLinks, linkProblem, route } from './route.js';
import { isDark } from './theme.js';
import { type View, views } from './views.js';

function restart(): void {
  history.replaceState(null, '', `#${route.value.view.name}`);
  location.reload();
}

function LoadedView({ view }: { view: View }): JSX.Element {
  const [Body, setBody] = useState<ComponentType | null>(null);
  const [loadError, setLoadError] = useState<unknown>(null);
  const [renderError] = useErrorBoundary((error) => console.error(error));
  useEffect(() => void view.load().then((module) => setBody(() => module.default), setLoadError), []);
  const error = loadError ?? renderError;
  if (error)
    return (
      <Notice>
        This view stopped: {messageOf(error)} <button onClick={restart}>Start afresh</button>
      </Notice>
    );
  return Body ? <Body /> : <p class="hint">Loading…</p>;
}

function Navigation(): JSX.Element {
  const groupOf = (view?: View): number => Math.floor((view?.order ?? 0) / 100);
  return (
    <nav aria-label="Views">
      {views.map((view, i) => (
        <a
          key={view.name}
          href={latestLinks.value[view.name] ?? `#${view.name}`}
          class={groupOf(view) === groupOf(views[i - 1]) ? undefined : 'starts-group'}
          aria-current={view === route.value.view ? 'page' : undefined}
        >
          {view.label}
        </a>
      ))}
    </nav>
  );
}

export function App(): JSX.Element {
  const { view, visit } = route.value;
  useEffect(() => {
    document.title = `${view.label} · oneshadow lab`;
    document.querySelector('nav [aria-current]')?.scrollIntoView({ block: 'nearest', inline: 'center' });
  }, [view]);
  return (
    <>
      <header class="masthead">
        <span class="wordmark">
          <img src={icon} alt="" width="26" height="26" />
          oneshadow <i>lab</i>
        </span>
        <Navigation />
        <button
          class="theme"
          aria-label="Dark theme"
          aria-pressed={isDark}
          onClick={() => (isDark.value = !isDark.value)}
        >
          <svg viewBox="0 0 20 20" width="18" height="18" aria-hidden="true">
            <circle cx="10" cy="10" r="8" fill="none" stroke="currentColor" stroke-width="1.5" />
            <path d="M10 2a8 8 0 0 1 0 16z" fill="currentColor" />
          </svg>
        </button>
      </header>
      <main>
        <div class="title">
          <h1>{view.heading}</h1>
          <p>{view.summary}</p>
        </div>
        <Notice>{linkProblem.value}</Notice>
        <LoadedView key={visit} view={view} />
      </main>
    </>
  );
}
