import { effect } from '@preact/signals';
import type { JSX } from 'preact';
import { useLayoutEffect, useRef } from 'preact/hooks';
import { palette, type Palette } from '../shell/theme.js';
import type { Camera } from './camera.js';

/** Draws in world units. It runs again whenever the camera, the theme or a signal that it read changes. */
export type Paint = (context: CanvasRenderingContext2D, colors: Palette) => void;

export function Canvas({ camera, paint }: { camera: Camera; paint: Paint }): JSX.Element {
  const element = useRef<HTMLCanvasElement>(null);
  useLayoutEffect(
    () =>
      effect(() => {
        const context = element.current?.getContext('2d');
        if (!context) return;
        const { canvas } = context;
        const [width, height] = Object.values(camera.size.value).map((side) => Math.round(side * devicePixelRatio));
        if (canvas.width !== width || canvas.height !== height) Object.assign(canvas, { width, height });
        const origin = camera.toScreen({ x: 0, y: 0 });
        context.reset();
        context.scale(devicePixelRatio, devicePixelRatio);
        context.transform(camera.zoom, 0, 0, camera.zoom, origin.x, origin.y);
        paint(context, palette.value);
      }),
    [camera, paint],
  );
  return <canvas ref={element} />;
}
