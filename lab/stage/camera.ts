import { computed, signal } from '@preact/signals';
import type { Bounds, Vector } from 'oneshadow';
import type { Viewpoint } from '../shell/store.js';

/** How far the zoom may go from the home, either way. Beyond it a browser's drawing loses its precision. */
const ZOOM_RANGE = 4096;
/** In pixels. SVG refuses a number that does not fit in single precision. */
const FARTHEST = 1e30;

export const sizeOf = ({ min, max }: Bounds): number => Math.max(max.x - min.x, max.y - min.y);
export const centerOf = ({ min, max }: Bounds): Vector => ({ x: (min.x + max.x) / 2, y: (min.y + max.y) / 2 });

export function boundsAround(points: readonly Vector[], margin = 0): Bounds {
  const [min, max] = [
    { x: Infinity, y: Infinity },
    { x: -Infinity, y: -Infinity },
  ];
  for (const { x, y } of points.length > 0 ? points : [{ x: 0, y: 0 }]) {
    Object.assign(min, { x: Math.min(min.x, x - margin), y: Math.min(min.y, y - margin) });
    Object.assign(max, { x: Math.max(max.x, x + margin), y: Math.max(max.y, y + margin) });
  }
  return { min, max };
}

export const union = (all: readonly Bounds[]): Bounds => boundsAround(all.flatMap(({ min, max }) => [min, max]));

/** The smallest 1, 2 or 5 times a power of ten that is at least `least`. */
export function roundStep(least: number): number {
  const power = 10 ** Math.floor(Math.log10(least));
  return power * ([1, 2, 5].find((factor) => factor * power >= least) ?? 10);
}

/** Which part of the world a stage shows. Y points down, as on a canvas. */
export class Camera {
  readonly size = signal({ width: 0, height: 0 });
  /** The centre, width and height of what is in view, once the camera has left its home. */
  readonly viewpoint: Viewpoint = signal(null);
  private readonly home = signal([0, 0, 1, 1]);
  private readonly framed = computed(() => {
    const [x = 0, y = 0, width = 1, height = 1] = this.viewpoint.value ?? this.home.value;
    return { x, y, width: Math.abs(width) || 1, height: Math.abs(height) || 1 };
  });
  readonly center = computed<Vector>(() => ({ x: this.framed.value.x, y: this.framed.value.y }));
  private readonly pixelsPerUnit = computed(() => {
    const [{ width, height }, framed] = [this.size.value, this.framed.value];
    return Math.min(width / framed.width, height / framed.height) || 1;
  });

  /** `padding` is the room left around what is framed, as a share of its size. */
  constructor(
    home: Bounds,
    private readonly padding = 0,
  ) {
    this.setHome(home);
  }

  get zoom(): number {
    return this.pixelsPerUnit.value;
  }

  get visible(): Bounds {
    const { width, height } = this.size.value;
    return { min: this.toWorld({ x: 0, y: 0 }), max: this.toWorld({ x: width, y: height }) };
  }

  /** Says what `fit` shows. */
  setHome(bounds: Bounds): void {
    this.home.value = this.padded(bounds);
  }

  fit(): void {
    this.viewpoint.value = null;
  }

  /** Shows all of `bounds`, and goes on doing so when the stage changes size. */
  frame(bounds: Bounds): void {
    this.viewpoint.value = this.padded(bounds);
  }

  toScreen({ x, y }: Vector): Vector {
    const [center, { width, height }] = [this.center.value, this.size.value];
    const scaled = (length: number): number => Math.max(-FARTHEST, Math.min(FARTHEST, length * this.zoom));
    return { x: scaled(x - center.x) + width / 2, y: scaled(y - center.y) + height / 2 };
  }

  toWorld({ x, y }: Vector): Vector {
    const [center, { width, height }] = [this.center.value, this.size.value];
    return { x: (x - width / 2) / this.zoom + center.x, y: (y - height / 2) / this.zoom + center.y };
  }

  /** Slides the picture by some pixels. */
  pan(x: number, y: number): void {
    const { x: left, y: top, width, height } = this.framed.value;
    this.viewpoint.value = [left - x / this.zoom, top - y / this.zoom, width, height];
  }

  /** Magnifies about a point on the screen, which stays where it is. */
  magnify(factor: number, about = this.toScreen(this.center.value)): void {
    const [anchor, { x, y, width, height }] = [this.toWorld(about), this.framed.value];
    const magnification = (factor * this.home.value[2]) / width;
    if (factor > 1 ? magnification > ZOOM_RANGE : magnification < 1 / ZOOM_RANGE) return;
    const toward = (from: number, to: number): number => to + (from - to) / factor;
    this.viewpoint.value = [toward(x, anchor.x), toward(y, anchor.y), width / factor, height / factor];
  }

  private padded(bounds: Bounds): number[] {
    const [{ min, max }, { x, y }, room] = [bounds, centerOf(bounds), 2 * this.padding * sizeOf(bounds)];
    return [x, y, max.x - min.x + room || 1, max.y - min.y + room || 1];
  }
}
