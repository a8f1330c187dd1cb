// The list of clashes and mates, grouped by the kinds of their parts.
import type { JSX } from 'preact';
import { useState } from 'preact/hooks';
import { Choice, Panel, Toggle } from '../../ui/controls.js';
import { formatCount, formatLength, withoutRounding } from '../../ui/format.js';
import type { OpenModel } from './open-model.js';
import type { Row } from './session.js';
import { store } from './store.js';

interface Props {
  model: OpenModel;
  onRow: (row: Row) => void;
}

/** Entries added to a list at a time. */
const PAGE = 100;

/** Most clashes are millimetres deep, which in metres is a row of zeros. */
export function withUnit({ size, unit }: OpenModel, length: number): string {
  if (unit === 'm' && length < 0.1) return `${formatLength(1000 * length, 1000 * size)} mm`;
  return formatLength(length, size) + (unit ? ` ${unit}` : '');
}

export function describeRow(model: OpenModel, { relation, depth, note }: Row): string {
  if (relation !== 'overlapping') return note ? `mates, ${note}` : 'mates';
  if (withoutRounding(depth, model.size) === 0) return note ?? 'they coincide';
  return `${withUnit(model, depth)} deep${note ? `, ${note}` : ''}`;
}

/** The rows that the search and the filter let through. */
export function matchingRows(model: OpenModel): Row[] {
  const { search, showFaceting } = store.state;
  const words = search.toLowerCase().split(/\s+/);
  const textOf = ({ parts }: Row): string =>
    parts.map((part) => `${model.parts[part].id} ${model.kinds[part]}`.toLowerCase()).join(' ');
  const isFound = (row: Row): boolean => !search || words.every((word) => textOf(row).includes(word));
  return (model.rows.value ?? []).filter((row) => (showFaceting || !row.faceting) && isFound(row));
}

function Paged({ items, class: kind }: { items: (() => JSX.Element)[]; class?: string }): JSX.Element {
  const [shown, setShown] = useState(PAGE);
  return (
    <ul class={kind}>
      {items.slice(0, shown).map((item) => item())}
      {items.length > shown && (
        <li>
          <button onClick={() => setShown(shown + PAGE)}>Show more of {formatCount(items.length - shown)}</button>
        </li>
      )}
    </ul>
  );
}

function RowItem({ model, row, onRow }: Props & { row: Row }): JSX.Element {
  return (
    <li>
      <button
        title={row.parts.map((part) => model.parts[part].id).join('\n')}
        aria-current={`${row.parts}` === `${model.chosen.value}` || undefined}
        onClick={() => onRow(row)}
      >
        {row.parts.map((part) => model.names[part]).join(' × ')}
        <small>{describeRow(model, row)}</small>
      </button>
    </li>
  );
}

function Group({ title, rows, ...props }: Props & { title: string; rows: Row[] }): JSX.Element {
  const { model } = props;
  const [isOpen, setOpen] = useState(() => rows.some(({ parts }) => `${parts}` === `${model.chosen.value}`));
  const [deepest] = rows;
  return (
    <li>
      <details open={isOpen} onToggle={(event) => setOpen(event.currentTarget.open)}>
        <summary>
          {title}
          <small>
            {formatCount(rows.length)} pairs
            {withoutRounding(deepest.depth, model.size) > 0 && `, up to ${withUnit(model, deepest.depth)} deep`}
          </small>
        </summary>
        {isOpen && <Paged items={rows.map((row) => () => <RowItem key={`${row.parts}`} {...props} row={row} />)} />}
      </details>
    </li>
  );
}

export function Pairs(props: Props): JSX.Element {
  const { model } = props;
  const { list, search, showFaceting } = store.state;
  const all = model.rows.value;
  const part = model.chosen.value.length === 1 ? model.chosen.value[0] : undefined;
  const groups = new Map<string, Row[]>();
  for (const row of matchingRows(model)) {
    if (row.relation !== list || (part !== undefined && !row.parts.includes(part))) continue;
    const kinds = row.parts.map((each) => model.kinds[each]);
    const title = kinds.sort().join(' × ');
    if (!groups.get(title)?.push(row)) groups.set(title, [row]);
  }
  const items = [...groups].map(
    ([title, rows]) =>
      () =>
        rows.length > 1 ? (
          <Group key={title} {...props} title={title} rows={rows} />
        ) : (
          <RowItem key={title} {...props} row={rows[0]} />
        ),
  );
  const faceted = all?.filter(({ faceting }) => faceting).length ?? 0;
  const isFiltered = all?.some(({ relation }) => relation === list);
  const options = { overlapping: 'Clashes', touching: 'Mates' };
  return (
    <Panel
      title="Pairs"
      tools={
        <Choice label="Pairs to list" value={list} options={options} onChange={(to) => store.show({ list: to })} />
      }
    >
      <input
        type="search"
        aria-label="Search the pairs"
        placeholder="Search by name"
        value={search}
        onInput={(event) => store.show({ search: event.currentTarget.value })}
      />
      {faceted > 0 && (
        <Toggle
          label={`Show the ${formatCount(faceted)} within faceting`}
          value={showFaceting}
          onChange={(to) => store.show({ showFaceting: to })}
        />
      )}
      {part !== undefined && <p class="hint">Only those of {model.names[part]}.</p>}
      <Paged class="findings" items={items} />
      {all && groups.size === 0 && (
        <p class="hint">
          No {options[list].toLowerCase()}
          {isFiltered && ' match'}.
        </p>
      )}
    </Panel>
  );
}
