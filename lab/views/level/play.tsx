// The controls of the level's character.
import { signal } from '@preact/signals';
import type { JSX } from 'preact';
import { useLayoutEffect, useMemo } from 'preact/hooks';
import { boundsAround, roundStep } from '../../stage/camera.js';
import { type Clock, Live, useClock } from '../../stage/clock.js';
import { Choice, Panel, Readouts, Slider } from '../../ui/controls.js';
import { formatLength, magnitudeOf } from '../../ui/format.js';
import { Character, type Control } from './character.js';
import { useControls } from './keys.js';
import { findSpawn, usualHeight } from './spawn.js';
import { area, camera, store } from './store.js';
import type { Level } from './survey.js';

const PAD: Record<Control, string> = { left: '←', right: '→', down: '↓', up: '↑' };
/** The character is kept within this share of the view from its centre. */
const SLACK = 0.2;

export interface Play {
  character: Character | null;
  clock: Clock;
  pad: JSX.Element | null;
  panel: JSX.Element;
}

function follow({ collider }: Character): void {
  const [{ x, y }, { width, height }] = [camera.toScreen(collider.position), camera.size.value];
  const excess = (at: number, length: number): number =>
    at - Math.max((0.5 - SLACK) * length, Math.min((0.5 + SLACK) * length, at));
  if (excess(x, width) || excess(y, height)) camera.pan(-0.15 * excess(x, width), -0.15 * excess(y, height));
}

const isWalking = signal(false);
/** The last character, and the files and area that it was in. The next one there starts where it stood. */
let last: { character: Character; where: string } | null = null;

function newCharacter(level: Level, height: number, isTopDown: boolean): Character {
  const where = JSON.stringify([store.state.files, area.value?.key]);
  const before = last?.where === where ? last.character : null;
  const character = new Character(level, height, isTopDown, before?.spawn ?? findSpawn(level, height));
  if (before) character.collider.position = before.collider.position;
  last = { character, where };
  return character;
}

export function usePlay(level: Level): Play {
  const usual = useMemo(() => usualHeight(level), [level]);
  const [{ mode }, height, isPlaying] = [store.state, store.state.height ?? usual, isWalking.value];
  const controls = useControls(isPlaying);
  const character = useMemo(
    () => (isPlaying ? newCharacter(level, height, mode === 'top') : null),
    [isPlaying, level, height, mode],
  );
  const clock = useClock(() => {
    if (!character) return;
    const before = character.collider.position;
    character.step(controls.take());
    // While it stands still, the camera is free to visit a finding.
    const { x, y } = character.collider.position;
    if (Math.hypot(x - before.x, y - before.y) > height / 1000) follow(character);
  });
  useLayoutEffect(() => void (clock.isPaused.value = !isPlaying), [isPlaying]);
  const toggle = (): void => {
    last = null;
    isWalking.value = !isPlaying;
    if (isPlaying) return;
    camera.frame(boundsAround([newCharacter(level, height, mode === 'top').spawn], 7 * height));
    document.querySelector<HTMLElement>('.stage')?.focus();
  };

  const pad = character && (
    <div class="pad">
      {(Object.keys(PAD) as Control[]).map((control) => (
        <button
          key={control}
          aria-label={control}
          tabIndex={-1}
          onPointerDown={(event) => (event.preventDefault(), controls.press(control, control))}
          onPointerUp={() => controls.release(control)}
          onPointerLeave={() => controls.release(control)}
          onContextMenu={(event) => event.preventDefault()}
        >
          {PAD[control]}
        </button>
      ))}
    </div>
  );
  const figures = (): JSX.Element => {
    const { x, y } = character?.collider.position ?? { x: 0, y: 0 };
    const size = magnitudeOf(level.bounds);
    return <Readouts values={{ State: character?.state, X: formatLength(x, size), Y: formatLength(y, size) }} />;
  };
  const panel = (
    <Panel
      title="Character"
      class="character"
      tools={
        <button class={isPlaying ? '' : 'primary'} onClick={toggle}>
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
            onChange={(to) => store.edit({ mode: to })}
          />
          <Slider
            label="Height"
            min={roundStep(usual / 10)}
            max={roundStep(3 * usual)}
            step={roundStep(usual / 50)}
            value={height}
            onChange={(to) => store.edit({ height: to })}
          />
          <p class="hint">
            Arrows or WASD move, up or space jumps, and down drops through a platform. Click the level to be put there.
          </p>
        </>
      )}
    </Panel>
  );
  return { character, clock, pad, panel };
}
