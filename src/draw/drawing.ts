import { checkCollider } from '../2d/collider.js';
import type { Bounds, Collider, Ledger, LedgerRow, Point, Vector } from '../2d/index.js';
import { readPoint } from '../2d/math/vector.js';
import { writeFacing } from '../2d/placement.js';
import { badArgument, checkNumber } from '../core/checks.js';
import type { ManifoldOf } from '../core/results.js';
import { pieceOf } from '../inspect/pieces.js';
import { type Context2D, paint } from './canvas.js';
import { path, type Silhouette, silhouetteOf } from './contours.js';
import { IDENTITY, INK, type Mark, type Style, type TextStyle } from './render.js';
import { type SvgOptions, toSvg } from './svg.js';

export interface ColliderStyle extends Style {
  /** Text at its centroid. */
  label?: string;
  /** Whether to show the convex pieces that it is cut into. */
  pieces?: boolean;
}

export interface LedgerStyle {
  /** The row to draw. The default is the critical one. */
  row?: LedgerRow;
  /** The colours of the two shadows. */
  a?: string;
  b?: string;
}

export const COLORS = { a: '#2563eb', b: '#d97706', gap: '#15803d', overlap: '#dc2626', faint: '#94a3b8' } as const;

const NORMAL_PIXELS = 24;
const ONE_WAY_PIXELS = 12;

function read(call: string, name: string, point: Point): Vector {
  return readPoint(call, name, point, { x: 0, y: 0 });
}

/** A copy whose numbers are numbers, since they go into SVG as they are. */
function checked(call: string, style: Style): Style {
  for (const key of ['width', 'opacity'] as const) checkNumber(call, key, style[key] ?? 0);
  return { ...style, dash: style.dash?.map((length) => checkNumber(call, 'dash', length)) };
}

/** A list of marks in 2D world space, to paint on a canvas or write as SVG. Each is kept as it was when added. */
export class Drawing {
  private marks: Mark[] = [];
  private extent: Bounds | null = null;

  /** The AABB of the marks, or null if there are none. */
  get bounds(): Bounds | null {
    return this.extent && { min: { ...this.extent.min }, max: { ...this.extent.max } };
  }

  /** Its true outline. A sensor's is dashed, and a one-way collider has an arrow for the way that it faces. */
  collider(collider: Collider, style: ColliderStyle = {}): this {
    checkCollider('Drawing.collider', 'collider', collider);
    const { cos, sin, x, y } = collider.pose;
    const pose = { a: cos, b: sin, c: -sin, d: cos, e: x, f: y };
    const own = checked('Drawing.collider', { ...style, dash: style.dash ?? (collider.sensor ? [5, 3] : []) });
    this.marks.push({ kind: 'shape', silhouette: silhouetteOf(collider, style.pieces ?? false), pose, style: own });
    const { min, max } = collider.bounds;
    this.cover(min).cover(max);
    const [{ centroid }, { scale }] = [collider.shape, collider];
    const [localX, localY] = [centroid.x * scale.x, centroid.y * scale.y];
    const from = { x: cos * localX - sin * localY + x, y: sin * localX + cos * localY + y };
    const along = { x: 0, y: 0 };
    if (writeFacing(collider, along))
      this.marks.push({ kind: 'arrow', from, along, pixels: ONE_WAY_PIXELS, style: own });
    return style.label === undefined ? this : this.text(from, style.label, { stroke: style.stroke });
  }

  /** A dot for each contact point, with its normal. */
  contacts(manifolds: readonly ManifoldOf<Vector>[], style: Style = {}): this {
    if (!Array.isArray(manifolds))
      throw badArgument('Drawing.contacts', 'manifolds', manifolds, 'what contacts() returns');
    const own = checked('Drawing.contacts', { stroke: COLORS.overlap, ...style });
    for (const { normal, points } of manifolds as readonly ManifoldOf<Vector>[]) {
      for (const { point } of points) {
        this.point(point, own);
        this.marks.push({ kind: 'arrow', from: { ...point }, along: { ...normal }, pixels: NORMAL_PIXELS, style: own });
      }
    }
    return this;
  }

