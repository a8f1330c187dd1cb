// What a press on a 3D stage turns out to be: a tap, a drag of something, or an orbit.
import type { Vector } from 'oneshadow/3d';
import { type Camera, Plane, Quaternion, type Ray, Raycaster, Vector2, Vector3 } from 'three';
import { isDrag } from '../ui/press.js';

/** Something that the pointer has taken hold of. Offsets and turns count from where it was taken. */
export interface Grip {
  point: Vector;
  /** Not called until the pointer has gone farther than a press may slip. */
  move(offset: Vector3): void;
  /** With Shift held. */
  turn?(rotation: Quaternion): void;
  end?(): void;
}

export interface Gestures {
  /** Says what a ray from the pointer takes hold of. Where that is nothing, the drag orbits. */
  grab: (origin: Vector, direction: Vector) => Grip | null | Promise<Grip | null>;
  /** A press that went nowhere. */
  onTap?: (origin: Vector, direction: Vector) => void;
}

const RADIANS_PER_PIXEL = 0.01;

function rayAt({ clientX, clientY }: PointerEvent, canvas: Element, camera: Camera): Ray {
  const { left, top, width, height } = canvas.getBoundingClientRect();
  const caster = new Raycaster();
  caster.setFromCamera(new Vector2((2 * (clientX - left)) / width - 1, 1 - (2 * (clientY - top)) / height), camera);
  return caster.ray;
}

/** Follows one press to its release. `orbit` is off until the press is known to be a drag that holds nothing. */
export async function followPress(
  start: PointerEvent,
  camera: Camera,
  orbit: { enabled: boolean },
  { grab, onTap }: Gestures,
): Promise<void> {
  if (start.button !== 0 || !start.isPrimary) return;
  const canvas = start.currentTarget as Element;
  const { origin, direction } = rayAt(start, canvas, camera);
  const listening = new AbortController();
  let [latest, isMoving] = [start, false];
  /** Undefined until `grab` has answered, which it may do from a worker. */
  let grip: Grip | null | undefined = undefined;

  const follow = (): void => {
    if (!isMoving || grip === undefined) return;
    if (grip === null) orbit.enabled = true;
    else if (start.shiftKey && grip.turn) {
      const axis = new Vector3(latest.clientY - start.clientY, latest.clientX - start.clientX, 0);
      const angle = axis.length() * RADIANS_PER_PIXEL;
      grip.turn(new Quaternion().setFromAxisAngle(axis.normalize().applyQuaternion(camera.quaternion), angle));
    } else {
      const held = new Vector3().copy(grip.point);
      const plane = new Plane().setFromNormalAndCoplanarPoint(camera.getWorldDirection(new Vector3()), held);
      const reached = rayAt(latest, canvas, camera).intersectPlane(plane, new Vector3());
      if (reached) grip.move(reached.sub(held));
    }
  };
  const onMove = (event: PointerEvent): void => {
    if (event.pointerId !== start.pointerId) return;
    [latest, isMoving] = [event, isMoving || isDrag(start, event)];
    follow();
  };
  const release = (event: PointerEvent): void => {
    listening.abort();
    orbit.enabled = true;
    grip?.end?.();
    if (!isMoving && event.type === 'pointerup') onTap?.(origin, direction);
  };
  // Capturing puts these before the orbit's own listeners.
  const options = { signal: listening.signal, capture: true };
  addEventListener('pointermove', onMove, options);
  // A second finger lets go, and starts a pinch.
  for (const type of ['pointerup', 'pointercancel', 'pointerdown'] as const) addEventListener(type, release, options);
  orbit.enabled = false;
  grip = await grab(origin, direction);
  follow();
  if (listening.signal.aborted) grip?.end?.();
}
