import type { ComponentChildren, JSX } from 'preact';

export interface Zoomable {
  magnify(factor: number): void;
  fit(): void;
}

const ZOOM_STEP = 1.4;

/** The keys that do what the buttons do. */
export function zoomByKey({ key, ctrlKey, metaKey }: KeyboardEvent, target: Zoomable): void {
  if (ctrlKey || metaKey) return;
  if (key === '+' || key === '=') target.magnify(ZOOM_STEP);
  else if (key === '-') target.magnify(1 / ZOOM_STEP);
  else if (key === '0') target.fit();
}

/** The row under a stage, where its buttons hide none of it. */
export function StageBar({ target, children }: { target: Zoomable; children?: ComponentChildren }): JSX.Element {
  return (
    <div class="stage-bar">
      {children}
      <div class="zoom">
        <button aria-label="Zoom out" onClick={() => target.magnify(1 / ZOOM_STEP)}>
          −
        </button>
        <button aria-label="Zoom in" onClick={() => target.magnify(ZOOM_STEP)}>
          +
        </button>
        <button onClick={() => target.fit()}>Fit</button>
      </div>
    </div>
  );
}
