// Takes marks to the screen in doubles, which a canvas or an SVG viewer would do in single precision.
import type { Vector } from '../2d/index.js';
import type { Contour, Silhouette } from './contours.js';

/** Colours are CSS colours. Widths and sizes are in screen pixels, at any zoom. */
export interface Style {
  /** `'none'` for no fill. The default is the stroke's colour. */
  fill?: string;
  /** `'none'` for no line. It is also the colour of dots and text. */
  stroke?: string;
  /** The width of lines; dots grow with it. */
  width?: number;
  /** Lengths of dash and gap. */
  dash?: readonly number[];
  /** Of the fill. */
  opacity?: number;
  /** A tooltip, in SVG. */
  title?: string;
}

export interface TextStyle {
  /** The text's colour. */
  stroke?: string;
  size?: number;
  /** Which part of the text is at its point. */
  align?: 'left' | 'center' | 'right';
  /** A shift in screen pixels. */
  offset?: readonly [x: number, y: number];
}

/** As a canvas has it: x' = a x + c y + e, and y' = b x + d y + f. */
export type Matrix = Record<'a' | 'b' | 'c' | 'd' | 'e' | 'f', number>;

export type Mark =
  | { kind: 'shape'; silhouette: Silhouette; pose: Matrix; style: Style }
  | { kind: 'arrow'; from: Vector; along: Vector; pixels?: number; style: Style }
  | { kind: 'text'; at: Vector; text: string; style: TextStyle };

/** Points on the screen, as x, y. */
export interface ScreenPath {
  points: number[];
  isClosed: boolean;
}

/** What a canvas and an SVG both can do. A shape is its `regions` filled, then its `lines` stroked. */
export interface Renderer {
  shape(regions: ScreenPath[], lines: ScreenPath[], fillRule: Silhouette['fillRule'], style: Required<Style>): void;
  text(x: number, y: number, text: string, style: Required<TextStyle>): void;
}

export const INK = '#334155';
/** How far a drawn arc may stray from the true one, in pixels. */
const FLATNESS = 0.05;
const MOST_STEPS = 512;

export function multiply(outer: Matrix, { a, b, c, d, e, f }: Matrix): Matrix {
  const linear = { ...outer, e: 0, f: 0 };
  const [first, second, shift] = [apply(linear, a, b), apply(linear, c, d), apply(outer, e, f)];
  return { a: first[0], b: first[1], c: second[0], d: second[1], e: shift[0], f: shift[1] };
}

export function apply({ a, b, c, d, e, f }: Matrix, x: number, y: number): [number, number] {
  return [a * x + c * y + e, b * x + d * y + f];
}

function roundedPath({ points, radius }: Contour, view: Matrix): ScreenPath {
  const pixels = radius * Math.max(Math.hypot(view.a, view.b), Math.hypot(view.c, view.d));
  const step = Math.max(2 * Math.acos(Math.max(1 - FLATNESS / pixels, 0.9)), (2 * Math.PI) / MOST_STEPS);
  const normalAngle = (from: number): number => {
    const [p, q] = [(from + points.length) % points.length, (from + 2) % points.length];
    return Math.atan2(points[p] - points[q], points[q + 1] - points[p + 1]);
  };
  const trail: number[] = [];
  for (let i = 0; i < points.length; i += 2) {
    const start = normalAngle(i - 2);
    const turn = points.length === 2 ? 2 * Math.PI : (normalAngle(i) - start + 2 * Math.PI) % (2 * Math.PI);
    const steps = Math.max(1, Math.ceil(turn / step));
    for (let k = 0; k <= steps; k++) {
      const angle = start + (turn * k) / steps;
      trail.push(...apply(view, points[i] + radius * Math.cos(angle), points[i + 1] + radius * Math.sin(angle)));
    }
  }
  return { points: trail, isClosed: true };
}

function screenPathOf(contour: Contour, view: Matrix): ScreenPath {
  if (contour.radius > 0) return roundedPath(contour, view);
  const { a, b, c, d, e, f } = view;
  const local = contour.points;
  const points: number[] = [];
  for (let i = 0; i < local.length; i += 2)
    points.push(a * local[i] + c * local[i + 1] + e, b * local[i] + d * local[i + 1] + f);
  return { points, isClosed: contour.isClosed };
}

export function withDefaults(style: Style): Required<Style> {
  const { stroke = INK, width = 1.25, dash = [], opacity = 0.25, title = '' } = style;
  return { stroke, width, dash, opacity, title, fill: style.fill ?? (stroke === 'none' ? INK : stroke) };
}

export const IDENTITY: Readonly<Matrix> = { a: 1, b: 0, c: 0, d: 1, e: 0, f: 0 };

function renderShape(
  { regions, lines, fillRule }: Silhouette,
  view: Matrix,
  style: Required<Style>,
  on: Renderer,
): void {
  const isDot = ({ points, radius }: Contour): boolean => points.length === 2 && radius === 0;
  const paths = (contours: Contour[]): ScreenPath[] =>
    contours.filter((one) => !isDot(one)).map((one) => screenPathOf(one, view));
  const dots = lines.filter(isDot).map(({ points }) => {
    const center = Float64Array.from(apply(view, points[0], points[1]));
    return roundedPath({ points: center, radius: 2 + style.width, isClosed: true }, IDENTITY);
  });
  if (dots.length < lines.length) on.shape(paths(regions), paths(lines), fillRule, style);
  if (dots.length > 0) on.shape(dots, [], 'nonzero', { ...style, fill: style.stroke, opacity: 1 });
}

function renderArrow(mark: Extract<Mark, { kind: 'arrow' }>, view: Matrix, style: Required<Style>, on: Renderer): void {
  const [from, to] = [
    apply(view, mark.from.x, mark.from.y),
    apply({ ...view, e: 0, f: 0 }, mark.along.x, mark.along.y),
  ];
  const natural = Math.hypot(...to);
  if (natural === 0) return;
  const length = mark.pixels ?? natural;
  const [x, y] = [to[0] / natural, to[1] / natural];
  const frame = { a: x, b: y, c: -y, d: x, e: from[0], f: from[1] };
  const head = Math.min(length, 5 + 2 * style.width);
  const barbs = [length - head, -head / 2, length, 0, length - head, head / 2];
  const lines = [[0, 0, length, 0], barbs].map((points) => {
    return screenPathOf({ points: Float64Array.from(points), radius: 0, isClosed: false }, frame);
  });
  on.shape([], lines, 'nonzero', style);
}

export function render(marks: readonly Mark[], view: Matrix, on: Renderer): void {
  for (const mark of marks) {
    if (mark.kind === 'shape') renderShape(mark.silhouette, multiply(view, mark.pose), withDefaults(mark.style), on);
    else if (mark.kind === 'arrow') renderArrow(mark, view, withDefaults(mark.style), on);
    else {
      const { stroke = INK, size = 12, align = 'center', offset = [0, 0] } = mark.style;
      const [x, y] = apply(view, mark.at.x, mark.at.y);
      on.text(x + offset[0], y + offset[1], mark.text, { stroke, size, align, offset });
    }
  }
}
