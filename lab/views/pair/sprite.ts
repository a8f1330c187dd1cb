// Hitboxes traced from pictures.
import { trace } from 'oneshadow';
import { centerOf } from '../../stage/camera.js';
import { snap } from '../../ui/round.js';
import { build } from './analysis.js';
import { type Body, type Recipe, recipeOf, type Tracing } from './model.js';

export interface Sprite {
  pixels: ImageData;
  /** An address for drawing it. */
  url: string;
}

/** The library's own defaults. */
const FIRST_TRACING: Tracing = { threshold: 128, tolerance: 1 };
/** Browsers' canvases end at about this many pixels. */
const MOST_PIXELS = 4096 * 4096;

export async function readSprite(file: File): Promise<Sprite> {
  const bitmap = await createImageBitmap(file).catch(() => null);
  if (!bitmap) throw new Error('the browser cannot read it as a picture. Save it as a PNG.');
  const { width, height } = bitmap;
  if (width * height > MOST_PIXELS)
    throw new Error(`it is ${width} by ${height} pixels. Scale it to 4096 by 4096 or less.`);
  const context = new OffscreenCanvas(width, height).getContext('2d') as OffscreenCanvasRenderingContext2D;
  context.drawImage(bitmap, 0, 0);
  return { pixels: context.getImageData(0, 0, width, height), url: URL.createObjectURL(file) };
}

export const traceSprite = ({ pixels }: Sprite, tracing: Tracing): Recipe => recipeOf(trace(pixels, tracing));

/** A body in the sprite's own pixels, from its top left, that stands where `old` did. */
export function tracedBody(name: string, sprite: Sprite, old: Body): Body {
  const shape = traceSprite(sprite, FIRST_TRACING);
  const body: Body = { id: name, shape, position: [0, 0], angle: 0, scale: [1, 1], tracing: FIRST_TRACING };
  const [from, to] = [body, old].map((each) => centerOf(build(each).bounds));
  return { ...body, position: [snap(to.x - from.x, 1), snap(to.y - from.y, 1)] };
}
