// The keys that walk the character.
import { useMemo } from 'preact/hooks';
import { useWindowEvents } from '../../ui/hooks.js';
import type { Control } from './character.js';

const KEYS: Record<string, Control> = {
  ArrowLeft: 'left',
  KeyA: 'left',
  ArrowRight: 'right',
  KeyD: 'right',
  ArrowUp: 'up',
  KeyW: 'up',
  Space: 'up',
  ArrowDown: 'down',
  KeyS: 'down',
};

export class Controls {
  /** By the key or the button that holds each, since two may hold the same. */
  private readonly held = new Map<string, Control>();
  /** A tap shorter than a frame still counts for one step. */
  private readonly tapped = new Set<Control>();

  press(source: string, control: Control): void {
    this.held.set(source, control);
    this.tapped.add(control);
  }

  isHeldBy(source: string): boolean {
    return this.held.has(source);
  }

  release(source?: string): void {
    if (source) this.held.delete(source);
    else this.held.clear();
  }

  /** What is pressed for the next step. */
  take(): Set<Control> {
    const pressed = new Set([...this.held.values(), ...this.tapped]);
    this.tapped.clear();
    return pressed;
  }
}

/**
 * While `isWalking`, the keys go to the character wherever the focus is. Only a number that is being typed, or a
 * control that was reached with Tab, keeps the arrows and space.
 */
export function useControls(isWalking: boolean): Controls {
  const controls = useMemo(() => new Controls(), []);
  const focus = useMemo(() => ({ isByTab: false }), []);
  const keydown = (event: KeyboardEvent): void => {
    const { code, ctrlKey, metaKey, altKey } = event;
    const target = event.target as Element;
    if (code === 'Tab') focus.isByTab = true;
    if (!isWalking || !(code in KEYS) || ctrlKey || metaKey || altKey || target.closest('dialog')) return;
    const keepsArrows =
      target.matches('[type=number]') || (focus.isByTab && target.matches('a, button, input, select'));
    if (keepsArrows && !code.startsWith('Key')) return;
    event.preventDefault();
    controls.press(code, KEYS[code]);
  };
  const keyup = (event: KeyboardEvent): void => {
    // Space works a button or a tick when it comes up.
    if (controls.isHeldBy(event.code)) event.preventDefault();
    controls.release(event.code);
  };
  useWindowEvents({
    keydown,
    keyup,
    pointerdown: () => (focus.isByTab = false),
    blur: ({ target }) => target === window && controls.release(),
  });
  return controls;
}
