import type { ComponentChildren, JSX } from 'preact';
import { useLayoutEffect, useRef } from 'preact/hooks';
import { useSize } from '../ui/hooks.js';
import { StageBar, zoomByKey } from '../ui/stage-bar.js';
import { arrowStep, type Gestures, listenForGestures } from './gestures.js';
import './stage.css';

export interface StageProps extends Gestures {
  label: string;
  children?: ComponentChildren;
  /** What goes beside the zoom buttons. */
  bar?: ComponentChildren;
  /** In place of the camera's own `fit`. */
  onFit?: () => void;
}

/** A window on a 2D world that can be panned and zoomed by pointer, keys or buttons. */
export function Stage(props: StageProps): JSX.Element {
  const { camera, label, children, bar, onFit = () => camera.fit(), still, grab } = props;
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
  const zoomable = { magnify: (factor: number) => camera.magnify(factor), fit: onFit };
  const press = (event: KeyboardEvent): void => {
    if (still || event.defaultPrevented) return;
    const step = arrowStep(event, -30);
    if (step) camera.pan(step.x, step.y);
    else zoomByKey(event, zoomable);
  };
  const isLive = !still || grab !== undefined;
  return (
    <>
      <div
        ref={element}
        class={isLive ? 'stage live' : 'stage'}
        role="group"
        aria-label={label}
        tabIndex={isLive ? 0 : undefined}
        onKeyDown={press}
      >
        {camera.size.value.width > 0 && children}
      </div>
      {!still && <StageBar target={zoomable}>{bar}</StageBar>}
    </>
  );
}
