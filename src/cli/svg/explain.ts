import type { Bounds, Collider, Ledger } from '../../2d/index.js';
import { COLORS } from '../../draw/drawing.js';
import { Drawing } from '../../draw/index.js';
import { INK } from '../../draw/render.js';
import { type Explanation, marginWords, shownRows, spanOf, startOf, verdictOf } from '../explanation.js';
import { inBlocks } from './blocks.js';
import { layOut } from './panels.js';

/** The picture of the pair is this many pixels on its longer side, and each row of the ledger this many high. */
const PAIR_PIXELS = 640;
const ROW_PIXELS = 30;

/** Draws the rows under the pair. Returns the size of a pixel. */
function drawRows(drawing: Drawing, { ledger }: Explanation, all: boolean | undefined): number {
  const { min, max } = drawing.bounds as Bounds;
  const pixel = (Math.max(max.x - min.x, max.y - min.y) || 1) / PAIR_PIXELS;
  const rows = shownRows(ledger, all);
  const [left, width, span] = [min.x + 90 * pixel, 400 * pixel, spanOf(rows)];
  rows.forEach((row, i) => {
    const y = max.y + (i + 1.5) * ROW_PIXELS * pixel;
    const x = (value: number): number => left + ((value - startOf(row)) / span) * width;
    drawing.text([min.x, y], row.label, { align: 'left' });
    drawing.line([left, y], [left + width, y], { stroke: COLORS.faint, width: 0.5 });
    for (const side of ['a', 'b'] as const) {
      const [from, to] = row[side].map(x);
      const level = y + (side === 'a' ? -4 : 4) * pixel;
      drawing.line([from, level], [Math.max(to, from + pixel), level], { stroke: COLORS[side], width: 7 });
    }
    const isCritical = row === ledger.critical;
    const stroke = row.margin < 0 ? COLORS.gap : isCritical ? COLORS.overlap : INK;
    const words = marginWords(row) + (isCritical ? ' (critical)' : '');
    drawing.text([left + width, y], words, { stroke, align: 'left', offset: [12, 0] });
  });
  return pixel;
}

/** The pair with its critical axis, and under it every axis with both shadows. */
export function explainPicture(explanation: Explanation, all?: boolean): string {
  const { dimension, colliders, ids, ledger } = explanation;
  const drawing = new Drawing();
  const views =
    dimension === 2
      ? [colliders as Collider[]]
      : layOut({ dimension, colliders, markers: [] }, drawing).map(({ outlines }) => [...outlines.values()]);
  const { standIns } = inBlocks(views.flat(), PAIR_PIXELS);
  for (const [a, b] of views) {
    drawing.collider(standIns.get(a) ?? a, { stroke: COLORS.a, label: 'A', title: ids[0] });
    drawing.collider(standIns.get(b) ?? b, { stroke: COLORS.b, label: 'B', title: ids[1] });
    if (dimension === 2) drawing.ledger(ledger as Ledger, a, b);
  }
  const pixel = drawRows(drawing, explanation, all);
  const { min, max } = drawing.bounds as Bounds;
  const legend = [
    { color: COLORS.a, text: ids[0] },
    { color: COLORS.b, text: ids[1] },
  ];
  const width = Math.max(max.x - min.x, max.y - min.y) / pixel;
  return drawing.toSvg({ width, title: verdictOf(explanation), legend });
}
