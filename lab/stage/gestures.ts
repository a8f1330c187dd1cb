import type { Vector } from 'oneshadow';
import { isDrag } from '../ui/press.js';
import type { Camera } from './camera.js';

/** What follows the pointer, in world space, from a press until its release. */
export interface Drag {
  /** Not called until the pointer has gone farther than a press may slip. */
  move(point: Vector): void;
  end?(): void;
}

export interface Gestures {
  camera: Camera;
  /** Offered every press. What it does not take pans the view. */
  grab?: (point: Vector, target: Element) => Drag | null;
  /** A press that was not taken, and went nowhere. */
  onTap?: (point: Vector) => void;
  /** Whether the wheel alone zooms. Otherwise it scrolls the page, and zooms with Ctrl. */
  wheelZooms?: boolean;
  /** The view is fixed: no panning and no zoom. */
  still?: boolean;
}

interface Pointer {
  start: PointerEvent;
  /** On the stage, in pixels. It stays where it was pressed until it `isMoving`. */
  at: Vector;
  isMoving: boolean;
  drag: Drag | null;
}

const apart = (p: Vector, q: Vector): number => Math.hypot(p.x - q.x, p.y - q.y);

/** Mouse, pen and touch on a stage: one pointer drags or pans, two pinch. */
export function listenForGestures(stage: HTMLElement, current: () => Gestures, signal: AbortSignal): void {
  const pointers = new Map<number, Pointer>();
  const locate = ({ clientX, clientY }: MouseEvent): Vector => {
    const { left, top } = stage.getBoundingClientRect();
    return { x: clientX - left - stage.clientLeft, y: clientY - top - stage.clientTop };
  };
  const press = (event: PointerEvent): void => {
    const { camera, grab } = current();
    const target = event.target as Element;
    if (event.button !== 0) return;
    const at = locate(event);
    const drag = (pointers.size === 0 && grab?.(camera.toWorld(at), target)) || null;
    pointers.set(event.pointerId, { start: event, at, isMoving: false, drag });
  };
  const move = (event: PointerEvent): void => {
    const { camera, still } = current();
    const pointer = pointers.get(event.pointerId);
    if (!pointer || !(pointer.isMoving || isDrag(pointer.start, event))) return;
    const [from, to] = [pointer.at, locate(event)];
    Object.assign(pointer, { at: to, isMoving: true });
    if (pointer.drag) return pointer.drag.move(camera.toWorld(to));
    const other = [...pointers.values()].find((each) => each !== pointer);
    if (still || other?.drag) return;
    camera.pan((to.x - from.x) / pointers.size, (to.y - from.y) / pointers.size);
    if (!other || apart(from, other.at) === 0) return;
    other.isMoving = true;
    const middle = { x: (to.x + other.at.x) / 2, y: (to.y + other.at.y) / 2 };
    camera.magnify(apart(to, other.at) / apart(from, other.at), middle);
  };
  const release = (event: PointerEvent): void => {
    const { camera, onTap } = current();
    const pointer = pointers.get(event.pointerId);
    pointers.delete(event.pointerId);
    if (pointer?.drag) pointer.drag.end?.();
    else if (pointer && !pointer.isMoving && event.type === 'pointerup') onTap?.(camera.toWorld(pointer.at));
  };
  const wheel = (event: WheelEvent): void => {
    const { camera, wheelZooms, still } = current();
    if (still || !(wheelZooms || event.ctrlKey || event.metaKey)) return;
    event.preventDefault();
    // A trackpad sends many small turns and a mouse a few large ones.
    camera.magnify(Math.exp(-Math.max(-25, Math.min(25, event.deltaY)) / 100), locate(event));
  };
  stage.addEventListener('pointerdown', press, { signal });
  stage.addEventListener('wheel', wheel, { signal, passive: false });
  addEventListener('pointermove', move, { signal });
  addEventListener('pointerup', release, { signal });
  addEventListener('pointercancel', release, { signal });
}

const ARROWS: Record<string, Vector> = {
  ArrowLeft: { x: -1, y: 0 },
  ArrowRight: { x: 1, y: 0 },
  ArrowUp: { x: 0, y: -1 },
  ArrowDown: { x: 0, y: 1 },
};

/** The step that an arrow key asks for, ten times as long with Shift. It takes the key if there is one. */
export function arrowStep(event: KeyboardEvent, length: number): Vector | null {
  const arrow = ARROWS[event.key];
  if (!arrow || event.altKey || event.metaKey) return null;
  event.preventDefault();
  const step = event.shiftKey ? 10 * length : length;
  return { x: arrow.x * step, y: arrow.y * step };
}
