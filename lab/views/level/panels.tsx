import type { JSX } from 'preact';
import { useState } from 'preact/hooks';
import { openView } from '../../shell/route.js';
import { Panel, Select, Toggle } from '../../ui/controls.js';
import { formatCount } from '../../ui/format.js';
import { asPair } from './as-pair.js';
import type { LevelSource } from './source.js';
import { area, areas, camera, chosen, store, surveyed } from './store.js';
import { type Area, type Finding, findingsIn, type Level, surroundingsOf } from './survey.js';

/** Rows added to a list at a time. */
const PAGE = 100;

export function Findings({
  title,
  findings,
  level,
}: {
  title: string;
  findings: Finding[];
  level: Level;
}): JSX.Element {
  const [shown, setShown] = useState(PAGE);
  const goTo = (finding: Finding): void => {
    const surroundings = surroundingsOf(finding, level);
    store.show({ chosen: finding.key });
    if (surroundings) camera.frame(surroundings);
    document.querySelector('.stage')?.scrollIntoView({ block: 'nearest' });
  };
  const explain = (finding: Finding): void => {
    goTo(finding);
    openView('pair', asPair(finding));
  };
  return (
    <Panel
      title={title}
      tools={<span class="hint">{findings.length > 0 ? formatCount(findings.length) : '✓ none'}</span>}
    >
      {findings.length > 0 && (
        <ul class="findings level-findings">
          {findings.slice(0, shown).map((finding, i) => (
            <li key={i}>
              <button aria-current={finding === chosen.value} onClick={() => goTo(finding)}>
                {finding.title}
                <small>{finding.detail}</small>
              </button>
              {finding.colliders.length === 2 && (
                <button
                  class="explain"
                  aria-label={`Open ${finding.title} in the pair view`}
                  onClick={() => explain(finding)}
                >
                  Pair view →
                </button>
              )}
            </li>
          ))}
        </ul>
      )}
      {findings.length > shown && <button onClick={() => setShown(shown + PAGE)}>Show more</button>}
    </Panel>
  );
}

/** For a project of several levels. Each entry counts its findings, so that none goes unseen on another floor. */
export function AreaPicker(): JSX.Element | null {
  const all = surveyed.value;
  if (!all || areas.value.length < 2) return null;
  const labelOf = (each: Area): string => {
    const count = findingsIn([...all.overlaps, ...all.defects], each).length;
    return count > 0 ? `${each.label} (${formatCount(count)} to look at)` : each.label;
  };
  const pick = (key: string): void => {
    store.show({ area: key, chosen: null });
    camera.fit();
  };
  const options = Object.fromEntries(areas.value.map((each) => [each.key, labelOf(each)]));
  return (
    <Panel title="Levels">
      <Select label="Show" options={options} value={area.value?.key ?? ''} onChange={pick} />
    </Panel>
  );
}

/** It is a question while nothing is solid. */
export function Layers({ source: { layers, matched } }: { source: LevelSource }): JSX.Element | null {
  if (layers.length === 0) return null;
  const { flipped } = store.state;
  const flip = (path: string): void =>
    store.commit({ flipped: flipped.includes(path) ? flipped.filter((other) => other !== path) : [...flipped, path] });
  const isUndecided = matched.length === 0;
  return (
    <Panel title={isUndecided ? 'Which layers are solid?' : 'Solid layers'} class={isUndecided ? 'question' : ''}>
      <div class="layers">
        {layers.map(({ path, kind, solid }) => (
          <div key={path}>
            <Toggle label={path} value={solid !== flipped.includes(path)} onChange={() => flip(path)} />
            <span class="hint">{kind}</span>
          </div>
        ))}
      </div>
      <p class="hint matched">
        {isUndecided ? 'Nothing in this level is marked as solid.' : `Solid because of: ${matched.join('; ')}.`} A layer
        that you add is taken whole.
      </p>
    </Panel>
  );
}
