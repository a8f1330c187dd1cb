import { useSignal, useSignalEffect } from '@preact/signals';
import type { Bounds, Vector } from 'oneshadow/3d';
import type { ClashDefect } from 'oneshadow/check';
import type { JSX } from 'preact';
import { FilePicker } from '../../files/picker.js';
import { Receipt, Vacancy } from '../../files/receipt.js';
import { palette } from '../../shell/theme.js';
import { boxAround } from '../../three/drawing.js';
import type { Gestures } from '../../three/gestures.js';
import { Viewport } from '../../three/viewport.js';
import { Choice, Notice, Panel, Readouts } from '../../ui/controls.js';
import { formatCount } from '../../ui/format.js';
import { snap } from '../../ui/round.js';
import type { Offset, OpenModel } from './open-model.js';
import { describeRow, matchingRows, Pairs, withUnit } from './pairs.js';
import { Defects, PartPanel, stepOf } from './panels.js';
import { ModelPicture } from './picture.js';
import type { Row } from './session.js';
import { choose, move, shelf, store } from './store.js';
import './model.css';

export { store };

/** Each is four more things to draw, so only the deepest clashes get them. */
const MOST_HIGHLIGHTS = 500;

const picker = <FilePicker label="Open a model" primary onFiles={(files) => void shelf.open(files)} />;

/** The rows of the chosen parts, deepest first. */
function chosenRows(model: OpenModel): Row[] {
  const chosen = model.chosen.value;
  return chosen.length > 0
    ? (model.rows.value ?? []).filter(({ parts }) => chosen.every((part) => parts.includes(part)))
    : [];
}

function figuresOf(model: OpenModel): Record<string, string> {
  const { parts, surfaces } = model;
  const count = (relation: string): string =>
    model.rows.value ? formatCount(model.rows.value.filter((row) => row.relation === relation).length) : '–';
  const [row] = chosenRows(model);
  return {
    Parts: formatCount(parts.length),
    Triangles: formatCount(parts.reduce((sum, { surface }) => sum + surfaces[surface].corners.length / 9, 0)),
    Clashes: count('overlapping'),
    Mates: count('touching'),
    "This pair's tolerance": row ? withUnit(model, row.tolerance) : '–',
  };
}

/** A click chooses a part, and only a part that is chosen alone can be dragged. Any other drag orbits. */
function gesturesOf(model: OpenModel): Gestures {
  const pick = (origin: Vector, direction: Vector, among?: number[]): Promise<{ part: number; point: Vector } | null> =>
    model.client.call('pick', origin, direction, among);
  return {
    async onTap(origin, direction) {
      const hit = (await pick(origin, direction, model.chosen.value)) ?? (await pick(origin, direction));
      choose(model, hit ? [hit.part] : []);
    },
    async grab(origin, direction) {
      const hit = model.chosen.value.length === 1 && (await pick(origin, direction, model.chosen.value));
      if (!hit) return null;
      const [start, step] = [model.offsetOf(hit.part), stepOf(model, hit.part) / 10];
      return {
        point: hit.point,
        move: (shift) =>
          move(model, hit.part, shift.toArray().map((length, axis) => snap(start[axis] + length, step)) as Offset),
      };
    },
  };
}

function Progress({ model }: { model: OpenModel }): JSX.Element | null {
  const isReading = shelf.isReading.value;
  if (!isReading && (model.rows.value || model.problem.value)) return null;
  return (
    <label class="hint" aria-live="polite">
      {isReading ? 'Reading' : 'Checking'}{' '}
      <progress key={isReading} value={isReading ? undefined : model.client.done.value} />
    </label>
  );
}

function Bench({ model }: { model: OpenModel }): JSX.Element {
  const picture = useSignal<ModelPicture | null>(null);
  useSignalEffect(() => picture.value?.paint(palette.value));
  useSignalEffect(() => picture.value?.showTree(model.tree.value));
  useSignalEffect(() => {
    const own = chosenRows(model);
    const rows = model.chosen.value.length > 0 ? own : matchingRows(model).filter(({ faceting }) => !faceting);
    picture.value?.showParts(rows.filter(({ relation }) => relation === 'overlapping').slice(0, MOST_HIGHLIGHTS));
    picture.value?.stage.label('spot', '', own[0]?.point ?? null);
  });

  const goTo = (bounds: Bounds): void => {
    picture.value?.stage.frame(bounds);
    document.querySelector('.stage')?.scrollIntoView({ block: 'nearest' });
  };
  const boundsOf = (parts: number[]): Bounds => boxAround(parts.map((part) => model.boundsOf(part)));
  const showAll = (): void => {
    store.show({ chosen: [], search: '', showFaceting: true });
    goTo(boundsOf([...model.parts.keys()]));
  };
  const showRow = (row: Row): void => {
    choose(model, row.parts);
    goTo(model.surroundingsOf(row));
  };
  const showDefect = ({ id, point }: ClashDefect): void => {
    store.show({ chosen: [id] });
    if (model.chosen.value.length > 0) goTo(boundsOf(model.chosen.value));
    picture.value?.stage.label('spot', '', (point as Vector | undefined) ?? null);
  };
  const turnUp = (axis: 'y' | 'z'): void => {
    store.show({ up: axis });
    store.viewpoint.value = null;
  };
  const [chosen, { up }] = [model.chosen.value, store.state];
  const [row] = chosenRows(model);
  const tools = (
    <div class="row">
      <Progress model={model} />
      <Choice label="Which axis is up" options={{ y: 'Y up', z: 'Z up' }} value={up} onChange={turnUp} />
      <button onClick={showAll}>Show all</button>
      <button
        aria-disabled={store.state.moved.length === 0}
        onClick={() => store.state.moved.length > 0 && store.commit({ moved: [] })}
      >
        Put back
      </button>
      {picker}
    </div>
  );
  return (
    <div class="bench model" aria-busy={shelf.isReading.value || !model.rows.value}>
      <Panel title={store.state.files.join(', ')} tools={tools}>
        <Notice>{model.problem.value}</Notice>
        <Viewport
          key={up}
          {...gesturesOf(model)}
          up={up}
          label="The model, with the triangles that clash highlighted"
          viewpoint={store.viewpoint}
          onStage={(stage) => (picture.value = new ModelPicture(stage, model))}
          onFit={(stage) => stage.frame(boundsOf(chosen.length > 0 ? chosen : [...model.parts.keys()]))}
          hint={
            row
              ? `${row.parts.map((part) => model.names[part]).join(' × ')}: ${describeRow(model, row)}.`
              : 'Drag to orbit, and scroll to zoom. Click a part to choose it, and then drag it to move it.'
          }
          fallback="The list of clashes and the sliders still work."
        />
        <Readouts values={figuresOf(model)} />
      </Panel>
      <div class="stack">
        <Pairs model={model} onRow={showRow} />
        <PartPanel model={model} />
        <Defects defects={model.defects.value} onDefect={showDefect} />
      </div>
    </div>
  );
}

export default function ModelView(): JSX.Element {
  const model = shelf.scene.value;
  return (
    <>
      <Receipt outcomes={shelf.outcomes} />
      {model ? (
        <Bench key={model} model={model} />
      ) : (
        <Vacancy missing={shelf.missing} isBusy={shelf.isReading.value}>
          {picker}
        </Vacancy>
      )}
    </>
  );
}
