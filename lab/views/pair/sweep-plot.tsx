import type { JSX } from 'preact';
import { useLayoutEffect, useRef, useState } from 'preact/hooks';
import { formatLength, formatSigned, withoutRounding } from '../../ui/format.js';
import { useSize } from '../../ui/hooks.js';
import { kindOfMargin } from '../../ui/ledger.js';
import { snap } from '../../ui/round.js';
import type { Editor } from './editor.js';
import type { Pair } from './model.js';
import type { Range } from './placement.js';
import { type Sweep, sweepOffsets } from './sweep.js';

const MILLISECONDS_A_FRAME = 10;
const [TOP, BOTTOM, SIDE] = [20, 102, 6];
const MOST_COORDINATE = 1e15;

const plain = (offset: number): string => String(Number(offset.toPrecision(7))).replace(/^-/, '−');

function useSweep(pair: Pair, min: number, max: number): Sweep | null {
  const [sweep, setSweep] = useState<Sweep | null>(null);
  const { a, b } = pair;
  useLayoutEffect(() => {
    const work = sweepOffsets(pair, Math.max(min, -MOST_COORDINATE), Math.min(max, MOST_COORDINATE));
    let request = 0;
    const resume = (): void => {
      for (const until = performance.now() + MILLISECONDS_A_FRAME; performance.now() < until;) {
        const { done, value } = work.next();
        if (done) return setSweep(value);
      }
      request = requestAnimationFrame(resume);
    };
    resume();
    return () => cancelAnimationFrame(request);
  }, [a, b.shape, b.angle, b.scale, b.position[1], min, max]);
  return sweep;
}

/** The margin against B's x. Pressing on it moves B there. */
export function SweepPlot({ editor, range, margin }: { editor: Editor; range: Range; margin: number }): JSX.Element {
  const frame = useRef<HTMLDivElement>(null);
  const { width } = useSize(frame);
  const [offset, offsetY] = editor.pair.b.position;
  const [min, max] = [Math.min(range.min, offset), Math.max(range.max, offset)];
  const { samples, contacts } = useSweep(editor.pair, min, max) ?? { samples: [], contacts: [] };
  const size = Math.max(-min, max);
  const margins = [0, margin, ...samples.map((sample) => sample.margin)];
  const [low, high] = [Math.min(...margins), Math.max(...margins)];
  const toX = (x: number): number => SIDE + ((x - min) / (max - min || 1)) * (width - 2 * SIDE);
  const toY = (value: number): number => TOP + ((high - value) / (high - low || 1)) * (BOTTOM - TOP);
  const trace = (limit: (value: number) => number): string =>
    samples.map((sample) => `${toX(sample.x)},${toY(limit(sample.margin))}`).join(' ');
  const area = (limit: typeof Math.min): string =>
    `${toX(min)},${toY(0)} ${trace((value) => limit(value, 0))} ${toX(max)},${toY(0)}`;
  // A finger may be on its way to scrolling the page, so it moves B only once it has gone sideways, or by a tap.
  const press = useRef<PointerEvent | null>(null);
  const onPress = (event: PointerEvent): void => {
    if (event.button !== 0) return;
    press.current = event;
    frame.current?.setPointerCapture(event.pointerId);
  };
  const scrub = (event: PointerEvent): void => {
    if (!press.current || !frame.current) return;
    const isRelease = event.type === 'pointerup';
    if (
      !isRelease &&
      Math.abs(event.clientX - press.current.clientX) <= Math.abs(event.clientY - press.current.clientY)
    )
      return;
    const share = (event.clientX - frame.current.getBoundingClientRect().left - SIDE) / (width - 2 * SIDE);
    editor.change('b', { position: [snap(min + Math.max(0, Math.min(1, share)) * (max - min), range.step), offsetY] });
  };
  const summary =
    contacts.length > 0
      ? `contact at ${contacts
          .slice(0, 3)
          .map((x) => formatLength(x, size))
          .join(', ')}${contacts.length > 3 ? ', …' : ''}`
      : 'no crossing in this range';
  return (
    <div
      ref={frame}
      class="shadow-test sweep"
      onPointerDown={onPress}
      onPointerMove={scrub}
      onPointerUp={scrub}
      onLostPointerCapture={() => (press.current = null)}
    >
      <svg role="img" aria-label={`Margin against offset X: ${summary}`}>
        <polygon class="area gap" points={area(Math.min)} />
        <polygon class="area overlap" points={area(Math.max)} />
        <path class="rule" d={`M0 ${toY(0)}H${width}`} />
        <text class="tick" y={toY(0) - 5}>
          overlap ▴
        </text>
        <text class="tick" y={toY(0) + 13}>
          gap ▾
        </text>
        <polyline class="curve" points={trace((value) => value)} />
        {contacts.map((x) => (
          <circle key={x} class="crossing" cx={toX(x)} cy={toY(0)} r="3" />
        ))}
        <g class={`measure ${kindOfMargin(margin)}`}>
          <path d={`M${toX(offset)} ${TOP - 4}V${BOTTOM + 4}`} />
          <circle cx={toX(offset)} cy={toY(margin)} r="4.5" />
          <text x={Math.max(60, Math.min(width - 60, toX(offset)))} y="11">
            {formatSigned(margin, size)} at {plain(withoutRounding(offset, size))}
          </text>
        </g>
        <text class="tick" y="121">
          {plain(min)}
        </text>
        <text class="tick" x={width / 2} y="121" text-anchor="middle">
          {summary}
        </text>
        <text class="tick" x={width} y="121" text-anchor="end">
          {plain(max)}
        </text>
      </svg>
    </div>
  );
}
