// The controls of the level's character.
import type { JSX } from 'preact';
import { useEffect, useMemo, useRef, useState } from 'preact/hooks';
import { boundsAround, roundStep, sizeOf } from '../../stage/camera.js';
import { type Clock, Live, useClock } from '../../stage/clock.js';
import { Choice, Panel, Readouts, Slider } from '../../ui/controls.js';
import { formatLength } from '../../ui/format.js';
import { Character, type Control, findSpawn } from './character.js';
import { camera, type Level } from './store.js';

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
const PAD: Record<Control, string> = { left: '←', right: '→', down: '↓', up: '↑' };
/** The character is kept within this share of the view from its centre. */
const SLACK = 0.2;

export interface Play {
  character: Character | null;
  clock: Clock;
  onKey: (event: KeyboardEvent) => void;
  pad: JSX.Element | null;
  panel: JSX.Element;
}

function follow({ collider }: Character): void {
  const [{ x, y }, { width, height }] = [camera.toScreen(collider.position), camera.size.value];
  const excess = (at: number, length: number): number =>
    at - Math.max((0.5 - SLACK) * length, Math.min((0.5 + SLACK) * length, at));
  if (excess(x, width) || excess(y, height)) camera.pan(-0.15 * excess(x, width), -0.15 * excess(y, height));
}

/** A guess at a tile or so, from the level's lesser side. */
function usualHeight({ bounds }: Level): number {
  const { min, max } = bounds;
  return Number((Math.max(Math.min(max.x - min.x, max.y - min.y) / 18, sizeOf(bounds) / 200) || 1).toPrecision(2));
}

export function usePlay(level: Level): Play {
  const [isPlaying, setPlaying] = useState(false);
  const [mode, setMode] = useState<'side' | 'top'>('side');
  const [sized, setSized] = useState<{ read: unknown; height: number } | null>(null);
  const usual = usualHeight(level);
  const height = sized?.read === level.origin.read ? sized.height : usual;
  const held = useMemo(() => new Set<Control>(), []);
  /** A tap shorter than a frame still counts for one step. */
  const tapped = useMemo(() => new Set<Control>(), []);
  const last = useRef<{ level: Level; character: Character } | null>(null);
  const character = useMemo(() => {
    if (!isPlaying) return (last.current = null);
    const spawn = last.current?.level === level ? last.current.character.collider.position : findSpawn(level, height);
    last.current = { level, character: new Character(level, height, mode === 'top', spawn) };
    return last.current.character;
  }, [isPlaying, level, height, mode]);
  const clock = useClock(() => {
    if (!character) return;
    character.step(new Set([...held, ...tapped]));
    tapped.clear();
    follow(character);
  });
  useEffect(() => {
    clock.isPaused.value = !isPlaying;
    if (!character) return;
    camera.frame(boundsAround([character.collider.position], 7 * height));
    document.querySelector<HTMLElement>('.stage')?.focus();
  }, [isPlaying]);
  useEffect(() => {
    const listening = new AbortController();
    addEventListener('keyup', ({ code }) => held.delete(KEYS[code]), listening);
    addEventListener('blur', () => held.clear(), listening);
    return () => listening.abort();
  }, []);

  const press = (control: Control): void => [held, tapped].forEach((set) => set.add(control));
  const onKey = (event: KeyboardEvent): void => {
    if (!character || !(event.code in KEYS) || event.target !== event.currentTarget || event.ctrlKey || event.metaKey)
      return;
    event.preventDefault();
    press(KEYS[event.code]);
  };
  const pad = character && (
    <div class="pad">
      {(Object.keys(PAD) as Control[]).map((control) => (
        <button
          key={control}
          aria-label={control}
          tabIndex={-1}
          onPointerDown={(event) => (event.preventDefault(), press(control))}
          onPointerUp={() => held.delete(control)}
          onPointerLeave={() => held.delete(control)}
          onContextMenu={(event) => event.preventDefault()}
        >
          {PAD[control]}
        </button>
      ))}
    </div>
  );
  const figures = (): JSX.Element => {
    const { x, y } = character?.collider.position ?? { x: 0, y: 0 };
    return <Readouts values={{ State: character?.state, X: formatLength(x), Y: formatLength(y) }} />;
  };
  const panel = (
    <Panel
      title="Character"
      class="character"
      tools={
        <button class={isPlaying ? '' : 'primary'} onClick={() => setPlaying(!isPlaying)}>
          {isPlaying ? 'Stop' : 'Walk this level'}
        </button>
      }
    >
      {character && (
        <>
          <Live clock={clock}>{figures}</Live>
          <Choice
            label="Point of view"
            options={{ side: 'Platformer', top: 'Top-down' }}
            value={mode}
            onChange={setMode}
          />
          <Slider
            label="Height"
            min={roundStep(usual / 10)}
            max={roundStep(3 * usual)}
            step={roundStep(usual / 50)}
            value={height}
            onChange={(to) => setSized({ read: level.origin.read, height: to })}
          />
          <p class="hint">
            Arrows or WASD move, up or space jumps, and down drops through a platform. Click the level to be put there.
          </p>
        </>
      )}
    </Panel>
  );
  return { character, clock, onKey, pad, panel };
}