  /** One axis of `explain(a, b)` beside the pair, with both shadows on it, and the line that parts them if one does. */
  ledger(ledger: Ledger, a: Collider, b: Collider, style: LedgerStyle = {}): this {
    checkCollider('Drawing.ledger', 'a', a);
    checkCollider('Drawing.ledger', 'b', b);
    const row = style.row ?? ledger?.critical;
    if (!row) throw badArgument('Drawing.ledger', 'ledger', ledger, 'what explain() returns');
    const { axis } = row;
    const at = (along: number, across: number): Point => [
      along * axis.x - across * axis.y,
      along * axis.y + across * axis.x,
    ];
    const sides = (['a', 'b'] as const).map((side) => {
      const { points, radius } = pieceOf({ a, b }[side], ledger.pieces?.[side] ?? 0);
      let [low, high] = [Infinity, -Infinity];
      for (const { x, y } of points) {
        const across = axis.x * y - axis.y * x;
        [low, high] = [Math.min(low, across - radius), Math.max(high, across + radius)];
      }
      return { low, high, shadow: row[side], color: style[side] ?? COLORS[side] };
    });
    const [low, high] = [Math.min(sides[0].low, sides[1].low), Math.max(sides[0].high, sides[1].high)];
    const [start, end] = [Math.min(row.a[0], row.b[0]), Math.max(row.a[1], row.b[1])];
    const step = 0.02 * Math.max(high - low, end - start);
    const base = high + 6 * step;
    this.arrow(at(start - 2 * step, base), at(end + 3 * step, base), { stroke: INK, width: 1 });
    this.text(at(end + 5 * step, base), row.label);
    sides.forEach(({ low: reach, shadow, color }, i) => {
      const level = base + (i === 0 ? -step : step);
      for (const along of shadow)
        this.line(at(along, reach), at(along, level), { stroke: color, width: 0.75, dash: [2, 3] });
      this.line(at(shadow[0], level), at(shadow[1], level), { stroke: color, width: 6 });
    });
    const stroke = row.margin < 0 ? COLORS.gap : COLORS.overlap;
    const middle = (row.a[1] + row.b[0]) / 2;
    if (row.margin < 0) this.line(at(middle, low - 2 * step), at(middle, base), { stroke, dash: [8, 4] });
    return this.line(at(row.a[1], base), at(row.b[0], base), { stroke, width: 6 });
  }

  point(point: Point, style: Style = {}): this {
    return this.stroke('Drawing.point', [point], style);
  }

  line(from: Point, to: Point, style: Style = {}): this {
    return this.stroke('Drawing.line', [from, to], style);
  }

  arrow(from: Point, to: Point, style: Style = {}): this {
    const [start, end] = [read('Drawing.arrow', 'from', from), read('Drawing.arrow', 'to', to)];
    const along = { x: end.x - start.x, y: end.y - start.y };
    this.marks.push({ kind: 'arrow', from: start, along, style: checked('Drawing.arrow', style) });
    return this.cover(start).cover(end);
  }

  text(point: Point, text: string, style: TextStyle = {}): this {
    const at = read('Drawing.text', 'point', point);
    checkNumber('Drawing.text', 'size', style.size ?? 0);
    this.marks.push({ kind: 'text', at, text: String(text), style: { ...style } });
    return this.cover(at);
  }

  /** Removes every mark, to draw the next frame. */
  clear(): this {
    this.marks = [];
    this.extent = null;
    return this;
  }

  /** Paints under the context's current transform, and leaves the context's settings as they were. */
  paint(context: Context2D): void {
    if (typeof context?.getTransform !== 'function')
      throw badArgument('Drawing.paint', 'context', context, "a canvas's 2D context");
    paint(this.marks, context);
  }

  /** A whole SVG document, fitted around the marks. */
  toSvg(options: SvgOptions = {}): string {
    return toSvg(this.marks, this.extent ?? { min: { x: 0, y: 0 }, max: { x: 0, y: 0 } }, options);
  }

  private stroke(call: string, points: Point[], style: Style): this {
    const [own, ends] = [checked(call, style), points.map((point, i) => read(call, `point ${i + 1}`, point))];
    const lines = [path(...ends.flatMap(({ x, y }) => [x, y]))];
    const silhouette: Silhouette = { regions: [], lines, fillRule: 'nonzero' };
    this.marks.push({ kind: 'shape', silhouette, pose: IDENTITY, style: own });
    for (const end of ends) this.cover(end);
    return this;
  }

  private cover({ x, y }: Vector): this {
    const { min, max } = (this.extent ??= { min: { x, y }, max: { x, y } });
    [min.x, min.y, max.x, max.y] = [Math.min(min.x, x), Math.min(min.y, y), Math.max(max.x, x), Math.max(max.y, y)];
    return this;
  }
}
