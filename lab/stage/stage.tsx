import type { ComponentChildren, JSX } from 'preact';
import { useLayoutEffect, useRef } from 'preact/hooks';
import { useSize } from '../ui/hooks.js';
import { arrowStep, type Gestures, listenForGestures } from './gestures.js';
import './stage.css';

export interface StageProps extends Gestures {
  label: string;
  children?: ComponentChildren;
  onFit?: () => void;
  /** Sees keys first, and takes one by preventing its default. */
  onKey?: (event: KeyboardEvent) => void;
}

const ZOOM_STEP = 1.4;

/** A window on a 2D world that can be panned and zoomed by pointer, keys or buttons. */
export function Stage(props: StageProps): JSX.Element {
  const { camera, label, children, onFit, onKey, still, grab } = props;
  const element = useRef<HTMLDivElement>(null);
  const latest = useRef(props);
  latest.current = props;
  const size = useSize(element);
  useLayoutEffect(() => void (camera.size.value = size), [camera, size]);
  useLayoutEffect(() => {
    const listening = new AbortController();
    if (element.current) listenForGestures(element.current, () => latest.current, listening.signal);
    return () => listening.abort();
  }, []);
  const press = (event: KeyboardEvent): void => {
    onKey?.(event);
    if (still || event.defaultPrevented || event.ctrlKey || event.metaKey) return;
    const step = arrowStep(event, -30);
    if (step) camera.pan(step.x, step.y);
    else if (event.key === '+' || event.key === '=') camera.magnify(ZOOM_STEP);
    else if (event.key === '-') camera.magnify(1 / ZOOM_STEP);
    else if (event.key === '0') onFit?.();
  };
  const isLive = !still || grab !== undefined;
  return (
    <div
      ref={element}
      class={isLive ? 'stage live' : 'stage'}
      role="group"
      aria-label={label}
      tabIndex={isLive ? 0 : undefined}
      onKeyDown={press}
    >
      {camera.size.value.width > 0 && children}
      {!still && (
        <div class="zoom">
          <button aria-label="Zoom out" onClick={() => camera.magnify(1 / ZOOM_STEP)}>
            −
          </button>
          <button aria-label="Zoom in" onClick={() => camera.magnify(ZOOM_STEP)}>
            +
          </button>
          <button onClick={onFit}>Fit</button>
        </div>
      )}
    </div>
  );
}
