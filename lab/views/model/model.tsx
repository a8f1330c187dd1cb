import { useSignal, useSignalEffect } from '@preact/signals';
import type { Bounds } from 'oneshadow/3d';
import type { JSX } from 'preact';
import { useEffect, useMemo } from 'preact/hooks';
import { Box3, Vector3 } from 'three';
import { served } from '../../shell/served.js';
import { palette } from '../../shell/theme.js';
import type { Grab } from '../../three/stage.js';
import { Viewport } from '../../three/viewport.js';
import { Notice, Panel, Readouts } from '../../ui/controls.js';
import { FilePicker } from '../../ui/files.js';
import { formatCount, formatLength } from '../../ui/format.js';
import { describeRow, Findings, PartPanel } from './panels.js';
import { ModelPicture } from './picture.js';
import type { ModelView, Row } from './session.js';
import { ModelStore } from './store.js';
import './model.css';

function figuresOf({ parts, surfaces, tolerance }: ModelView, rows: Row[]): Record<string, string> {
  const clashes = rows.filter(({ relation }) => relation === 'overlapping').length;
  return {
    Parts: formatCount(parts.length),
    Triangles: formatCount(parts.reduce((sum, { surface }) => sum + surfaces[surface].length / 9, 0)),
    Clashes: formatCount(clashes),
    Mates: formatCount(rows.length - clashes),
    Tolerance: formatLength(tolerance),
  };
}

/** The surroundings of a row's point, as large as the smaller of its parts. */
function surroundings({ parts, point }: Row, model: ModelView): Bounds {
  const sizes = parts.map((part) =>
    new Vector3().subVectors(model.parts[part].bounds.max, model.parts[part].bounds.min).length(),
  );
  return new Box3().expandByPoint(new Vector3().copy(point)).expandByScalar(0.7 * Math.min(...sizes));
}

export default function Model(): JSX.Element {
  const store = useMemo(() => new ModelStore(), []);
  const picture = useSignal<ModelPicture | null>(null);
  useEffect(() => {
    void store.open(served?.dimension === 3 ? { served } : null);
    return () => store.close();
  }, []);

  useSignalEffect(() => picture.value?.paint(palette.value));
  useSignalEffect(() => picture.value?.showTree(store.tree.value));
  useSignalEffect(() => {
    const [shown, model, chosen] = [picture.value, store.model.value, store.chosen.value];
    if (!shown || !model) return;
    // Drawing a large model again for every few rows would slow the check down, so the highlights wait for its end.
    const found = store.isBusy.value && chosen.length === 0 ? [] : store.rows.value;
    const rows = found.filter(({ parts, faceting }) =>
      chosen.length > 0 ? chosen.every((part) => parts.includes(part)) : !faceting,
    );
    shown.showParts(model, (part) => store.positionOf(part), chosen, rows);
    const deepest = chosen.length > 0 ? rows[0] : undefined;
    shown.stage.label('measure', deepest ? describeRow(deepest) : '', deepest?.point ?? null);
  });

  const grab: Grab = async (origin, direction) => {
    const hit = await store.pick(origin, direction);
    if (!hit) return null;
    const start = store.positionOf(hit.part);
    store.choose([hit.part]);
    return { point: hit.point, move: (offset) => store.move(hit.part, { ...offset.add(start) }) };
  };
  const [model, work] = [store.model.value, store.work.value];
  const showAll = (): void => {
    store.choose([]);
    if (model) picture.value?.stage.frame(model.bounds);
  };
  const showRow = (row: Row): void => {
    store.choose(row.parts);
    if (model) picture.value?.stage.frame(surroundings(row, model));
  };

  const tools = (
    <div class="row">
      {work && (
        <label class="hint" aria-live="polite">
          {work.words} <progress key={work.words} value={work.done} />
        </label>
      )}
      <button onClick={showAll}>Show all</button>
      <button disabled={store.moved.value.size === 0} onClick={() => store.putBack()}>
        Put back
      </button>
      <FilePicker label="Open a model" multiple primary onFiles={(files) => void store.open({ files })} />
    </div>
  );
  return (
    <div class="bench model" aria-busy={work !== null}>
      <Panel title={model?.name ?? 'Model'} tools={tools}>
        <Notice>{store.problem.value}</Notice>
        <Viewport
          label="The model, with the triangles that clash highlighted"
          grab={grab}
          onStage={(stage) => (picture.value = new ModelPicture(stage))}
          hint="Drag a part to move it. Drag the background to orbit, and scroll to zoom. Pick a .gltf together with its .bin."
          fallback="The list of clashes and the sliders still work."
        />
        {model && <Readouts values={figuresOf(model, store.rows.value)} />}
        {model?.defects.map((defect) => (
          <p key={defect} class="hint">
            {defect}
          </p>
        ))}
      </Panel>
      {model && (
        <div class="stack">
          <Findings store={store} model={model} onRow={showRow} />
          <PartPanel store={store} model={model} />
        </div>
      )}
    </div>
  );
}
