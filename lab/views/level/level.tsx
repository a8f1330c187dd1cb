import { circle, Collider, type Vector } from 'oneshadow';
import { Drawing } from 'oneshadow/draw';
import type { JSX } from 'preact';
import { useEffect, useMemo, useState } from 'preact/hooks';
import { palette, type Palette } from '../../shell/theme.js';
import { Canvas, type Paint } from '../../stage/canvas.js';
import { Stage } from '../../stage/stage.js';
import { scenery, solid, tinted } from '../../stage/styles.js';
import { Notice, Panel, Toggle } from '../../ui/controls.js';
import { FilePicker } from '../../ui/files.js';
import { formatCount } from '../../ui/format.js';
import { Findings, LayerQuestion, Layers } from './panels.js';
import { usePlay } from './play.js';
import { camera, chosen, reading, level, type Level, openFiles, openFirst, problem } from './store.js';
import './level.css';

/** Beyond this many, names on markers and rings on findings would bury the level. */
const [MOST_NAMES, MOST_RINGS] = [40, 500];

function drawLevel({ scene, overlaps, defects }: Level, colors: Palette, showPieces: boolean): Drawing {
  const drawing = new Drawing();
  const faulty = new Set([...overlaps, ...defects].flatMap(({ colliders }) => colliders.slice(-1)));
  for (const collider of scene.colliders) {
    const look = faulty.has(collider) ? tinted(colors.overlap, 1.25) : scenery(colors);
    const passable = collider.sensor || collider.oneWay ? { opacity: 0.2 } : {};
    drawing.collider(collider, { ...look, ...passable, pieces: showPieces });
  }
  for (const { position, data } of scene.markers) {
    drawing.point(position, { stroke: colors.gap, width: 2.5 });
    if (scene.markers.length <= MOST_NAMES) drawing.text(position, data.name, { stroke: colors.gap, offset: [0, -14] });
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

const picker = <FilePicker label="Open files" primary multiple onFiles={openFiles} />;

function OpenLevel({ level }: { level: Level }): JSX.Element {
  const [showPieces, setShowPieces] = useState(false);
  const [named, setNamed] = useState<{ level: Level; ids: string } | null>(null);
  const { character, clock, onKey, pad, panel } = usePlay(level);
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
    chosen.value = null;
    setNamed({
      level,
      ids: level.world
        .queryPoint(point)
        .map(({ id }) => id)
        .join(', '),
    });
  };
  const { scene, origin } = level;
  const tools = (
    <>
      {reading.value && <span class="hint">Reading…</span>}
      <Toggle label="Show pieces" value={showPieces} onChange={setShowPieces} />
      {picker}
    </>
  );
  return (
    <div class="bench">
      <Panel title={origin.path.split(/[\\/]/).at(-1) ?? ''} tools={tools}>
        <Stage
          camera={camera}
          label="The level"
          wheelZooms
          onKey={onKey}
          onTap={tap}
          onFit={() => camera.frame(level.bounds)}
        >
          <Canvas camera={camera} paint={paint} />
          {pad}
        </Stage>
        <p class="hint matched">
          Colliders: <span data-readout="Colliders">{formatCount(scene.colliders.length)}</span>.{' '}
          {named?.level === level && named.ids
            ? `Here: ${named.ids}`
            : 'Rings mark overlaps and defects. Click a shape for its name.'}
        </p>
      </Panel>
      <div class="stack">
        {panel}
        <Findings title="Overlaps" findings={level.overlaps} />
        <Findings title="Defects" findings={level.defects} />
        <Layers level={level} />
      </div>
    </div>
  );
}

export default function LevelView(): JSX.Element {
  useEffect(openFirst, []);
  return (
    <>
      <Notice>{problem.value}</Notice>
      <LayerQuestion />
      {level.value ? <OpenLevel level={level.value} /> : <div class="row">{reading.value ? 'Reading…' : picker}</div>}
    </>
  );
}
