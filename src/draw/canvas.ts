import { type Mark, type Matrix, multiply, render, type ScreenPath } from './render.js';

/** The part of a 2D canvas context that drawing needs. It is spelled out so that no DOM types are. */
export interface Context2D {
  readonly canvas?: { width: number; clientWidth?: number };
  fillStyle: unknown;
  strokeStyle: unknown;
  globalAlpha: number;
  lineWidth: number;
  lineCap: string;
  lineJoin: string;
  font: string;
  textAlign: string;
  textBaseline: string;
  save(): void;
  restore(): void;
  getTransform(): Matrix;
  setTransform(a: number, b: number, c: number, d: number, e: number, f: number): void;
  setLineDash(dash: number[]): void;
  beginPath(): void;
  moveTo(x: number, y: number): void;
  lineTo(x: number, y: number): void;
  closePath(): void;
  fill(rule: 'evenodd' | 'nonzero'): void;
  stroke(): void;
  fillText(text: string, x: number, y: number): void;
}

function follow(context: Context2D, paths: ScreenPath[], closes: boolean): void {
  context.beginPath();
  for (const { points, isClosed } of paths) {
    context.moveTo(points[0], points[1]);
    for (let i = 2; i < points.length; i += 2) context.lineTo(points[i], points[i + 1]);
    if (closes && isClosed) context.closePath();
  }
}

export function paint(marks: readonly Mark[], context: Context2D): void {
  const { canvas, globalAlpha } = context;
  // On a dense screen a canvas has several pixels for each of the page's.
  const ratio = canvas?.clientWidth ? canvas.width / canvas.clientWidth : 1;
  const view = multiply({ a: 1 / ratio, b: 0, c: 0, d: 1 / ratio, e: 0, f: 0 }, context.getTransform());
  context.save();
  context.setTransform(ratio, 0, 0, ratio, 0, 0);
  context.lineJoin = 'round';
  context.lineCap = 'butt';
  context.textBaseline = 'middle';
  render(marks, view, {
    shape(regions, lines, fillRule, { fill, stroke, width, dash, opacity }) {
      if (fill !== 'none' && regions.length > 0) {
        // Filling closes by itself, and closePath slows down with every region of a level.
        follow(context, regions, false);
        context.fillStyle = fill;
        context.globalAlpha = globalAlpha * opacity;
        context.fill(fillRule);
        context.globalAlpha = globalAlpha;
      }
      if (stroke === 'none' || width === 0 || lines.length === 0) return;
      follow(context, lines, true);
      context.strokeStyle = stroke;
      context.lineWidth = width;
      context.setLineDash([...dash]);
      context.stroke();
    },
    text(x, y, text, { stroke, size, align }) {
      context.fillStyle = stroke;
      context.font = `${size}px sans-serif`;
      context.textAlign = align;
      context.fillText(text, x, y);
    },
  });
  context.restore();
}
