import type { JSX } from 'preact';
import { useMemo, useState } from 'preact/hooks';
import { roundStep, sizeOf } from '../../stage/camera.js';
import { Choice, Notice, Panel, Select, Slider } from '../../ui/controls.js';
import { messageOf } from '../../ui/format.js';
import { powerOfTenBelow } from '../../ui/round.js';
import { canRemove, middleAfter, ringsOf, withRings } from './corners.js';
import type { Editor } from './editor.js';
import { dropCorner, insertCorner } from './handles.js';
import type { Recipe, Tracing } from './model.js';
import { formatRings, parseRings } from './points.js';
import { type Sprite, traceSprite } from './sprite.js';

const TYPES = {
  polygon: 'Polygon, convex or not',
  hull: 'Convex hull',
  box: 'Box',
  circle: 'Circle',
  capsule: 'Capsule',
  ellipse: 'Ellipse',
  segment: 'Segment',
  polyline: 'Polyline',
};
const SIZES = { width: 'Width', height: 'Height', radius: 'Radius', radiusX: 'Radius X', radiusY: 'Radius Y' };

function PointsField({ editor, shape }: { editor: Editor; shape: Recipe }): JSX.Element {
  /** What is being typed, for as long as the shape is the one that it made. */
  const [draft, setDraft] = useState<{ text: string; shape: Recipe; problem?: string } | null>(null);
  const formatted = useMemo(() => formatRings(ringsOf(shape)), [shape]);
  const current = draft?.shape === shape ? draft : null;
  const type = (text: string): void => {
    try {
      const typed = withRings(shape, parseRings(text));
      editor.corner.value = null;
      editor.reshape(() => typed);
      editor.keepInSight();
      setDraft({ text, shape: typed });
    } catch (error) {
      setDraft({ text, shape, problem: messageOf(error) });
    }
  };
  return (
    <>
      <textarea
        aria-label="Points"
        aria-invalid={Boolean(current?.problem)}
        placeholder="Paste points"
        rows={2}
        spellcheck={false}
        value={current?.text ?? formatted}
        onInput={(event) => type(event.currentTarget.value)}
      />
      <Notice>{current?.problem}</Notice>
    </>
  );
}

function TracingSliders({
  editor,
  sprite,
  tracing,
}: {
  editor: Editor;
  sprite: Sprite;
  tracing: Tracing;
}): JSX.Element {
  const [problem, setProblem] = useState<string | null>(null);
  const retrace = (next: Tracing): void => {
    try {
      editor.change(editor.pair.side, { shape: traceSprite(sprite, next), tracing: next });
      editor.corner.value = null;
      setProblem(null);
    } catch (error) {
      setProblem(messageOf(error));
    }
  };
  return (
    <>
      <Slider
        label="Tolerance"
        min={0}
        max={8}
        step={0.25}
        unit="px"
        value={tracing.tolerance}
        onChange={(tolerance) => retrace({ ...tracing, tolerance })}
      />
      <Slider
        label="Alpha"
        min={1}
        max={255}
        value={tracing.threshold}
        onChange={(threshold) => retrace({ ...tracing, threshold })}
      />
      <Notice>{problem}</Notice>
    </>
  );
}

export function ShapePanel({ editor, problem }: { editor: Editor; problem: string | null }): JSX.Element {
  const { side } = editor.pair;
  const { shape, id, tracing } = editor.body;
  const sprite = editor.spriteOf(editor.body);
  const size = sizeOf(editor.home.value.region) || 1;
  const last = (ringsOf(shape)[0]?.length ?? 0) - 1;
  const corner = editor.corner.value ?? { ring: 0, index: last };
  const edge = middleAfter(shape, corner) ? corner : { ring: 0, index: Math.max(0, last - 1) };
  const types = (editor.hasCompound ? { ...TYPES, compound: 'Compound' } : TYPES) as Record<Recipe['type'], string>;
  return (
    <Panel
      title="Shape"
      class={`shape-panel of-${side}`}
      tools={
        <Choice label="Shape to edit" options={{ a: 'A', b: 'B' }} value={side} onChange={(to) => editor.select(to)} />
      }
    >
      {id && id !== side.toUpperCase() && <p class="hint shape-id">{id}</p>}
      {sprite && tracing && <TracingSliders key={side} {...{ editor, sprite, tracing }} />}
      <Select label="Type" options={types} value={shape.type} onChange={(type) => editor.retype(type)} />
      {Object.entries(shape).map(
        ([key, value]) =>
          key in SIZES && (
            <Slider
              key={key}
              label={SIZES[key as keyof typeof SIZES]}
              min={0}
              max={roundStep(key.startsWith('radius') ? size / 4 : size / 2)}
              step={powerOfTenBelow(size / 100)}
              open
              value={value as number}
              onChange={(to) => editor.reshape((recipe) => ({ ...recipe, [key]: to }))}
            />
          ),
      )}
      {'points' in shape && (
        <>
          <PointsField editor={editor} shape={shape} />
          <div class="row">
            <button onClick={() => insertCorner(editor, edge)}>Add corner</button>
            <button aria-disabled={!canRemove(shape, corner)} onClick={() => dropCorner(editor, corner)}>
              Remove corner
            </button>
            <span class="hint">or paste points</span>
          </div>
        </>
      )}
      {problem && <p class="notice when-narrow">{problem}</p>}
    </Panel>
  );
}
