import type { JSX } from 'preact';
import { useRef } from 'preact/hooks';
import { useSize } from '../../ui/hooks.js';
import { HISTORY } from './stacks.js';
import './plot.css';

const [LEFT, RIGHT, TOP, BOTTOM] = [52, 66, 8, 128];
const [HIGHEST, LOWEST] = [1, -7];
const TICKS = { '1 px': 0, '0.01': -2, '0.0001': -4, '0.000001': -6 };

const toY = (power: number): number =>
  TOP + ((HIGHEST - Math.max(LOWEST, Math.min(HIGHEST, power))) / (HIGHEST - LOWEST)) * (BOTTOM - TOP);

/** Each stack's motion per step, on a log scale. */
export function MotionPlot({ pushed, solved }: Record<'pushed' | 'solved', number[]>): JSX.Element {
  const frame = useRef<HTMLDivElement>(null);
  const { width } = useSize(frame);
  const toX = (step: number): number => LEFT + (step / HISTORY) * (width - LEFT - RIGHT);
  const endOf = (motion: number[]): number => toY(Math.log10(Math.max(0, ...motion.slice(-20))));
  const series = (name: string, kind: string, motion: number[], labelY: number): JSX.Element => (
    <g class={kind}>
      <polyline
        points={motion.map((value, i) => `${toX(i).toFixed(1)},${toY(Math.log10(value)).toFixed(1)}`).join(' ')}
      />
      <text x={toX(motion.length) + 6} y={labelY + 4}>
        {name}
      </text>
    </g>
  );
  return (
    <div ref={frame} class="motion-plot">
      <svg role="img" aria-label="Motion per step over the last eight seconds, for both stacks">
        {Object.entries(TICKS).map(([text, power]) => (
          <g key={text}>
            <path d={`M${LEFT} ${toY(power)}H${Math.max(LEFT, width - RIGHT)}`} />
            <text class="tick" x={LEFT - 5} y={toY(power) + 4} text-anchor="end">
              {text}
            </text>
          </g>
        ))}
        {series('push-out', 'of-b', pushed, Math.min(endOf(pushed), endOf(solved) - 14))}
        {series('solver', 'of-a', solved, endOf(solved))}
      </svg>
    </div>
  );
}
