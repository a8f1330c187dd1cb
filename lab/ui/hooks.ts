import type { RefObject } from 'preact';
import { useEffect, useLayoutEffect, useRef, useState } from 'preact/hooks';

export interface Size {
  width: number;
  height: number;
}

/** An element's size in CSS pixels, so that drawings keep their text and strokes the same at any width. */
export function useSize(element: RefObject<Element | null>): Size {
  const [size, setSize] = useState({ width: 0, height: 0 });
  useLayoutEffect(() => {
    const observer = new ResizeObserver(([{ contentRect }]) =>
      setSize({ width: contentRect.width, height: contentRect.height }),
    );
    if (element.current) observer.observe(element.current);
    return () => observer.disconnect();
  }, []);
  return size;
}

/** Calls the latest `onFrame` once per animation frame, with the seconds since the last one. */
export function useFrames(onFrame: (seconds: number) => void): void {
  const latest = useRef(onFrame);
  latest.current = onFrame;
  useEffect(() => {
    let before = NaN;
    let request = requestAnimationFrame(function frame(now) {
      latest.current((now - before) / 1000 || 0);
      before = now;
      request = requestAnimationFrame(frame);
    });
    return () => cancelAnimationFrame(request);
  }, []);
}

type Listeners = { [Type in keyof WindowEventMap]?: (event: WindowEventMap[Type]) => void };

/** Listens on the window, before any element does, while the component is on the page. The set of types is fixed. */
export function useWindowEvents(listeners: Listeners): void {
  const latest = useRef(listeners);
  latest.current = listeners;
  useLayoutEffect(() => {
    const listening = new AbortController();
    for (const type of Object.keys(listeners) as (keyof Listeners)[]) {
      addEventListener(type, (event) => latest.current[type]?.(event as never), {
        signal: listening.signal,
        capture: true,
      });
    }
    return () => listening.abort();
  }, []);
}

export const isTextField = (target: Element): boolean => target.matches('textarea, [type=number], [type=search]');
