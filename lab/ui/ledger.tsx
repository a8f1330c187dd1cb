// The verdict, the ledger and the shadow test. They need no coordinates, so they serve both dimensions.
import type { Relation } from 'oneshadow';
import type { JSX } from 'preact';
import { useRef } from 'preact/hooks';
import { formatCount, formatLength, formatSigned } from './format.js';
import { useSize } from './hooks.js';

export interface Row {
  label: string;
  a: [number, number];
  b: [number, number];
  margin: number;
}

const MOST_ROWS = 200;
const VERDICTS = { separate: 'Separated', touching: 'Touching', overlapping: 'Overlapping' };
const VERDICT_SHIFT = { separate: 7.5, touching: 6, overlapping: 3 };

export const kindOfMargin = (margin: number): string => (margin < 0 ? 'gap' : margin > 0 ? 'overlap' : 'touch');

/** The largest coordinate of a row's shadows. */
export const magnitudeOfRow = ({ a, b }: Row): number => Math.max(...[...a, ...b].map(Math.abs));

export function describeMargin(row: Row): string {
  const { margin } = row;
  return margin === 0 ? 'touching' : `${kindOfMargin(margin)} ${formatLength(Math.abs(margin), magnitudeOfRow(row))}`;
}

/** The rows are one stop for Tab, and the arrow keys go through them. */
function stepThroughRows(event: KeyboardEvent): void {
  const item = (event.target as Element).closest('li');
  const next = { ArrowUp: item?.previousElementSibling, ArrowDown: item?.nextElementSibling }[event.key];
  if (next !== undefined) event.preventDefault();
  next?.querySelector('button')?.focus();
}

export function Verdict({ relation }: { relation: Relation }): JSX.Element {
  const shift = VERDICT_SHIFT[relation];
  return (
    <span class={`verdict ${relation}`} role="status">
      <svg viewBox="-15 -8 30 16" aria-hidden="true">
        <circle cx={-shift} r="5.5" />
        <circle cx={shift} r="5.5" />
      </svg>
      {VERDICTS[relation]}
    </span>
  );
}

interface LedgerProps {
  ledger: { rows: Row[]; critical: Row; tested: number };
  /** The label of the row that is on show. */
  chosen: string;
  /** The pointer or the focus reached a row, or left (null). */
  onPoint: (label: string | null) => void;
  /** A row was clicked, to keep it on show. */
  onPick?: (label: string) => void;
  picked?: string | null;
}

/** One signed bar per axis: gaps to the left of zero, overlaps to the right. */
export function LedgerBars({ ledger, chosen, onPoint, onPick, picked }: LedgerProps): JSX.Element {
  const { rows, critical, tested } = ledger;
  const widest = rows.reduce((most, { margin }) => Math.max(most, Math.abs(margin)), Number.MIN_VALUE);
  return (
    <div class="ledger">
      <div class="ledger-scale" aria-hidden="true">
        <span>◂ gap</span>
        <span>overlap ▸</span>
      </div>
      <ol onKeyDown={stepThroughRows} onPointerLeave={() => onPoint(null)}>
        {rows.map((row, i) => {
          if (i >= MOST_ROWS && row !== critical) return null;
          const { label, margin } = row;
          const note = row === critical ? 'critical' : i < tested ? '' : 'skipped';
          return (
            <li key={label}>
              <button
                class={`${note} ${label === chosen ? 'chosen' : ''}`}
                aria-label={`${label}: ${describeMargin(row)}${note && `, ${note}`}`}
                tabIndex={label === chosen ? 0 : -1}
                aria-pressed={onPick && label === picked}
                onPointerEnter={() => onPoint(label)}
                onFocus={() => onPoint(label)}
                onBlur={() => onPoint(null)}
                onClick={() => onPick?.(label)}
              >
                <span class="axis-name">{label}</span>
                <span class="track">
                  <span
                    class={`bar ${kindOfMargin(margin)}`}
                    style={{ width: `${50 * (Math.abs(margin) / widest)}%` }}
                  />
                  <span class={`note ${margin < 0 ? 'right' : 'left'}`}>{note}</span>
                </span>
                <span class="margin">{formatSigned(margin, magnitudeOfRow(row))}</span>
              </button>
            </li>
          );
        })}
      </ol>
      {rows.length > MOST_ROWS && (
        <p class="hint">
          Of {formatCount(rows.length)} axes, the first {MOST_ROWS} and the critical one are listed.
        </p>
      )}
    </div>
  );
}

/** Both shadows on one axis, with the gap or the overlap marked. `mirrored` runs the axis from right to left. */
export function ShadowTest({ row, mirrored }: { row: Row; mirrored?: boolean }): JSX.Element {
  const frame = useRef<HTMLDivElement>(null);
  const { width } = useSize(frame);
  const { a, b, margin, label } = row;
  const ends = [Math.min(a[0], b[0]), Math.max(a[1], b[1])];
  const [left, right] = mirrored ? ends.reverse() : ends;
  const at = (value: number): number =>
    8 + (left === right ? 0.5 : (value - left) / (right - left)) * Math.max(0, width - 16);
  const span = (values: number[]): number[] => values.map(at).sort((p, q) => p - q);
  const [from, to] = span([a[1], b[0]]);
  const inside = (x: number, room: number): number => Math.max(room, Math.min(width - room, x));
  const shadow = (name: string, [start, end]: number[], y: number): JSX.Element => (
    <g class={`shadow of-${name.toLowerCase()}`}>
      <rect x={start} y={y} width={Math.max(1.5, end - start)} height="24" rx="3" />
      <text x={inside((start + end) / 2, 8)} y={y + 17} class={end - start < 16 ? 'outside' : 'within'}>
        {name}
      </text>
    </g>
  );
  return (
    <div ref={frame} class="shadow-test">
      <svg role="img" aria-label={`Shadows on ${label}: ${describeMargin(row)}`}>
        <rect class={`band ${kindOfMargin(margin)}`} x={from} y="26" width={Math.max(1, to - from)} height="76" />
        {shadow('A', span(a), 36)}
        {shadow('B', span(b), 68)}
        <g class={`measure ${kindOfMargin(margin)}`}>
          <path d={`M${from} 102V26H${to}V102`} />
          <text x={inside((from + to) / 2, 60)} y="17">
            {describeMargin(row)}
          </text>
        </g>
        <path class="rule" d={`M0 102H${width}${mirrored ? 'M7 98l-7 4l7 4' : 'm-7 -4l7 4l-7 4'}`} />
        <text class="tick" x="0" y="121">
          {formatLength(left, magnitudeOfRow(row))}
        </text>
        <text class="tick" x={width / 2} y="121" text-anchor="middle">
          along {label}
        </text>
        <text class="tick" x={width} y="121" text-anchor="end">
          {formatLength(right, magnitudeOfRow(row))}
        </text>
      </svg>
    </div>
  );
}
