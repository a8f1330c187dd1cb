import type { ComponentChildren, JSX } from 'preact';
import { useEffect, useId, useMemo, useRef, useState } from 'preact/hooks';
import { withoutRounding } from './format.js';

interface Parent {
  children?: ComponentChildren;
}

interface Field<Value> {
  label: string;
  value: Value;
  onChange: (value: Value) => void;
}

/** A titled card. `tools` go at the right of its title. */
export function Panel(props: Parent & { title: string; tools?: ComponentChildren; class?: string }): JSX.Element {
  return (
    <section class={`panel ${props.class ?? ''}`} aria-label={props.title}>
      <header>
        <h2>{props.title}</h2>
        {props.tools}
      </header>
      {props.children}
    </section>
  );
}

interface SliderProps extends Field<number> {
  min: number;
  max: number;
  step?: number;
  unit?: string;
  /** Whether a typed number may lie beyond the slider's ends. */
  open?: boolean;
}

/** A slider, with a field beside it for an exact number. */
export function Slider({ label, value, onChange, min, max, step = 1, unit, open }: SliderProps): JSX.Element {
  const id = useId();
  /** What is being typed, for as long as the value is the one that it gave. */
  const [draft, setDraft] = useState<{ text: string; value: number } | null>(null);
  const shown = (number: number): number => Number(withoutRounding(number, max - min).toPrecision(10));
  const type = ({ value: text, valueAsNumber: typed }: HTMLInputElement): void => {
    const next = !Number.isFinite(typed) ? value : open ? typed : Math.min(max, Math.max(min, typed));
    setDraft({ text, value: next });
    if (next !== value) onChange(next);
  };
  return (
    <div class="slider">
      <label for={id}>{label}</label>
      <input
        id={id}
        type="range"
        {...{ min, max, step, value }}
        onInput={(event) => onChange(event.currentTarget.valueAsNumber)}
      />
      <span class="exact">
        <input
          type="number"
          step="any"
          aria-label={`${label}, exact`}
          value={draft && shown(draft.value) === shown(value) ? draft.text : shown(value)}
          onInput={(event) => type(event.currentTarget)}
          onBlur={() => setDraft(null)}
        />
        <span aria-hidden="true">{unit}</span>
      </span>
    </div>
  );
}

export function Toggle({ label, value, onChange }: Field<boolean>): JSX.Element {
  return (
    <label class="toggle">
      <input type="checkbox" checked={value} onChange={(event) => onChange(event.currentTarget.checked)} />
      {label}
    </label>
  );
}

/** `options` maps each value to its text. */
type ChoiceProps<Value extends string> = Field<Value> & { options: Record<Value, string> };

/** One of a few, all in sight. */
export function Choice<Value extends string>({ label, value, onChange, options }: ChoiceProps<Value>): JSX.Element {
  const name = useId();
  return (
    <div class="choice" role="radiogroup" aria-label={label}>
      {(Object.keys(options) as Value[]).map((option) => (
        <label key={option}>
          <input type="radio" name={name} checked={option === value} onChange={() => onChange(option)} />
          <span>{options[option]}</span>
        </label>
      ))}
    </div>
  );
}

/** One of many. */
export function Select<Value extends string>({ label, value, onChange, options }: ChoiceProps<Value>): JSX.Element {
  const id = useId();
  // A model may have thousands of parts.
  const items = useMemo(
    () =>
      (Object.keys(options) as Value[]).map((option) => (
        <option key={option} value={option}>
          {options[option]}
        </option>
      )),
    [options],
  );
  return (
    <div class="select">
      <label for={id}>{label}</label>
      <select id={id} value={value} onChange={(event) => onChange(event.currentTarget.value as Value)}>
        {items}
      </select>
    </div>
  );
}

/** Named figures, in the order given. */
export function Readouts({ values }: { values: Record<string, ComponentChildren> }): JSX.Element {
  return (
    <dl class="readouts">
      {Object.entries(values).map(([name, value]) => (
        <div key={name}>
          <dt>{name}</dt>
          <dd data-readout={name}>{value}</dd>
        </div>
      ))}
    </dl>
  );
}

/** A problem. It scrolls into sight when it appears, unless it is `inPlace`. Without children it is nothing. */
export function Notice({ children, inPlace }: Parent & { inPlace?: boolean }): JSX.Element | null {
  const element = useRef<HTMLDivElement>(null);
  useEffect(() => {
    if (!inPlace) element.current?.scrollIntoView({ block: 'nearest' });
  }, [typeof children === 'string' ? children : Boolean(children)]);
  return children ? (
    <div ref={element} class="notice" role="alert">
      {children}
    </div>
  ) : null;
}
