import { formatMilliseconds } from '../ui/format.js';

/** The first runs build caches and are not yet compiled, so they are not counted. */
const COLD_RUNS = 20;
/** A browser's timer is too coarse for one run, so the figure is the mean of up to this many. */
const [FEWEST_RUNS, MOST_RUNS] = [10, 60];

/** The warm running time of something that is done in every frame. */
export class Stopwatch {
  private runs = 0;
  private mean = 0;

  get isWarm(): boolean {
    return this.runs >= COLD_RUNS + FEWEST_RUNS;
  }

  get text(): string {
    return this.isWarm ? formatMilliseconds(this.mean) : 'warming';
  }

  time(work: () => void): void {
    const start = performance.now();
    work();
    const counted = ++this.runs - COLD_RUNS;
    if (counted > 0) this.mean += (performance.now() - start - this.mean) / Math.min(counted, MOST_RUNS);
  }
}
