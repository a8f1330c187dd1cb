// Every broad phase on the same frames.
import { signal } from '@preact/signals';
import type { JSX } from 'preact';
import { Panel } from '../../ui/controls.js';
import { formatCount, formatMilliseconds } from '../../ui/format.js';
import { useFrames } from '../../ui/hooks.js';
import { type Crowd, type Method, METHODS, Swarm } from './swarm.js';

interface Comparison {
  count: number;
  crowd: Crowd;
  frames: number;
  /** For each method, the mean time of `collide` and the hits of all the timed frames. */
  results: { method: Method; milliseconds: number; hits: number }[];
}

const [WARM_ROUNDS, TIMED_ROUNDS] = [3, 6];
/** The page is given a turn after this many milliseconds. */
const SLICE = 50;

/** The methods take turns in rounds, so that a busy moment slows them alike. It yields the fraction that is done. */
function* compare(count: number, crowd: Crowd): Generator<number, Comparison> {
  const runs = [];
  for (const method of Object.keys(METHODS) as Method[]) {
    const swarm = new Swarm(count, crowd);
    swarm.world.broadPhase = method;
    runs.push({ method, swarm, total: 0, hits: 0 });
    yield 0;
  }
  const framesPerRound = Math.max(2, Math.min(20, Math.round(50_000 / count)));
  const rounds = WARM_ROUNDS + TIMED_ROUNDS;
  for (let round = 0; round < rounds; round++) {
    for (const run of runs) {
      for (let frame = 0; frame < framesPerRound; frame++) {
        run.swarm.move();
        const start = performance.now();
        run.swarm.collide();
        if (round >= WARM_ROUNDS) {
          run.total += performance.now() - start;
          run.hits += run.swarm.hits;
        }
        yield round / rounds;
      }
    }
  }
  const frames = TIMED_ROUNDS * framesPerRound;
  const results = runs.map(({ method, total, hits }) => ({ method, milliseconds: total / frames, hits }));
  return { count, crowd, frames, results };
}

const running = signal<{ work: ReturnType<typeof compare>; done: number } | null>(null);
const latest = signal<Comparison | null>(null);

/** The world on show waits meanwhile, so as not to disturb the times. */
export const isComparing = (): boolean => running.peek() !== null;

function resume(): void {
  const work = running.peek()?.work;
  for (const until = performance.now() + SLICE; work && performance.now() < until;) {
    const { done, value } = work.next();
    running.value = done ? null : { work, done: value };
    if (done) return void (latest.value = value);
  }
}

function Chart({ results, frames }: Comparison): JSX.Element {
  const times = results.map(({ milliseconds }) => milliseconds);
  const hits = [...new Set(results.map((result) => formatCount(result.hits)))];
  return (
    <>
      <dl class="race">
        {results.map(({ method, milliseconds }) => (
          <div
            key={method}
            class={milliseconds === Math.min(...times) ? 'fastest' : undefined}
            style={{ '--share': milliseconds / (Math.max(...times) || 1) }}
          >
            <dt>{METHODS[method]}</dt>
            <dd>{formatMilliseconds(milliseconds)}</dd>
          </div>
        ))}
      </dl>
      <p class="hint">
        Collide, as the mean of the same {frames} frames, after {(frames * WARM_ROUNDS) / TIMED_ROUNDS} to warm up.{' '}
        {hits.length === 1 ? `Each found the same ${hits[0]} hits.` : `They disagree: ${hits.join(', ')} hits.`}
      </p>
    </>
  );
}

export function ComparePanel({ count, crowd }: { count: number; crowd: Crowd }): JSX.Element {
  useFrames(resume);
  const [progress, result] = [running.value, latest.value];
  const toggle = (): void => void (running.value = progress ? null : { work: compare(count, crowd), done: 0 });
  return (
    <Panel title="Comparison" tools={<button onClick={toggle}>{progress ? 'Stop' : 'Compare all'}</button>}>
      {progress ? (
        <progress aria-label="Comparing" value={progress.done} />
      ) : result?.count === count && result.crowd === crowd ? (
        <Chart {...result} />
      ) : (
        <p class="hint">Times every broad phase on the same frames of this crowd.</p>
      )}
    </Panel>
  );
}
