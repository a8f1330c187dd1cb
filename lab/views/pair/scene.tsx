import type { LedgerRow, Vector } from 'oneshadow';
import { Fragment, type JSX } from 'preact';
import { type Camera, centerOf } from '../../stage/camera.js';
import { arrowStep, type Drag } from '../../stage/gestures.js';
import { Stage } from '../../stage/stage.js';
import { Notice } from '../../ui/controls.js';
import { formatLength } from '../../ui/format.js';
import { powerOfTenBelow, snap } from '../../ui/round.js';
import type { Analysis, Built } from './analysis.js';
import { ringsOf } from './corners.js';
import type { Editor } from './editor.js';
import { cornerAt, dragCorner, Handles, insertCorner } from './handles.js';
import { Axes, Light, Shadows } from './light.js';
import { Dot, Label, Paper, ScaleBar } from './marks.js';
import { type Body, DEGREE, type Side, SIDES, toWorld } from './model.js';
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
        push {formatLength(depth, analysis.size)}
      </Label>
    </g>
  );
}

/** The picture that a body was traced from, under its outline. */
function Picture({ editor, body }: { editor: Editor; body: Body }): JSX.Element | null {
  const [sprite, { camera }] = [editor.spriteOf(body), editor];
  if (!sprite) return null;
  const { x, y } = camera.toScreen(toWorld(body, [0, 0]));
  const transform = `translate(${x} ${y}) rotate(${body.angle / DEGREE}) scale(${body.scale.map((factor) => factor * camera.zoom)})`;
  const { width, height } = sprite.pixels;
  return <image class="sprite" href={sprite.url} {...{ width, height, transform }} />;
}

export function Scene({ editor, built, analysis, row }: SceneProps): JSX.Element {
  const { camera, pair } = editor;
  const paths = { a: pathsOf(camera, built.a), b: pathsOf(camera, built.b) };
  const axis = analysis && row && { camera, analysis, row };

  const moveTo = (side: Side, x: number, y: number): void => editor.change(side, { position: [x, y] });
  const grab = (start: Vector, target: Element): Drag | null => {
    const [corner, edge] = [cornerAt(target, 'corner'), cornerAt(target, 'edge')];
    if (edge) return dragCorner(editor, insertCorner(editor, edge), start);
    if (corner) return dragCorner(editor, corner, start);
    const side = target.closest<SVGElement>('[data-side]')?.dataset.side as Side | undefined;
    if (!side) return null;
    editor.select(side);
    const [x, y] = editor.pair[side].position;
    const step = powerOfTenBelow(1 / camera.zoom);
    return { move: (to) => moveTo(side, snap(x + to.x - start.x, step), snap(y + to.y - start.y, step)) };
  };
  const press = (side: Side, event: KeyboardEvent): void => {
    const { position, angle } = editor.pair[side];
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

  /** The keyboard's hold on a shape. It is apart from the drawing, so that Tab goes from a shape to its own corners. */
  const keyTarget = (side: Side): JSX.Element => (
    <path
      class={`key-target of-${side}`}
      d={paths[side].outline}
      tabindex={0}
      role="application"
      aria-label={`Shape ${side.toUpperCase()}. Arrow keys move it, and square brackets turn it.`}
      onFocus={() => editor.select(side)}
      onKeyDown={(event) => press(side, event)}
    />
  );
  const focusOn = (side: Side, event: MouseEvent): void => {
    event.preventDefault();
    const scene = (event.currentTarget as SVGElement).ownerSVGElement;
    scene?.querySelector<SVGElement>(`.key-target.of-${side}`)?.focus({ preventScroll: true, focusVisible: false });
  };

  // The names make way for what passes through the centroids.
  const pushY = analysis?.push?.normal.y;
  const nameShift = pushY !== undefined || pair.showAxes ? (pushY && pushY < -0.5 ? 24 : -24) : 0;
  const problems = SIDES.flatMap((side) =>
    built[side].problem ? `${side.toUpperCase()} · ${built[side].problem}` : [],
  );
  const hint = <p class="hint">Drag a shape or its corners. Drop a PNG to trace it.</p>;
  return (
    <>
      <Stage bar={hint} camera={camera} label="The two shapes" grab={grab} onFit={() => editor.fit()}>
        <svg class="scene">
          <Paper camera={camera} />
          {axis && <Light {...axis} />}
          {SIDES.map((side) => (
            <path key={side} class={`backing ${built[side].body.shape.type}`} d={paths[side].outline} />
          ))}
          {SIDES.map((side) => (
            <Picture key={side} editor={editor} body={pair[side]} />
          ))}
          {SIDES.map((side) => (
            <g
              key={side}
              class={`body of-${side} ${built[side].body.shape.type} ${built[side].collider ? '' : 'invalid'}`}
              data-side={side}
              onMouseDown={(event) => focusOn(side, event)}
            >
              <path class="reach" d={paths[side].outline} />
              <path class="outline" d={paths[side].outline} />
              <path class="cuts" d={paths[side].cuts} />
              {analysis && paths[side].isInPieces && (
                <path class="deciding" d={piecePath(camera, analysis.deciding[side])} />
              )}
            </g>
          ))}
          {axis && pair.showAxes && <Axes {...axis} />}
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
          {SIDES.map((side) => (
            <Fragment key={side}>
              {keyTarget(side)}
              {side === pair.side && <Handles editor={editor} outline={paths[side].outline} />}
            </Fragment>
          ))}
          <ScaleBar camera={camera} />
        </svg>
      </Stage>
      <Notice inPlace>{problems.join('\n')}</Notice>
    </>
  );
}
