import { explain, intersects, penetration } from 'oneshadow';
import { colliderOf, type Pair, type Side } from './model.js';

export interface Sweep {
  samples: { x: number; margin: number }[];
  /** The offsets at which the shapes begin or cease to meet. */
  contacts: number[];
}

const SAMPLES = 120;
const BISECTIONS = 40;

/** The pair's margin as B goes from one x to another. It yields after each sample, so that a slow pair can be spread over frames. */
export function* sweepOffsets(pair: Pick<Pair, Side>, from: number, to: number): Generator<void, Sweep> {
  const [a, b] = [colliderOf(pair.a), colliderOf(pair.b)];
  const moveB = (x: number): typeof b => b.setPosition(x, pair.b.position[1]);
  const { samples, contacts }: Sweep = { samples: [], contacts: [] };
  for (let i = 0; i <= SAMPLES; i++) {
    const x = from + ((to - from) * i) / SAMPLES;
    const margin = penetration(a, moveB(x))?.depth ?? explain(a, b).critical.margin;
    const last = samples.at(-1);
    if (last && last.margin < 0 !== margin < 0) {
      let [apart, meeting] = margin < 0 ? [x, last.x] : [last.x, x];
      for (let step = 0; step < BISECTIONS; step++) {
        const between = (apart + meeting) / 2;
        if (intersects(a, moveB(between))) meeting = between;
        else apart = between;
      }
      contacts.push(meeting);
      samples.push({ x: meeting, margin: 0 });
    }
    samples.push({ x, margin });
    yield;
  }
  return { samples, contacts };
}
