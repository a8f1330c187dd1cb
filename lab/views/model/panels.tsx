import type { JSX } from 'preact';
import { useMemo, useState } from 'preact/hooks';
import { Choice, Panel, Readouts, Select, Slider, Toggle } from '../../ui/controls.js';
import { formatCount, formatLength } from '../../ui/format.js';
import type { ModelView, Row } from './session.js';
import type { ModelStore } from './store.js';

interface Props {
  store: ModelStore;
  model: ModelView;
}

const MOST_LISTED = 300;
const AXES = ['x', 'y', 'z'] as const;

const lastStep = (id: string): string =>
  id
    .split('/')
    .slice(/\/\d+$/.test(id) ? -2 : -1)
    .join('/');

export function describeRow({ relation, depth, note }: Row): string {
  return (relation === 'overlapping' ? `${formatLength(depth)} deep` : 'mates') + (note ? `, ${note}` : '');
}

export function Findings({ store, model, onRow }: Props & { onRow: (row: Row) => void }): JSX.Element {
  const [kind, setKind] = useState<'overlapping' | 'touching'>('overlapping');
  const chosen = store.chosen.value;
  const part = chosen.length === 1 ? chosen[0] : undefined;
  const rows = store.rows.value.filter(
    ({ relation, parts }) => relation === kind && (part === undefined || parts.includes(part)),
  );
  const idsOf = ({ parts }: Row): string[] => parts.map((each) => model.parts[each].id);
  const noun = kind === 'overlapping' ? 'clashes' : 'mates';
  return (
    <Panel
      title="Pairs"
      tools={
        <Choice
          label="Pairs to list"
          value={kind}
          options={{ overlapping: 'Clashes', touching: 'Mates' }}
          onChange={setKind}
        />
      }
    >
      {part !== undefined && <p class="hint">Only those of {lastStep(model.parts[part].id)}.</p>}
      <ul class="findings">
        {rows.slice(0, MOST_LISTED).map((row) => (
          <li key={row.parts.join()}>
            <button
              title={idsOf(row).join('\n')}
              aria-current={`${row.parts}` === `${chosen}` || undefined}
              onClick={() => onRow(row)}
            >
              {idsOf(row).map(lastStep).join(' × ')}
              <small>{describeRow(row)}</small>
            </button>
          </li>
        ))}
      </ul>
      {rows.length === 0 && !store.work.value && <p class="hint">No {noun}.</p>}
      {rows.length > MOST_LISTED && (
        <p class="hint">And {formatCount(rows.length - MOST_LISTED)} more. The check command lists them all.</p>
      )}
    </Panel>
  );
}

function TreeControls({ store }: { store: ModelStore }): JSX.Element {
  const [level, tree] = [store.level.value, store.tree.value];
  const thinned = tree && tree.boxes.length < tree.count ? ` (${formatCount(tree.boxes.length)} drawn)` : '';
  return (
    <>
      <Toggle
        label="Show its tree of boxes"
        value={level !== null}
        onChange={(isOn) => store.showLevel(isOn ? 0 : null)}
      />
      {tree && level !== null && (
        <>
          <Slider
            label="Level"
            value={Math.min(level, tree.depth)}
            min={0}
            max={tree.depth}
            onChange={(value) => store.showLevel(Math.round(value))}
          />
          <Readouts values={{ Boxes: formatCount(tree.count) + thinned }} />
        </>
      )}
    </>
  );
}

function PartControls({ store, model, part }: Props & { part: number }): JSX.Element {
  const { position: home, surface, isSolid } = model.parts[part];
  const position = store.positionOf(part);
  const size = Math.max(...AXES.map((axis) => model.bounds.max[axis] - model.bounds.min[axis]));
  const step = 10 ** Math.floor(Math.log10(size / 500 || 1));
  const reach = step * Math.ceil(size / 2 / step);
  return (
    <>
      <p class="hint">
        {isSolid ? 'A solid' : 'An open surface'} of {formatCount(model.surfaces[surface].length / 9)} triangles.
      </p>
      {AXES.map((axis) => (
        <Slider
          key={axis}
          label={`Move ${axis}`}
          value={position[axis] - home[axis]}
          min={-reach}
          max={reach}
          step={step}
          onChange={(shift) => store.move(part, { ...position, [axis]: home[axis] + shift })}
        />
      ))}
      <TreeControls store={store} />
    </>
  );
}

export function PartPanel({ store, model }: Props): JSX.Element {
  const part = store.chosen.value.at(-1);
  const options = useMemo(
    () => Object.fromEntries([['none', 'None'], ...model.parts.map(({ id }, i) => [`#${i}`, id])]),
    [model],
  );
  return (
    <Panel title="Part">
      <Select
        label="Chosen"
        value={part === undefined ? 'none' : `#${part}`}
        options={options}
        onChange={(value) => store.choose(value === 'none' ? [] : [Number(value.slice(1))])}
      />
      {part !== undefined && <PartControls key={part} store={store} model={model} part={part} />}
    </Panel>
  );
}
