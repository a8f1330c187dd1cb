// The one rule that tells a press from a drag, in 2D and in 3D.

/** How far a pointer may slip, in CSS pixels, and still be a press. */
const SLIP = { mouse: 4, other: 9 };

export function isDrag(start: PointerEvent, now: PointerEvent): boolean {
  const distance = Math.hypot(now.clientX - start.clientX, now.clientY - start.clientY);
  return distance > (start.pointerType === 'mouse' ? SLIP.mouse : SLIP.other);
}
