// What the workloads share: seeded input, fair timing, and one way to report.
import { getHeapSpaceStatistics } from 'node:v8';

export function seeded(seed) {
  let state = seed;
  const next = () => (state = (state * 48271) % 2147483647) / 2147483647;
  const range = (low, high) => low + (high - low) * next();
  const int = (low, high) => Math.floor(range(low, high + 1));
  return { range, int, pick: (list) => list[int(0, list.length - 1)] };
}

export const times = (count, make) => Array.from({ length: count }, (_, i) => make(i));
export const median = (list) => list.toSorted((m, n) => m - n)[list.length >> 1];

export function timed(work) {
  const start = performance.now();
  work();
  return performance.now() - start;
}
const figure = (value) => String(+value.toPrecision(3));

/** Loads `rapier2d-simd`, `rapier3d` or `rapier3d-simd`. */
export async function rapier(name) {
  const { default: engine } = await import(`@dimforge/${name}-compat`);
  const { warn } = console;
  // Its own loader trips its own deprecation warning.
  console.warn = () => {};
  await engine.init();
  console.warn = warn;
  return engine;
}

/** Milliseconds for one `run` of a side `{ run, prepare? }`, averaged over at least `budget` of them. */
export function sample({ run, prepare }, budget = 50) {
  let [spent, runs] = [0, 0];
  for (; spent < budget; runs++) {
    prepare?.();
    const start = performance.now();
    run();
    spent += performance.now() - start;
  }
  return spent / runs;
}

/**
 * Times sides in turn, round after round, so that a noisy moment hits them alike. Gives for each its first answer,
 * its median milliseconds, and the median ratio of its time to the first side's.
 */
export function race(sides, { rounds = 9, warmUp = 300 } = {}) {
  const entries = Object.entries(sides);
  const answers = entries.map(([, side]) => (side.prepare?.(), side.run()));
  for (const [, side] of entries) sample(side, warmUp);
  const samples = times(rounds, () => entries.map(([, side]) => sample(side)));
  const result = (i) => ({
    answer: answers[i],
    time: median(samples.map((round) => round[i])),
    ratio: median(samples.map((round) => round[i] / round[0])),
  });
  return Object.fromEntries(entries.map(([name], i) => [name, result(i)]));
}

/** Prints one measured figure. If it misses `atLeast` or `atMost`, the workload fails. */
export function report(label, value, unit, { atLeast, atMost } = {}) {
  const isMet = !Number.isNaN(value) && !(value < atLeast) && !(value > atMost);
  const target = atLeast !== undefined ? `at least ${atLeast}` : atMost !== undefined ? `at most ${atMost}` : '';
  console.log(
    `  ${label.padEnd(58)}${figure(value).padStart(9)} ${unit}  ${target}${isMet ? '' : '  SHORT'}`.trimEnd(),
  );
  if (!isMet) process.exitCode = 1;
}

/**
 * Races `oneshadow`, the first side, against peers whose answers must agree with its own to `agreement`, a fraction.
 * `targets` holds the least ratio for any peer that has one.
 */
export function compare(title, sides, { targets = {}, agreement = 2e-3, ...options } = {}) {
  const results = race(sides, options);
  const [[ownName, own], ...peers] = Object.entries(results);
  console.log(title);
  report(`${ownName}, answer ${+own.answer.toPrecision(6)}`, own.time, 'ms');
  for (const [name, { answer, time, ratio }] of peers) {
    const agrees = Math.abs(answer - own.answer) <= agreement * Math.abs(own.answer);
    if (!agrees) process.exitCode = 1;
    const verdict = agrees ? 'agrees' : `DISAGREES (${answer})`;
    report(`${name}, ${figure(time)} ms, ${verdict}`, ratio, 'x', { atLeast: targets[name] });
  }
  return results;
}

/** The bytes that one warm `run` allocates: the growth of the young heap, in the quietest of some tries. */
export function allocated(run) {
  const used = () => getHeapSpaceStatistics().find((space) => space.space_name === 'new_space').space_used_size;
  const growth = (work) => {
    globalThis.gc();
    const before = used();
    work();
    // Less than before means that it filled the young heap and was collected.
    return used() < before ? Infinity : used() - before;
  };
  const least = (work) => Math.min(...times(7, () => growth(work)));
  let bytes = Infinity;
  // Until a rare path has been compiled too, the interpreter boxes its numbers.
  for (let seconds = 0; seconds < 8 && bytes > 0; seconds++) {
    sample({ run }, 1000);
    bytes = Math.max(least(run) - least(() => {}), 0);
  }
  return bytes;
}

/** The bytes that what `make` returns keeps alive, typed arrays included. */
export function retained(make) {
  const used = () => {
    globalThis.gc();
    globalThis.gc();
    // Unlike `arrayBuffers`, this counts WebAssembly's memories too.
    const { heapUsed, external } = process.memoryUsage();
    return heapUsed + external;
  };
  const before = used();
  const value = make();
  return { bytes: used() - before, value };
}
