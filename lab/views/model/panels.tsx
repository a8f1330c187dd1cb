import type { ClashDefect } from 'oneshadow/check';
import type { JSX } from 'preact';
import { useMemo } from 'preact/hooks';
import { diagonalOf } from '../../three/drawing.js';
import { Panel, Readouts, Select, Slider, Toggle } from '../../ui/controls.js';
import { formatCount } from '../../ui/format.js';
import { powerOfTenBelow } from '../../ui/round.js';
import type { Offset, OpenModel } from './open-model.js';
import { choose, move, store } from './store.js';

const MOST_DEFECTS = 300;

function TreeControls({ model }: { model: OpenModel }): JSX.Element {
  const [level, tree] = [store.state.treeLevel, model.tree.value];
  const thinned = tree && tree.boxes.length < tree.count ? ` (${formatCount(tree.boxes.length)} drawn)` : '';
  return (
    <>
      <Toggle
        label="Show its tree of boxes"
        value={level !== null}
        onChange={(isOn) => store.show({ treeLevel: isOn ? 0 : null })}
      />
      {tree && level !== null && (
        <>
          <Slider
            label="Level"
            value={Math.min(level, tree.depth - 1)}
            min={0}
            max={tree.depth - 1}
            onChange={(value) => store.show({ treeLevel: Math.round(value) })}
          />
          <Readouts values={{ Boxes: formatCount(tree.count) + thinned }} />
        </>
      )}
    </>
  );
}

/** A round length that is small beside the part, so that a bolt in a building can be moved by a hair. */
export const stepOf = (model: OpenModel, part: number): number =>
  powerOfTenBelow(diagonalOf(model.boundsOf(part)) / 200);

function PartControls({ model, part }: { model: OpenModel; part: number }): JSX.Element {
  const { surface, bounds } = model.parts[part];
  const [offset, step] = [model.offsetOf(part), stepOf(model, part)];
  const reach = step * Math.ceil(diagonalOf(bounds) / step || 1);
  return (
    <>
      <p class="hint">{formatCount(model.surfaces[surface].corners.length / 9)} triangles.</p>
      {[...'xyz'].map((name, axis) => (
        <Slider
          key={name}
          label={`Move ${name}`}
          value={offset[axis]}
          min={-reach}
          max={reach}
          step={step}
          open
          onChange={(shift) => move(model, part, offset.with(axis, shift) as Offset)}
        />
      ))}
      <TreeControls model={model} />
    </>
  );
}

export function PartPanel({ model }: { model: OpenModel }): JSX.Element {
  const part = model.chosen.value.at(-1);
  const options = useMemo(
    () => Object.fromEntries([['none', 'None'], ...model.names.map((name, i) => [`#${i}`, name])]),
    [model],
  );
  return (
    <Panel title="Part">
      <Select
        label="Chosen"
        value={part === undefined ? 'none' : `#${part}`}
        options={options}
        onChange={(value) => choose(model, value === 'none' ? [] : [Number(value.slice(1))])}
      />
      {part !== undefined && <PartControls key={part} model={model} part={part} />}
    </Panel>
  );
}

export function Defects({
  defects,
  onDefect,
}: {
  defects: ClashDefect[];
  onDefect(defect: ClashDefect): void;
}): JSX.Element | null {
  if (defects.length === 0) return null;
  return (
    <Panel title="Defects" tools={<span class="hint">{formatCount(defects.length)}</span>}>
      <ul class="findings">
        {defects.slice(0, MOST_DEFECTS).map((defect, i) => (
          <li key={i}>
            <button onClick={() => onDefect(defect)}>
              {defect.id}
              <small>{defect.message}</small>
            </button>
          </li>
        ))}
      </ul>
      {defects.length > MOST_DEFECTS && <p class="hint">The check command lists the rest.</p>}
    </Panel>
  );
}
