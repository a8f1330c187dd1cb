import type { SceneLayer } from 'oneshadow/formats';
import type { JSX } from 'preact';
import { useState } from 'preact/hooks';
import { openView } from '../../shell/route.js';
import { Panel, Toggle } from '../../ui/controls.js';
import { formatCount } from '../../ui/format.js';
import { bodyOf } from '../pair/model.js';
import { camera, chosen, type Level, open, type Origin, reading, undecided } from './store.js';
import type { Finding } from './survey.js';

/** Rows added to a list at a time. */
const PAGE = 100;

function goTo(finding: Finding): void {
  chosen.value = finding;
  if (finding.region) camera.frame(finding.region);
}

function explainPair(finding: Finding): void {
  goTo(finding);
  const [a, b] = finding.colliders.map(bodyOf);
  openView('pair', { a, b });
}

export function Findings({ title, findings }: { title: string; findings: Finding[] }): JSX.Element {
  const [shown, setShown] = useState(PAGE);
  const show = (finding: Finding): void => {
    goTo(finding);
    document.querySelector('.stage')?.scrollIntoView({ block: 'nearest' });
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
              <button aria-current={finding === chosen.value} onClick={() => show(finding)}>
                {finding.title}
                <small>{finding.detail}</small>
              </button>
              {finding.colliders.length === 2 && (
                <button
                  class="explain"
                  aria-label={`Open ${finding.title} in the pair view`}
                  onClick={() => explainPair(finding)}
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

function LayerList({ layers, onChange }: { layers: SceneLayer[]; onChange: (paths: string[]) => void }): JSX.Element {
  const solid = layers.filter((layer) => layer.solid).map(({ path }) => path);
  return (
    <div class="layers">
      {layers.map(({ path, kind }, i) => (
        <div key={i}>
          <Toggle
            label={path}
            value={solid.includes(path)}
            onChange={(isSolid) => onChange(isSolid ? [...solid, path] : solid.filter((other) => other !== path))}
          />
          <span class="hint">{kind}</span>
        </div>
      ))}
    </div>
  );
}

const withLayers = (origin: Origin, layers: string[]): Promise<void> => open({ ...origin, selectors: { layers } });

export function Layers({ level: { scene, origin } }: { level: Level }): JSX.Element | null {
  if (scene.layers.length === 0) return null;
  // A tick shows at once, while the map is read again, and stays even if its layer holds nothing solid.
  const pending = reading.value?.read === origin.read ? reading.value : null;
  const asked = (pending ?? origin).selectors.layers;
  const layers = scene.layers.map((layer) => ({
    ...layer,
    solid: asked?.includes(layer.path) || (!pending && layer.solid),
  }));
  return (
    <Panel title="Solid layers">
      <LayerList layers={layers} onChange={(paths) => withLayers(origin, paths)} />
      {!origin.selectors.layers && <p class="hint matched">Solid because of: {scene.matched.join('; ')}.</p>}
    </Panel>
  );
}

/** For a map that does not say what is solid. The level on show stays until a layer is chosen. */
export function LayerQuestion(): JSX.Element | null {
  if (!undecided.value) return null;
  const { origin, layers } = undecided.value;
  return (
    <Panel
      title="Which layer is solid?"
      class="question"
      tools={<button onClick={() => (undecided.value = null)}>Cancel</button>}
    >
      <p role="alert">Nothing in {origin.path} is marked as solid. Choose a layer; you can add more afterward.</p>
      <LayerList layers={layers} onChange={(paths) => withLayers(origin, paths)} />
    </Panel>
  );
}
