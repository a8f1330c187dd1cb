import type { JSX } from 'preact';
import { useMemo, useState } from 'preact/hooks';
import { roundStep, sizeOf } from '../../stage/camera.js';
import { Choice, Notice, Panel, Select, Slider } from '../../ui/controls.js';
import { messageOf } from '../../ui/format.js';
import { addCorner, canRemove, changeType, middleAfter, reachOf, ringsOf } from './corners.js';
import type { Editor } from './editor.js';
import { dropCorner } from './handles.js';
import { powerOfTenBelow, type Recipe, type XY } from './model.js';
import { formatPoints, parsePoints } from './points.js';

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

function PointsField({ editor, points }: { editor: Editor; points: XY[] }): JSX.Element {
  /** What is being typed, for as long as the shape is the one that it made. */
  const [draft, setDraft] = useState<{ text: string; points: XY[]; problem?: string } | null>(null);
  const formatted = useMemo(() => formatPoints(points), [points]);
  const current = draft?.points === points ? draft : null;
  const type = (text: string): void => {
    try {
      const typed = parsePoints(text);
      const before = Math.max(...reachOf(editor.body.shape));
      editor.reshape((shape) => ({ ...shape, points: typed }));
      const [after, room] = [Math.max(...reachOf(editor.body.shape)), sizeOf(editor.camera.visible)];
      if (after < before / 4 || typed.flat().some((coordinate) => Math.abs(coordinate) > room / 4)) editor.fit();
      setDraft({ text, points: typed });
    } catch (error) {
      setDraft({ text, points, problem: messageOf(error) });
    }
  };
  return (
    <>
      <textarea
        aria-label="Points"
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

export function ShapePanel({ editor }: { editor: Editor }): JSX.Element {
  const side = editor.selected.value;
  const { shape, id } = editor.body;
  const size = sizeOf(editor.home.value.region) || 1;
  const last = (ringsOf(shape)[0]?.length ?? 0) - 1;
  const corner = editor.corner.value ?? { ring: 0, index: last };
  const edge = middleAfter(shape, corner) ? corner : { ring: 0, index: Math.max(0, last - 1) };
  const types = (shape.type === 'compound' ? { ...TYPES, compound: 'Compound' } : TYPES) as Record<
    Recipe['type'],
    string
  >;
  const retype = (type: Recipe['type']): void => {
    editor.corner.value = null;
    editor.reshape((recipe) => changeType(recipe, type));
  };
  return (
    <Panel
      title="Shape"
      class={`shape-panel of-${side}`}
      tools={
        <Choice label="Shape to edit" options={{ a: 'A', b: 'B' }} value={side} onChange={(to) => editor.select(to)} />
      }
    >
      {id && id !== side.toUpperCase() && <p class="hint shape-id">{id}</p>}
      <Select label="Type" options={types} value={shape.type} onChange={retype} />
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
          <PointsField editor={editor} points={shape.points} />
          <div class="row">
            <button onClick={() => editor.reshape((recipe) => addCorner(recipe, edge))}>Add corner</button>
            <button disabled={!canRemove(shape, corner)} onClick={() => dropCorner(editor, corner)}>
              Remove corner
            </button>
            <span class="hint">or paste points</span>
          </div>
        </>
      )}
    </Panel>
  );
}
