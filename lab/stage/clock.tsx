import { type Signal, signal } from '@preact/signals';
import type { JSX } from 'preact';
import { useMemo, useRef } from 'preact/hooks';
import { useFrames } from '../ui/hooks.js';

/** Seconds in a step. */
export const STEP = 1 / 60;

export interface Clock {
  /** Goes up once in each frame that took a step. Whatever reads it is drawn again. */
  frame: Signal<number>;
  isPaused: Signal<boolean>;
}

export const newClock = (): Clock => ({
  frame: signal(0),
  isPaused: signal(matchMedia('(prefers-reduced-motion: reduce)').matches),
});

/**
 * Takes steps of a fixed length at any refresh rate. A slow machine drops time once it is `mostSteps` behind.
 * A view that passes a `clock` of its own stays paused while it is left.
 */
export function useClock(step: () => void, options: { clock?: Clock; mostSteps?: number } = {}): Clock {
  const clock = useMemo(() => options.clock ?? newClock(), []);
  const { mostSteps = 3 } = options;
  const owed = useRef(0);
  useFrames((seconds) => {
    if (clock.isPaused.value) return;
    owed.current = Math.min(owed.current + seconds / STEP, mostSteps);
    // Rounding, not flooring, keeps a 60 Hz screen at one step a frame despite its jitter.
    const steps = Math.round(owed.current);
    owed.current -= steps;
    for (let i = 0; i < steps; i++) step();
    if (steps > 0) clock.frame.value++;
  });
  return clock;
}

export function PauseButton({ clock: { isPaused } }: { clock: Clock }): JSX.Element {
  return (
    <button class="pause" onClick={() => (isPaused.value = !isPaused.value)}>
      {isPaused.value ? 'Play' : 'Pause'}
    </button>
  );
}

/** Pauses, and takes one step. */
export function StepButton({ clock, step }: { clock: Clock; step: () => void }): JSX.Element {
  const stepOnce = (): void => {
    clock.isPaused.value = true;
    step();
    clock.frame.value++;
  };
  return <button onClick={stepOnce}>Step</button>;
}

/** Renders its function again at each frame of a clock, and nothing around it. */
export function Live({ clock, children }: { clock: Clock; children: () => JSX.Element }): JSX.Element {
  void clock.frame.value;
  return children();
}
