import { raycast } from 'oneshadow/3d';
import type { JSX } from 'preact';
import { useEffect, useMemo, useState } from 'preact/hooks';
import { Store } from '../../shell/store.js';
import { palette } from '../../shell/theme.js';
import { boxAround } from '../../three/drawing.js';
import type { Gestures } from '../../three/gestures.js';
import { Viewport } from '../../three/viewport.js';
import { Choice, Panel, Readouts, Select, Slider } from '../../ui/controls.js';
import { formatLength, formatVector } from '../../ui/format.js';
import { LedgerBars, ShadowTest, Verdict } from '../../ui/ledger.js';
import { HOME, PairPicture } from './picture.js';
import {
  type Answers,
  ask,
  type Body,
  type Kind,
  KINDS,
  pairSchema,
  PRESETS,
  rotationOf,
  type Triple,
  turnOf,
} from './state.js';
import './pair3d.css';

const SIDES = ['a', 'b'] as const;
type Side = (typeof SIDES)[number];
const KIND_NAMES = Object.fromEntries(KINDS.map((kind) => [kind, kind[0].toUpperCase() + kind.slice(1)])) as Record<
  Kind,
  string
>;

function BodyControls({ body, onChange }: { body: Body; onChange: (change: Partial<Body>) => void }): JSX.Element {
  const setter = (key: 'position' | 'turn', axis: number) => (value: number) =>
    onChange({ [key]: body[key].with(axis, value) });
  return (
    <>
      <Select label="Shape" value={body.kind} options={KIND_NAMES} onChange={(kind) => onChange({ kind })} />
      {[...'xyz'].map((name, axis) => (
        <Slider
          key={name}
          label={name}
          value={body.position[axis]}
          min={-4}
          max={4}
          step={0.005}
          onChange={setter('position', axis)}
        />
      ))}
      {[...'xyz'].map((name, axis) => (
        <Slider
          key={name}
          label={`Turn ${name}`}
          unit="°"
          value={body.turn[axis]}
          min={-180}
          max={180}
          onChange={setter('turn', axis)}
        />
      ))}
      <Slider label="Size" value={body.size} min={0.25} max={2} step={0.05} onChange={(size) => onChange({ size })} />
    </>
  );
}

function figuresOf({ ledger, push, nearest, manifolds, size }: Answers): Record<string, string | number> {
  const axes = { 'Critical axis': ledger.critical.label, 'Axes tested': `${ledger.tested} of ${ledger.rows.length}` };
  if (!push) return { Distance: formatLength(nearest.distance, size), ...axes };
  const points = manifolds.reduce((sum, manifold) => sum + manifold.points.length, 0);
  return {
    Depth: formatLength(push.depth, size),
    Normal: formatVector(push.normal),
    'Contact points': points,
    ...axes,
  };
}

export const store = new Store({ schema: pairSchema, initial: { ...PRESETS['Two boxes'], side: 'b', axis: null } });

export default function Pair3D(): JSX.Element {
  const [pair, colors] = [store.state, palette.value];
  const { side, axis: picked } = pair;
  const answers = useMemo(() => ask(pair), [pair.a, pair.b]);
  const setSide = (to: Side): void => store.show({ side: to });
  const [pointed, setPointed] = useState<string | null>(null);
  const [picture, setPicture] = useState<PairPicture | null>(null);
  const { ledger } = answers;
  const row = ledger.rows.find(({ label }) => label === (pointed ?? picked)) ?? ledger.critical;
  useEffect(() => picture?.show(answers, row, colors), [picture, answers, row, colors]);

  const change = (which: Side, changed: Partial<Body>): void => {
    store.edit({ [which]: { ...store.state[which], ...changed } });
  };
  const grab: Gestures['grab'] = (origin, direction) => {
    const hits = SIDES.flatMap((which) => {
      const hit = raycast(answers[which], origin, direction);
      return hit ? [{ ...hit, which }] : [];
    });
    if (hits.length === 0) return null;
    const [{ point, which }] = hits.sort((m, n) => m.distance - n.distance);
    const held = pair[which];
    setSide(which);
    return {
      point,
      move: (offset) =>
        change(which, {
          position: offset.toArray().map((shift, axis) => Number((held.position[axis] + shift).toFixed(3))) as Triple,
        }),
      turn: (rotation) => change(which, { turn: turnOf(rotation.multiply(rotationOf(held))) }),
    };
  };

  return (
    <div class="bench pair3d">
      <div class="stack">
        <Panel title="Scene" tools={<Verdict relation={ledger.relation} />}>
          <div class="row">
            {Object.entries(PRESETS).map(([name, preset]) => (
              <button key={name} onClick={() => store.commit({ ...preset, axis: null })}>
                {name}
              </button>
            ))}
          </div>
          <Viewport
            label={`Two solids, ${ledger.relation}`}
            grab={grab}
            viewpoint={store.viewpoint}
            onFit={(stage) => stage.frame(boxAround([HOME, answers.a.bounds, answers.b.bounds]))}
            onStage={(stage) => setPicture(new PairPicture(stage))}
            hint="Drag a shape to move it, and with Shift to turn it. Drag the background to orbit, and scroll to zoom."
            fallback="The sliders, the figures and the ledger still work."
          />
          <Readouts values={figuresOf(answers)} />
        </Panel>
        <Panel title="Shadows">
          <ShadowTest row={row} />
        </Panel>
      </div>
      <div class="stack">
        <Panel
          title="Shapes"
          class={`of-${side}`}
          tools={<Choice label="Shape to edit" value={side} options={{ a: 'A', b: 'B' }} onChange={setSide} />}
        >
          <BodyControls key={side} body={pair[side]} onChange={(changed) => change(side, changed)} />
        </Panel>
        <Panel title="Ledger">
          <LedgerBars
            ledger={ledger}
            chosen={row.label}
            picked={picked}
            onPoint={setPointed}
            onPick={(label) => store.show({ axis: label === picked ? null : label })}
          />
          {ledger.pieces && (
            <p class="hint">
              For piece {ledger.pieces.a} of A and piece {ledger.pieces.b} of B, which decide.
            </p>
          )}
        </Panel>
      </div>
    </div>
  );
}
