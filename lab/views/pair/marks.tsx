// Small parts of the pair view's drawings.
import type { Vector } from 'oneshadow';
import type { ComponentChildren, JSX } from 'preact';
import { type Camera, roundStep } from '../../stage/camera.js';

export interface Placed {
  camera: Camera;
  at: Vector;
  class?: string;
}

/** Text at a place in the world, moved by `shift` pixels. */
export function Label(props: Placed & { shift?: Vector; children: ComponentChildren }): JSX.Element {
  const { x, y } = props.camera.toScreen(props.at);
  return (
    <text class={`label ${props.class ?? ''}`} x={x + (props.shift?.x ?? 0)} y={y + (props.shift?.y ?? 0)}>
      {props.children}
    </text>
  );
}

export function Dot({ camera, at, radius = 3, class: kind = 'dot' }: Placed & { radius?: number }): JSX.Element {
  const { x, y } = camera.toScreen(at);
  return <circle class={kind} cx={x} cy={y} r={radius} />;
}

const squareOf = (camera: Camera): number => roundStep(36 / camera.zoom);

export function Paper({ camera }: { camera: Camera }): JSX.Element {
  const { width, height } = camera.size.value;
  const pixels = squareOf(camera) * camera.zoom;
  const origin = camera.toScreen({ x: 0, y: 0 });
  const lines = (start: number, length: number): number[] =>
    Array.from({ length: length / pixels + 2 }, (_, i) => Math.round((start % pixels) + i * pixels) + 0.5);
  const path = [
    ...lines(origin.x, width).map((x) => `M${x} 0V${height}`),
    ...lines(origin.y, height).map((y) => `M0 ${y}H${width}`),
  ];
  return <path class="paper" d={path.join('')} />;
}

/** The length of one of the paper's squares. */
export function ScaleBar({ camera }: { camera: Camera }): JSX.Element {
  const pixels = squareOf(camera) * camera.zoom;
  return (
    <g class="overlay" aria-hidden="true" transform={`translate(12 ${camera.size.value.height - 12})`}>
      <path class="rule" d={`M0 -6v5h${pixels}v-5`} />
      <text class="tick" x={6 + pixels}>
        {Number(squareOf(camera).toPrecision(1))}
      </text>
    </g>
  );
}
