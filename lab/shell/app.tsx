import type { JSX } from 'preact';
import { useEffect, useErrorBoundary } from 'preact/hooks';
import icon from '../icon.svg';
import { Notice } from '../ui/controls.js';
import { messageOf } from '../ui/format.js';
import { linkProblem, route, startAfresh, writeAddress } from './route.js';
import { isDark, switchTheme } from './theme.js';
import { Tools } from './tools.js';
import { type View, type ViewModule, views } from './views.js';

/** In place of a view that threw. It gives way as soon as the state is another, as after an undo. */
function Stopped({ error, module, onChange }: { error: unknown; module: ViewModule; onChange(): void }): JSX.Element {
  useEffect(() => onChange, [module.store.state]);
  return (
    <Notice>
      This view stopped: {messageOf(error)} <button onClick={startAfresh}>Start afresh</button> Back or Undo then
      returns to this link.
    </Notice>
  );
}

function LoadedView({ module }: { module: ViewModule }): JSX.Element {
  const [error, retry] = useErrorBoundary((thrown) => console.error(thrown));
  return error ? <Stopped error={error} module={module} onChange={retry} /> : <module.default />;
}

function Loading({ error }: { error: unknown }): JSX.Element {
  if (!error) return <p class="hint">Loading…</p>;
  return (
    <Notice>
      This view could not be loaded. Is the lab's server still running?{' '}
      <button onClick={() => location.reload()}>Try again</button>
    </Notice>
  );
}

function Navigation(): JSX.Element {
  const groupOf = (view?: View): number => Math.floor((view?.order ?? 0) / 100);
  return (
    <nav aria-label="Views">
      {views.map((view, i) => (
        <a
          key={view.name}
          href={`#${view.name}`}
          onClick={writeAddress}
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
  const { view, module, loadError } = route.value;
  useEffect(() => {
    document.title = `${view.label} · oneshadow lab`;
    document.querySelector('nav [aria-current]')?.scrollIntoView({ block: 'nearest', inline: 'center' });
  }, [view]);
  return (
    <>
      <header class="masthead">
        <span class="wordmark">
          <img src={icon} alt="" width="26" height="26" />
          <span>
            oneshadow <i>lab</i>
          </span>
        </span>
        <Navigation />
        <button class="theme" aria-label="Dark theme" aria-pressed={isDark} onClick={switchTheme}>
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
          {module && <Tools store={module.store} />}
        </div>
        <Notice>{linkProblem.value}</Notice>
        {module ? <LoadedView key={view.name} module={module} /> : <Loading error={loadError} />}
      </main>
    </>
  );
}
