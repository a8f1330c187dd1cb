import type { Bounds } from '../2d/index.js';
import { checkSize } from '../core/checks.js';
import { checkOptions } from '../core/options.js';
import {
  INK,
  type Mark,
  render,
  type Style,
  type Renderer,
  type TextStyle,
  type ScreenPath,
  withDefaults,
} from './render.js';

export interface SvgOptions {
  /** How many pixels the longer side of the drawing takes. Default 1000. */
  width?: number;
  /** A heading above the picture. */
  title?: string;
  /** A key below the picture: some words for each colour. */
  legend?: readonly { color: string; text: string }[];
  /** Default white; `'none'` for none. */
  background?: string;
  /** Whether y grows upward. By default it grows downward, as on a canvas. */
  yUp?: boolean;
}

const MARGIN = 16;
const LINE_HEIGHT = 20;
/** The width of an average letter, as a fraction of the font's size. */
const LETTER_WIDTH = 0.58;
const ANCHORS = { left: 'start', center: 'middle', right: 'end' };

/** Text as text. XML has no way to write control characters or half a surrogate pair. */
function escape(text: string): string {
  return String(text)
    .replace(/[^\P{Cc}\n]|[\p{Cs}\ufffe\uffff]/gu, '\ufffd')
    .replace(/[&<>"]/g, (mark) => ({ '&': '&amp;', '<': '&lt;', '>': '&gt;', '"': '&quot;' })[mark] as string);
}

function round(value: number): number {
  return Math.round(value * 100) / 100;
}

class SvgRenderer implements Renderer {
  readonly elements: string[] = [];
  /** What has been drawn so far reaches this far. */
  readonly extent = { left: 0, top: 0, right: 0, bottom: 0 };

  shape(regions: ScreenPath[], lines: ScreenPath[], fillRule: string, style: Required<Style>): void {
    const dash = style.dash.length > 0 ? ` stroke-dasharray="${style.dash.join(' ')}"` : '';
    const fill = `fill="${escape(style.fill)}" fill-opacity="${style.opacity}" fill-rule="${fillRule}"`;
    const stroke = `stroke="${escape(style.stroke)}" stroke-width="${style.width}"${dash}`;
    const title = style.title && `<title>${escape(style.title)}</title>`;
    const add = (data: string, paint: string): void => {
      if (data) this.elements.push(`<path d="${data}" ${paint}${title ? `>${title}</path>` : '/>'}`);
    };
    const [inside, outline] = [this.pathData(regions), this.pathData(lines)];
    if (inside === outline) return add(inside, `${fill} ${stroke}`);
    add(inside, fill);
    add(outline, `fill="none" ${stroke}`);
  }

  text(x: number, y: number, text: string, { stroke, size, align }: Omit<Required<TextStyle>, 'offset'>): void {
    const width = LETTER_WIDTH * size * text.length;
    const left = x - width * { left: 0, center: 0.5, right: 1 }[align];
    this.cover(left, y - size / 2);
    this.cover(left + width, y + size / 2);
    const place = `x="${round(x)}" y="${round(y + 0.35 * size)}" text-anchor="${ANCHORS[align]}"`;
    this.elements.push(`<text ${place} font-size="${size}" fill="${escape(stroke)}">${escape(text)}</text>`);
  }

  private pathData(paths: ScreenPath[]): string {
    const dataOf = ({ points, isClosed }: ScreenPath): string => {
      for (let i = 0; i < points.length; i += 2) this.cover(points[i], points[i + 1]);
      return `M${points.map(round).join(' ')}${isClosed ? 'Z' : ''}`;
    };
    return paths.map(dataOf).join('');
  }

  private cover(x: number, y: number): void {
    const { extent } = this;
    extent.left = Math.min(extent.left, x);
    extent.right = Math.max(extent.right, x);
    extent.top = Math.min(extent.top, y);
    extent.bottom = Math.max(extent.bottom, y);
  }
}

function addLegend(surface: SvgRenderer, legend: NonNullable<SvgOptions['legend']>, width: number): void {
  const { left, bottom } = surface.extent;
  let [x, y] = [left, bottom + 1.25 * LINE_HEIGHT];
  for (const { color, text } of legend) {
    const length = 32 + LETTER_WIDTH * 12 * text.length;
    if (x > left && x + length > left + width) [x, y] = [left, y + LINE_HEIGHT];
    const swatch = [{ points: [x, y - 5, x + 10, y - 5, x + 10, y + 5, x, y + 5], isClosed: true }];
    surface.shape(swatch, swatch, 'nonzero', withDefaults({ stroke: color, width: 1, opacity: 0.5 }));
    surface.text(x + 16, y, text, { stroke: INK, size: 12, align: 'left' });
    x += length;
  }
}

export function toSvg(marks: readonly Mark[], { min, max }: Bounds, options: SvgOptions): string {
  checkOptions('toSvg', options, ['width', 'title', 'legend', 'background', 'yUp']);
  const { title = '', legend = [], background = 'white', yUp = false } = options;
  const pixels = checkSize('toSvg', 'width', options.width ?? 1000);
  const fit = pixels / Math.max(max.x - min.x, max.y - min.y);
  const scale = Number.isFinite(fit) ? fit : 1;
  const view = { a: scale, b: 0, c: 0, d: yUp ? -scale : scale, e: -scale * min.x, f: scale * (yUp ? max.y : -min.y) };
  const surface = new SvgRenderer();
  render(marks, view, surface);
  const { extent } = surface;
  if (title) surface.text(extent.left, extent.top - LINE_HEIGHT, title, { stroke: INK, size: 15, align: 'left' });
  addLegend(surface, legend, Math.max(extent.right - extent.left, pixels / 2));
  const [x, y] = [Math.floor(extent.left) - MARGIN, Math.floor(extent.top) - MARGIN];
  const [width, height] = [Math.ceil(extent.right) + MARGIN - x, Math.ceil(extent.bottom) + MARGIN - y];
  const size = `width="${width}" height="${height}"`;
  const common = 'font-family="sans-serif" stroke-linejoin="round"';
  return [
    `<svg xmlns="http://www.w3.org/2000/svg" ${size} viewBox="${x} ${y} ${width} ${height}" ${common}>`,
    ...(title ? [`<title>${escape(title)}</title>`] : []),
    `<rect x="${x}" y="${y}" ${size} fill="${escape(background)}"/>`,
    surface.elements.join('\n'),
    '</svg>\n',
  ].join('\n');
}
