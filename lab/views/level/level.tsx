import { circle, Collider, type Vector } from 'oneshadow';
import { Drawing } from 'oneshadow/draw';
import type { JSX } from 'preact';
import { useMemo, useState } from 'preact/hooks';
import { FilePicker } from '../../files/picker.js';
import { Receipt, Vacancy } from '../../files/receipt.js';
import { palette, type Palette } from '../../shell/theme.js';
import { Canvas, type Paint } from '../../stage/canvas.js';
import { Stage } from '../../stage/stage.js';
import { scenery, solid, tinted } from '../../stage/styles.js';
import { Notice, Panel, Toggle } from '../../ui/controls.js';
import { formatCount } from '../../ui/format.js';
import { AreaPicker, Findings, Layers } from './panels.js';
import { usePlay } from './play.js';
import type { LevelSource } from './source.js';
import { camera, chosen, isChecking, level, problem, shelf, store, surveyed } from './store.js';
import type { Level } from './survey.js';
import './level.css';

export { store };

/** Beyond this many, names on markers and rings on findings would bury the level. */
const [MOST_NAMES, MOST_RINGS] = [40, 500];

function drawLevel({ colliders, markers, overlaps, defects }: Level, colors: Palette, showPieces: boolean): Drawing {
  const drawing = new Drawing();
  const faulty = new Set([...overlaps, ...defects].flatMap((finding) => finding.colliders.slice(-1)));
  for (const collider of colliders) {
    const look = faulty.has(collider) ? tinted(colors.overlap, 1.25) : scenery(colors);
    const passable = collider.sensor || collider.oneWay ? { opacity: 0.2 } : {};
    drawing.collider(collider, { ...look, ...passable, pieces: showPieces });
  }
  for (const { position, data } of markers) {
    drawing.point(position, { stroke: colors.gap, width: 2.5 });
    if (markers.length <= MOST_NAMES) drawing.text(position, data.name, { stroke: colors.gap, offset: [0, -14] });
  }
  return drawing;
}

function drawFindings({ overlaps, defects }: Level, colors: Palette): Drawing {
  const drawing = new Drawing();
  chosen.value?.colliders.forEach((collider, i) =>
    drawing.collider(collider, tinted(i === 0 ? colors.a : colors.b, 2.5)),
  );
  const ring = circle(9 / camera.zoom);
  for (const { point } of chosen.value ? [chosen.value] : [...defects, ...overlaps].slice(0, MOST_RINGS)) {
    if (point)
      drawing.collider(new Collider(ring, { position: point }), {
        fill: colors.light,
        opacity: 0.5,
        stroke: colors.ink,
        width: 1.5,
      });
  }
  return drawing;
}

const picker = <FilePicker label="Open files" primary onFiles={(files) => void shelf.open(files)} />;

function OpenLevel({ level, source }: { level: Level; source: LevelSource }): JSX.Element {
  const { files, showPieces } = store.state;
  const [named, setNamed] = useState<{ level: Level; ids: string } | null>(null);
  const { character, clock, pad, panel } = usePlay(level);
  const ground = useMemo(() => drawLevel(level, palette.value, showPieces), [level, palette.value, showPieces]);
  const paint: Paint = (context, colors) => {
    ground.paint(context);
    const marks = drawFindings(level, colors);
    if (character) {
      void clock.frame.value;
      const { collider, facing, height } = character;
      const eye = { x: collider.position.x + 0.13 * facing * height, y: collider.position.y - 0.2 * height };
      marks.collider(collider, solid(colors.a)).point(eye, solid(colors.stage));
    }
    marks.paint(context);
  };
  const tap = (point: Vector): void => {
    if (character) return character.place(point);
    store.show({ chosen: null });
    setNamed({
      level,
      ids: level.world
        .queryPoint(point)
        .map(({ id }) => id)
        .join(', '),
    });
  };
  const isBusy = shelf.isReading.value || isChecking.value;
  const tools = (
    <>
      {isBusy && <span class="hint">Reading…</span>}
      <Toggle label="Show pieces" value={showPieces} onChange={(to) => store.show({ showPieces: to })} />
      {picker}
    </>
  );
  const hint = (
    <p class="hint">
      Colliders: <span data-readout="Colliders">{formatCount(level.colliders.length)}</span>.{' '}
      {named?.level === level && named.ids
        ? `Here: ${named.ids}`
        : !character && 'Rings mark overlaps and defects. Click a shape for its name.'}
    </p>
  );
  const isUndecided = source.matched.length === 0;
  return (
    <div class="bench" aria-busy={isBusy}>
      <Panel title={files.join(', ')} tools={tools}>
        <Stage
          camera={camera}
          label="The level"
          wheelZooms
          onTap={tap}
          bar={
            <>
              {pad}
              {hint}
            </>
          }
        >
          <Canvas camera={camera} paint={paint} />
          {level.colliders.length === 0 && <p class="hint empty">Nothing is solid. Tick a layer.</p>}
        </Stage>
      </Panel>
      <div class="stack">
        {isUndecided && <Layers source={source} />}
        <AreaPicker />
        {panel}
        <Findings title="Overlaps" findings={level.overlaps} level={level} />
        <Findings title="Defects" findings={level.defects} level={level} />
        {!isUndecided && <Layers source={source} />}
      </div>
    </div>
  );
}

export default function LevelView(): JSX.Element {
  return (
    <>
      <Receipt outcomes={shelf.outcomes} />
      <Notice>{problem.value}</Notice>
      {level.value && surveyed.value ? (
        <OpenLevel level={level.value} source={surveyed.value.source} />
      ) : (
        <Vacancy missing={shelf.missing} isBusy={shelf.isReading.value || isChecking.value}>
          {picker}
        </Vacancy>
      )}
    </>
  );
}
