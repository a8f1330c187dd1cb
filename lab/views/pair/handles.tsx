// The corners of the selected shape, to drag, add and remove.
import type { Vector } from 'oneshadow';
import type { JSX } from 'preact';
import { arrowStep, type Drag } from '../../stage/gestures.js';
import { addCorner, type Corner, middleAfter, moveCorner, removeCorner, ringsOf } from './corners.js';
import type { Editor } from './editor.js';
import { powerOfTenBelow, snap, toLocal, toWorld, type XY } from './model.js';

/** With more corners than this in sight, handles would hide the shape. Zooming in brings them back. */
const MOST_HANDLES = 80;
/** An edge shorter than this, in pixels, has no room for a handle in its middle. */
const SHORTEST_EDGE = 56;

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
  return { move: (to) => putCorner(editor, corner, { x: x + to.x - start.x, y: y + to.y - start.y }) };
}

export function dropCorner(editor: Editor, corner: Corner): void {
  editor.reshape((shape) => removeCorner(shape, corner));
  editor.corner.value = null;
}

export function Handles({ editor }: { editor: Editor }): JSX.Element | null {
  const { body, camera } = editor;
  const { width, height } = camera.size.value;
  const corners = ringsOf(body.shape)
    .flatMap((points, ring) =>
      points.map((point, index) => ({ ring, index, ...camera.toScreen(toWorld(body, point)) })),
    )
    .filter(({ x, y }) => x > -width && x < 2 * width && y > -height && y < 2 * height);
  if (corners.length > MOST_HANDLES) return null;
  const press = (corner: Corner, event: KeyboardEvent): void => {
    const step = arrowStep(event, editor.keyStep);
    const { x, y } = placeOf(editor, corner);
    if (step) putCorner(editor, corner, { x: x + step.x, y: y + step.y });
    else if (event.key === 'Delete' || event.key === 'Backspace') dropCorner(editor, corner);
    else if (event.key === 'Enter') editor.reshape((shape) => addCorner(shape, corner));
  };
  const active = editor.corner.value;
  return (
    <g class={`of-${editor.selected.value}`}>
      {corners.map((corner) => {
        const middle = middleAfter(body.shape, corner);
        const at = middle && camera.toScreen(toWorld(body, middle));
        const name = `${corner.ring}.${corner.index}`;
        const hasRoom = at && 2 * Math.hypot(at.x - corner.x, at.y - corner.y) > SHORTEST_EDGE;
        return (
          <g
            key={name}
            class="handle add"
            data-edge={name}
            transform={at ? `translate(${at.x} ${at.y})` : undefined}
            display={hasRoom ? undefined : 'none'}
          >
            <title>Drag to add a corner</title>
            <circle class="reach" r="9" />
            <circle r="5.5" />
            <path d="M-3 0h6M0-3v6" />
          </g>
        );
      })}
      {corners.map(({ ring, index, x, y }) => (
        <g
          key={`${ring}.${index}`}
          class={active?.ring === ring && active.index === index ? 'handle active' : 'handle'}
          data-corner={`${ring}.${index}`}
          transform={`translate(${x} ${y})`}
          tabIndex={0}
          role="application"
          aria-label={`Corner ${index + 1}. Arrow keys move it, Enter adds another, and Delete removes it.`}
          onFocus={() => (editor.corner.value = { ring, index })}
          onKeyDown={(event) => press({ ring, index }, event)}
          onDblClick={() => dropCorner(editor, { ring, index })}
        >
          <circle class="reach" r="14" />
          <circle r="4.5" />
        </g>
      ))}
    </g>
  );
}
