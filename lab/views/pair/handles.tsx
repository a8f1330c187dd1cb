// The corners of the selected shape, to drag, add and remove.
import type { Vector } from 'oneshadow';
import type { JSX } from 'preact';
import { arrowStep, type Drag } from '../../stage/gestures.js';
import { powerOfTenBelow, snap } from '../../ui/round.js';
import {
  addCorner,
  canRemove,
  type Corner,
  middleAfter,
  moveCorner,
  reachOf,
  removeCorner,
  ringsOf,
} from './corners.js';
import type { Editor } from './editor.js';
import { toLocal, toWorld, type XY } from './model.js';

/** With more corners than this in sight, handles would hide the shape. Zooming in brings them back. */
const MOST_HANDLES = 80;
/** In pixels: a smaller shape is moved as a whole, and a shorter edge has no room for a handle in its middle. */
const [SMALLEST_SHAPE, SHORTEST_EDGE] = [44, 56];
/** How near a handle a press takes it, in pixels. */
const REACH = { corner: 14, edge: 9 };

/** The corner that a handle stands for; for an edge's handle, the corner that the edge leaves. */
export function cornerAt(target: Element, kind: 'corner' | 'edge'): Corner | null {
  const name = target.closest<SVGElement>(`[data-${kind}]`)?.dataset[kind];
  if (!name) return null;
  const [ring, index] = name.split('.').map(Number);
  return { ring, index };
}

const placeOf = ({ body }: Editor, { ring, index }: Corner): Vector => toWorld(body, ringsOf(body.shape)[ring][index]);

function putCorner(editor: Editor, corner: Corner, at: Vector): void {
  const { body, camera } = editor;
  const step = powerOfTenBelow(0.8 / camera.zoom / Math.max(...body.scale.map(Math.abs), Number.EPSILON));
  const local = toLocal(body, at).map((coordinate) => snap(coordinate, step)) as XY;
  editor.reshape((shape) => moveCorner(shape, corner, local));
}

export function dragCorner(editor: Editor, corner: Corner, start: Vector): Drag {
  editor.corner.value = corner;
  const { x, y } = placeOf(editor, corner);
  return {
    move(to) {
      // An undo in the middle of the drag lets go of the corner.
      if (editor.corner.value) putCorner(editor, corner, { x: x + to.x - start.x, y: y + to.y - start.y });
    },
  };
}

/** Adds a corner after another, and selects it. */
export function insertCorner(editor: Editor, after: Corner): Corner {
  if (!middleAfter(editor.body.shape, after)) return after;
  editor.reshape((shape) => addCorner(shape, after));
  return (editor.corner.value = { ring: after.ring, index: after.index + 1 });
}

/** Removes a corner, and selects the one before it. */
export function dropCorner(editor: Editor, corner: Corner): Corner {
  if (!canRemove(editor.body.shape, corner)) return corner;
  editor.reshape((shape) => removeCorner(shape, corner));
  return (editor.corner.value = { ring: corner.ring, index: Math.max(0, corner.index - 1) });
}

/** `outline` is the shape's path. Inside it the handles reach less far, so that most of even a thin shape moves it. */
export function Handles({ editor, outline }: { editor: Editor; outline: string }): JSX.Element | null {
  const { body, camera } = editor;
  const { width, height } = camera.size.value;
  const corners = ringsOf(body.shape)
    .flatMap((points, ring) =>
      points.map((point, index) => ({ ring, index, ...camera.toScreen(toWorld(body, point)) })),
    )
    .filter(({ x, y }) => x > -width && x < 2 * width && y > -height && y < 2 * height);
  const sides = reachOf(body.shape).map((half, axis) => 2 * half * Math.abs(body.scale[axis]) * camera.zoom);
  if (corners.length > MOST_HANDLES || Math.max(...sides) < SMALLEST_SHAPE) return null;
  const reach = ({ x, y }: Vector, radius: number): JSX.Element => (
    <>
      <circle class="reach" cx={x} cy={y} r={radius} clip-path="url(#outside-shape)" />
      <circle class="reach" cx={x} cy={y} r={Math.min(radius, Math.min(...sides) / 8)} />
    </>
  );
  const press = (corner: Corner, event: KeyboardEvent): void => {
    const step = arrowStep(event, editor.keyStep);
    const { x, y } = placeOf(editor, corner);
    const edit = { Delete: dropCorner, Backspace: dropCorner, Enter: insertCorner }[event.key];
    if (step) putCorner(editor, corner, { x: x + step.x, y: y + step.y });
    if (!edit) return;
    const group = (event.currentTarget as Element).parentElement;
    const { ring, index } = edit(editor, corner);
    // The page is drawn first, so that a new handle is there to take the focus.
    queueMicrotask(() => group?.querySelector<SVGElement>(`[data-corner="${ring}.${index}"]`)?.focus());
  };
  const active = editor.corner.value;
  return (
    <g class={`of-${editor.pair.side}`}>
      <clipPath id="outside-shape">
        <path clip-rule="evenodd" d={`M0 0H${width}V${height}H0Z${outline}`} />
      </clipPath>
      {corners.map((corner) => {
        const middle = middleAfter(body.shape, corner);
        const at = middle ? camera.toScreen(toWorld(body, middle)) : corner;
        const name = `${corner.ring}.${corner.index}`;
        const hasRoom = 2 * Math.hypot(at.x - corner.x, at.y - corner.y) > SHORTEST_EDGE;
        return (
          <g key={`after ${name}`} class="handle add" data-edge={name} display={hasRoom ? undefined : 'none'}>
            <title>Drag to add a corner</title>
            {reach(at, REACH.edge)}
            <circle cx={at.x} cy={at.y} r="5.5" />
            <path d={`M${at.x - 3} ${at.y}h6m-3 -3v6`} />
          </g>
        );
      })}
      {corners.map(({ ring, index, x, y }) => (
        <g
          key={`${ring}.${index}`}
          class={active?.ring === ring && active.index === index ? 'handle active' : 'handle'}
          data-corner={`${ring}.${index}`}
          tabindex={0}
          role="application"
          aria-label={`Corner ${index + 1}. Arrow keys move it, Enter adds another, and Delete removes it.`}
          onFocus={() => (editor.corner.value = { ring, index })}
          onKeyDown={(event) => press({ ring, index }, event)}
          onDblClick={() => dropCorner(editor, { ring, index })}
        >
          {reach({ x, y }, REACH.corner)}
          <circle cx={x} cy={y} r="4.5" />
        </g>
      ))}
    </g>
  );
}
