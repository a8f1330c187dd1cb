import type { JSX } from 'preact';
import { useMemo, useState } from 'preact/hooks';
import { Choice, Panel, Readouts, Toggle } from '../../ui/controls.js';
import { formatLength } from '../../ui/format.js';
import { LedgerBars, ShadowTest, Verdict } from '../../ui/ledger.js';
import { analyse, type Analysis, build } from './analysis.js';
import { Editor } from './editor.js';
import { GjkTab } from './gjk.js';
import { Placement, useOffsetRanges } from './placement.js';
import { Scene } from './scene.js';
import { ShapePanel } from './shape-panel.js';
import { Sharing } from './sharing.js';
import { SweepPlot } from './sweep-plot.js';
import './pair.css';
import './scene.css';

const editor = new Editor();
export const { store } = editor;

const WAITING = <p class="hint waiting">Waiting for two valid shapes.</p>;

function Figures({ analysis }: { analysis: Analysis | null }): JSX.Element {
  if (!analysis)
    return (
      <Readouts
        values={{ Verdict: 'Invalid', 'Axes tested': '–', 'Critical axis': '–', 'Largest gap': '–', Distance: '–' }}
      />
    );
  const { ledger, push, nearest, size } = analysis;
  return (
    <Readouts
      values={{
        Verdict: <Verdict relation={ledger.relation} />,
        'Axes tested': `${ledger.tested} of ${ledger.rows.length}`,
        'Critical axis': ledger.critical.label,
        [push ? 'Push-out depth' : 'Largest gap']: formatLength(push?.depth ?? -ledger.critical.margin, size),
        Distance: formatLength(nearest.distance, size),
      }}
    />
  );
}

export default function PairView(): JSX.Element {
  const { a, b, tab, showAxes, axis: picked } = store.state;
  const built = { a: useMemo(() => build(a), [a]), b: useMemo(() => build(b), [b]) };
  const analysis = useMemo(() => analyse(built.a, built.b), [a, b]);
  const ranges = useOffsetRanges(editor);
  const [pointed, setPointed] = useState<string | null>(null);
  const ledger = analysis?.ledger;
  const row = ledger?.rows.find(({ label }) => label === (pointed ?? picked)) ?? ledger?.critical;
  const tools = (
    <>
      {tab === 'axes' && <Toggle label="Show axes" value={showAxes} onChange={(to) => store.show({ showAxes: to })} />}
      <Choice
        label="Method"
        options={{ axes: 'Separating axes', gjk: 'GJK' }}
        value={tab}
        onChange={(to) => store.show({ tab: to })}
      />
    </>
  );
  return (
    <div class="bench pair">
      <div class="stack">
        <Panel title="Scene" class="scene-panel" tools={tools}>
          {tab === 'gjk' && analysis ? (
            <GjkTab editor={editor} analysis={analysis} />
          ) : (
            <Scene {...{ editor, built, analysis, row }} />
          )}
          <Figures analysis={analysis} />
        </Panel>
        <div class="columns">
          <Panel
            title="Shadow test"
            class="shadow-panel"
            tools={
              row && (
                <span class="hint">{row === ledger?.critical ? 'on the critical axis' : 'on the chosen axis'}</span>
              )
            }
          >
            {row ? <ShadowTest row={row} mirrored={row.axis.x < 0} /> : WAITING}
          </Panel>
          <Panel title="Offset sweep" class="sweep-panel" tools={<span class="hint">margin against offset X</span>}>
            {analysis ? (
              <SweepPlot
                editor={editor}
                range={ranges[0]}
                margin={analysis.push?.depth ?? analysis.ledger.critical.margin}
              />
            ) : (
              WAITING
            )}
          </Panel>
        </div>
      </div>
      <div class="stack">
        <Placement editor={editor} ranges={ranges} />
        <ShapePanel editor={editor} problem={built[store.state.side].problem} />
        <Panel title="Ledger" class="ledger-panel" tools={<span class="hint">point at an axis, click to keep it</span>}>
          {ledger && row ? (
            <LedgerBars
              ledger={ledger}
              chosen={row.label}
              picked={picked}
              onPoint={setPointed}
              onPick={(label) => store.show({ axis: label === picked ? null : label })}
            />
          ) : (
            WAITING
          )}
          {ledger?.pieces && (
            <p class="hint">
              These axes belong to the two convex pieces that decide: piece {ledger.pieces.a} of A and piece{' '}
              {ledger.pieces.b} of B. The push clears the whole shape.
            </p>
          )}
        </Panel>
        <Sharing editor={editor} analysis={analysis} />
      </div>
    </div>
  );
}
