import type { LedgerRow, Vector } from 'oneshadow';
import type { JSX } from 'preact';
import { type Camera, centerOf } from '../../stage/camera.js';
import { arrowStep, type Drag } from '../../stage/gestures.js';
import { Stage } from '../../stage/stage.js';
import { Notice } from '../../ui/controls.js';
import { formatLength } from '../../ui/format.js';
import type { Analysis, Built } from './analysis.js';
import { addCorner, ringsOf } from './corners.js';
import type { Editor } from './editor.js';
import { cornerAt, dragCorner, Handles } from './handles.js';
import { Axes, Light, Shadows } from './light.js';
import { Dot, Label, Paper, ScaleBar } from './marks.js';
import { DEGREE, powerOfTenBelow, type Side, SIDES, snap, toWorld } from './model.js';
import { along, arrowPath, colliderPaths, linePath, type Paths, piecePath, ringPath } from './paths.js';

interface SceneProps {
  editor: Editor;
  built: Record<Side, Built>;
  analysis: Analysis | null;
  row: LedgerRow | undefined;
}

function pathsOf(camera: Camera, { body, collider }: Built): Paths {
  if (collider) return colliderPaths(camera, collider);
  const rings = ringsOf(body.shape).map((ring) => ring.map((corner) => toWorld(body, corner)));
  return { outline: rings.map((ring) => ringPath(camera, ring)).join(''), cuts: '', isInPieces: false };
}

/** Between shapes that meet, the push that parts them; between others, their nearest points. */
function Measure({ camera, analysis, ghost }: { camera: Camera; analysis: Analysis; ghost: string }): JSX.Element {
  const { push, nearest, deciding } = analysis;
  if (!push || push.depth === 0) {
    return (
      <g class="overlay">
        <path class="nearest casing" d={linePath(camera, [nearest.pointA, nearest.pointB])} />
        <path class="nearest" d={linePath(camera, [nearest.pointA, nearest.pointB])} />
        <Dot camera={camera} at={nearest.pointA} radius={2.5} />
        <Dot camera={camera} at={nearest.pointB} radius={2.5} />
      </g>
    );
  }
  const { depth, normal } = push;
  const from = deciding.b.centroid;
  const to = along(from, normal, depth);
  const shift = along({ x: 0, y: 0 }, normal, depth * camera.zoom);
  return (
    <g class="overlay overlap">
      <path class="ghost" d={ghost} transform={`translate(${shift.x} ${shift.y})`} />
      <path class="push" d={arrowPath(camera, from, to)} />
      <Dot camera={camera} at={from} />
      <Label camera={camera} at={to} shift={{ x: 42 * normal.x, y: 16 * normal.y }} class="accent">
        push {formatLength(depth)}
      </Label>
    </g>
  );
}

export function Scene({ editor, built, analysis, row }: SceneProps): JSX.Element {
  const { camera, pair, selected } = editor;
  const paths = { a: pathsOf(camera, built.a), b: pathsOf(camera, built.b) };
  const axis = analysis && row && { camera, analysis, row };

  const moveTo = (side: Side, x: number, y: number): void => editor.change(side, { position: [x, y] });
  const grab = (start: Vector, target: Element): Drag | null => {
    const [corner, edge] = [cornerAt(target, 'corner'), cornerAt(target, 'edge')];
    if (edge) editor.reshape((shape) => addCorner(shape, edge));
    if (edge) return dragCorner(editor, { ...edge, index: edge.index + 1 }, start);
    if (corner) return dragCorner(editor, corner, start);
    const side = target.closest<SVGElement>('[data-side]')?.dataset.side as Side | undefined;
    if (!side) return null;
    editor.select(side);
    const [x, y] = pair.value[side].position;
    const step = powerOfTenBelow(1 / camera.zoom);
    return { move: (to) => moveTo(side, snap(x + to.x - start.x, step), snap(y + to.y - start.y, step)) };
  };
  const press = (side: Side, event: KeyboardEvent): void => {
    const { position, angle } = pair.value[side];
    const step = arrowStep(event, editor.keyStep);
    const turn = { '[': -1, ']': 1 }[event.key];
    if (step)
      moveTo(
        side,
        snap(position[0] + step.x, editor.keyStep / 1000),
        snap(position[1] + step.y, editor.keyStep / 1000),
      );
    else if (turn) editor.change(side, { angle: Math.round(angle / DEGREE + turn) * DEGREE });
  };

  // The names make way for what passes through the centroids.
  const pushY = analysis?.push?.normal.y;
  const nameShift = pushY !== undefined || pair.value.showAxes ? (pushY && pushY < -0.5 ? 24 : -24) : 0;
  const problems = SIDES.flatMap((side) =>
    built[side].problem ? `${side.toUpperCase()} · ${built[side].problem}` : [],
  );
  return (
    <Stage camera={camera} label="The two shapes" grab={grab} onFit={() => editor.fit()}>
      <svg class="scene">
        <Paper camera={camera} />
        {axis && <Light {...axis} />}
        {SIDES.map((side) => (
          <path key={side} class={`backing ${built[side].body.shape.type}`} d={paths[side].outline} />
        ))}
        {SIDES.map((side) => (
          <g
            key={side}
            class={`body of-${side} ${built[side].body.shape.type} ${built[side].collider ? '' : 'invalid'}`}
            data-side={side}
            tabIndex={0}
            role="application"
            aria-label={`Shape ${side.toUpperCase()}. Arrow keys move it, and square brackets turn it.`}
            onFocus={() => editor.select(side)}
            onKeyDown={(event) => press(side, event)}
          >
            <path class="reach" d={paths[side].outline} />
            <path class="outline" d={paths[side].outline} />
            <path class="cuts" d={paths[side].cuts} />
            {analysis && paths[side].isInPieces && (
              <path class="deciding" d={piecePath(camera, analysis.deciding[side])} />
            )}
          </g>
        ))}
        {axis && pair.value.showAxes && <Axes {...axis} />}
        {axis && <Shadows {...axis} />}
        {analysis && <Measure camera={camera} analysis={analysis} ghost={paths.b.outline} />}
        {SIDES.map((side) => (
          <Label
            key={side}
            camera={camera}
            at={analysis ? analysis.deciding[side].centroid : centerOf(built[side].bounds)}
            shift={{ x: 0, y: nameShift }}
            class={`name accent of-${side}`}
          >
            {side.toUpperCase()}
          </Label>
        ))}
        <Handles editor={editor} key={selected.value} />
        <ScaleBar camera={camera} />
      </svg>
      <Notice>{problems.join('\n')}</Notice>
    </Stage>
  );
}
